"""Placing a stake: what a player holds, the advice, and what a stake of their own would risk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from molehill.analysis.advice import Points, best_stake, best_stake_for_reveal
from molehill.analysis.friends import Friend
from molehill.analysis.next_out import NextTest, next_test
from molehill.analysis.points import STARTING_POINTS, accounts
from molehill.engine.timeline import Timeline
from molehill.errors import BadValue
from molehill.language import tr, trn
from molehill.season.entries.comparisons import ME
from molehill.season.names import fold


class Staking(NamedTuple):
    """`test` is None once nothing is left to stake on."""

    held: int
    test: NextTest | None

    def advice(self) -> Points:
        """All that is held, over everyone in the game, for the next test."""
        return best_stake(self.held, self.test.red_screens(), self.test.chances) if self.test else {}

    def advice_for_reveal(self) -> Points:
        """What to stake instead if the reveal comes first. It may keep points back."""
        return best_stake_for_reveal(self.held, self.test.chances) if self.test else {}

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
        """In the next test. Points on someone who has left are lost in any case."""
        backed = self._all_in_on(stake)
        if backed is None or not self.test:
            return 0.0
        return self.test.chance_that_all_go(backed) if backed else 1.0

    def chance_of_losing_all_at_reveal(self, stake: Mapping[str, int]) -> float:
        backed = self._all_in_on(stake)
        if backed is None or not self.test:
            return 0.0
        return min(1.0, sum(chance for name, chance in self.test.chances.items() if name not in backed))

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
    return Staking(held.get(fold(by) or ME, STARTING_POINTS), next_test(timeline, place))
