"""A fan's sheet as the text of a season, with an account of what was understood."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from molehill.errors import BadValue, MolehillError, SeasonError
from molehill.importing.candidates import cast_of, stated_exits
from molehill.importing.labels import episodes_of, weeks_of
from molehill.importing.layout import CandidateTable
from molehill.importing.log import SMALL_CHANCE, ImportedLog
from molehill.importing.recognising import Recognised, no_table, recognise, settled
from molehill.importing.tasks import TaskLog
from molehill.importing.weekly import StandingsLog, SuspicionLog
from molehill.language import listed, tr, trn
from molehill.season.limits import FORMAT
from molehill.season.values import quoted
from molehill.sheets.reading import read_sheets
from molehill.sheets.sheet import Sheet
from molehill.store.loading import snapshot_of
from molehill.store.new_season import start_file
from molehill.store.text.differences import as_list
from molehill.store.toml.writing import table_text

# Fans' judgements of this kind were worth about this much, checked against the real moles.
RATIO = 1.5
TASKS = 3
MOST_TEXT_BYTES = 2 * 10**6
_MOST_LISTED = 8
_EVENTS = ("test", "return", "join")


class Imported(NamedTuple):
    """A new season file's text, and sentences on how it was read. It `has_events` if it could spoil."""

    text: str
    summary: list[str]
    has_events: bool

    def save(self, path: Path) -> None:
        """Writes the season, but never over a file. Raises MolehillError."""
        start_file(path, self.text.encode())


def import_sheet(
    path: Path,
    ratio: float = RATIO,
    tasks: int = TASKS,
    tab: str | None = None,
    encoding: str | None = None,
    watched: int | None = None,
    read_as: str | None = None,
) -> Imported:
    """Reads a sheet, and writes nothing. The summary names nobody who left after the episode `watched`.

    Raises MolehillError, which is a TwoReadings if `read_as` has to choose.
    """
    if tasks < 1:
        raise BadValue(tr("An episode needs one task or more."))
    if ratio <= 0:
        raise BadValue(tr("A ratio of 0 would rule out everyone with an m."), tr("Write one such as 1.5."))
    try:
        sheets = read_sheets(path, tab, encoding, MOST_TEXT_BYTES)
        sheet, found = _chosen(sheets)
        log, understood = _read(settled(found, read_as), ratio, tasks)
        text = _season_text(log, path)
    except BadValue as fault:
        raise MolehillError(f"{path}: {fault.cause}", fault.hint) from None
    summary = [
        tr("{count} candidates: {names}.", count=len(log.cast), names=listed(log.cast)),
        *understood,
        *_game(log, watched),
        *_left_out(log, found.table, sheet, sheets),
    ]
    return Imported(text, summary, any(made.entry["kind"] in _EVENTS for made in log.made))


def _chosen(sheets: list[Sheet]) -> tuple[Sheet, Recognised]:
    """The first tab that has a table, unless that is scrap or a legend beside a far fuller one."""
    tables, faults = [], []
    for sheet in sheets:
        try:
            tables += [(sheet, found)] if (found := recognise(sheet)) else []
        except BadValue as fault:
            faults.append(fault)
    if not tables:
        raise faults[0] if faults else no_table()
    words = [
        sum(not (cell.is_blank or cell.is_number) for task in found.table.tasks for cell in task.cells)
        for _, found in tables
    ]
    return next(each for each, count in zip(tables, words, strict=True) if 3 * count >= max(words))


def _read(found: Recognised, ratio: float, tasks: int) -> tuple[ImportedLog, list[str]]:
    """The log that a table makes, and sentences on how it was understood."""
    table, names = found.table, cast_of(found.table)
    headings = [task.heading for task in table.tasks]
    episodes, are_stated = episodes_of(headings, tasks) if found.layout == "tasks" else weeks_of(headings)
    log: ImportedLog
    if found.layout == "standings":
        log = StandingsLog(names, table.tasks, episodes, found.is_export)
        sentence = tr(
            "These are standings. Each became the change since the one before, so face value ends on {last}.",
            last=quoted(headings[-1].label.text or headings[-1].label.name),
        )
        understood = [sentence]
    elif found.layout == "suspicions":
        log = SuspicionLog(names, table.tasks, episodes)
        sentence = trn(
            "This says who suspects whom: {count} suspicion, up to episode {last}.",
            "This says who suspects whom: {count} suspicions, up to episode {last}.",
            sum(made.entry["kind"] == "suspicion" for made in log.made),
            last=episodes[-1],
        )
        understood = [sentence]
    else:
        log = TaskLog(names, table.tasks, episodes, ratio)
        understood = [*_how_tasks_were_read(found, are_stated, tasks), *_evidence(log, ratio)]
    exits = stated_exits(found.leavers or [], table, names, episodes)
    log.leave_as_stated(exits, dict(zip(names, table.names, strict=True)))
    return log, understood


def _how_tasks_were_read(found: Recognised, has_episodes: bool, tasks: int) -> Iterator[str]:
    if has_episodes:
        yield tr("The episodes come from the headings.")
    else:
        yield trn(
            "The headings name no episodes, so each task is one.",
            "The headings name no episodes, so {count} tasks make one.",
            tasks,
        )
    if found.tick:
        yield tr(
            "Each {tick} was read as a tick, which counts as an m. "
            "If a tick clears someone, use a ratio below 1.",
            tick=quoted(found.tick),
        )
    if found.x_says_nothing:
        yield tr("An x was taken to say nothing.")


def _season_text(log: ImportedLog, path: Path) -> str:
    note = "# " + tr('Imported from a spreadsheet. Edit it as you like; "molehill check FILE" finds slips.')
    parts = [table_text(note, {"format": FORMAT, "candidates": log.cast})]
    text = "\n".join(parts + [table_text("[[log]]", made.entry) for made in log.made])
    try:
        snapshot_of(text, path)
    except SeasonError as error:
        problem = error.problems[0]
        if problem.is_in_entry:
            raise log.made[int(problem.where[1])].cell.fault(problem.cause, problem.hint) from None
        raise BadValue(problem.cause, problem.hint) from None
    return text


def _evidence(log: ImportedLog, ratio: float) -> Iterator[str]:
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


def _game(log: ImportedLog, watched: int | None) -> Iterator[str]:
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
        yield tr("Taken to have left where their cells stop, with no x: {names}.", names=listed(unmarked))
    if back := those("who", "return"):
        yield tr("Came back: {people}.", people=back)
    if joined := those("who", "join"):
        yield tr("Joined: {people}.", people=joined)
    if unseen := those("unseen", "test"):
        yield tr("Screens not shown, one of them red: {people}.", people=unseen)


def _left_out(log: ImportedLog, table: CandidateTable, sheet: Sheet, sheets: list[Sheet]) -> Iterator[str]:
    if log.lifted:
        yield tr(
            "A 0% for someone who is still in was given a small chance, {chance:.1%}: {cells}.",
            chance=SMALL_CHANCE,
            cells=_some([cell.name for cell in log.lifted]),
        )
    if log.scaled:
        cells = _some([quoted(cell.text or cell.name) for cell in log.scaled])
        yield tr("These did not add up to 100%, and were scaled: {headings}.", headings=cells)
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
