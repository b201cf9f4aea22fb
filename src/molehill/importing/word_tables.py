"""Finding a table whose cells hold words: who suspects whom, or who was safe."""

import re
from collections import Counter
from collections.abc import Callable

from molehill.importing import labels
from molehill.importing.cells import SheetCell
from molehill.importing.table import CandidateTable, Line, TableColumn, end_of, table_of, turned
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.names import bare

# How far from the left the names may stand, and how many rows of headings may look like a candidate's.
_MOST_COLUMNS_BEFORE = _MOST_ROWS_ABOVE = 4
_MOST_WORDS_IN_A_NAME = 5


def find_suspicions(rows: list[Line]) -> CandidateTable | None:
    return _largest(rows, _suspicions)


def find_chart(rows: list[Line]) -> CandidateTable | None:
    return _largest(rows, _chart)


def _largest(
    rows: list[Line], find: Callable[[list[Line], int], CandidateTable | None]
) -> CandidateTable | None:
    """The fullest table that `find` gives, with the names down the side or across the top."""
    tables = [
        find(lines, at)
        for lines in (rows, turned(rows))
        for at in range(min(_MOST_COLUMNS_BEFORE, len(lines[0]) - 1))
    ]
    return max(filter(None, tables), key=lambda table: table.filled, default=None)


def _named(rows: list[Line], at: int, fits: Callable[[SheetCell], bool]) -> list[Line]:
    """The rows with a name in column `at` and a cell after it that fits, up to the first name that recurs."""
    found: dict[str, Line] = {}
    for row in rows:
        if row[at].is_words and any(map(fits, row[at + 1 :])):
            if row[at].text in found or len(found) > MOST_CANDIDATES + _MOST_ROWS_ABOVE:
                break
            found[row[at].text] = row
    return list(found.values())


def _suspicions(rows: list[Line], at: int) -> CandidateTable | None:
    """A table whose cells hold the names that stand beside it."""
    firsts = {_words(row[at])[0] for row in rows if row[at].is_words and not labels.names_a_task(row[at])}

    def has_names(cell: SheetCell) -> bool:
        return cell.is_words and len(cell.text) < 100 and _words(cell)[0] in firsts

    def weeks_among(columns: list[TableColumn]) -> list[int]:
        numbered = [labels.is_numbered(heading.label) for heading, _ in columns]
        # Names under a week's heading, or after one or after other names, are picks and no speakers.
        before = [sum(labels.names_a_task(c) or has_names(c) for c in cells) for _, cells in columns[:at]]
        is_of_weeks = any(labels.heads_tasks(heading.label) for heading, _ in columns[:at])
        if numbered[at] or is_of_weeks or 2 * max(before, default=0) > len(columns[at].cells):
            return []

        def is_a_week(place: int, cells: Line) -> bool:
            if sum(numbered) > 1:
                return numbered[place] and any(cell.is_words or cell.is_gone for cell in cells)
            return 2 * sum(map(has_names, cells)) > sum(cell.is_words for cell in cells)

        return [place for place, (_, cells) in enumerate(columns) if place > at and is_a_week(place, cells)]

    speakers = _named(rows, at, has_names)
    suspected = {
        word for row in speakers for cell in row[at + 1 :] if has_names(cell) for word in _words(cell)
    }

    def is_a_person(row: Line) -> bool:
        """Whether it is no row such as "Most named", which nobody suspects."""
        return _words(row[at])[0] in suspected or not (
            labels.is_phrase(row[at]) or labels.is_aside(row[at]) or labels.heads_exits(row[at])
        )

    speakers = list(filter(is_a_person, speakers))
    if len(speakers) < 3 or not any(_words(row[at])[0] in suspected for row in speakers):
        return None
    start, end = rows.index(speakers[0]), rows.index(speakers[-1])
    column = [row[at].text for row in rows[: end + 2] if row[at].is_words]
    if len(set(column)) < len(column):
        return None

    def is_silent(number: int, row: Line) -> bool:
        """Whether it is the row of a candidate who names nobody."""
        words, is_among = _words(row[at]), start < number < end
        if not row[at].is_words or len(words) > _MOST_WORDS_IN_A_NAME or number < start - _MOST_ROWS_ABOVE:
            return False
        if words[0] in suspected:
            return is_among or all(words[0] != _words(each[at])[0] for each in speakers)
        is_next = number > end and row[at].touches(rows[number - 1][at])
        return (is_among or is_next) and is_a_person(row) and not end_of(row[at + 1 :])

    players = [row for number, row in enumerate(rows) if row in speakers or is_silent(number, row)]
    if not (table := table_of(rows, at, players, weeks_among)):
        return None
    named = sum(map(has_names, table.cells))
    own = sum(_words(c)[0] == _words(row[at])[0] for row in players for c in row[at + 1 :] if has_names(c))
    return table if 2 * own < named > 0.7 * sum(cell.is_words for cell in table.cells) else None


def _words(cell: SheetCell) -> list[str]:
    return re.findall(r"[^\W\d]+", bare(cell.text[:200])) or [""]


def _chart(rows: list[Line], at: int) -> CandidateTable | None:
    """A table of words, one of them far the most common, whose rows stop one after another."""
    counts = Counter(cell.text for row in rows for cell in row[at + 1 :] if cell.is_words)
    if not counts:
        return None
    common, count = counts.most_common(1)[0]

    def weeks_among(columns: list[TableColumn]) -> list[int]:
        return [place for place, (_, cells) in enumerate(columns) if common in (cell.text for cell in cells)]

    table = table_of(rows, at, _named(rows, at, lambda cell: cell.text == common), weeks_among)
    if not table or len(table.tasks) < 2 or 3 * count < counts.total():
        return None
    below = [row for row in rows[len(table.above) :] if row[at].is_words]
    earlier = [cell for row in table.rows for cell in row[: end_of(row) - 1] if cell.text]
    is_usual = 10 * sum(cell.text == common for cell in earlier) >= 7 * len(earlier)
    has_most = 5 * len(table.names) >= 3 * len(below)
    do_stop = len({sum(bool(cell.text) for cell in row) for row in below}) > 1
    is_one_each = len({row[at].text for row in below}) == len(below)
    return table if is_usual and is_one_each and has_most and do_stop else None
