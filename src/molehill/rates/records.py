"""Players' records, from whichever kind of file, and their columns as groups, numbers or filters."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from molehill.errors import BadValue, MolehillError
from molehill.language import tr
from molehill.rates.models.special import Floats, Ints
from molehill.rates.reading.numbers import BadCell, read_numbers
from molehill.season.names import bare, fold, suggestion
from molehill.season.values import quoted

MOST_ROWS = 200_000
MOST_GROUPS = 25_000


class UsableColumns(NamedTuple):
    by: list[str]
    against: list[str]


@dataclass(frozen=True)
class Records:
    """`counts` is what a hit is: hits, votes, attempts or answers. `columns` holds the others, as text.

    `rows` are a table's own row numbers. `guesses` are the rates that blind guessing would give.
    `doubt` is a sentence about what had to be assumed, or left unread, in the file.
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
        try:
            values = np.array(read_numbers(title, self.cells(title), self.point_is_decimal))
        except BadCell as bad:
            raise self.fault(bad.cause, bad.hint, bad.index) from None
        if np.ptp(values / 2) <= 1e-12 * np.abs(values).max():
            cause = tr("{title} is {value:g} in every row, so it has no slope.", title=title, value=values[0])
            raise self.fault(cause)
        return values

    def matching(self, title: str, wanted: str) -> list[int]:
        cells = self.cells(title)
        values = list(dict.fromkeys(cells))
        for form in (value_key, bare, _as_number):
            target = form(wanted)
            if matches := {value for value in values if form(value) == target}:
                return [index for index, cell in enumerate(cells) if cell in matches]
        cause = tr("nobody has {title} = {value}.", title=title, value=quoted(wanted))
        raise self.fault(cause, suggestion(wanted, values[:2000]))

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
    """Case, full-width letters and a closing full stop make no new value."""
    return fold(unicodedata.normalize("NFKC", cell)).rstrip(".")


def _as_number(text: str) -> float | str:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text
