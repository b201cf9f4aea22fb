"""A sheet's own notation, worked out from its cells and replaced by one that Molehill knows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from molehill.importing import labels
from molehill.importing.cells import LETTERS, SheetCell
from molehill.importing.table import CandidateTable, Line, end_of

_MOST_OTHERS_TO_A_TALLY = 4


def in_plain_notation(rows: list[Line]) -> list[Line]:
    """The rows without a unit that most cells have, and with a lone sign as a number where it is tallied."""
    cells = [cell for row in rows for cell in row if cell.text]
    unit = _unit_of(cells)
    lone = _lone_signs(cells)

    def plain(cell: SheetCell) -> SheetCell:
        if unit and unit in (words := cell.text.split()) and words[1:]:
            return cell.saying(" ".join(word for word in words if word != unit))
        return cell if cell.is_number else cell.saying(lone.get(cell.text.lower().strip("\ufe0f"), cell.text))

    return [list(map(plain, row)) for row in rows] if unit or lone else rows


def _lone_signs(cells: Line) -> dict[str, str]:
    """The number for an x if the sheet tallies with xx, and for a dash if it scores with a plus."""
    tallies = [cell for cell in cells if cell.is_number and not re.search(r"\d", cell.text)]
    signs = {cell.text[0].lower() for cell in tallies}
    lone = dict.fromkeys(signs - {"-"}, "+1") | dict.fromkeys("-–" * ("+" in signs), "-1")
    # One "xx" or "+" among letters or figures is only a remark.
    others = sum(cell.meaning in LETTERS or cell.text[0].isdecimal() for cell in cells)
    return lone if _MOST_OTHERS_TO_A_TALLY * len(tallies) > others else {}


def _unit_of(cells: Line) -> str:
    """The word that half the cells share, as in "7 stemmen" or "suspects Bo".

    Money keeps its sign, as € 1.000 is a thousand.
    """
    phrases = [cell.text.split() for cell in cells if cell.meaning is None and not labels.names_a_task(cell)]
    ends = (word for words in phrases if words[1:] for word in (words[0], words[-1]))
    uses = Counter(word for word in ends if cells[0].saying(word).meaning is None)
    return next(
        (word for word, count in uses.most_common(1) if 2 * count >= len(cells) and word not in "€$£"), ""
    )


def with_own_signs(table: CandidateTable, names: Sequence[str]) -> CandidateTable:
    """The table with a † for each word that stands only where a row ends, as "RIP" would.

    So may a dash, if the table has empty cells for what says nothing.
    """
    rows = table.rows
    gaps = {cell.text for row in rows for cell in row[: end_of(row)] if cell.is_blank}
    last = max(map(end_of, rows))
    ends = defaultdict[str, list[Line]](list)
    for row in rows:
        for text in dict.fromkeys(c.text for c in row if c.meaning is None or (c.is_blank and "" in gaps)):
            ends[text].append(row[[cell.text for cell in row].index(text) :])

    def is_a_sign(text: str, ends: list[Line]) -> bool:
        if text in ("", "?") or any(cell.text != text for end in ends for cell in end[: end_of(end)]):
            return False
        others_go_on = any(len(table.tasks) - len(end) + 1 < last for end in ends)
        is_odd = not ends[0][0].is_blank and re.search(r"^#|\d|^[ -~]{1,2}$", text)
        may_be_a_slip = is_odd or (gaps and len(ends) == 1)
        return not labels.named_in(text, names) and (
            (labels.says_left(ends[0][0]) and len(text.split()) < 3) or (others_go_on and not may_be_a_slip)
        )

    signs = {text for text in ends if is_a_sign(text, ends[text])}
    return table.with_cells(lambda cell: cell.saying("†") if cell.text in signs else cell) if signs else table
