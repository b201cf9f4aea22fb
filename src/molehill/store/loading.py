"""Reading a season file: its bytes, its text, its season and its odds, or else all of its problems."""

import errno
import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from molehill.analysis.slips import likely_slips
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.errors import Problem, SeasonError, without_spoilers
from molehill.language import tr
from molehill.season.entries import KINDS
from molehill.season.limits import MOST_BYTES
from molehill.season.model import Season
from molehill.season.reading import ParsedSeason, about_entry, kind_of, read
from molehill.store.later_episodes import unreadable_as_comments, with_episodes, with_placeholders
from molehill.store.text.document import Document, parse
from molehill.system.disk import reason_of
from molehill.wording import Wording

_MOST_WARNINGS = 100


class Snapshot(NamedTuple):
    """A usable season at one moment, with the text that it was read from."""

    path: Path
    document: Document
    reading: ParsedSeason
    timeline: Timeline
    # The last episode that was read, if those after it were not because one of them has a problem.
    sound_until: int | None = None
    # For an edit: the places in the log that are hidden in the episode on view.
    unwatched: tuple[int, ...] = ()

    @property
    def season(self) -> Season:
        return self.reading.season

    def on_view(self, episode: int | None) -> Season:
        """The season up to `episode`, without the entries that have not been watched."""
        return self.season.until(episode).hiding(self.unwatched)

    def warnings(self, timeline: Timeline) -> list[Problem]:
        """The likely slips in `timeline`: this season's, or a cut of it."""
        slips = islice(likely_slips(timeline), _MOST_WARNINGS)
        return _with_lines(_with_entries(slips, self.reading), self.document, self.path)


def load(path: str | Path) -> Season:
    """The season in a file. Raises SeasonError, which lists every problem with its line."""
    return load_snapshot(Path(path)).season


def load_snapshot(path: Path, episode: int | None = None) -> Snapshot:
    """Reads a season file. Raises SeasonError.

    With an `episode`, the season ends there, and problems after it neither stop it nor show.
    """
    text = decode(read_bytes(path), path)
    if episode is None:
        return snapshot_of(text, path)
    try:
        whole = sound_part_of(text, path, episode)
    except SeasonError as error:
        raise SeasonError(without_spoilers(error.problems, episode, blocks=True)) from None
    season = whole.season.until(min(episode, whole.season.last_episode))
    timeline = replay(season, earlier=whole.timeline)
    return whole._replace(reading=whole.reading._replace(season=season), timeline=timeline)


def read_bytes(path: Path) -> bytes:
    """A file's content, up to just past the limit on its size. Raises SeasonError."""
    try:
        if path.is_dir():
            raise _refusal(path, tr("this is a folder."), tr("Name a season file in it."))
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        # Windows calls a name with a * or a ? in it an invalid argument.
        if error.errno in (errno.ENOENT, errno.EINVAL):
            hint = tr("Check the name, or start one with: molehill new")
            raise _refusal(path, tr("there is no such file."), hint) from None
        raise _refusal(path, tr("the file cannot be read: {reason}.", reason=reason_of(error))) from None


def decode(content: bytes, path: Path) -> str:
    """A file's text, without a BOM. Raises SeasonError if it is too large."""
    if len(content) > MOST_BYTES:
        raise _too_large(path)
    # What is not UTF-8 is refused with the text's other problems, as it may lie in a later episode.
    return content.decode("utf-8-sig", "surrogateescape")


def snapshot_from_bytes(content: bytes, path: Path, earlier: Snapshot | None = None) -> Snapshot:
    return snapshot_of(decode(content, path), path, earlier)


def snapshot_of(text: str, path: Path, earlier: Snapshot | None = None, until: int | None = None) -> Snapshot:
    """Parses and checks a season's text. Raises SeasonError, with every problem's line and episode.

    What an `earlier` snapshot shares with it is not worked out again. Episodes after `until` are not read.
    """
    if not text.strip():
        raise _refusal(path, tr("the file is empty."), tr('Write at least candidates = ["Ann", "Bo"].'), 1)
    try:
        _refuse_if_not_utf8(text, path)
        try:
            document = parse(text, earlier.document if earlier else None)
        except ValueError:
            raise SeasonError(_syntax_errors_and_problems(text, path)) from None
        if isinstance(document.data.get("log"), dict):
            raise SeasonError(_syntax_errors_and_problems(text, path) or _problems_in(document, path))
        return checked_snapshot(document, path, earlier, until)
    except SeasonError as error:
        problems = with_episodes(sorted(error.problems, key=lambda problem: problem.line or 0), text)
        wording = _wording_of(text)
        raise SeasonError(each._replace(file=str(path), wording=wording) for each in problems) from None


