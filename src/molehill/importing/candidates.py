"""The candidates on a sheet: their names, without the marks that fans add to them."""

import re
from collections import Counter

from molehill.importing.cells import LEAVING, SheetCell
from molehill.importing.table import CandidateTable
from molehill.language import tr
from molehill.season.limits import MOST_CANDIDATES
from molehill.season.name_runs import BRACKET
from molehill.season.names import fold, tidy
from molehill.season.values import quoted

_BRACKETS = rf"(?i)\(x\W*\).*|{BRACKET.pattern}|\[[^][]*\]"
_SIGN = r"(?:[^\w!-~’‘“”]|[*?!])"
_SIGNS = rf"^\d+[.)]\s*|^{_SIGN}+|{_SIGN}+$"
# A capital X may be a name's, as in Malcolm X.
_ASIDE = rf"(?:\s[-–=:]|\s*[†✝]|,)\s*\S.*|\s(?!X$)(?i:{LEAVING})$"


def cast_of(table: CandidateTable) -> list[str]:
    """The names beside a table. Raises BadValue if one is missing or stands twice."""
    if len(table.names) > MOST_CANDIDATES:
        cause = tr("this candidate is past the limit of {most}.", most=MOST_CANDIDATES)
        raise table.names[MOST_CANDIDATES].fault(cause)
    short = [
        _without(cell, _BRACKETS, _ASIDE, r"\sX$" if any(each.is_gone for each in row) else "")
        for cell, row in zip(table.names, table.rows, strict=True)
    ]
    uses = Counter(map(fold, short))
    cells: dict[str, SheetCell] = {}
    names = []
    for cell, name in zip(table.names, short, strict=True):
        if not name:
            raise cell.fault(tr("these letters have no name."), tr("Write the candidate's name here."))
        # The brackets of "Jan (B)" and "Jan (V)" are what tells them apart.
        names.append(name if uses[fold(name)] == 1 else _without(cell, rf"(?i)\({LEAVING}\)"))
        if (first := cells.setdefault(fold(names[-1]), cell)) != cell:
            cause = tr("{name} is also in cell {cell}.", name=quoted(names[-1]), cell=first.name)
            raise cell.fault(cause, tr("Keep one line for each candidate, and give namesakes an initial."))
    return names


def _without(cell: SheetCell, *patterns: str) -> str:
    name = tidy(cell.text[:200])
    for pattern in patterns:
        name = tidy(re.sub(_SIGNS, "", re.sub(pattern, "", name)))
    return name
