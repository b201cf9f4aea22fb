"""A number for each name, and the arithmetic that a replay does on those."""

import math
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from math import exp, tanh
from operator import mul
from typing import Any, Self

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
    """It is immutable, and takes a quarter of the memory of a dict. `table_of` and `spread` make one."""

    __slots__ = ("names", "numbers")

    def __init__(self, names: Names, numbers: Any) -> None:
        self.names, self.numbers = names, numbers

    @classmethod
    def of(cls, names: Names, numbers: Sequence[float]) -> Self:
        return cls(names, array("d", numbers))

    @classmethod
    def spread(cls, some: Mapping[str, float], names: Names, default: float) -> Self:
        by_name = dict(some.items()) if isinstance(some, Table) else some
        return cls.of(names, list(map(by_name.get, names, repeat(default))))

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
        values: list[float] = self.numbers.tolist()
        return values

    def items(self) -> Iterable[tuple[str, float]]:  # type: ignore[override]
        return zip(self.names, self.values(), strict=True)

    def plus(self, other: "Table", times: float = 1.0) -> Self:
        """`other` has the same names, in the same order."""
        pairs = zip(self.numbers, other.numbers, strict=True)
        return self.of(self.names, [own + times * more for own, more in pairs])

    def times(self, factor: float) -> Self:
        return self.of(self.names, [number * factor for number in self.numbers])

    def less(self, amount: float) -> Self:
        return self.of(self.names, [number - amount for number in self.numbers])

    def exp(self) -> Self:
        return self.of(self.names, list(map(exp, self.numbers)))

    def under(self, ceiling: float) -> Self:
        """Small numbers stay as they are, and large ones near `ceiling`."""
        return self.of(self.names, [ceiling * tanh(number / ceiling) for number in self.numbers])

    def log_sum(self) -> float:
        return log_sum(self.numbers)

    def lowest(self) -> float:
        return float(min(self.numbers, default=math.inf))

    def sum_of_squares(self) -> float:
        return float(sum(map(mul, self.numbers, self.numbers)))
