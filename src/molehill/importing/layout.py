"""Finding the candidates and the tasks on a sheet, among its titles, totals, remarks and legend."""

import re
from itertools import pairwise
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.importing import labels
from molehill.importing.cells import Mark, SheetCell
from molehill.importing.labels import Heading
from molehill.language import tr
from molehill.sheets.sheet import Sheet

MOST_LINES = 1000
MOST_CELLS = 100_000
_MOST_LINES_ABOVE = 50

Line = list[SheetCell]


class TableColumn(NamedTuple):
    """A task or a week: its heading, and a cell for each candidate."""

    heading: Heading
    cells: Line


class CandidateTable(NamedTuple):
    """The table on a sheet. `skipped` has a cell of each row and column that is no part of it."""

    names: Line
    tasks: list[TableColumn]
    skipped: Line


def cells_of(table: CandidateTable | None) -> Line:
    return [cell for task in table.tasks for cell in task.cells] if table else []


def find_tasks(rows: list[Line]) -> CandidateTable | None:
    """The table of letters and chances. The sheet is turned, if need be, so that a row is a candidate."""
    ways = [rows, turned(rows)] if rows else []
    return next(filter(None, map(_table, sorted(ways, key=_uprightness, reverse=True))), None)


def filled_rows(sheet: Sheet) -> list[Line]:
    """The sheet without its empty rows and columns."""
    rows = [(number, row) for number, row in enumerate(sheet.rows) if any(row)]
    columns = sorted({column for _, row in rows for column, text in enumerate(row) if text})
    if len(rows) * len(columns) > MOST_CELLS or max(len(rows), len(columns)) > MOST_LINES:
        cause = tr(
            "the sheet is past the limit of {cells:,} cells, or {lines:,} rows or columns.",
            cells=MOST_CELLS,
            lines=MOST_LINES,
        )
        raise BadValue(cause, tr("Copy the table to a new workbook."))
    return [
        [SheetCell(row[at] if at < len(row) else "", number, at) for at in columns] for number, row in rows
    ]


def turned(lines: list[Line]) -> list[Line]:
    return list(map(list, zip(*lines, strict=True)))


def _uprightness(rows: list[Line]) -> tuple[int, int, int, int]:
    """How likely it is that a row is a candidate, as a key to sort by.

    Tasks are named along a row. Failing that, few return, and a task says nothing of all or of none.
    """
    named = max(sum(map(labels.names_a_task, row)) for row in rows[:_MOST_LINES_ABOVE])
    returns = sum(
        one.meaning is Mark.GONE and other.is_letter and other.meaning is not Mark.GONE
        for row in rows
        for one, other in pairwise(row)
    )
    mixed = sum(
        Mark.MOLE_GROUP in (one.meaning, other.meaning)
        and (Mark.NOTHING in (one.meaning, other.meaning) or one.is_chance or other.is_chance)
        for column in turned(rows)
        for one, other in pairwise(column)
    )
    corners = [cell for row in rows[:5] for cell in row[:5]]
    is_turned = rows[0][0].column != rows[-1][0].column
    has_task_heading = is_turned and any(map(labels.heads_tasks, corners))
    phrases = max(sum(map(labels.is_phrase, row)) for row in rows[:_MOST_LINES_ABOVE])
    return named if named > 1 else 0, -returns - mixed, has_task_heading, phrases if phrases > 1 else 0


def _table(rows: list[Line]) -> CandidateTable | None:
    start = _first_below_header(rows)
    header, body = rows[:start], rows[start:]
    at = _name_column(header, body)
    if at is None:
        return None
    while body and _continues_header(body[0], at):
        header.append(body.pop(0))
    body = [row for row in body if not header or [c.text for c in row] != [c.text for c in header[-1]]]
    players, skipped = _players(body, at)
    if sum(bool(row[at].text) and not labels.names_a_task(row[at]) for row in players) < 2:
        return None
    columns = list(map(TableColumn, headings_of(header, at, players[0]), turned(players)))
    tasks: list[TableColumn] = []
    for number, column in enumerate(columns):
        if number != at and _is_task(column, tasks, columns[number + 1 : number + 2], number < at):
            tasks.append(column)
        elif number != at and any(cell.text for cell in column.cells):
            skipped.append(next(cell for cell in (column.heading.label, *column.cells) if cell.text))
    if labels.are_newest_first([task.heading for task in tasks]):
        tasks.reverse()
    return CandidateTable(columns[at].cells, tasks, skipped) if tasks else None


def _is_header(row: Line) -> bool:
    return sum(cell.is_label for cell in row) > sum(cell.is_letter or cell.is_chance for cell in row)


def _first_below_header(rows: list[Line]) -> int:
    """The row after the header, which is the row whose labels have the most letters and numbers below."""
    below, best = [0] * len(rows[0]), (0, 0)
    for number, row in reversed(list(enumerate(rows))):
        if number < _MOST_LINES_ABOVE and _is_header(row):
            covered = sum(count for count, cell in zip(below, row, strict=True) if cell.is_label)
            best = max(best, (covered, number + 1)) if covered else best
        for at, cell in enumerate(row):
            below[at] += cell.meaning is not None and not cell.is_blank
    return best[1]


def _continues_header(row: Line, at: int) -> bool:
    corner = row[at]
    return _is_header(row) and (not corner.text or labels.heads_names(corner) or labels.heads_tasks(corner))


