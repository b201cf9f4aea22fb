"""Jokers: each one lowers an innocent's risk of a red screen, so surviving with them says less.

The rules take every set of red screens as equally likely. Here a set is as likely as the product of its
members' risks, and a finding is what that changes.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from molehill.engine.facts.fitted import FITTED
from molehill.engine.facts.model import Finding
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.season.entries import Entry, Test
from molehill.stats.logs import log_sum

# The fit has seen no more than four in one hand.
MOST_JOKERS = 5


def risk_with(jokers: int) -> float:
    """An innocent's risk of a red screen with that many jokers, against 1 without any."""
    return math.exp(-FITTED.joker * min(jokers, MOST_JOKERS))


class JokersModel(NamedTuple):
    """`pending` is the index and the jokers of a test whose screens are still unseen."""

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
        return after, [Finding(source, self._likelihood(hands, shown, len(entry.out) or entry.reds))]

    def _likelihood(self, hands: dict[str, int], shown: set[str], reds: int) -> Likelihood:
        at_risk = Counter(hands.values())
        may_be_red = Counter(hand for name, hand in hands.items() if name in shown)

        def if_mole(hand: int | None, is_shown: bool) -> float:
            """`hand` is None for a mole who is not at risk."""
            mole = Counter(() if hand is None else (hand,))
            innocents = may_be_red - mole if is_shown else may_be_red
            if innocents.total() < reds:
                return 0.0
            return self._log_mean_risk(innocents, reds) - self._log_mean_risk(at_risk - mole, reds)

        places = {name: (hand, name in shown) for name, hand in hands.items()}
        ratios = {place: if_mole(*place) for place in set(places.values())}
        return Likelihood({name: ratios[place] for name, place in places.items()}, if_mole(None, False))

    def _log_mean_risk(self, hands: Counter[int], reds: int) -> float:
        return _log_mean_risk(tuple(sorted(hands.items())), reds, self.weight)


@lru_cache(maxsize=1024)
def _log_mean_risk(hands: tuple[tuple[int, int], ...], reds: int, weight: float) -> float:
    """The mean, over every way to pick `reds` of these people, of the product of their risks."""
    by_size = [0.0]
    for hand, people in hands:
        terms: list[list[float]] = [[] for _ in range(min(reds + 1, len(by_size) + people))]
        for picked in range(min(people, reds) + 1):
            risk = math.log(math.comb(people, picked)) - picked * hand * weight
            for size, earlier in enumerate(by_size[: reds + 1 - picked], picked):
                terms[size].append(earlier + risk)
        by_size = list(map(log_sum, terms))
    return by_size[reds] - math.log(math.comb(sum(people for _, people in hands), reds))
