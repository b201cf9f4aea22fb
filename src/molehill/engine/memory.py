"""Two ways to keep a long season small: packed tables, and values that are worked out again on demand."""

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter
from typing import Generic, TypeVar

_Value = TypeVar("_Value")

# A dict of this many floats is as large as a packed table of a full cast.
_WORTH_PACKING = 20
_STEPS_BETWEEN_CHECKPOINTS = 48


@lru_cache(maxsize=1024)
def _columns(names: tuple[str, ...]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


@lru_cache(maxsize=64)
def _picker(names: tuple[str, ...], wanted: tuple[str, ...]) -> Callable[[list[float]], Sequence[float]]:
    """From the values of `names` and one for all others, it picks those of `wanted`: two names or more."""
    return itemgetter(*map(_columns(names).get, wanted, repeat(-1)))


class _Packed(Mapping[str, float]):
    __slots__ = ("_columns", "_values")

    def __init__(self, columns: dict[str, int], values: list[float]) -> None:
        self._columns, self._values = columns, array("d", values)

    def __getitem__(self, name: str) -> float:
        return self._values[self._columns[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._values)

    # Mapping's own would look up every name in Python.
    def values(self) -> Iterable[float]:  # type: ignore[override]
        return self._values

    def items(self) -> Iterable[tuple[str, float]]:  # type: ignore[override]
        return zip(self._columns, self._values, strict=True)


def table_of(names: Collection[str], values: list[float]) -> Mapping[str, float]:
    """A read-only table, in a sixth of the memory of a dict if it is large."""
    if len(values) > _WORTH_PACKING:
        return _Packed(names._columns if type(names) is _Packed else _columns(tuple(names)), values)
    return dict(zip(names, values, strict=True))


def row_of(table: Mapping[str, float], names: Collection[str], default: float) -> Sequence[float]:
    if type(table) is _Packed and len(names) > 1:
        return _picker(tuple(table._columns), tuple(names))([*table._values.tolist(), default])
    return list(map(table.get, names, repeat(default)))


def packed(table: Mapping[str, float]) -> Mapping[str, float]:
    is_bulky = type(table) is dict and len(table) > _WORTH_PACKING
    return table_of(table, list(table.values())) if is_bulky else table


class Checkpointed(Generic[_Value]):
    """One of a series of values, each made from the one before. Only some are kept."""

    __slots__ = ("_advance", "_distance", "_earlier", "_kept")
    _earlier: "Checkpointed[_Value]"
    _advance: Callable[[_Value], _Value]

    def __init__(self, value: _Value | None) -> None:
        self._kept, self._distance = value, 0

    def then(self, value: _Value, advance: Callable[[_Value], _Value]) -> "Checkpointed[_Value]":
        """The next in the series. `advance` must make `value` again from this one's."""
        if self._distance == _STEPS_BETWEEN_CHECKPOINTS:
            return Checkpointed(value)
        following: Checkpointed[_Value] = Checkpointed(None)
        following._earlier, following._advance, following._distance = self, advance, self._distance + 1
        return following

    def keep(self, value: _Value) -> None:
        """Spares working out a value that will be asked for."""
        self._kept = value

    @property
    def value(self) -> _Value:
        return self._worked_out() if self._kept is None else self._kept

    @lru_cache(maxsize=2 * _STEPS_BETWEEN_CHECKPOINTS)  # noqa: B019 - the cache is small
    def _worked_out(self) -> _Value:
        return self._advance(self._earlier.value)
