"""Players' records, from whichever kind of file, and their columns as groups, numbers or filters."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from molehill.errors import MolehillError
from molehill.rates.models.special import Floats, Ints
from molehill.rates.reading.numbers import BadCell, read_numbers
from molehill.season.names import bare, fold, suggestion
from molehill.season.values import quoted

MOST_ROWS = 200_000
MOST_GROUPS = 25_000


class UsableColumns(NamedTuple):
    by: list[str]
    against: list[str]
    only: list[str]


@dataclass(frozen=True)
class Records:
    """`counts` is what a hit is: hits, votes, attempts or answers. `columns` holds the others, as text.

    `rows` are a table's own row numbers. `guesses` are the rates that blind guessing would give.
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

    def __len__(self) -> int:
        return len(self.names)

    def column_named(self, written: str) -> str:
        titles = ["name", "hits", "trials", *self.columns]
        for form in (fold, bare):
            for title in titles:
                if form(title) == form(written):
                    return title
        raise MolehillError(
            f"{self.source}: there is no column {quoted(written)}. {suggestion(written, titles)}"
        )

    def cells(self, title: str) -> list[str]:
        if title in ("hits", "trials"):
            return list(map(str, (self.hits if title == "hits" else self.trials).tolist()))
        return self.names if title == "name" else self.columns[title]

    def groups(self, title: str) -> tuple[list[str], Ints]:
        """The groups as first spelt, and each record's group."""
        cells = self.cells(title)
        if "" in cells:
            raise self._fault(cells.index(""), f"{title} is empty. Give every row a group.")
        spellings: dict[str, str] = {}
        spelt = {cell: spellings.setdefault(value_key(cell), cell) for cell in dict.fromkeys(cells)}
        if len(spellings) > MOST_GROUPS:
            raise MolehillError(
                f"{self.source}: {title} makes {len(spellings):,} groups. The limit is {MOST_GROUPS:,}."
            )
        numbers = {name: number for number, name in enumerate(spellings.values())}
        return list(numbers), np.array([numbers[spelt[cell]] for cell in cells])

    def numbers(self, title: str) -> Floats:
        try:
            values = np.array(read_numbers(self.cells(title), self.point_is_decimal))
        except BadCell as bad:
            raise self._fault(bad.index, f"{title} {bad}") from None
        if np.ptp(values / 2) <= 1e-12 * np.abs(values).max():
            raise MolehillError(f"{self.source}: {title} is {values[0]:g} in every row, so it has no slope.")
        return values

    def matching(self, title: str, wanted: str) -> list[int]:
        cells = self.cells(title)
        values = list(dict.fromkeys(cells))
        for form in (value_key, bare, _as_number):
            target = form(wanted)
            if matches := {value for value in values if form(value) == target}:
                return [index for index, cell in enumerate(cells) if cell in matches]
        raise MolehillError(
            f"{self.source}: nobody has {title} = {quoted(wanted)}. {suggestion(wanted, values[:2000])}"
        )

    def usable_columns(self) -> UsableColumns:
        """The columns worth offering for each option."""
        usable = UsableColumns([], [], [])
        for title in [*self.columns, "trials"]:
            cells = self.cells(title)
            values = set(map(value_key, set(cells)))
            if 1 < len(values) < len(cells):
                usable.only.append(title)
                if title != "trials" and "" not in values and len(values) <= MOST_GROUPS:
                    usable.by.append(title)
            try:
                self.numbers(title)
            except MolehillError:
                continue
            usable.against.append(title)
        return usable

    def _fault(self, index: int, message: str) -> MolehillError:
        place = f"row {self.rows[index]}" if self.rows else quoted(self.names[index])
        return MolehillError(f"{self.source}: {place}: {message}")


def value_key(cell: str) -> str:
    """Case, full-width letters and a closing full stop make no new value."""
    return fold(unicodedata.normalize("NFKC", cell)).rstrip(".")


def _as_number(text: str) -> float | str:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return text
