"""What answers and money share: each singles out some candidates, and such facts add up to a ceiling."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.likelihood import Likelihood

LogRatios = dict[str, float]

_ROUNDING = 1e-12


class Part(NamedTuple):
    """Candidates whom a fact treats alike. Each trait is multiplied by one weight."""

    names: Sequence[str]
    traits: tuple[float, float, float] = (0.0, 0.0, 0.0)


def log_ratios(parts: Sequence[Part], weights: Sequence[float]) -> LogRatios:
    """How much likelier than by chance the mole is each of those in `parts`. The ratios average 1."""
    lifts = [(names, sum(map(mul, traits, weights))) for names, traits in parts if names]
    if len(lifts) < 2:
        return {}
    total = sum([len(names) * math.exp(lift) for names, lift in lifts])
    chance = math.log(total / sum([len(names) for names, _ in lifts]))
    return {name: lift - chance for names, lift in lifts for name in names}


def difference(new: LogRatios, old: LogRatios, share: float) -> LogRatios:
    return {name: (new.get(name, 0.0) - old.get(name, 0.0)) * share for name in new | old}


def added(totals: LogRatios, change: LogRatios) -> LogRatios:
    return totals | {name: totals.get(name, 0.0) + value for name, value in change.items()}


def tally(
    totals: LogRatios, source: int, change: LogRatios, ceiling: float
) -> tuple[LogRatios, list[Finding]]:
    """The totals with `change`, and what that does to the odds.

    Facts about one person are not independent (a whole cast can share a wrong hunch), so a total counts
    for less and less as it nears `ceiling`.
    """
    after = added(totals, change)
    counted = {
        name: ceiling * (math.tanh(after[name] / ceiling) - math.tanh(totals.get(name, 0.0) / ceiling))
        for name in change
    }
    moves = max(map(abs, counted.values()), default=0.0) > _ROUNDING
    return after, [Finding(source, Likelihood(counted))] if moves else []
