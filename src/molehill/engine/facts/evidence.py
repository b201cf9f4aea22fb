"""What opinions and money share: each singles out some candidates, and such facts add up to a ceiling."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.facts.weights import Weights
from molehill.engine.likelihood import Likelihood
from molehill.engine.tables import Names, Table, spread, table_of, united

NOTHING = table_of((), [])
_ROUNDING = 1e-12


class Part(NamedTuple):
    """Candidates whom a fact treats alike. Each trait is multiplied by the weight of the same name."""

    names: Sequence[str]
    traits: dict[str, float]

    def lift(self, weights: Weights) -> float:
        return sum([getattr(weights, name) * trait for name, trait in self.traits.items()], 0.0)


class Comparison(NamedTuple):
    """A fact sets its `parts` against the rest of the `company`, and says nothing about those `left_out`."""

    company: Names
    parts: Sequence[Part]
    left_out: Names = ()

    def log_ratios(self, weights: Weights) -> Table:
        """How much likelier than by chance each is the mole. The ratios of those compared average 1."""
        compared = len(self.company) - len(self.left_out)
        lifts = [(part.names, part.lift(weights)) for part in self.parts]
        chance = math.log1p(sum([len(names) * math.expm1(lift) for names, lift in lifts]) / compared)
        singled_out = dict.fromkeys(self.left_out, 0.0)
        for names, lift in lifts:
            singled_out |= dict.fromkeys(names, lift - chance)
        return spread(singled_out, self.company, -chance)


def added(sums: Table, change: Table, times: float = 1.0) -> Table:
    """Whoever is missing from either has 0 there."""
    if sums.names != change.names:
        names = united(sums.names, change.names)
        sums, change = spread(sums, names), spread(change, names)
    return sums.plus(change, times)


class Tally(NamedTuple):
    """Each candidate's summed log ratios, and what those are `counted` for.

    Facts about one person are not independent (a whole cast can share a wrong hunch), so a total counts
    for less and less as it nears `ceiling`.
    """

    ceiling: float
    totals: Table = NOTHING
    counted: Table = NOTHING

    def plus(self, source: int, change: Table, times: float = 1.0) -> tuple["Tally", list[Finding]]:
        """The tally with `change`, and what that does to the odds."""
        if change.sum_of_squares() <= _ROUNDING**2:
            return self, []
        totals = added(self.totals, change, times)
        counted = totals.under(self.ceiling)
        moved = added(counted, self.counted, -1)
        return Tally(self.ceiling, totals, counted), [Finding(source, Likelihood(moved))]
