"""Players' records, from whichever kind of file, and their columns as groups, numbers or filters."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from molehill.errors import BadValue, MolehillError
from molehill.language import tr
from molehill.rates.quadrature import Floats, Ints
from molehill.season.names import bare, fold, suggestion
from molehill.season.values import quoted

MOST_PLAYERS = 5000
MOST_TRIALS = 2000
MOST_GROUPS = 1000

_ORNAMENTS = re.compile(r"^'|[%€$£]|(?<=\d)[ '’](?=\d{3}(?!\d))")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WITH_DECIMAL = {
    decimal: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}


class UsableColumns(NamedTuple):
    """The titles of the columns that can make groups, and of those that can give a slope."""

    by: list[str]
    against: list[str]


@dataclass(frozen=True)
class Records:
    """The hits and trials of some players, within the limits of what Molehill fits.

    `counts` is what a hit is: hits, votes, attempts or answers. `columns` holds the other columns as text,
    and `rows` a table's own row numbers. `guesses` are the rates that blind guessing would give. `doubt` is
    a sentence about what had to be assumed, or left unread, in the file.
    """

    source: str
    counts: str
    names: list[str]
    hits: Ints
    trials: Ints
    columns: dict[str, list[str]] = field(default_factory=dict)
    rows: list[int] | None = None
    guesses: Floats | None = None
    point_is_decimal: bool = True
    doubt: str = ""

    def __post_init__(self) -> None:
        if len(self) > MOST_PLAYERS:
            raise self.fault(tr("there are more players than the limit of {most:,}.", most=MOST_PLAYERS))
        if self.trials.max() > MOST_TRIALS:
            index = int(self.trials.argmax())
            cause = tr("{title} is {cell}.", title="trials", cell=quoted(str(self.trials[index])))
            raise self.fault(cause, tr("The limit is {most:,} a row.", most=MOST_TRIALS), index)

    def __len__(self) -> int:
        return len(self.names)

    def column_named(self, written: str) -> str:
        titles = ["name", "hits", "trials", *self.columns]
        for form in (fold, bare):
            for title in titles:
                if form(title) == form(written):
                    return title
        raise self.fault(
            tr("there is no column {title}.", title=quoted(written)), suggestion(written, titles)
        )

    def cells(self, title: str) -> list[str]:
        if title in ("hits", "trials"):
            return list(map(str, (self.hits if title == "hits" else self.trials).tolist()))
        return self.names if title == "name" else self.columns[title]

    def groups(self, title: str) -> tuple[list[str], Ints]:
        """The groups as first spelt, and each record's group."""
        cells = self.cells(title)
        if "" in cells:
            cause = tr("{title} is empty.", title=title)
            raise self.fault(cause, tr("Give every row a group."), cells.index(""))
        spellings: dict[str, str] = {}
        spelt = {cell: spellings.setdefault(value_key(cell), cell) for cell in dict.fromkeys(cells)}
        if len(spellings) > MOST_GROUPS:
            cause = tr("{title} makes {count:,} groups.", title=title, count=len(spellings))
            raise self.fault(cause, tr("The limit is {most:,}.", most=MOST_GROUPS))
        numbers = {name: number for number, name in enumerate(spellings.values())}
        return list(numbers), np.array([numbers[spelt[cell]] for cell in cells])

    def numbers(self, title: str) -> Floats:
        """A column as numbers, which are not all the same."""
        cells = self.cells(title)
        has_points = self.point_is_decimal and not any("," in cell for cell in cells)
        try:
            values = np.array(_read_numbers(title, cells, "." if has_points else None))
        except BadCell as bad:
            raise self.fault(bad.cause, bad.hint, bad.index) from None
        if np.ptp(values / 2) <= 1e-12 * np.abs(values).max():
            cause = tr("{title} is {value:g} in every row, so it has no slope.", title=title, value=values[0])
            raise self.fault(cause)
        return values

    def matching(self, title: str, wanted: str) -> list[int]:
        """The players who have this value in a column."""
        cells = self.cells(title)
        values = list(dict.fromkeys(cells))
        for form in (value_key, bare, _as_number):
            target = form(wanted)
            if matches := {value for value in values if form(value) == target}:
                return [index for index, cell in enumerate(cells) if cell in matches]
        cause = tr("nobody has {title} = {value}.", title=title, value=quoted(wanted))
        raise self.fault(cause, suggestion(wanted, values))

    def usable_columns(self) -> UsableColumns:
        """The columns worth offering for each model."""
        usable = UsableColumns([], [])
        for title, cells in self.columns.items():
            values = set(map(value_key, set(cells)))
            if 1 < len(values) < min(len(cells), MOST_GROUPS + 1) and "" not in values:
                usable.by.append(title)
        for title in [*self.columns, "trials"]:
            with suppress(MolehillError):
                self.numbers(title)
                usable.against.append(title)
        return usable

    def fault(self, cause: str, hint: str = "", index: int | None = None) -> MolehillError:
        """An error that names the file, and the record at `index`."""
        if index is not None:
            cause = (
                in_row(self.rows[index], cause).cause
                if self.rows
                else f"{quoted(self.names[index])}: {cause}"
            )
        return MolehillError(f"{self.source}: {cause}", hint)


def in_row(row: int, cause: str, hint: str = "") -> BadValue:
    return BadValue(tr("row {row}: {cause}", row=row, cause=cause), hint)


def value_key(cell: str) -> str:
    """What cells with the same value share, whatever their case, letter width or closing full stop."""
    return fold(unicodedata.normalize("NFKC", cell)).rstrip(".")


def _as_number(text: str) -> float | str:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text


class BadCell(BadValue):
    """A fault in the cell at `index` of a column."""

    def __init__(self, index: int, cause: str, hint: str) -> None:
        super().__init__(cause, hint)
        self.index = index


def read_counts(title: str, cells: Sequence[str]) -> list[int]:
    """A column of whole numbers from 0 up."""
    # A count has no fraction, so 1,234 is in thousands, unless every cell could have three zero decimals.
    unclear = [cell for cell in cells if _EITHER.fullmatch(cell)]
    in_thousands = unclear and not all(cell.endswith((".000", ",000")) for cell in cells)
    counts = _read_numbers(title, cells, ("." if "," in unclear[0] else ",") if in_thousands else None)
    for index, count in enumerate(counts):
        if count < 0 or not count.is_integer() or "%" in cells[index]:
            cause = tr("{title} is {cell}.", title=title, cell=quoted(cells[index]))
            raise BadCell(index, cause, tr("Write a whole number from 0 up."))
    return list(map(int, counts))


def _read_numbers(title: str, cells: Sequence[str], usual_decimal: str | None) -> list[float]:
    """A column of numbers as spreadsheets write them. Its clear cells settle its unclear ones."""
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
