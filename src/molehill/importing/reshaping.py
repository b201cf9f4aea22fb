"""Giving each task or week a column of its own, on a sheet that has them as lines or within one cell."""

import re
from itertools import groupby

from molehill.importing import labels
from molehill.importing.cells import SheetCell
from molehill.importing.table import Line, contents_of, turned
from molehill.season.names import fold

_MOST_LINES_ABOVE = _MOST_COLUMNS_BEFORE = 4
# Fewer could be names, such as Mo.
_LEAST_WITH_SEVERAL_LETTERS = 4
_SEVERAL_LETTERS = re.compile(r"(?i)[mkopx](?:[ ,/-]*[mkopx]){1,9}")


def reshaped(rows: list[Line]) -> list[Line]:
    """The rows as those of a table. Most sheets stay as they are."""
    return _from_a_list(rows) or _from_a_list(turned(rows)) or _with_one_letter_each(rows)


def _from_a_list(rows: list[Line]) -> list[Line]:
    """The table in a list that has a column for the week and one in which names recur. Else nothing."""
    for start, header in enumerate(rows[:_MOST_LINES_ABOVE]):
        if (when := next((at for at, cell in enumerate(header) if labels.heads_tasks(cell)), None)) is None:
            continue
        body = [row for row in rows[start + 1 :] if row[when].text]
        for at, names in enumerate(turned(body)[:_MOST_COLUMNS_BEFORE]):
            if at != when and _recur(names) and (table := _widened(header, body, at, max(when, at - 1))):
                return table
    return []


def _with_one_letter_each(rows: list[Line]) -> list[Line]:
    several = sum(len(_letters_in(cell)) > 1 and "m" in cell.text.lower() for row in rows for cell in row)
    if several < _LEAST_WITH_SEVERAL_LETTERS:
        return rows
    is_upright = any(sum(map(labels.is_numbered, row)) > 1 for row in rows[:_MOST_LINES_ABOVE])
    return turned([part for column in (turned(rows) if is_upright else rows) for part in _spread(column)])


def _letters_in(cell: SheetCell) -> list[str]:
    return re.findall(r"\w", cell.text) if _SEVERAL_LETTERS.fullmatch(cell.text) else [cell.text]


def _spread(column: Line) -> list[Line]:
    """A column with cells such as "m k k" as several. Its heading, or an x, goes in each of them."""
    parts = list(map(_letters_in, column))
    if 3 * sum(len(each) > 1 for each in parts) < sum(bool(cell.text) for cell in column):
        return [column]
    return [
        [
            cell.saying("".join(each[at : at + 1])) if each[1:] else cell
            for cell, each in zip(column, parts, strict=True)
        ]
        for at in range(max(map(len, parts)))
    ]


def _recur(names: Line) -> bool:
    different = len({fold(name.text) for name in names})
    return all(name.is_words for name in names) and 2 < different < 0.75 * len(names)


def _widened(header: Line, body: list[Line], at: int, last_key: int) -> list[Line]:
    """A list with a line for each candidate and week as a table, with a last row for those who left.

    The names are in column `at`. The other columns up to `last_key` say which week or task a line is about.
    """
    keys = [place for place in range(last_key + 1) if place != at]
    weeks = [list(lines) for _, lines in groupby(body, lambda row: [row[place].text for place in keys])]
    held = {
        place: contents_of(cells) for place, cells in enumerate(turned(body)) if place > max(at, last_key)
    }
    values = [place for place in held if held[place] not in ("words", "crosses", "nothing")] or list(held)[:1]
    if not values or len(weeks) < 2 or 2 * len(weeks) > len(body):
        return []
    names = list({fold(row[at].text): row[at] for row in body}.values())
    notes = [place for place in held if place not in values]
    # A cast that stands beside the list has people whom the list leaves out.
    cast = {name.text for name in names}
    if any(cast < {row[place].text for row in body} - {""} for place in notes):
        return []
    columns = [[*(header[place] for place in keys), *names, header[at].saying("out")]]
    for week in weeks:
        out = ", ".join(row[at].text for row in week if any(labels.says_left(row[place]) for place in notes))
        for place in values:
            cells = [
                _joined([row[place] for row in week if fold(row[at].text) == fold(name.text)], name)
                for name in names
            ]
            columns.append([*(week[0][key] for key in keys), *cells, week[0][place].saying(out)])
    return turned(
        columns if any(column[-1].text for column in columns[1:]) else [each[:-1] for each in columns]
    )


def _joined(cells: Line, name: SheetCell) -> SheetCell:
    """One cell for all that a week has about someone: the sum of their points, or all their suspects."""
    if not (filled := [cell for cell in cells if not cell.is_blank] or cells):
        return name.saying("")
    if filled[1:] and all(cell.is_number for cell in filled):
        return filled[0].saying(sum(cell.number for cell in filled))
    return filled[0].saying(", ".join(cell.text for cell in filled))
