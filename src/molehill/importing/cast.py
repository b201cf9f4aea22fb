"""The candidates' names, without the marks that fans put after those who left."""

import re
from collections import Counter

from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import CandidateTable
from molehill.language import tr
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.names import fold, tidy
from molehill.season.values import quoted

_BRACKETS = r"(?i)\(x\W*\).*|\([^()]*\)?|\[[^][]*\]"
_SIGN = r"[*•?!†✝×✗✕☠❌💀🔴\ufe0f\s]"
_SIGNS = rf"^\d+[.)]\s*|^{_SIGN}+|{_SIGN}+$"
_WHEN = r"(?:\W*(?:in\W+)?(?:afl[a-z]*|ep[a-z]*)?\W*\d+)?"
_LEFT = rf"(?i)(?:\s|\s?[-–,]\s?)(?:x|out|uit|af|weg|afgevallen|afvaller){_WHEN}\W*$"
# These are no part of anyone's name, whether or not their row has an x yet.
_MARK = r"\sx\W*$|(?i:\s[-–=]\s?(?:de |the )?(?:mole?|winnaar|winner|finalist)\W*$)"


def cast_of(table: CandidateTable) -> list[str]:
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
