"""A fan's sheet as the text of a season, with an account of what was understood."""

from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from molehill.engine.timeline import Timeline
from molehill.errors import BadValue, MolehillError, SeasonError
from molehill.importing import summary
from molehill.importing.episodes import are_counted, episodes_of
from molehill.importing.exits import StatedExits
from molehill.importing.log import ImportedLog
from molehill.importing.readings import SeveralReadings, read_table
from molehill.importing.recognising import Recognised, recognise
from molehill.importing.rewriting import ReadTable
from molehill.importing.table import CandidateTable, TableColumn, are_shares
from molehill.importing.tasks import TaskLog
from molehill.importing.weekly import StandingsLog, SuspicionLog
from molehill.language import listed, tr
from molehill.season.limits import FORMAT
from molehill.sheets.reading import read_sheets
from molehill.sheets.sheet import Sheet
from molehill.store.loading import snapshot_of
from molehill.store.new_season import start_file
from molehill.store.toml.writing import table_text

# Fans' judgements of this kind were worth about this much, checked against the real moles.
RATIO = 1.5
TASKS = 3
MOST_TEXT_BYTES = 2 * 10**6
_EVENTS = ("test", "return", "join")


class Imported(NamedTuple):
    """A new season file's text, and sentences on how it was read. It `has_events` if it could spoil."""

    text: str
    summary: list[str]
    has_events: bool

    def save(self, path: Path) -> None:
        """Writes the season, but never over a file. Raises MolehillError."""
        start_file(path, self.text.encode())


class _Attempt(NamedTuple):
    log: ImportedLog
    understood: list[str]
    text: str
    timeline: Timeline


def import_sheet(
    path: Path,
    ratio: float = RATIO,
    tasks: int | None = None,
    tab: str | None = None,
    encoding: str | None = None,
    watched: int | None = None,
    read_as: str | None = None,
) -> Imported:
    """Reads a sheet, and writes nothing. The summary names nobody who left after the episode `watched`.

    Raises MolehillError, which is a SeveralReadings if `read_as` has to choose.
    """
    if tasks is not None and tasks < 1:
        raise BadValue(tr("An episode needs one task or more."))
    if ratio <= 0:
        raise BadValue(tr("A ratio of 0 would rule out everyone with an m."), tr("Write one such as 1.5."))
    try:
        sheets = read_sheets(path, tab, encoding, MOST_TEXT_BYTES)
        sheet, found = _chosen(sheets)

        def attempt(read_as: str | None) -> _Attempt:
            log, understood = _read(found, read_table(found, read_as, ratio), tasks)
            return _Attempt(log, understood, *_season_of(log, path))

        log, understood, text, timeline = _only_asking_what_works(attempt, read_as)
    except BadValue as fault:
        raise MolehillError(f"{path}: {fault.cause}", fault.hint) from None
    sentences = [
        tr("{count} candidates: {names}.", count=len(log.cast), names=listed(log.cast)),
        *understood,
        *summary.events(log, watched),
        *summary.leaders(timeline, watched),
        *summary.adjustments(log, watched),
        *summary.skipped(found.table, log, watched),
        *summary.source(sheet, sheets),
    ]
    return Imported(text, sentences, any(made.entry["kind"] in _EVENTS for made in log.made))


def _only_asking_what_works(attempt: Callable[[str | None], _Attempt], read_as: str | None) -> _Attempt:
    """The attempt's result. A question offers only what gives a season, and a bad cell comes before it."""
    try:
        return attempt(read_as)
    except SeveralReadings as question:
        faults = {}
        for option in question.options:
            try:
                attempt(option)
            except BadValue as fault:
                faults[option] = fault
        if len(faults) == len(question.options):
            raise next(iter(faults.values())) from None
        working = {option: meaning for option, meaning in question.options.items() if option not in faults}
        raise SeveralReadings(question.cause, working) from None


def _chosen(sheets: list[Sheet]) -> tuple[Sheet, Recognised]:
    """The first tab that has a table, unless that is scrap or a legend beside a far fuller one.

    If none has, the fullest tab gives the refusal.
    """
    tables, faults = [], []
    for sheet in sheets:
        try:
            tables.append((sheet, recognise(sheet)))
        except BadValue as fault:
            faults.append((sum(bool(text) for row in sheet.rows for text in row), fault))
    if not tables:
        raise max(faults, key=itemgetter(0))[1]
    # Bare numbers may be the pot or the scores of a pool.
    tables = [each for each in tables if not _has_bare_numbers(each[1])] or tables
    words = [sum(not (cell.is_blank or cell.is_number) for cell in found.table.cells) for _, found in tables]
    return next(each for each, count in zip(tables, words, strict=True) if 3 * count >= max(words))


def _has_bare_numbers(found: Recognised) -> bool:
    return found.contents == "numbers" and not any(are_shares(task.cells) for task in found.table.tasks)


def _read(found: Recognised, read: ReadTable, tasks: int | None) -> tuple[ImportedLog, list[str]]:
    """The log that a table makes, and sentences on how it was understood."""
    table, names = read.table, found.names
    # Ticks and points under 1, 2, 3 or "Show 1" are by the episode. Letters and chances are by the task.
    is_by_episode = found.contents not in ("letters", "chances") and are_counted(table.headings)
    tasks = tasks or (1 if is_by_episode else TASKS)
    episodes, are_stated = episodes_of(table.headings, tasks if read.layout == "tasks" else 1)
    exits = StatedExits(_as_written(table, found.table), names, episodes)
    understood = [read.understood] if read.understood else []
    log: ImportedLog
    if read.layout == "standings":
        log = StandingsLog(names, table.tasks, episodes, found.is_export, read.zeros_may_be_exits)
    elif read.layout == "suspicions":
        log = SuspicionLog(names, table.tasks, episodes, lists_leavers=len(exits.episodes) > 1)
        understood.append(summary.suspicions(log, episodes[-1]))
    else:
        log = TaskLog(names, table.tasks, episodes, read.ratio, read.tag)
        understood.insert(0, summary.episodes(are_stated, tasks))
        if found.contents == "letters" or not read.understood:
            understood += summary.evidence(log, read.ratio)
    for name, cell in zip(names, table.names, strict=True):
        if name in exits.episodes:
            log.leave_as_stated(name, exits.episodes[name], exits.last[name] or episodes[0], cell)
    log.beside = exits.cells
    log.in_doubt = [name for name in exits.in_doubt if name not in exits.episodes]
    return log, understood


def _as_written(read: CandidateTable, written: CandidateTable) -> CandidateTable:
    """The columns that were read, with the sheet's own cells. Only for an x does the reading count."""
    own = dict(zip(written.places, written.tasks, strict=True))
    tasks = [
        TableColumn(
            heading, [new if old.is_cross else old for old, new in zip(own[place].cells, cells, strict=True)]
        )
        for place, (heading, cells) in zip(read.places, read.tasks, strict=True)
    ]
    return read._replace(tasks=tasks)


def _season_of(log: ImportedLog, path: Path) -> tuple[str, Timeline]:
    note = "# " + tr('Imported from a spreadsheet. Edit it as you like; "molehill check FILE" finds slips.')
    parts = [table_text(note, {"format": FORMAT, "candidates": log.cast})]
    text = "\n".join(parts + [table_text("[[log]]", made.entry) for made in log.made])
    try:
        return text, snapshot_of(text, path).timeline.face_value
    except SeasonError as error:
        problem = error.problems[0]
        if problem.is_in_entry:
            raise log.made[int(problem.where[1])].cell.fault(problem.cause, problem.hint) from None
        raise BadValue(problem.cause, problem.hint) from None
