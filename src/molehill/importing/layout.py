"""Finding a table of marks or numbers on a sheet, among its titles, totals, remarks and legend."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise

from molehill.importing import labels
from molehill.importing.cells import LETTERS, Mark, SheetCell
from molehill.importing.columns import tasks_among
from molehill.importing.table import (
    FIGURES,
    CandidateTable,
    Line,
    are_shares,
    contents_of,
    is_worked_out,
    table_of,
    turned,
)

_MOST_LINES_ABOVE = 50


def find_tasks(rows: list[Line]) -> CandidateTable | None:
    """The table, whichever way up makes the more sense. One that is only a corner of the other does not."""
    tables = list(filter(None, map(_table, (rows, turned(rows)))))
    sizes = [table.filled for table in tables]
    whole = [table for table, size in zip(tables, sizes, strict=True) if 2 * size >= max(sizes)]
    return max(whole, key=_uprightness, default=None)


def _uprightness(table: CandidateTable) -> tuple[int, ...]:
    """How likely it is that the rows are candidates, as a key to sort by.

    Their names are names, and tasks are numbered. Failing that, shares add up down a column, few return, a
    task says nothing of all or of none, and its name is a phrase.
    """
    people = sum(name.is_words and not labels.names_a_task(name) for name in table.names)
    has_episodes = len({heading.episode for heading in table.headings} - {None}) > 1
    numbered = sum(labels.is_numbered(heading.label) for heading in table.headings)
    shares = sum(are_shares(cells) for _, cells in table.tasks)
    returns = sum(
        one.is_gone and other.meaning in LETTERS for row in table.rows for one, other in pairwise(row)
    )
    mixed = sum(
        Mark.MOLE_GROUP in (one.meaning, other.meaning)
        and (Mark.NOTHING in (one.meaning, other.meaning) or one.is_chance or other.is_chance)
        for _, cells in table.tasks
        for one, other in pairwise(cells)
    )
    corner = [cell for row in table.above for cell in row[:3]]
    is_headed_by_tasks = table.names[0].column == table.names[1].column and any(
        map(labels.heads_tasks, corner)
    )
    return (
        2 * people > len(table.names),
        has_episodes or 2 * numbered > len(table.tasks),
        2 * shares > len(table.tasks),
        -returns - mixed,
        not is_headed_by_tasks,
        -max(1, sum(map(labels.is_phrase, table.names))),
    )


def _table(rows: list[Line]) -> CandidateTable | None:
    start = _first_below_header(rows)
    header, body = rows[:start], rows[start:]
    at = _name_column(header, body)
    if at is None:
        return None
    while body and _continues_header(body[0], at):
        header.append(body.pop(0))
    repeats = [row for row in body if header and [c.text for c in row] == [c.text for c in header[-1]]]
    body = [row for row in body if row not in repeats]
    players = _players(body, at)
    if sum(bool(row[at].text) and not labels.names_a_task(row[at]) for row in players) < 2:
        return None

    def table_with(players: list[Line]) -> CandidateTable | None:
        others = [row for row in body if row not in players]
        return table_of([*header, *players, *others], at, players, partial(tasks_among, at))

    table = table_with(players)
    people = _people_in(table) if table else range(len(players))
    return table if len(people) == len(players) else table_with(players[people.start : people.stop])


def _is_header(row: Line) -> bool:
    return sum(cell.is_label for cell in row) > sum(cell.is_mark or cell.is_chance for cell in row)


def _first_below_header(rows: list[Line]) -> int:
    """The row after the header, which is the row whose labels have the most marks and numbers below."""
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
    is_of_labels = sum(map(labels.names_a_task, row)) > 1 or not any(c.is_number or c.is_mark for c in row)
    has_no_name = not corner.text or labels.heads_names(corner) or labels.heads_tasks(corner)
    return _is_header(row) and (
        has_no_name or (is_of_labels and 2 * sum(c.is_label for c in row) > len(row) + 2)
    )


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


def _players(body: list[Line], at: int) -> list[Line]:
    """The rows that may be candidates'."""

    def marks_in(row: Line) -> int:
        """How many marks and chances a row has. A short unknown word counts, so that it is reported."""
        others = row[:at] + row[at + 1 :]
        return sum(c.is_mark or c.is_chance or (c.text.isalpha() and len(c.text) < 3) for c in others)

    counts = list(map(marks_in, body))
    fullest = max(counts, default=0)
    meanings = Counter(cell.meaning for row in body for cell in row[at + 1 :])
    is_sparse = not any(meanings[mark] for mark in (Mark.OTHER_GROUP, Mark.NOTHING, Mark.UNTICKED))
    is_of_numbers = contents_of([cell for row in body for cell in row if cell.meaning]) in FIGURES
    players: list[Line] = []
    for row, marks in zip(body, counts, strict=True):
        name, others = row[at], row[:at] + row[at + 1 :]
        letters, numbers = sum(cell.is_mark for cell in others), sum(cell.is_number for cell in others)
        is_apart = bool(players) and not name.touches(players[-1][at])
        # A second table, of figures that were worked out, repeats the names.
        is_repeat = not letters and bool(name.text) and any(name.text == each[at].text for each in players)
        if players and (is_repeat or labels.heads_legend(name)):
            break
        if labels.heads_exits(name) or (letters < 2 and (labels.is_aside(name) or _is_remark(name))):
            is_player = False
        elif not name.text:
            is_player = letters > 1 and not is_apart
        elif marks > 1 or letters:
            is_player = marks > 1 or fullest < 4 or not is_apart or is_sparse
        elif numbers and not name.is_mark:
            is_player = is_of_numbers or marks == numbers or (is_sparse and not is_apart)
        else:
            is_player = (is_sparse or marks > 0) and not is_apart and not name.is_mark
            is_player = is_player and any(map(str.isalnum, name.text))
        if is_player:
            players.append(row)
    return players


def _is_remark(name: SheetCell) -> bool:
    words = re.sub(r"\(.*\)", "", name.text[:200])
    return len(words.split()) > 5 or "=" in words or ":" in words or words.startswith("#")


def _people_in(table: CandidateTable) -> range:
    """The rows that are people. There may be totals or words at either end, and "Not sure" at the last."""
    rows, is_of_numbers = table.rows, contents_of(table.cells) in FIGURES
    names = {name.text for name in table.names}
    names_are_phrases = 2 * sum(map(labels.is_phrase, table.names)) >= len(rows)

    def is_no_person(at: int, others: range) -> bool:
        own, filled = contents_of(rows[at]), {cell.text for cell in rows[at] if not cell.is_blank}
        if own == "words":
            is_prose = any(len(text.split()) > 2 for text in filled)
            return filled <= names or is_prose or (len(filled) > 1 and min(map(len, filled)) > 2)
        if own == "numbers" and not is_of_numbers and all(text[0] not in "+-" for text in filled):
            return True
        if own in FIGURES and is_worked_out(rows[at], rows[others.start : others.stop]):
            return True
        is_unmarked = not any(cell.is_gone or cell.meaning in LETTERS for cell in rows[at])
        return at > others[0] and is_unmarked and labels.is_phrase(table.names[at]) and not names_are_phrases

    people = range(len(rows))
    while len(people) > 2 and is_no_person(people[-1], people[:-1]):
        people = people[:-1]
    while len(people) > 2 and is_no_person(people[0], people[1:]):
        people = people[1:]
    return people
