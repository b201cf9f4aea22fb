"""A number for each name, and the arithmetic that a replay does on those."""

import math
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from math import exp, tanh
from operator import add, mul
from typing import Any

from molehill.stats.logs import log_sum

Names = tuple[str, ...]


@lru_cache(maxsize=512)
def columns_of(names: Names) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


@lru_cache(maxsize=64)
def united(names: Names, more: Names) -> Names:
    """New names come last, and the others keep their places."""
    return names if columns_of(names).keys() >= set(more) else tuple(dict.fromkeys(names + more))


class Table(Mapping[str, float]):
    """It is immutable, and takes less memory than a dict. `table_of` and `spread` make one."""

    __slots__ = ("names", "numbers")

    def __init__(self, names: Names, numbers: Any) -> None:
        self.names, self.numbers = names, numbers

    @classmethod
    def of(cls, names: Names, numbers: Sequence[float]) -> "Table":
        return Table(names, array("d", numbers))

    @classmethod
    def spread(cls, some: Mapping[str, float], names: Names, default: float) -> "Table":
        if type(some) is Table and some.names == names:
            return some
        by_name = some if type(some) is dict else dict(some.items())
        return Table(names, list(map(by_name.get, names, repeat(default))))

    def __getitem__(self, name: str) -> float:
        return float(self.numbers[columns_of(self.names)[name]])

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    # Mapping's own would look up every name in Python.
    def values(self) -> list[float]:  # type: ignore[override]
        return list(self.numbers)

    def items(self) -> Iterable[tuple[str, float]]:  # type: ignore[override]
        return zip(self.names, self.values(), strict=True)

    def plus(self, other: "Table", times: float = 1.0) -> "Table":
        """`other` has the same names, in the same order."""
        more = other.numbers if times == 1 else other.times(times).numbers
        return Table(self.names, list(map(add, self.numbers, more)))

    def times(self, factor: float) -> "Table":
        return Table(self.names, [number * factor for number in self.numbers])

    def less(self, amount: float) -> "Table":
        return Table(self.names, [number - amount for number in self.numbers])

    def exp(self) -> "Table":
        return Table(self.names, list(map(exp, self.numbers)))

    def under(self, ceiling: float) -> "Table":
        """Small numbers stay as they are, and large ones near `ceiling`."""
        return Table(self.names, [ceiling * tanh(number / ceiling) for number in self.numbers])

    def log_sum(self) -> float:
        return log_sum(self.numbers)

    def lowest(self) -> float:
        return float(min(self.numbers, default=math.inf))

    def sum_of_squares(self) -> float:
        return float(sum(map(mul, self.numbers, self.numbers)))
