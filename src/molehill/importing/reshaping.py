"""Giving each task or week a column of its own, on a sheet that has lines or a table for each."""

import re
from collections import Counter
from typing import NamedTuple

from molehill.importing import labels
from molehill.importing.cells import SheetCell
from molehill.importing.table import Line, contents_of, turned
from molehill.season.names import fold

_MOST_LINES_ABOVE = _MOST_COLUMNS_BEFORE = 4
_MOST_VALUES_IN_A_LINE = 3
_LEAST_IN_A_BLOCK = 4
# Fewer could be names, such as Mo.
_LEAST_WITH_SEVERAL_LETTERS = 4
_SEVERAL_LETTERS = re.compile(r"(?i)[mkopx](?:[ ,/-]*[mkopx]){1,9}")


class Reshaped(NamedTuple):
    """The `rows` of one table, and the lines of the sheet that have no place in it."""

    rows: list[Line]
    rest: list[Line]


def reshaped(rows: list[Line]) -> Reshaped:
    """Most sheets stay as they are."""
    ways = (way(lines) for way in (_from_a_list, _from_blocks) for lines in (rows, turned(rows)))
    return next(filter(None, ways), None) or Reshaped(_with_one_letter_each(rows), [])


def _from_a_list(rows: list[Line]) -> Reshaped | None:
    """The table in a list that has a column for the week and one in which names recur."""
    for start, header in enumerate(rows[:_MOST_LINES_ABOVE]):
        when = [at for at, cell in enumerate(header) if labels.heads_tasks(cell)]
        places = range(min(_MOST_COLUMNS_BEFORE, len(header)) if when else 0)
        for at in [at for at in places if labels.heads_names(header[at])] or places:
            body = [row for row in rows[start + 1 :] if row[at].text and sum(bool(c.text) for c in row) > 1]
            if at in when or not _are_recurring_names([row[at] for row in body]):
                continue
            if found := _widened(header, body, at, sorted({*when, *range(at)})):
                listed = {row[at] for row in body}
                others = [row for row in rows[start + 1 :] if row[at] not in listed]
                return Reshaped(found.rows, found.rest + others)
    return None


def _are_recurring_names(cells: Line) -> bool:
    are_names = all(cell.is_words and not labels.names_a_task(cell) for cell in cells)
    return are_names and 2 < len({fold(cell.text) for cell in cells}) < 0.75 * len(cells)


def _weeks(body: list[Line], keys: list[int]) -> list[list[Line]]:
    """The lines that have the same `keys`, each of which may stand on its first line only."""
    weeks: dict[tuple[str, ...], list[Line]] = {}
    week = ("",) * len(keys)
    for row in body:
        week = tuple(row[key].text or before for key, before in zip(keys, week, strict=True))
        weeks.setdefault(week, []).append(row)
    return list(weeks.values())


def _widened(header: Line, body: list[Line], at: int, keys: list[int]) -> Reshaped | None:
    """A list whose names are in column `at` as a table, with a last row for those who left."""
    weeks, names = _weeks(body, keys), {fold(row[at].text): row[at] for row in body}
    others = {place: cells for place, cells in enumerate(turned(body)) if place not in (at, *keys)}
    texts = {place: [fold(cell.text) for cell in cells] for place, cells in others.items()}
    suspects = [place for place in others if 2 * sum(text in names for text in texts[place]) > len(body)]
    marks = [place for place in others if contents_of(others[place]) not in ("words", "crosses", "nothing")]
    values = suspects[:1] or marks or list(others)[:1]
    notes = [place for place in others if place not in values]
    # A cast that stands beside the list has people whom the list leaves out.
    has_a_cast = any(set(names) < set(texts[place]) - {""} for place in notes)
    # In a table that has its names across the top, the kind of task may recur too, and so may one's suspects.
    is_a_table = sum(not labels.is_numbered(header[place]) for place in marks) > _MOST_VALUES_IN_A_LINE
    is_a_table |= any(fold(header[at].text) in each for each in texts.values())
    if not values or has_a_cast or is_a_table or not 1 < len(weeks) <= len(body) / 2:
        return None
    columns = [[*(header[key] for key in keys), *names.values(), header[at].saying("out")]]
    for week in weeks:
        lines = {name: [row for row in week if fold(row[at].text) == name] for name in names}
        left = {
            fold(row[at].text): row[note]
            for row in week
            for note in notes
            if row[note].is_gone and not row[note].is_cross
        }
        out = ", ".join(names[name].text for name in left)
        for place in values:
            cells = {name: _joined([row[place] for row in lines[name]], names[name]) for name in names}
            cells |= {name: mark for name, mark in left.items() if week is weeks[0] and cells[name].is_blank}
            columns.append([*(week[0][key] for key in keys), *cells.values(), week[0][place].saying(out)])
    table = turned(columns)
    has_leavers = any(cell.text for cell in table[-1][1:])
    return Reshaped(table if has_leavers else table[:-1], [[header[place]] for place in notes])


def _joined(cells: Line, name: SheetCell) -> SheetCell:
    """One cell for all that a week has about someone: the sum of their points, or all their suspects."""
    if not (filled := [cell for cell in cells if not cell.is_blank] or cells):
        return name.saying("")
    if filled[1:] and all(cell.is_number for cell in filled):
        return filled[0].saying(sum(cell.number for cell in filled))
    return filled[0].saying(", ".join(cell.text for cell in filled))


def _from_blocks(rows: list[Line]) -> Reshaped | None:
    """Tables below each other, each headed by its own episode, side by side."""
    starts = [at for at, row in enumerate(rows) if labels.EPISODE.match(labels.words_of(row[0]))]
    blocks = [rows[start:stop] for start, stop in zip(starts, [*starts[1:], len(rows)], strict=False)]
    if len(blocks) < 2 or min(map(len, blocks)) < _LEAST_IN_A_BLOCK:
        return None
    columns, rest = list[Line](), list[Line]()
    bodies = [[row for row in block[1:] if contents_of(row[1:]) != "words"] for block in blocks]
    uses = Counter(fold(row[0].text) for body in bodies for row in body)
    # A title among the blocks has no cells, and stands once.
    bodies = [
        [row for row in body if uses[fold(row[0].text)] > 1 or any(c.text for c in row[1:])]
        for body in bodies
    ]
    names = {fold(row[0].text): row[0] for body in bodies for row in body if row[0].is_words}
    if sum(map(len, bodies)) < 1.5 * len(names):
        return None
    for block, body in zip(blocks, bodies, strict=True):
        header = next((row for row in block[:_MOST_LINES_ABOVE] if contents_of(row[1:]) == "words"), block[0])
        lines = {fold(row[0].text): row for row in body}
        rest += [row[:1] for row in block[1:] if row is not header and row not in body]
        for at in range(1, len(header)):
            cells = [lines[name][at] if name in lines else header[at].saying("") for name in names]
            if not labels.is_aside(header[at]) and contents_of(cells) not in ("words", "nothing"):
                columns.append([block[0][0], header[at], *cells])
            else:
                rest.append([header[at]])
    corner = rows[starts[0]][0].saying("")
    return Reshaped(turned([[corner, corner, *names.values()], *columns]), rest) if columns else None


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
