"""Columns of numbers as spreadsheets write them. A column's clear cells settle its unclear ones."""

import math
import re
import unicodedata
from collections.abc import Sequence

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


class BadCell(ValueError):
    """Its text follows the column's title."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def read_numbers(cells: Sequence[str], point_is_decimal: bool) -> list[float]:
    return _read(cells, "." if point_is_decimal and not any("," in cell for cell in cells) else None)


def read_counts(cells: Sequence[str]) -> list[int]:
    if all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return list(map(int, cells))
    # A count has no fraction, so 1,234 is in thousands, unless every cell could have three zero decimals.
    unclear = [cell for cell in cells if _EITHER.fullmatch(cell)]
    in_thousands = unclear and not all(cell.endswith((".000", ",000")) for cell in cells)
    counts = _read(cells, ("." if "," in unclear[0] else ",") if in_thousands else None)
    for index, count in enumerate(counts):
        if count < 0 or not count.is_integer() or "%" in cells[index]:
            raise BadCell(index, f"is {quoted(cells[index])}. Write a whole number from 0 up.")
        if count > MOST_TRIALS:
            raise BadCell(index, f"is {quoted(cells[index])}. The limit is {MOST_TRIALS:,} a row.")
    return list(map(int, counts))


def _read(cells: Sequence[str], usual_decimal: str | None) -> list[float]:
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
            advice = f"Write {high:.0f}, or {cell}0 if you mean {low:g}."
            raise BadCell(cells.index(cell), f"is {quoted(cell)}, which is ambiguous. {advice}")
        else:
            fault = f"is {quoted(cell)}, which is not a number" if cell else "is empty"
            raise BadCell(cells.index(cell), f"{fault}. Write a number, or delete the row.")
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
