"""What opinions and money share: each singles out some candidates, and such facts add up to a ceiling."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat
from math import tanh
from operator import mul, sub
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.facts.weights import Weights
from molehill.engine.likelihood import Likelihood
from molehill.engine.memory import table_of

LogRatios = dict[str, float]

_ROUNDING = 1e-12


class Part(NamedTuple):
    """Candidates whom a fact treats alike. Each trait is multiplied by the weight of the same name."""

    names: Sequence[str]
    traits: dict[str, float]

    def lift(self, weights: Weights) -> float:
        return sum([getattr(weights, name) * trait for name, trait in self.traits.items()], 0.0)


def log_ratios(parts: Sequence[Part], weights: Weights) -> list[float]:
    """By part: how much likelier than by chance each in it is the mole. The ratios average 1."""
    sizes, lifts = [len(part.names) for part in parts], [part.lift(weights) for part in parts]
    chance = math.log(sum(map(mul, sizes, map(math.exp, lifts))) / sum(sizes))
    return [lift - chance for lift in lifts]


def by_name(parts: Sequence[Part], values: Iterable[float]) -> LogRatios:
    table: LogRatios = {}
    for part, value in zip(parts, values, strict=True):
        table |= dict.fromkeys(part.names, value)
    return table


@lru_cache(maxsize=16)
def _as_set(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(names)


class Sums(NamedTuple):
    """Log ratios that add up by name. A replay of a hundred candidates spends most of its time here."""

    names: tuple[str, ...] = ()
    values: Sequence[float] = ()

    def plus(self, change: LogRatios, times: float = 1.0) -> "Sums":
        """New names come last, and the others keep their places."""
        names, values = self
        if not names:
            return Sums(tuple(change), array("d", [times * value for value in change.values()]))
        if not _as_set(names).issuperset(change):
            names = tuple(dict.fromkeys((*names, *change)))
        pairs = zip(chain(values, repeat(0.0)), map(change.get, names, repeat(0.0)), strict=False)
        return Sums(names, array("d", [value + times * more for value, more in pairs]))

    def table(self) -> LogRatios:
        return dict(zip(self.names, self.values, strict=True))


class Tally(NamedTuple):
    """Each candidate's summed log ratios, and what those are `counted` for.

    Facts about one person are not independent (a whole cast can share a wrong hunch), so a total counts
    for less and less as it nears `ceiling`.
    """

    ceiling: float
    totals: Sums = Sums()
    counted: Sequence[float] = ()

    def plus(self, source: int, change: LogRatios, times: float = 1.0) -> tuple["Tally", list[Finding]]:
        """The tally with `change`, and what that does to the odds."""
        if not any(abs(value) > _ROUNDING for value in change.values()):
            return self, []
        ceiling, totals = self.ceiling, self.totals.plus(change, times)
        counted = [ceiling * tanh(total / ceiling) for total in totals.values]
        moved = table_of(totals.names, list(map(sub, counted, chain(self.counted, repeat(0.0)))))
        return Tally(ceiling, totals, counted), [Finding(source, Likelihood(moved))]
