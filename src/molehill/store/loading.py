"""Reading a season file: its bytes, its text, its season and its odds, or else all of its problems."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from molehill.analysis.slips import likely_slips
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.errors import Problem, SeasonError
from molehill.season.entries import KINDS
from molehill.season.limits import MOST_BYTES
from molehill.season.model import Season
from molehill.season.reading import Reading, about_entry, kind_of, read
from molehill.store.document import Document, parse

_TOO_LARGE = f"the file is past the limit of {MOST_BYTES // 10**6} MB."
_MOST_WARNINGS = 100


@dataclass(frozen=True)
class Snapshot:
    """A usable season at one moment, with the text that it was read from."""

    path: Path
    document: Document
    reading: Reading
    timeline: Timeline

    @property
    def season(self) -> Season:
        return self.reading.season

    def warnings(self, timeline: Timeline) -> list[Problem]:
        """The likely slips in `timeline`: this season's, or a cut of it."""
        slips = islice(likely_slips(timeline), _MOST_WARNINGS)
        return _placed(_named(slips, self.reading), self.document, self.path)


def load(path: str | Path) -> Season:
    """The season in a file. Raises SeasonError, which lists every problem with its line."""
    return load_snapshot(Path(path)).season


def load_snapshot(path: Path) -> Snapshot:
    return snapshot_of(decode(read_bytes(path), path), path)


def _refusal(path: Path, message: str, line: int | None = None) -> SeasonError:
    return SeasonError([Problem(message, file=str(path), line=line)])


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise _refusal(path, "this is a folder. Name a season file in it.")
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise _refusal(
            path, "there is no such file. Check the name, or start one with: molehill new"
        ) from None
    except OSError as error:
        raise _refusal(path, f"the file cannot be read: {error.strerror}.") from None


def decode(content: bytes, path: Path) -> str:
    if len(content) > MOST_BYTES:
        raise _refusal(path, _TOO_LARGE)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise _refusal(path, "this is not UTF-8 text. In your editor, save it as UTF-8.", line) from None


def snapshot_of(text: str, path: Path, earlier: Snapshot | None = None) -> Snapshot:
    """What an `earlier` snapshot shares with `text` is not worked out again."""
    if not text.strip():
        raise _refusal(path, 'the file is empty. Write at least candidates = ["Ann", "Bo"].', 1)
    try:
        try:
            document = parse(text, earlier.document if earlier else None)
        except ValueError:
            raise SeasonError(_slips_and_problems(text, path)) from None
        if isinstance(document.data.get("log"), dict):
            raise SeasonError(_slips_and_problems(text, path) or _problems_in(document, path))
        return checked(document, path, earlier)
    except SeasonError as error:
        problems = sorted(error.problems, key=lambda problem: problem.line or 0)
        raise SeasonError(problem._replace(file=str(path)) for problem in problems) from None


def checked(document: Document, path: Path, earlier: Snapshot | None = None) -> Snapshot:
    if len(document.text.encode()) > MOST_BYTES:
        raise _refusal(path, _TOO_LARGE)
    try:
        reading = read(document.data, path.stem, earlier.reading if earlier else None)
        problems = list(reading.problems)
        if reading.season.candidates:
            try:
                timeline = replay(reading.season, earlier=earlier.timeline if earlier else None)
            except SeasonError as error:
                problems += _named(
                    (found for found in error.problems if _stands_alone(found, reading)), reading
                )
        if problems:
            raise SeasonError(problems)
    except SeasonError as error:
        raise SeasonError(_placed(error.problems, document, path)) from None
    return Snapshot(path, document, reading, timeline)


def _problems_in(document: Document, path: Path) -> tuple[Problem, ...]:
    try:
        checked(document, path)
    except SeasonError as error:
        return error.problems
    return ()


def _slips_and_problems(text: str, path: Path) -> list[Problem]:
    from molehill.store.syntax import find_slips

    mended, slips = find_slips(text)
    try:
        document = parse(mended)
    except ValueError:
        return slips
    if not slips:
        return slips
    # An entry or a head that was past mending was emptied, and has been reported already.
    return slips + [
        problem
        for problem in _problems_in(document, path)
        if (document.log[int(problem.where[1])] if problem.is_in_entry else document.tables[0])
    ]


def _stands_alone(problem: Problem, reading: Reading) -> bool:
    """False if the replay may have met `problem` only because an unreadable entry was left out."""
    broken = [reading.raw_log[int(found.where[1])] for found in reading.problems if found.is_in_entry]
    kinds = set(map(kind_of, broken))
    if kinds & {"join", "return", "new-mole"}:
        return False
    leaving_is_unsure = any(kind not in KINDS or kind in ("test", "exit") for kind in kinds)
    return not (
        leaving_is_unsure and reading.season.log[int(problem.where[1])].kind in ("return", "observation")
    )


def _named(problems: Iterable[Problem], reading: Reading) -> list[Problem]:
    """Problems that the replay found, with their entries named and at their places in the file."""
    named = []
    for problem in problems:
        if problem.where[0] == "log":
            index = reading.indexes[int(problem.where[1])]
            problem = about_entry(index, reading.raw_log[index], problem._replace(where=problem.where[2:]))
        named.append(problem)
    return named


def _placed(problems: Iterable[Problem], document: Document, path: Path) -> list[Problem]:
    return [problem._replace(file=str(path), line=document.line_of(problem.where)) for problem in problems]
