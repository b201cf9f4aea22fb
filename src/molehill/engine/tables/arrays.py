"""The same table in numpy."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray

from molehill.engine.tables.plain import Names, Table, columns_of
from molehill.stats.logs import IMPOSSIBLE


@lru_cache(maxsize=512)
def columns_among(some: Names, names: Names) -> NDArray[np.intp]:
    """Where each of `some` is among `names`, or −1."""
    return np.fromiter(map(columns_of(names).get, some, repeat(-1)), np.intp, len(some))


@lru_cache(maxsize=512)
def _picks(names: Names, wanted: Names) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns of the `wanted` among `names`, and which of them are not there."""
    columns = columns_among(wanted, names)
    return columns, np.flatnonzero(columns < 0)


class ArrayTable(Table):
    __slots__ = ()

    @classmethod
    def of(cls, names: Names, numbers: Sequence[float]) -> Self:
        return cls(names, np.asarray(numbers, dtype=float))

    @classmethod
    def spread(cls, some: Mapping[str, float], names: Names, default: float) -> Self:
        if type(some) is cls:
            if some.names == names:
                return some
            picks, lacking = _picks(some.names, names)
            numbers = some.numbers[picks]
            numbers[lacking] = default
            return cls(names, numbers)
        numbers, columns = np.empty(len(names)), columns_of(names)
        numbers.fill(default)
        for name, number in some.items():
            if name in columns:
                numbers[columns[name]] = number
        return cls(names, numbers)

    def values(self) -> list[float]:  # type: ignore[override]
        values: list[float] = self.numbers.tolist()
        return values

    def plus(self, other: Table, times: float = 1.0) -> Self:
        return type(self)(self.names, self.numbers + (other.numbers if times == 1 else other.numbers * times))

    def times(self, factor: float) -> Self:
        return type(self)(self.names, self.numbers * factor)

    def less(self, amount: float) -> Self:
        return type(self)(self.names, self.numbers - amount)

    def exp(self) -> Self:
        return type(self)(self.names, np.exp(self.numbers))

    def under(self, ceiling: float) -> Self:
        return type(self)(self.names, np.tanh(self.numbers / ceiling) * ceiling)

    # On so few numbers, argmax and argmin take a fifth of the time of max and min.
    def log_sum(self) -> float:
        top: float = self.numbers.item(self.numbers.argmax())
        return top if top == IMPOSSIBLE else top + math.log(np.add.reduce(np.exp(self.numbers - top)))

    def lowest(self) -> float:
        return float(self.numbers[self.numbers.argmin()])

    def sum_of_squares(self) -> float:
        return float(self.numbers.dot(self.numbers))


def rows_of(tables: Sequence[tuple[Mapping[str, float], float]], names: Names) -> NDArray[np.float64]:
    """A row for each table and its default. The keys of the tables are among `names`."""
    rows, column_of = np.empty((len(tables), len(names))), columns_of(names).__getitem__
    rows.T[:] = [default for _, default in tables]
    arrays: dict[int, ArrayTable] = {}
    places: list[int] = []
    keys: list[str] = []
    numbers: list[float] = []
    for at, (table, _) in enumerate(tables):
        if type(table) is ArrayTable:
            arrays[at] = table
        else:
            places += [at] * len(table)
            keys += table
            numbers += table.values()
    if arrays:
        columns = [columns_among(table.names, names) for table in arrays.values()]
        cells = np.repeat(np.array([*arrays]) * len(names), list(map(len, columns))) + np.concatenate(columns)
        rows.reshape(-1)[cells] = np.concatenate([table.numbers for table in arrays.values()])
    if places:
        rows[places, list(map(column_of, keys))] = numbers
    return rows
