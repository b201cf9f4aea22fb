"""What opinions and money share: each singles out some candidates, and such facts add up to a ceiling."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.facts.weights import Weights
from molehill.engine.likelihood import Likelihood
from molehill.engine.memory import packed

LogRatios = dict[str, float]

_ROUNDING = 1e-12


class Part(NamedTuple):
    """Candidates whom a fact treats alike. Each trait is multiplied by the weight of the same name."""

    names: Sequence[str]
    traits: dict[str, float]

    def lift(self, weights: Weights) -> float:
        return sum([getattr(weights, name) * trait for name, trait in self.traits.items()], 0.0)


def log_ratios(parts: Sequence[Part], weights: Weights) -> LogRatios:
    """How much likelier than by chance the mole is each of those in `parts`. The ratios average 1."""
    lifts = [(part.names, part.lift(weights)) for part in parts if part.names]
    if len(lifts) < 2:
        return {}
    total = sum([len(names) * math.exp(lift) for names, lift in lifts])
    chance = math.log(total / sum([len(names) for names, _ in lifts]))
    ratios: LogRatios = {}
    for names, lift in lifts:
        ratios |= dict.fromkeys(names, lift - chance)
    return ratios


def added(totals: Mapping[str, float], change: Mapping[str, float], times: float = 1.0) -> LogRatios:
    """The names keep their order, so that packed tables can share it."""
    result = dict(totals.items())
    for name, value in change.items():
        result[name] = result.get(name, 0.0) + value * times
    return result


class Tally(NamedTuple):
    """Each candidate's summed log ratios, and what those are `counted` for.

    Facts about one person are not independent (a whole cast can share a wrong hunch), so a total counts
    for less and less as it nears `ceiling`.
    """

    ceiling: float
    totals: LogRatios
    counted: LogRatios

    def plus(self, source: int, change: LogRatios, times: float = 1.0) -> tuple["Tally", list[Finding]]:
        """The tally with `change`, and what that does to the odds."""
        if max(map(abs, change.values()), default=0.0) <= _ROUNDING:
            return self, []
        ceiling, totals = self.ceiling, added(self.totals, change, times)
        counted = {name: ceiling * math.tanh(total / ceiling) for name, total in totals.items()}
        moved = {name: value - self.counted.get(name, 0.0) for name, value in counted.items()}
        return Tally(ceiling, totals, counted), [Finding(source, Likelihood(packed(moved)))]
