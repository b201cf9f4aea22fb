"""Finding a table with a column for each week: of standings, of suspects, or of who was safe."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from molehill.importing import labels
from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import (
    CandidateTable,
    Line,
    TableColumn,
    adds_up,
    cells_of,
    headings_of,
    turned,
)
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.names import bare

# How far from the left the names may stand, and how many rows of headings may look like a candidate's.
_MOST_COLUMNS_BEFORE = _MOST_ROWS_ABOVE = 4


def find_suspicions(rows: list[Line]) -> CandidateTable | None:
    return _largest(rows, _suspicions)


def find_standings(rows: list[Line]) -> CandidateTable | None:
    return _largest(rows, _standings)


def find_chart(rows: list[Line]) -> CandidateTable | None:
    return _largest(rows, _chart)


def _largest(
    rows: list[Line], find: Callable[[list[Line], int], CandidateTable | None]
) -> CandidateTable | None:
    """The fullest table that `find` gives, with the names down either side or across the top."""
    tables = [
        find(each, at)
        for lines in (rows, turned(rows))
        for each, at in [
            *((lines, at) for at in range(min(_MOST_COLUMNS_BEFORE, len(lines[0]) - 1))),
            ([[line[-1], *line[:-1]] for line in lines], 0),
        ]
    ]
    return max(
        filter(None, tables), key=lambda table: sum(not c.is_blank for c in cells_of(table)), default=None
    )


def _named(rows: list[Line], at: int, fits: Callable[[SheetCell], bool]) -> list[Line]:
    """The rows with a name in column `at` and a cell after it that fits, up to the first name that recurs."""
    found: dict[str, Line] = {}
    for row in rows:
        if row[at].is_words and any(map(fits, row[at + 1 :])):
            if row[at].text in found or len(found) > MOST_CANDIDATES + _MOST_ROWS_ABOVE:
                break
            found[row[at].text] = row
    return list(found.values())


def _table(
    rows: list[Line], at: int, players: list[Line], is_week: Callable[[TableColumn], bool]
) -> CandidateTable | None:
    """The table that `players` make, with the columns that are weeks. The rows above are its header."""
    if len(players) < 2:
        return None
    first = rows.index(players[0])
    columns = list(map(TableColumn, headings_of(rows[:first], at, players[0]), turned(players)))
    weeks = [column for column in columns[at + 1 :] if is_week(column)]
    others = [column for column in columns if column not in weeks and column is not columns[at]]
    lines = [[column.heading.label, *column.cells] for column in others if any(c.text for c in column.cells)]
    lines += [row for row in rows[first:] if row not in players]
    if labels.are_newest_first([week.heading for week in weeks]):
        weeks.reverse()
    skipped = [next(cell for cell in line if cell.text) for line in lines if any(cell.text for cell in line)]
    return CandidateTable(columns[at].cells, weeks, skipped) if weeks else None


def _suspicions(rows: list[Line], at: int) -> CandidateTable | None:
    """A table whose cells hold the names that stand beside it."""
    firsts = {_words(row[at])[0] for row in rows if row[at].is_words and not labels.names_a_task(row[at])}

    def has_names(cell: SheetCell) -> bool:
        return cell.is_words and len(cell.text) < 100 and _words(cell)[0] in firsts

    def is_week(column: TableColumn) -> bool:
        return 2 * sum(map(has_names, column.cells)) > sum(cell.is_words for cell in column.cells) or (
            labels.names_a_task(column.heading.label) and any(cell.is_words for cell in column.cells)
        )

    speakers = _named(rows, at, has_names)
    column = [row[at].text for row in rows if row[at].is_words]
    if len(speakers) < 3 or len(set(column)) < len(column):
        return None
    suspected = {
        word for row in speakers for cell in row[at + 1 :] if has_names(cell) for word in _words(cell)
    }
    start, end = rows.index(speakers[0]), rows.index(speakers[-1])

    def is_silent(number: int, row: Line) -> bool:
        """Whether it is the row of a candidate who names nobody."""
        is_empty = all(cell.is_blank or cell.meaning is Mark.GONE for cell in row[at + 1 :])
        is_among = start < number < end or (number > end and row[at].touches(rows[number - 1][at]))
        return row[at].is_words and is_empty and (is_among or _words(row[at])[0] in suspected)

    players = [row for number, row in enumerate(rows) if row in speakers or is_silent(number, row)]
    table = _table(rows, at, players, is_week)
    named = [cell for cell in cells_of(table) if has_names(cell)]
    own = sum(_words(c)[0] == _words(row[at])[0] for row in players for c in row[at + 1 :] if has_names(c))
    return table if 2 * own < len(named) > 0.8 * sum(cell.is_words for cell in cells_of(table)) else None


def _words(cell: SheetCell) -> list[str]:
    return re.findall(r"\w+", bare(cell.text[:200])) or [""]


def _standings(rows: list[Line], at: int) -> CandidateTable | None:
    """The run of rows under which the most columns add up to 100%, if most columns do."""
    named = _named(rows, at, lambda cell: cell.is_number or cell.meaning is Mark.GONE)
    players = max(_runs(named), key=lambda run: _wholeness(run, at), default=[])

    def is_week(column: TableColumn) -> bool:
        label, episode = column.heading
        if not any(cell.number for cell in column.cells) or (
            labels.is_aside(label) and not labels.names_a_task(label)
        ):
            return False
        is_numbered = any(map(str.isdecimal, label.text)) or (episode is not None and not label.text)
        return is_numbered or adds_up(column.cells, slack=0.2)

    table = _table(rows, at, players, is_week)
    if not table or sum(cell.number > 0 for cell in table.tasks[0].cells) < 2:
        return None
    return table if 2 * sum(adds_up(week.cells) for week in table.tasks) > len(table.tasks) else None


def _runs(rows: list[Line]) -> Iterator[list[Line]]:
    """`rows`, without a few at either end, which may be headings or totals."""
    for start in range(min(_MOST_ROWS_ABOVE, len(rows))):
        for end in range(len(rows), max(start + 1, len(rows) - _MOST_ROWS_ABOVE), -1):
            yield rows[start:end]


def _wholeness(run: list[Line], at: int) -> tuple[int, float]:
    totals = [sum(cell.number for cell in column) for column in turned(run)[at + 1 :] if adds_up(column)]
    return len(totals), -round(sum(abs(total / (100 if total > 2 else 1) - 1) for total in totals), 9)


def _chart(rows: list[Line], at: int) -> CandidateTable | None:
    """A table of words, one of them far the most common, whose rows stop one after another."""
    counts = Counter(cell.text for row in rows for cell in row[at + 1 :] if cell.is_words)
    if not counts:
        return None
    common = counts.most_common(1)[0][0]
    usual = _named(rows, at, lambda cell: cell.text == common)
    table = _table(rows, at, usual, lambda column: any(cell.text == common for cell in column.cells))
    below = rows[rows.index(usual[0]) :] if usual else []
    lengths = {sum(bool(cell.text) for cell in row) for row in below if row[at].is_words}
    is_mostly_words = 2 * sum(cell.is_words for cell in cells_of(table)) > len(cells_of(table))
    return table if table and is_mostly_words and len(table.tasks) > 1 and len(lengths) > 1 else None
