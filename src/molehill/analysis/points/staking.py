"""Placing a stake: what a player holds, the advice, and what a stake of their own would risk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from molehill.analysis.friends.season import Friend
from molehill.analysis.points.advice import Points, best_stake, best_stake_for_reveal
from molehill.analysis.points.game import STARTING_POINTS, accounts
from molehill.analysis.points.next_out import NextTest, next_test
from molehill.engine.timeline import Timeline
from molehill.errors import BadValue
from molehill.language import tr, trn
from molehill.season.entries import Stake
from molehill.season.names import fold


class Staking(NamedTuple):
    """`test` is None once nothing is left to stake on."""

    held: int
    test: NextTest | None
    is_for_the_reveal: bool = False

    def advice(self) -> Points:
        """For everyone in the game. A test gets all that is held, and the reveal maybe less."""
        if not self.test:
            return {}
        chances = self.test.chances
        if self.is_for_the_reveal:
            return dict.fromkeys(chances, 0) | best_stake_for_reveal(self.held, chances)
        return best_stake(self.held, self.test.red_screens(), chances)

    def check(self, stake: Mapping[str, int]) -> None:
        """Raises BadValue for more than is held."""
        if (staked := sum(stake.values())) > self.held:
            cause = trn(
                "That is {staked} points, and there is only {count} to stake.",
                "That is {staked} points, and there are only {count} to stake.",
                self.held,
                staked=staked,
            )
            raise BadValue(cause, tr("Take off {excess}.", excess=staked - self.held))

    def chance_of_losing_all(self, stake: Mapping[str, int]) -> float:
        """Points on someone who has left are lost in any case."""
        backed = self._all_in_on(stake)
        if backed is None or not self.test:
            return 0.0
        if self.is_for_the_reveal:
            return min(1.0, sum(chance for name, chance in self.test.chances.items() if name not in backed))
        return self.test.chance_that_all_go(backed) if backed else 1.0

    def _all_in_on(self, stake: Mapping[str, int]) -> list[str] | None:
        """None if some points are kept back."""
        if not (self.test and 0 < self.held <= sum(stake.values())):
            return None
        return [name for name, points in stake.items() if points and name in self.test.chances]


def staking(
    timeline: Timeline, friends: Sequence[Friend] = (), by: str = "", place: int | None = None
) -> Staking:
    """For the viewer, or the player `by`: now, or at the entry with the index `place`, to change a stake."""
    places = [step.place for step in timeline.steps]
    if place in places:
        timeline = replace(timeline, steps=timeline.steps[: places.index(place)])
    held = {fold(player): account.held for player, account in accounts(timeline, friends).items()}
    test, player = next_test(timeline, place), fold(Stake.model_construct(by=by).player)
    return Staking(held.get(player, STARTING_POINTS), test, bool(test and test.is_likely_final))
