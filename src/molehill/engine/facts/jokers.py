"""Jokers: each one lowers an innocent's risk of a red screen, so surviving with them says less.

The rules take every set of red screens as equally likely. Here a set is as likely as the product of its
members' risks, and a finding is what that changes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.facts.weights import Finding
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.logarithms import IMPOSSIBLE
from molehill.season.entries import Entry, Test

# The fit has seen no more than four in one hand.
MOST_JOKERS = 5


def log_risk(jokers: int, weight: float) -> float:
    """The log of an innocent's risk of a red screen with that many jokers, against someone without any."""
    return -weight * min(jokers, MOST_JOKERS)


def log_ways(log_risks: Sequence[float], reds: int) -> float:
    """The log of the sum, over every way to pick `reds` of these people, of the product of their risks."""
    # For each number of people from the first on, with ever more of them picked.
    ways = np.zeros(len(log_risks) + 1)
    for _ in range(reds):
        ways[1:], ways[0] = np.logaddexp.accumulate(ways[:-1] + log_risks), IMPOSSIBLE
    return float(ways[-1])


class JokersModel(NamedTuple):
    """What jokers change about tests. `pending` has the index and jokers of an open cliffhanger."""

    weight: float
    pending: tuple[int, dict[str, int]] | None = None

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["JokersModel", Sequence[Finding]]:
        if type(entry) is not Test or not (entry.jokers or self.pending):
            return self, ()
        source, jokers = index, entry.jokers
        if entry.settles and self.pending:
            source, jokers = index if jokers else self.pending[0], self.pending[1] | jokers
        after = JokersModel(self.weight, (source, jokers) if entry.unseen and jokers else None)
        hands = {name: min(jokers.get(name, 0), MOST_JOKERS) for name in game.at_risk(entry)}
        shown = set(entry.out or entry.unseen)
        if not (shown and self.weight and len(set(hands.values())) > 1):
            return after, ()
        likelihood = self._likelihood(hands, shown, len(entry.out) or entry.reds)
        return after, [Finding(source, likelihood.over(game.names))]

    def _likelihood(self, jokers: dict[str, int], shown: set[str], reds: int) -> Likelihood:
        """What the jokers change about so many `reds` among the `shown`. `jokers` has all who are at risk."""
        at_risk = {name: log_risk(count, self.weight) for name, count in jokers.items()}
        may_be_red = {name: risk for name, risk in at_risk.items() if name in shown}

        def log_mean(risks: dict[str, float], mole: str | None) -> float:
            innocents = [risk for name, risk in risks.items() if name != mole]
            return log_ways(innocents, reds) - log_ways([0.0] * len(innocents), reds)

        def if_mole(mole: str | None) -> float:
            is_possible = len(may_be_red) - (mole in may_be_red) >= reds
            return log_mean(may_be_red, mole) - log_mean(at_risk, mole) if is_possible else 0.0

        # The mole only matters through their risk and their screen, and few of those differ.
        places = {name: (risk, name in shown) for name, risk in at_risk.items()}
        examples = {place: name for name, place in places.items()}
        ratios = {place: if_mole(name) for place, name in examples.items()}
        return Likelihood({name: ratios[place] for name, place in places.items()}, if_mole(None))
