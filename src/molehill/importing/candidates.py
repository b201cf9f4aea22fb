"""The candidates on a sheet: their names without fans' marks, and the exits stated beside the table."""

import re
from collections import Counter
from collections.abc import Sequence

from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import CandidateTable, Line
from molehill.language import tr
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.names import bare, fold, tidy
from molehill.season.values import quoted

_BRACKETS = r"(?i)\(x\W*\).*|\([^()]*\)?|\[[^][]*\]"
_SIGN = r"[*•?!†✝×✗✕☠❌💀🔴\ufe0f\s]"
_SIGNS = rf"^\d+[.)]\s*|^{_SIGN}+|{_SIGN}+$"
_WHEN = r"(?:\W*(?:in\W+)?(?:afl[a-z]*|ep[a-z]*)?\W*\d+)?"
_LEFT = rf"(?i)(?:\s|\s?[-–,]\s?)(?:x|out|uit|af|weg|afgevallen|afvaller){_WHEN}\W*$"
# These are no part of anyone's name, whether or not their row has an x yet.
_MARK = r"\sx\W*$|(?i:\s[-–=]\s?(?:de |the )?(?:mole?|winnaar|winner|finalist)\W*$)"


def cast_of(table: CandidateTable) -> list[str]:
    """The names beside a table. Raises BadValue if one is missing or stands twice."""
    if len(table.names) > MOST_CANDIDATES:
        cause = tr("this candidate is past the limit of {most}.", most=MOST_CANDIDATES)
        raise table.names[MOST_CANDIDATES].fault(cause)
    gone = [
        any(task.cells[at].meaning is Mark.GONE for task in table.tasks) for at in range(len(table.names))
    ]
    short = [_without(cell, _BRACKETS, has_left) for cell, has_left in zip(table.names, gone, strict=True)]
    uses = Counter(map(fold, short))
    cells: dict[str, SheetCell] = {}
    names = []
    for cell, name, has_left in zip(table.names, short, gone, strict=True):
        if not name:
            raise cell.fault(tr("these letters have no name."), tr("Write the candidate's name here."))
        # The brackets of "Jan (B)" and "Jan (V)" are what tells them apart.
        names.append(name if uses[fold(name)] == 1 else _without(cell, r"(?i)\(x\W*\)", has_left))
        if (first := cells.setdefault(fold(names[-1]), cell)) != cell:
            cause = tr("{name} is also in cell {cell}.", name=quoted(names[-1]), cell=first.name)
            raise cell.fault(cause, tr("Keep one line for each candidate, and give namesakes an initial."))
    return names


def _without(cell: SheetCell, brackets: str, has_left: bool) -> str:
    name = re.sub(_MARK, "", re.sub(_SIGNS, "", re.sub(brackets, "", cell.text[:200])))
    return tidy(re.sub(_LEFT, "", name) if has_left else name)


_LEFT_WORD = r"afgevallen|eliminated|eruit|out|uit"
_LEAVERS_HEADING = re.compile(
    rf"afvallers?|afgevallen|eliminated|status|(?:{_LEFT_WORD}) (?:in|na|after)\b\D*"
)
_AFTER_A_NAME = re.compile(rf"\W(?:{_LEFT_WORD}|weg)\b\D*(\d{{1,3}})\W*$")


def without_leavers(rows: list[Line]) -> tuple[list[Line], Line]:
    """The rows without their line of leavers, and the cells that stood in it."""
    headings = [
        cell for row in rows for cell in row if cell.text and _LEAVERS_HEADING.fullmatch(bare(cell.text[:50]))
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
