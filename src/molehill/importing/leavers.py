"""The exits that a sheet states outside its table: on a line headed "Afvaller", or after a name."""

import re
from collections.abc import Sequence

from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import CandidateTable, Line
from molehill.season.names import bare

_LEFT = r"afgevallen|eliminated|eruit|out|uit"
_HEADING = re.compile(rf"afvallers?|afgevallen|eliminated|status|(?:{_LEFT}) (?:in|na|after)\b\D*")
_AFTER_A_NAME = re.compile(rf"\W(?:{_LEFT}|weg)\b\D*(\d{{1,3}})\W*$")


def without_leavers(rows: list[Line]) -> tuple[list[Line], Line]:
    """The rows without their line of leavers, and the cells that stood in it."""
    headings = [
        cell for row in rows for cell in row if cell.text and _HEADING.fullmatch(bare(cell.text[:50]))
    ]
    if len(headings) != 1:
        return rows, []
    [heading] = headings
    is_a_row = heading.column == rows[0][0].column
    line = [
        cell
        for row in rows
        for cell in row
        if (cell.row == heading.row if is_a_row else cell.column == heading.column)
    ]
    has_words_above = any(cell.row < heading.row and cell.is_words for cell in line)
    if has_words_above or sum(cell.is_letter and cell.meaning is not Mark.GONE for cell in line) > 1:
        return rows, []
    taken = set(line)
    rest = ([cell for cell in row if cell not in taken] for row in rows)
    return [row for row in rest if any(cell.text for cell in row)], line


def stated_exits(
    line: Line, table: CandidateTable, names: Sequence[str], episodes: Sequence[int]
) -> dict[str, int]:
    """The episode in which each left. Where the sheet does not say when, it is that of their last cell."""
    exits: dict[str, int] = {}
    for at, (name, cell) in enumerate(zip(names, table.names, strict=True)):
        filled = [
            episode for task, episode in zip(table.tasks, episodes, strict=True) if _holds(task.cells[at])
        ]
        if found := _AFTER_A_NAME.search(bare(cell.text[:200])):
            exits[name] = int(found[1])
        for other in line:
            if bare(other.text) == bare(name):
                for task, episode in zip(table.tasks, episodes, strict=True):
                    if _in_line(other, task.cells):
                        exits[name] = episode
            elif other.row == cell.row or other.column == cell.column:
                if found := re.fullmatch(r"\D*(\d{1,3})\W*", other.text):
                    exits[name] = int(found[1])
                elif other.meaning is Mark.GONE:
                    exits[name] = max(filled, default=episodes[0])
    return exits


def _holds(cell: SheetCell) -> bool:
    return not cell.is_blank and cell.meaning not in (Mark.GONE, 0)


def _in_line(cell: SheetCell, others: Line) -> bool:
    return all(other.row == cell.row for other in others) or all(
        other.column == cell.column for other in others
    )
