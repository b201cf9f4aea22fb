"""A poll that is pasted from a spreadsheet or a page, as the names and numbers of one line."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from molehill.lines.tokens import tokens_of
from molehill.season.names import Roster, bare
from molehill.season.typed_cast import BULLET, FOOTNOTE, visible


@dataclass
class _Row:
    text: str
    name: str
    numbers: list[str]


def poll_in(pasted: str, roster: Roster) -> tuple[str, list[str]]:
    """The names with their numbers, and the other rows that had a number, for the viewer to check."""
    lines = [re.split(r"[\t;|]", line) for line in visible(pasted).splitlines() if line.strip()]
    if lines and sum(roster.is_whole(cell) for cell in lines[0]) > 1:
        lines = list(map(list, zip(*lines, strict=False)))
    rows = [_row_of(cells, roster) for cells in lines]
    rows = [row for row in rows if row.name or row.numbers]
    # A page puts each number on a line of its own, under its name or over it.
    numbers_lead = bool(rows) and not rows[0].name and not rows[-1].numbers
    ordered = rows[::-1] if numbers_lead else rows
    for row, neighbour in pairwise(ordered):
        if row.name and not (row.numbers or neighbour.name) and neighbour.text[0].isdecimal():
            row.numbers, neighbour.numbers = neighbour.numbers, []
    counted = [row for row in rows if row.name and row.numbers]
    if all(any("%" in number for number in row.numbers) for row in counted):
        for row in counted:
            row.numbers = [number for number in row.numbers if "%" in number]
    line = ", ".join(f"{row.name} {' '.join(row.numbers)}" for row in counted)
    return line, [row.text for row in rows if row.numbers and not row.name]


def _row_of(cells: list[str], roster: Roster) -> _Row:
    text = BULLET.sub("", FOOTNOTE.sub("", " | ".join(cell.strip(' "') for cell in cells)))
    tokens = tokens_of(re.sub(r'"', " ", text), roster)
    shown = " ".join(" ".join(cells).split())

    def is_a_name(typed: str) -> bool:
        return roster.is_whole(typed) or any(
            bare(name).startswith(f"{bare(typed)} ") for name in roster.names
        )

    numbers = {at: token.text for at, token in enumerate(tokens) if token.kind in ("number", "ratio")}
    numbers = {at: re.sub(r"[.,]00$|^[x×]|[x×]$", "", number) for at, number in numbers.items()}
    at = next((at for at, each in enumerate(tokens) if each.kind == "name" and is_a_name(each.text)), None)
    if at is None or len(matches := roster.starting(tokens[at].text)) != 1:
        return _Row(shown, "", list(numbers.values()))
    in_its_cell = len(list(takewhile(lambda token: token.text != "|", tokens[at:])))
    start = at + in_its_cell if at + in_its_cell < len(tokens) else at + 1
    after = {place: number for place, number in numbers.items() if place >= start}
    # In "Eva left in episode 2", the number is no count of votes.
    if after and sum(token.text.islower() for token in tokens[start : min(after)]) > 1:
        return _Row(shown, "", list(after.values()))
    return _Row(
        shown, matches[0], list(after.values()) or [numbers[place] for place in numbers if place < at]
    )
