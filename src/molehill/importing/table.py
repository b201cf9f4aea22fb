"""A sheet's cells in lines, and the table of candidates that is found among them."""

import math
from collections.abc import Callable
from statistics import fmean
from typing import Literal, NamedTuple

from molehill.errors import BadValue
from molehill.importing import labels
from molehill.importing.cells import LETTERS, TICKS, Mark, SheetCell
from molehill.importing.episodes import Heading, are_newest_first, episodes_along
from molehill.language import tr
from molehill.sheets.sheet import Sheet

MOST_LINES = 1000
MOST_CELLS = 100_000

Line = list[SheetCell]
Contents = Literal["letters", "ticks", "chances", "numbers", "words", "crosses", "nothing"]
FIGURES: tuple[Contents, ...] = ("chances", "numbers")


class TableColumn(NamedTuple):
    """A task or a week: its heading, and a cell for each candidate."""

    heading: Heading
    cells: Line


class CandidateTable(NamedTuple):
    """The table on a sheet, which is turned if need be so that a row is a candidate.

    `beside` has the columns that are no tasks, `above` the rows up to the first candidate's, and `below` the
    other rows that are no candidate's.
    """

    names: Line
    tasks: list[TableColumn]
    beside: list[TableColumn]
    above: list[Line]
    below: list[Line]
    # Where each of the tasks stands in those rows.
    places: list[int]

    @property
    def cells(self) -> Line:
        return [cell for task in self.tasks for cell in task.cells]

    @property
    def rows(self) -> list[Line]:
        """Each candidate's cells."""
        return turned([task.cells for task in self.tasks])

    @property
    def headings(self) -> list[Heading]:
        return [task.heading for task in self.tasks]

    @property
    def filled(self) -> int:
        """How many of its cells are not blank."""
        return sum(not cell.is_blank for cell in self.cells)

    def with_tasks(self, is_kept: Callable[[TableColumn], bool]) -> "CandidateTable":
        places = [place for place, task in zip(self.places, self.tasks, strict=True) if is_kept(task)]
        return self._replace(tasks=list(filter(is_kept, self.tasks)), places=places)

    def without_last(self) -> "CandidateTable":
        """The table with its last row below it."""
        cells = {0: self.names[-1]} | dict(zip(self.places, self.rows[-1], strict=True))
        row = [cells.get(place, self.names[-1].saying("")) for place in range(max(cells) + 1)]
        tasks, beside = (
            [TableColumn(head, each[:-1]) for head, each in part] for part in (self.tasks, self.beside)
        )
        return self._replace(names=self.names[:-1], tasks=tasks, beside=beside, below=[row, *self.below])

    def with_cells(self, change: Callable[[SheetCell], SheetCell]) -> "CandidateTable":
        return self._replace(
            tasks=[TableColumn(head, list(map(change, cells))) for head, cells in self.tasks]
        )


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


def end_of(row: Line) -> int:
    """The place after a row's last cell that is neither blank nor an exit."""
    return max((at + 1 for at, cell in enumerate(row) if not cell.is_blank and not cell.is_gone), default=0)


def table_of(
    rows: list[Line], at: int, players: list[Line], tasks_among: Callable[[list[TableColumn]], list[int]]
) -> CandidateTable | None:
    """The table of `players`, whose names are in column `at`. `tasks_among` gives the places of its tasks."""
    if len(players) < 2:
        return None
    first, names = rows.index(players[0]), {row[at] for row in players}
    columns = list(map(TableColumn, _headings(rows[:first], at, players[0]), turned(players)))
    places = sorted(set(tasks_among(columns)) - {at})
    if are_newest_first([columns[place].heading for place in places]):
        places.reverse()
    tasks = [columns[place] for place in places]
    beside = [column for place, column in enumerate(columns) if place != at and place not in places]
    below = [row for row in rows[first:] if row[at] not in names]
    return CandidateTable(columns[at].cells, tasks, beside, rows[:first], below, places) if tasks else None


def _headings(above: list[Line], at: int, first: Line) -> list[Heading]:
    """The heading of each column, where the names are in column `at`. A title, with one label, is none."""
    header = [
        row
        for row in above
        if not (labels.is_aside(row[at]) or labels.heads_exits(row[at])) or any(map(labels.is_numbered, row))
    ]
    header = header[-4:] or above[-1:]
    rows = [row for row in header[:-1] if sum(cell.is_label for cell in row) > 1] + header[-1:]
    own = map(labels.label_among, turned(rows or [[cell.saying("") for cell in first]]))
    found = (episodes_along(row[at + 1 :], row[: at + 1]) for row in header)
    episodes = next(filter(any, found), [None] * (len(first) - at - 1))
    return list(map(Heading, own, [None] * (at + 1) + episodes))


def whole_of(cells: Line, slack: float = 0.02) -> int | None:
    """100 or 1, if the numbers make 100% without their sign or with it. Each may have been rounded."""
    total, slack = sum(cell.number for cell in cells), max(slack, 0.0025 * len(cells))
    return next((whole for whole in (1, 100) if round(abs(total / whole - 1), 9) <= slack), None)


def contents_of(cells: Line) -> Contents:
    """What most of the cells hold. An x or an o goes with anything."""
    filled = [cell for cell in cells if cell.meaning not in (Mark.BLANK, Mark.GONE, Mark.NOTHING)]
    if not filled:
        return "crosses" if any(cell.is_gone for cell in cells) else "nothing"
    counts: dict[Contents, int] = {
        "words": sum(cell.meaning is None for cell in filled),
        "letters": sum(cell.meaning in LETTERS for cell in filled),
        "ticks": sum(cell.meaning in TICKS for cell in filled),
        "numbers": sum(cell.is_number for cell in filled),
    }
    most = max(counts, key=counts.__getitem__)
    are_fractions = all(0 <= cell.number <= 1 for cell in filled) and any(cell.number % 1 for cell in filled)
    return "chances" if most == "numbers" and (are_fractions or whole_of(filled) == 100) else most


def are_shares(cells: Line) -> bool:
    return contents_of(cells) == "chances" and bool(whole_of(cells))


def is_worked_out(line: Line, others: list[Line]) -> bool:
    """Whether `line` has the sums or the means of `others`, or counts the votes behind their shares."""
    parts = [(cell, cells) for cell, *cells in turned([line, *others]) if any(each.number for each in cells)]
    if sum(sum(bool(each.number) for each in cells) > 1 for _, cells in parts) < 2:
        return False
    numbers = [(cell.number, [each.number for each in cells if each.is_number]) for cell, cells in parts]
    are_sums = all(math.isclose(own, sum(rest), rel_tol=0.01) for own, rest in numbers)
    are_means = all(math.isclose(own, fmean(rest), rel_tol=0.03) for own, rest in numbers)
    is_extra = all(
        whole_of(cells) and cell.number >= 0.9 * sum(c.number for c in cells) for cell, cells in parts
    )
    return are_sums or is_extra or (are_means and len(parts) > len(others))
