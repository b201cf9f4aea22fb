"""Keeping a long season small, with values that are worked out again on demand."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")

_STEPS_BETWEEN_CHECKPOINTS = 64


class Checkpointed(Generic[_Value]):
    """One of a series of values, each made from the one before. Only some are kept."""

    __slots__ = ("_advance", "_distance", "_earlier", "_given", "_kept")
    _earlier: "Checkpointed[_Value]"
    _advance: Callable[..., _Value]
    _given: tuple[Any, ...]

    def __init__(self, value: _Value | None) -> None:
        self._kept, self._distance = value, 0

    def then(self, value: _Value, advance: Callable[..., _Value], *given: object) -> "Checkpointed[_Value]":
        """The next in the series. `advance` must make `value` again from this one's and what is `given`."""
        if self._distance == _STEPS_BETWEEN_CHECKPOINTS:
            return Checkpointed(value)
        following: Checkpointed[_Value] = Checkpointed(None)
        following._earlier, following._distance = self, self._distance + 1
        following._advance, following._given = advance, given
        return following

    def keep(self, value: _Value) -> None:
        """Spares working out a value that will be asked for."""
        self._kept = value

    @property
    def value(self) -> _Value:
        return self._worked_out() if self._kept is None else self._kept

    @lru_cache(maxsize=2 * _STEPS_BETWEEN_CHECKPOINTS)  # noqa: B019 - the cache is small
    def _worked_out(self) -> _Value:
        return self._advance(self._earlier.value, *self._given)
