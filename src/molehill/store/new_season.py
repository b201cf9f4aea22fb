"""Starting a season file."""

from collections.abc import Sequence
from pathlib import Path

from molehill.engine.replay import replay
from molehill.errors import MolehillError, SeasonError
from molehill.language import tr
from molehill.season.limits import FORMAT
from molehill.season.reading import Raw, read_season
from molehill.store.saving.losses import Losses
from molehill.store.saving.versions import Versions
from molehill.store.toml.writing import table_text
from molehill.system.disk import create_file
from molehill.wording import Wording

_EXAMPLE = """\
episode = 1
kind = "clue"       # {kinds}
who = "Name"        # {names}
if_mole = "75%"     # {if_so}
if_not = "50%"      # {if_not}"""


def create_season(
    path: Path,
    names: Sequence[str],
    title: str = "",
    wording: Wording = Wording.SHOW,
    log: Sequence[Raw] = (),
) -> None:
    """Starts a season file with this cast, never over another file. Raises MolehillError."""
    if len(names) < 2:
        cause = wording.tr("A season needs two candidates or more.")
        raise MolehillError(cause, tr("Separate their names with commas."))
    settings: Raw = {"format": FORMAT}
    if title.strip():
        settings["title"] = title.strip()
    if wording is Wording.QUESTION:
        settings["about"] = "question"
    settings["candidates"] = list(names)
    try:
        replay(read_season(settings | {"log": list(log)}))
    except SeasonError as error:
        raise MolehillError(error.problems[0].cause, error.problems[0].hint) from None
    parts = [table_text(_how_to_edit(wording), settings), *(table_text("[[log]]", raw) for raw in log)]
    start_file(path, "\n".join(parts).encode(errors="replace"))


def late_start(episode: int, gone: Sequence[str]) -> list[Raw]:
    """The log for a start in `episode`. Those who are `gone`, in order, left one a week up to then."""
    if gone and episode < 2:
        raise MolehillError(tr("Nobody has left before episode 1."), tr("Say which episode is on."))
    first = episode - len(gone)
    exits = [{"episode": max(1, first + at), "kind": "test", "out": name} for at, name in enumerate(gone)]
    note = {"episode": episode, "kind": "note", "note": tr("Started logging here")}
    return [*exits, note] if episode > 1 else exits


def start_file(path: Path, content: bytes) -> None:
    """Writes a new season's file, never over another. Raises MolehillError.

    What a deleted season of the same name had stays among the versions, and is no loss of this one.
    """
    create_file(path, content)
    versions = Versions(path)
    if earlier := versions.history()[:1]:
        versions.hold(earlier[0].stamp)
        versions.keep(content)
        versions.note_seen_outside()
        Losses(versions).forget()


def _how_to_edit(wording: Wording) -> str:
    """The comment at the top of a new file, which shows how to write an entry by hand."""
    opening = wording.tr(
        'A Molehill season. Edit it by hand whenever you like; "molehill check FILE" finds slips.'
    )
    kinds = "split, test, exit, answer, suspicion, money, prize, poll, note, reveal…"
    if wording is Wording.QUESTION:
        kinds = "observation, exit, note, reveal…"
    example = _EXAMPLE.format(
        kinds=tr("other kinds are {kinds}", kinds=kinds),
        names=tr("several names go in a list: {example}", example='["Name", "Other"]'),
        if_so=wording.tr("how often this happens if they are the mole"),
        if_not=tr("how often it happens if not; ratio = 1.5 can replace both"),
    )
    lines = [
        opening,
        tr("Each thing that you saw is an entry at the end of this file, like this one without the # signs:"),
        "",
        *(f"  {line}" for line in ("[[log]]", *example.splitlines())),
    ]
    return "".join(f"# {line}".rstrip() + "\n" for line in lines)
