"""A fan's sheet as the text of a season, with an account of what was understood."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from molehill.errors import BadValue, MolehillError, SeasonError
from molehill.importing.cast import cast_of
from molehill.importing.labels import episodes_of
from molehill.importing.layout import Table, find_table
from molehill.importing.log import Log
from molehill.language import listed, tr, trn
from molehill.season.limits import FORMAT
from molehill.season.values import quoted
from molehill.store.differences import as_list
from molehill.store.loading import snapshot_of
from molehill.store.new_season import start_file
from molehill.store.sheets.reading import read_sheets
from molehill.store.sheets.sheet import Sheet
from molehill.store.toml.writing import table_text

# Fans' judgements of this kind were worth about this much, checked against the real moles.
RATIO = 1.5
TASKS = 3
MOST_TEXT_BYTES = 2 * 10**6
_MOST_LISTED = 8


class Imported(NamedTuple):
    """`text` is the season file's. `summary` is whole sentences. It `has_events` if it could spoil."""

    text: str
    summary: list[str]
    has_events: bool

    def save(self, path: Path) -> None:
        """Never overwrites. Raises MolehillError."""
        start_file(path, self.text.encode())


def import_sheet(
    path: Path,
    ratio: float = RATIO,
    tasks: int = TASKS,
    tab: str | None = None,
    encoding: str | None = None,
    watched: int | None = None,
) -> Imported:
    """Writes nothing. The summary names nobody who left after the episode `watched`. Raises MolehillError."""
    if tasks < 1:
        raise BadValue(tr("An episode needs one task or more."))
    if ratio <= 0:
        raise BadValue(tr("A ratio of 0 would rule out everyone with an m."), tr("Write one such as 1.5."))
    try:
        sheets = read_sheets(path, tab, encoding, MOST_TEXT_BYTES)
        sheet, table = _chosen(sheets)
        names = cast_of(table)
        episodes, are_stated = episodes_of([task.heading for task in table.tasks], tasks)
        log = Log(names, table.tasks, episodes, ratio)
        text = _season_text(names, log, path)
    except BadValue as fault:
        raise MolehillError(f"{path}: {fault.cause}", fault.hint) from None
    if are_stated:
        source = tr("The episodes come from the headings.")
    else:
        source = trn(
            "The headings name no episodes, so each task is one.",
            "The headings name no episodes, so {count} tasks make one.",
            tasks,
        )
    cast = tr("{count} candidates: {names}.", count=len(names), names=listed(names))
    summary = [
        cast,
        source,
        *_evidence(log, ratio),
        *_game(log, watched),
        *_left_out(log, table, sheet, sheets),
    ]
    return Imported(text, summary, any(made.entry["kind"] in ("test", "return") for made in log.made))


def _chosen(sheets: list[Sheet]) -> tuple[Sheet, Table]:
    """The first tab that has a table, unless that is scrap or a legend beside a far fuller one."""
    found, too_large = [], []
    for sheet in sheets:
        try:
            found += [(sheet, table)] if (table := find_table(sheet)) else []
        except BadValue as fault:
            too_large.append(fault)
    if too_large and not found:
        raise too_large[0]
    if not found:
        hint = tr("It needs a line for each candidate, with their name and then m, k, o or x for each task.")
        raise BadValue(tr("there is no table of candidates and tasks here."), hint)
    letters = [sum(cell.is_letter for task in table.tasks for cell in task.cells) for _, table in found]
    return next(each for each, count in zip(found, letters, strict=True) if 3 * count >= max(letters))


def _season_text(names: list[str], log: Log, path: Path) -> str:
    note = "# " + tr('Imported from a spreadsheet. Edit it as you like; "molehill check FILE" finds slips.')
    parts = [table_text(note, {"format": FORMAT, "candidates": names})]
    text = "\n".join(parts + [table_text("[[log]]", made.entry) for made in log.made])
    try:
        snapshot_of(text, path)
    except SeasonError as error:
        problem = error.problems[0]
        if problem.is_in_entry:
            raise log.made[int(problem.where[1])].cell.fault(problem.cause, problem.hint) from None
        raise BadValue(problem.cause, problem.hint) from None
    return text


def _evidence(log: Log, ratio: float) -> Iterator[str]:
    kinds = Counter(made.entry["kind"] for made in log.made)
    if kinds["clue"]:
        yield trn(
            "{count} task with an m became a clue: those marked are {ratio:g} times as suspect.",
            "{count} tasks with an m became clues: each makes those marked {ratio:g} times as suspect.",
            kinds["clue"],
            ratio=ratio,
        )
    if kinds["observation"]:
        yield trn(
            "The chances under {headings} became an observation.",
            "The chances under {headings} became {count} observations.",
            kinds["observation"],
            headings=_some([cell.text or cell.name for entry, cell in log.made if "likelihoods" in entry]),
        )
    if not kinds["clue"] + kinds["observation"]:
        yield tr("No task has an m or chances yet, so there are no clues.")


def _game(log: Log, watched: int | None) -> Iterator[str]:
    seen = [entry for entry, _ in log.made if watched is None or entry["episode"] <= watched]

    def those(key: str, kind: str) -> str:
        found = [(entry[key], entry["episode"]) for entry in seen if entry["kind"] == kind and key in entry]
        return "; ".join(
            tr(
                "{names} in episode {episode}",
                names=who if isinstance(who, str) else listed(who),
                episode=episode,
            )
            for who, episode in found
        )

    if left := those("out", "test"):
        yield tr("Left: {people}.", people=left)
    if len(seen) < len(log.made):
        yield tr("The sheet goes on past episode {episode}, and that part stays hidden.", episode=watched)
    elif not left:
        yield tr("Nobody has left.")
    leavers = {name for entry in seen for name in as_list(entry.get("out", []))}
    if unmarked := [name for name in log.unmarked if name in leavers]:
        yield tr("Taken to have left where their letters stop, with no x: {names}.", names=listed(unmarked))
    if back := those("who", "return"):
        yield tr("Came back: {people}.", people=back)
    if unseen := those("unseen", "test"):
        yield tr("Screens not shown, one of them red: {people}.", people=unseen)


def _left_out(log: Log, table: Table, sheet: Sheet, sheets: list[Sheet]) -> Iterator[str]:
    if log.unaired:
        yield trn(
            "{count} task is empty or not aired yet, and was dropped.",
            "{count} tasks are empty or not aired yet, and were dropped.",
            log.unaired,
        )
    if table.skipped:
        cells = _some([f"{quoted(cell.text)} ({cell.name})" for cell in table.skipped])
        yield tr("Skipped, as neither a candidate nor a task: {cells}.", cells=cells)
    if others := [quoted(other.tab) for other in sheets if other is not sheet]:
        yield tr("This is the tab {tab}. Not read: {others}.", tab=quoted(sheet.tab), others=_some(others))
    if sheet.doubt:
        yield sheet.doubt


def _some(words: list[str]) -> str:
    more = len(words) - _MOST_LISTED
    return listed(words if more < 2 else [*words[:_MOST_LISTED], tr("{count:,} more", count=more)])
