"""The chance under its name in the Python API and in JSON."""

from typing import NamedTuple

from molehill.engine.replay import chance_of
from molehill.engine.scenarios import Pile
from molehill.engine.timeline import Odds, Timeline


class Cautious(NamedTuple):
    """`trust` is how much a judgement counts, after what the game has shown."""

    by_episode: list[Odds]
    trust: float

    @property
    def odds(self) -> Odds:
        return self.by_episode[-1]


def cautious_odds(timeline: Timeline) -> Cautious:
    chance = chance_of(timeline)
    return Cautious(chance.by_episode, chance.worth_of(Pile.JUDGEMENTS))
