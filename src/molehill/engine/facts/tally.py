"""What the models share: a fact singles out some candidates, and such facts add up to a ceiling."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.facts.weights import Weights
from molehill.engine.likelihood import Likelihood
from molehill.logarithms import Array

# It stands for a row of zeros of any length.
NOTHING = np.zeros(1)
_ROUNDING = 1e-12


class Finding(NamedTuple):
    """A factor on the odds from now on, owed to the entry at index `source`, which may be an earlier one.

    `logs` has a column for each of the season's names, and rules out nobody.
    """

    source: int
    logs: Array


class Subgroup(NamedTuple):
    """Candidates whom a fact treats alike. Each trait is multiplied by the weight of the same name."""

    names: Sequence[str]
    traits: dict[str, float]

    def lift(self, weights: Weights) -> float:
        return sum([getattr(weights, name) * trait for name, trait in self.traits.items()], 0.0)


class Contrast(NamedTuple):
    """A fact sets its `parts` against the rest of those who are `compared`, and says nothing about others."""

    compared: Sequence[str]
    parts: Sequence[Subgroup]

    def log_ratios(self, weights: Weights, names: Sequence[str]) -> Array:
        """How much likelier than by chance each is the mole. The ratios of those compared average 1."""
        lifts = [(part.names, part.lift(weights)) for part in self.parts]
        chance = math.log1p(sum([len(some) * math.expm1(lift) for some, lift in lifts]) / len(self.compared))
        ratios = dict.fromkeys(self.compared, -chance)
        for some, lift in lifts:
            ratios |= dict.fromkeys(some, lift - chance)
        return Likelihood(ratios).over(names)


class CappedSum(NamedTuple):
    """Each candidate's summed log ratios, and what those are `counted` for.

    Facts about one person are not independent (a whole cast can share a wrong hunch), so a total counts
    for less and less as it nears `ceiling`.
    """

    ceiling: float
    totals: Array = NOTHING
    counted: Array = NOTHING

    def plus(self, source: int, change: Array) -> tuple["CappedSum", list[Finding]]:
        """The tally with `change`, and what that does to the odds."""
        if change.dot(change) <= _ROUNDING**2:
            return self, []
        totals = self.totals + change
        counted = under_ceiling(totals, self.ceiling)
        return CappedSum(self.ceiling, totals, counted), [Finding(source, counted - self.counted)]


def under_ceiling(totals: Array, ceiling: float | Array) -> Array:
    """Small totals stay as they are, and large ones near the ceiling."""
    return np.asarray(ceiling * np.tanh(totals / ceiling))
