"""Telling which table a sheet holds, or what it holds instead."""

import re
from collections import Counter
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.importing import labels
from molehill.importing.candidates import cast_of
from molehill.importing.cells import Mark
from molehill.importing.episodes import episodes_of
from molehill.importing.exits import StatedExits
from molehill.importing.layout import find_tasks
from molehill.importing.notation import in_plain_notation, with_own_signs
from molehill.importing.reshaping import reshaped
from molehill.importing.table import (
    CandidateTable,
    Contents,
    Line,
    contents_of,
    filled_rows,
    table_of,
    turned,
)
from molehill.importing.word_tables import find_chart, find_suspicions
from molehill.language import listed, tr
from molehill.season.names import bare
from molehill.season.values import quoted
from molehill.sheets.sheet import Sheet

_JUDGED = (Mark.MOLE_GROUP, Mark.OTHER_GROUP, Mark.TICKED)


class Recognised(NamedTuple):
    """A table, its candidates, and what most of its cells hold. Words are the names of suspects."""

    table: CandidateTable
    names: list[str]
    contents: Contents
    is_export: bool = False


def what_is_read() -> str:
    return tr(
        "Molehill reads a line for each candidate, with m, k, o and x, ticks or numbers for each task or "
        "week, or whom they suspect in each week."
    )


def recognise(sheet: Sheet) -> Recognised:
    """The table on a sheet. Raises BadValue, which says what the sheet was taken for instead."""
    if not (rows := filled_rows(sheet)):
        raise _no_table(rows)
    if [row[0].text for row in rows[:2]] in (["episode", "0"], ["step", "0"]):
        lines = turned(rows)
        if table := table_of(lines, 0, lines[1:], lambda columns: list(range(len(columns)))):
            return Recognised(table, [name.text for name in table.names], "chances", is_export=True)
    rows, rest = reshaped(in_plain_notation(rows))
    found = _table_in(rows)
    return found._replace(table=found.table._replace(below=found.table.below + rest))


def _table_in(rows: list[Line]) -> Recognised:
    tasks = find_tasks(rows)
    judged = sum(cell.meaning in _JUDGED or cell.is_number for cell in tasks.cells) if tasks else 0

    def outweighs(table: CandidateTable) -> bool:
        return sum(cell.is_words for cell in table.cells) > judged

    # Looking for a table of words is slow, and no use where there are too few.
    has_enough_words = sum(cell.is_words for row in rows for cell in row) > judged
    if has_enough_words and (table := find_suspicions(rows)) and outweighs(table):
        return _suspicions(table)
    if has_enough_words and (table := find_chart(rows)) and outweighs(table):
        raise _a_chart(Counter(cell.text for cell in table.cells if cell.is_words).most_common(1)[0][0])
    if not tasks or _is_mostly_words(tasks):
        raise _no_table(rows)
    _refuse_lookalikes(tasks)
    table = with_own_signs(tasks, names := cast_of(tasks))
    return Recognised(table, names, contents_of(table.cells))


def _is_mostly_words(table: CandidateTable) -> bool:
    """Whether the table has words, or is only an unnumbered scrap among them."""
    around = sum(cell.meaning is None for _, cells in table.beside for cell in cells)
    weeks = sum(labels.is_numbered(heading.label) for heading, _ in table.beside)
    is_a_scrap = weeks > len(table.tasks) or around > 3 * table.filled
    is_numbered = any(labels.is_numbered(heading.label) for heading in table.headings)
    return contents_of(table.cells) == "words" or (is_a_scrap and not is_numbered)


def _suspicions(table: CandidateTable) -> Recognised:
    names = cast_of(table)
    if StatedExits(table, names, episodes_of(table.headings, tasks=1)[0]).is_last_row_of_leavers:
        table, names = table.without_last(), names[:-1]
    return Recognised(with_own_signs(table, names), names, "words")


def _refuse_lookalikes(table: CandidateTable) -> None:
    """Raises BadValue for a table that has the right cells, and is about something else."""
    names = {bare(name.text) for name in table.names} - {""}
    if 2 * sum(bare(heading.label.text) in names for heading in table.headings) > len(table.tasks):
        cause = tr("this sets the candidates against each other, and does not say who did what when.")
        raise BadValue(cause, what_is_read())
    again = [row for row in table.below if any(bare(cell.text) in names for cell in row[:3])]
    width = sum(any(not cell.is_blank for cell in task.cells) for task in table.tasks)
    alike = [row for row in again if sum(cell.is_number for cell in row) >= width]
    if 2 * len(alike) > len(names) and not any(cell.meaning in _JUDGED for cell in table.cells):
        raise BadValue(tr("this has several lines for each candidate."), what_is_read())
    ticks = [cell.text for cell in table.cells if cell.meaning is Mark.TICKED]
    signs = ["".join("v" if cell.meaning is Mark.TICKED else "-" for cell in row) for row in table.rows]
    is_unbroken = all(re.fullmatch("v*-*", row) for row in signs)
    if len(table.tasks) > 2 and is_unbroken and 2 * len(ticks) > table.filled:
        raise _a_chart(ticks[0])


def _no_table(rows: list[Line]) -> BadValue:
    unknown = Counter(
        cell.text
        for row in rows[1:]
        for cell in row[1:]
        if cell.meaning is None and not (cell.is_words and labels.is_usual(cell))
    )
    if unknown.total() < 3:
        cause = tr("there is no table of candidates and tasks here.")
    else:
        cause = tr(
            "this is a table of words such as {words}. "
            "They are no marks or numbers, nor the names of those who stand beside them.",
            words=listed([quoted(text) for text, _ in unknown.most_common(3)]),
        )
    return BadValue(cause, what_is_read())


def _a_chart(word: str) -> BadValue:
    cause = tr("this looks like an elimination chart, with {word} in its cells.", word=quoted(word))
    advice = tr("It has no clues: start a new season, and name those who are already out.")
    return BadValue(cause, f"{advice} {what_is_read()}")