def sound_part_of(text: str, path: Path, episode: int) -> Snapshot:
    """All the episodes before the first problem. Raises SeasonError unless `episode` is among them."""
    until: int | None = None
    hidden: list[Problem] = []
    while True:
        try:
            if until is None:
                return snapshot_of(text, path)
            return snapshot_of(unreadable_as_comments(text, until), path, until=until)
        except SeasonError as error:
            # An earlier problem may only be the echo of a later one.
            later = [each.hidden_before for each in error.problems if each.hidden_before > episode]
            if not later or (until is not None and min(later) > until):
                raise SeasonError([*error.problems, *hidden]) from None
            until = min(later) - 1
            hidden += (each for each in error.problems if each.hidden_before > episode)


def checked_snapshot(
    document: Document, path: Path, earlier: Snapshot | None = None, until: int | None = None
) -> Snapshot:
    """Reads a document as a season, up to episode `until`, and replays it. Raises SeasonError."""
    if len(document.text.encode()) > MOST_BYTES:
        raise _too_large(path)
    data = document.data
    if until is not None:
        data = with_placeholders(data, document.text, until)
    try:
        reading = read(data, path.stem, earlier.reading if earlier else None)
        problems = list(reading.problems)
        if reading.season.candidates:
            try:
                timeline = replay(reading.season, earlier=earlier.timeline if earlier else None)
            except SeasonError as error:
                independent = (found for found in error.problems if _is_independent(found, reading))
                problems += _with_entries(independent, reading)
        if problems:
            raise SeasonError(problems)
    except SeasonError as error:
        raise SeasonError(_with_lines(error.problems, document, path)) from None
    return Snapshot(path, document, reading, timeline, until)


def _refusal(path: Path, cause: str, hint: str = "", line: int | None = None) -> SeasonError:
    return SeasonError([Problem(cause, file=str(path), line=line, hint=hint)])


def _too_large(path: Path) -> SeasonError:
    return _refusal(path, tr("the file is past the limit of {size} MB.", size=MOST_BYTES // 10**6))


def _refuse_if_not_utf8(text: str, path: Path) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        hint = tr("In your editor, save it as UTF-8.")
        raise _refusal(path, tr("this is not UTF-8 text."), hint, line) from None


def _syntax_errors_and_problems(text: str, path: Path) -> list[Problem]:
    """The syntax errors in a text, and the problems that would be left if those were mended."""
    from molehill.store.text.syntax_errors import find_syntax_errors

    mended, slips = find_syntax_errors(text)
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


def _problems_in(document: Document, path: Path) -> tuple[Problem, ...]:
    try:
        checked_snapshot(document, path)
    except SeasonError as error:
        return error.problems
    return ()


def _is_independent(problem: Problem, reading: ParsedSeason) -> bool:
    """Whether a problem in the replay is sure not to come from leaving out an unreadable entry."""
    broken = [reading.raw_log[int(found.where[1])] for found in reading.problems if found.is_in_entry]
    kinds = set(map(kind_of, broken))
    if kinds & {"join", "return", "new-mole"}:
        return False
    leaving_is_unsure = any(kind not in KINDS or kind in ("test", "exit") for kind in kinds)
    if not leaving_is_unsure:
        return True
    return reading.season.log[int(problem.where[1])].kind not in ("return", "observation")


def _with_entries(problems: Iterable[Problem], reading: ParsedSeason) -> list[Problem]:
    """Problems that the replay found, with their entries named and at their places in the file."""
    named = []
    for problem in problems:
        if problem.where[0] == "log":
            index = reading.indexes[int(problem.where[1])]
            problem = about_entry(index, reading.raw_log[index], problem._replace(where=problem.where[2:]))
        named.append(problem)
    return named


def _with_lines(problems: Iterable[Problem], document: Document, path: Path) -> list[Problem]:
    """Problems, each with its file, its line and the season's wording."""
    wording = _wording_of(document.text)
    return [
        problem._replace(file=str(path), line=document.line_of(problem.where), wording=wording)
        for problem in problems
    ]


def _wording_of(text: str) -> Wording:
    """What a season is about, also if its text is not valid TOML."""
    found = re.search(r"""(?im)^[ \t"]*about[ \t"'=]+question\b""", text.partition("[[log]]")[0])
    return Wording.QUESTION if found else Wording.SHOW
