"""Columns of numbers as spreadsheets write them. A column's clear cells settle its unclear ones."""

import math
import re
import unicodedata
from collections.abc import Sequence

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.values import quoted

MOST_TRIALS = 10**9

_ORNAMENTS = re.compile(r"^'|[%€$£]|(?<=\d)[ '’](?=\d{3}(?!\d))")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_DECIMAL = {
    decimal: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}


class BadCell(BadValue):
    def __init__(self, index: int, cause: str, hint: str) -> None:
        super().__init__(cause, hint)
        self.index = index


def read_numbers(title: str, cells: Sequence[str], point_is_decimal: bool) -> list[float]:
    return _read(title, cells, "." if point_is_decimal and not any("," in cell for cell in cells) else None)


def read_counts(title: str, cells: Sequence[str]) -> list[int]:
    if all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return list(map(int, cells))
    # A count has no fraction, so 1,234 is in thousands, unless every cell could have three zero decimals.
    unclear = [cell for cell in cells if _EITHER.fullmatch(cell)]
    in_thousands = unclear and not all(cell.endswith((".000", ",000")) for cell in cells)
    counts = _read(title, cells, ("." if "," in unclear[0] else ",") if in_thousands else None)
    for index, count in enumerate(counts):
        if not (0 <= count <= MOST_TRIALS and count.is_integer()) or "%" in cells[index]:
            too_many = tr("The limit is {most:,} a row.", most=MOST_TRIALS)
            hint = too_many if count > MOST_TRIALS else tr("Write a whole number from 0 up.")
            raise BadCell(index, tr("{title} is {cell}.", title=title, cell=quoted(cells[index])), hint)
    return list(map(int, counts))


def _read(title: str, cells: Sequence[str], usual_decimal: str | None) -> list[float]:
    readings = {cell: _readings(cell) for cell in dict.fromkeys(cells)}
    shown = {next(iter(found)) for found in readings.values() if len(found) == 1}
    decimal = usual_decimal if not shown else shown.pop() if len(shown) == 1 else None
    values = {}
    for cell, found in readings.items():
        choices = set(found.values())
        if len(choices) == 1:
            values[cell] = choices.pop()
        elif choices and decimal:
            values[cell] = found[decimal]
        elif choices:
            low, high = sorted(choices, key=abs)
            cause = tr("{title} is {cell}, which is ambiguous.", title=title, cell=quoted(cell))
            hint = tr("Write {high:.0f}, or {cell}0 if you mean {low:g}.", high=high, cell=cell, low=low)
            raise BadCell(cells.index(cell), cause, hint)
        else:
            cause = tr("{title} is {cell}, which is not a number.") if cell else tr("{title} is empty.")
            hint = tr("Write a number, or delete the row.")
            raise BadCell(cells.index(cell), cause.format(title=title, cell=quoted(cell)), hint)
    return [values[cell] for cell in cells]


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that it fits."""
    text = _ORNAMENTS.sub("", unicodedata.normalize("NFKC", cell).replace("−", "-")).strip()
    found = {
        decimal: float(text.replace(group, "").replace(decimal, "."))
        for decimal, group in (".,", ",.")
        if _WITH_DECIMAL[decimal].fullmatch(text)
    }
    return {decimal: value for decimal, value in found.items() if math.isfinite(value)}
