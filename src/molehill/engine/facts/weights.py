"""How observed facts are weighed: the fitted numbers, a fact's contrast, and a cap on the sum of facts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.likelihood import Likelihood
from molehill.logarithms import Array

# It stands for a row of zeros of any length.
ZEROS = np.zeros(1)
_ROUNDING = 1e-12


class Weights(NamedTuple):
    """The numbers that give observed facts their weight. docs/forecast.md explains each.

    All are natural logs of a factor, and the defaults make every fact count for nothing. `answer_late` serves
    suspicions too.
    """

    answer: float = 0.0
    answer_late: float = 0.0
    answer_failed: float = 0.0
    suspicion: float = 0.0
    suspicion_failed: float = 0.0
    money_won: float = 0.0
    money_lost: float = 0.0
    money_lost_helping: float = 0.0
    joker: float = 0.0
    ceiling: float = 1.0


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
        """The log ratio of one of them against someone without any trait."""
        return sum([getattr(weights, name) * trait for name, trait in self.traits.items()], 0.0)


class Contrast(NamedTuple):
    """What a fact says: it sets its `parts` against the rest of those `compared`. Others do not move."""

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
    totals: Array = ZEROS
    counted: Array = ZEROS

    def plus(self, source: int, change: Array) -> tuple["CappedSum", list[Finding]]:
        """The sum with `change` added, and what that does to the odds."""
        if change.dot(change) <= _ROUNDING**2:
            return self, []
        totals = self.totals + change
        counted = under_ceiling(totals, self.ceiling)
        return CappedSum(self.ceiling, totals, counted), [Finding(source, counted - self.counted)]


def under_ceiling(totals: Array, ceiling: float | Array) -> Array:
    """Totals squeezed under a ceiling: small ones stay as they are, and large ones come near it."""
    return np.asarray(ceiling * np.tanh(totals / ceiling))