def _name_column(header: list[Line], body: list[Line]) -> int | None:
    """The column of names: the one headed so, or else the first with about the most different words."""
    words = [
        len({cell.text for cell in column if any(map(str.isalpha, cell.text)) and not cell.is_blank})
        for column in turned(body)
    ]
    named = [at for row in header[-3:] for at, cell in enumerate(row) if labels.heads_names(cell)]
    wordy = [at for at, count in enumerate(words) if 2 * count >= max(words)]
    unlettered = [at for at in wordy if any(row[at].meaning is None for row in body)]
    return next((at for at in (*named, *unlettered) if words and words[at] > 1), None)


def _players(body: list[Line], at: int) -> tuple[list[Line], Line]:
    """The candidates' rows, and a cell of each other row."""

    def marks(row: Line) -> int:
        """How many letters and chances a row has. A short unknown word counts, so that it is reported."""
        others = row[:at] + row[at + 1 :]
        return sum(
            cell.is_letter or cell.is_chance or (cell.text.isalpha() and len(cell.text) < 3)
            for cell in others
        )

    fullest = max(map(marks, body), default=0)
    only_moles = not any(
        cell.meaning in (Mark.OTHER_GROUP, Mark.NOTHING) for row in body for cell in row[at + 1 :]
    )
    only_numbers = only_moles and not any(cell.meaning is Mark.MOLE_GROUP for row in body for cell in row)
    players: list[Line] = []
    skipped: Line = []
    is_over = False
    for row in body:
        name, letters = row[at], sum(cell.is_letter for cell in row[at + 1 :])
        numbers = sum(isinstance(cell.meaning, float) for cell in row[at + 1 :])
        is_apart = bool(players) and not name.touches(players[-1][at])
        # A second table, of figures that were worked out, repeats the names.
        is_repeat = not letters and bool(name.text) and any(name.text == each[at].text for each in players)
        is_over = is_over or (bool(players) and (is_repeat or labels.heads_legend(name)))
        if is_over or (letters < 2 and (labels.is_aside(name) or _is_remark(name))):
            is_player = False
        elif not name.text:
            is_player = letters > 1 and not is_apart
        elif marks(row) > 1 or letters:
            is_player = marks(row) > 1 or fullest < 4 or not is_apart or only_moles
        elif numbers and not name.is_letter:
            is_player = only_numbers or fullest <= 1 or marks(row) == numbers
        else:
            is_player = (only_moles or marks(row) > 0) and not is_apart and not name.is_letter
            is_player = is_player and any(map(str.isalnum, name.text))
        if is_player:
            players.append(row)
        else:
            skipped += [cell for cell in (name, *row) if cell.text][:1]
    return players, skipped


def _is_remark(name: SheetCell) -> bool:
    words = re.sub(r"\(.*\)", "", name.text[:200])
    return len(words.split()) > 5 or "=" in words or ":" in words or words.startswith("#")


def headings_of(header: list[Line], at: int, first: Line) -> list[Heading]:
    """The heading of each column, where the names are in column `at`. A title, with one label, is none."""
    rows = [row for row in header[-4:-1] if sum(cell.is_label for cell in row) > 1] + header[-1:]
    blanks = [cell._replace(text="") for cell in first]
    own = map(labels.label_among, turned(rows or [blanks]))
    found = (labels.episodes_along(row[at + 1 :], row[: at + 1]) for row in header[-4:])
    episodes = next(filter(any, found), [None] * (len(first) - at - 1))
    return list(map(Heading, own, [None] * (at + 1) + episodes))


def _is_task(
    column: TableColumn, tasks: list[TableColumn], after: list[TableColumn], is_before_names: bool
) -> bool:
    label, filled = column.heading.label, [cell for cell in column.cells if not cell.is_blank]
    letters = [cell.meaning for cell in filled if cell.is_letter]
    texts = {cell.text.lower() for cell in filled}
    is_sex = bool(texts & {"v", "f"}) and texts <= {"m", "v", "f"} and not labels.names_a_task(label)
    if (
        is_sex
        or labels.heads_legend(label)
        or (is_before_names and not letters and not labels.names_a_task(label))
    ):
        return False
    if labels.is_aside(label) and set(letters) <= {Mark.GONE}:
        return False
    if labels.names_a_task(label):
        return (
            bool(letters)
            or not filled
            or any(cell.meaning is not None or len(cell.text) < 4 for cell in filled)
        )
    if not label.text:
        is_apart = bool(tasks) and not column.cells[0].touches(tasks[-1].cells[0])
        beside = [cell.meaning for each in after for cell in each.cells if not cell.is_blank]
        is_legend = len(set(letters)) == len(letters) == len(beside) and not any(beside)
        is_sum = not letters and not column.heading.episode and any(task.heading.label.text for task in tasks)
        if is_legend or is_sum or (is_apart and not column.heading.episode):
            return False
    return (
        not filled or in_percent(filled) or 2 * sum(c.is_letter or c.is_chance for c in filled) > len(filled)
    )


def in_percent(cells: Line) -> bool:
    """Whether these are percentages without their sign: together they make 100, but for rounding."""
    numbers = [cell.meaning for cell in cells if isinstance(cell.meaning, float)]
    return abs(sum(numbers) - 100) <= 2 and min(numbers) >= 0


def adds_up(cells: Line, slack: float = 0.02) -> bool:
    """Whether the numbers make 100%, with or without their sign. Each may have been rounded."""
    total, slack = sum(cell.number for cell in cells), max(slack, 0.0025 * len(cells))
    return any(round(abs(total / whole - 1), 9) <= slack for whole in (1, 100))
