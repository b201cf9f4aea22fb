"""Placing a stake: what a player holds, the advice, and what a stake of their own would risk.

The advice is whatever makes the expected logarithm of the player's points highest.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from molehill.analysis.friends.season import Friend
from molehill.analysis.points.game import STARTING_POINTS, Points, accounts, shared_out
from molehill.analysis.points.next_out import NextTest, next_test
from molehill.engine.timeline import Odds, Timeline
from molehill.errors import BadValue
from molehill.language import tr, trn
from molehill.season.entries import Stake
from molehill.season.names import fold


class Staking(NamedTuple):
    """What a player holds, and the `test` to stake it on: None once there is none to come."""

    held: int
    test: NextTest | None
    is_for_the_reveal: bool = False

    def advice(self) -> Points:
        """The best stake, for everyone in the game. A test gets all that is held, the reveal maybe less."""
        if not self.test:
            return {}
        chances = self.test.chances
        if self.is_for_the_reveal:
            return dict.fromkeys(chances, 0) | best_stake_for_reveal(self.held, chances)
        return best_stake(self.held, self.test.red_screens(), chances)

    def check(self, stake: Mapping[str, int]) -> None:
        """Raises BadValue if `stake` is more than is held."""
        if (staked := sum(stake.values())) > self.held:
            cause = trn(
                "That is {staked} points, and there is only {count} to stake.",
                "That is {staked} points, and there are only {count} to stake.",
                self.held,
                staked=staked,
            )
            raise BadValue(cause, tr("Take off {excess}.", excess=staked - self.held))

    def chance_of_losing_all(self, stake: Mapping[str, int]) -> float:
        """The chance that `stake` leaves nothing. Points on someone who has left are lost in any case."""
        backed = self._all_in_on(stake)
        if backed is None or not self.test:
            return 0.0
        if self.is_for_the_reveal:
            return min(1.0, sum(chance for name, chance in self.test.chances.items() if name not in backed))
        return self.test.chance_that_all_go(backed) if backed else 1.0

    def _all_in_on(self, stake: Mapping[str, int]) -> list[str] | None:
        """Those in the game on whom all points are staked. None if some are kept back."""
        if not (self.test and 0 < self.held <= sum(stake.values())):
            return None
        return [name for name, points in stake.items() if points and name in self.test.chances]


def staking(
    timeline: Timeline, friends: Sequence[Friend] = (), by: str = "", place: int | None = None
) -> Staking:
    """What the viewer or the player `by` can stake: now, or at the entry at `place`, to change that one."""
    places = [step.place for step in timeline.steps]
    if place in places:
        timeline = replace(timeline, steps=timeline.steps[: places.index(place)])
    held = {fold(player): account.held for player, account in accounts(timeline, friends).items()}
    test, player = next_test(timeline, place), fold(Stake.model_construct(by=by).player)
    return Staking(held.get(player, STARTING_POINTS), test, bool(test and test.is_likely_final))


def best_stake(held: int, risks: Odds, chances: Odds) -> Points:
    """The best stake on a test, by everyone's `risks` of a red screen and `chances` of being the mole."""
    if safe := [name for name, risk in risks.items() if not risk]:
        # Any stake on these is sure to double. Following the chances keeps it sensible if it stays open.
        weights = {name: chances[name] for name in safe}
        stake = shared_out(held, weights if any(weights.values()) else dict.fromkeys(safe, 1))
        return dict.fromkeys(risks, 0) | stake
    return _polished(shared_out(held, _best_shares(risks)), risks)


def best_stake_for_reveal(held: int, chances: Odds) -> Points:
    """The best stake on the reveal. Only the mole doubles, so nobody under 50% gets any (Kelly's rule)."""
    name = max(chances, key=chances.__getitem__)
    chance = Fraction(chances[name])
    stake = max(0, math.ceil(held * (2 * chance - 1)))
    if stake and chance < 1 and (stake == held or _last_point_loses(stake, held, chances[name])):
        stake -= 1
    return {name: stake} if stake else {}


def _last_point_loses(stake: int, held: int, chance: float) -> bool:
    return chance * math.log1p(1 / (held + stake - 1)) <= (1 - chance) * math.log1p(1 / (held - stake))


def _best_shares(risks: Odds) -> dict[str, Fraction]:
    """The best share of the points for each.

    With all points staked, a share x on someone leaves 2(1 − x) of them if that person goes home. So the sum
    of risk × log(1 − x) is to be maximised, and at its top x = 1 − risk ÷ level for everyone who gets a
    share.
    """
    # Points double every week, and soon have more digits than a float.
    exact = {name: Fraction(risk) for name, risk in risks.items()}
    lowest, *others = sorted(exact.values())
    total, level = lowest, None
    for backed, risk in enumerate(others, 1):
        if level is None or risk < level:
            total += risk
            level = total / backed
    return {
        name: max(Fraction(0), 1 - risk / level) if level else Fraction(1) for name, risk in exact.items()
    }


def _polished(stake: Points, risks: Odds) -> Points:
    """Moves single points while that helps. Each term is concave, so this ends at the best whole stake."""
    held = sum(stake.values())

    def cost(name: str, point: int) -> float:
        return risks[name] * math.log1p(1 / (held - point)) if point < held else math.inf

    while held:
        dearest = max((name for name in stake if stake[name]), key=lambda name: cost(name, stake[name]))
        cheapest = min(stake, key=lambda name: cost(name, stake[name] + 1))
        if cost(cheapest, stake[cheapest] + 1) >= cost(dearest, stake[dearest]) * (1 - 1e-9):
            break
        stake[dearest] -= 1
        stake[cheapest] += 1
    return stake
