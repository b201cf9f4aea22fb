"""The result of a replay: every step of a season, with the odds after it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from molehill.engine.facts.model import FactModel
from molehill.engine.game import Game, Turn
from molehill.engine.likelihood import Effect
from molehill.engine.standing import Odds, Standing
from molehill.season.entries import Entry
from molehill.season.model import Season


class State(NamedTuple):
    game: Game
    standing: Standing
    facts: tuple[FactModel, ...]


class Step(NamedTuple):
    """One entry, at `place` in the log. Its effects apply in order, and then its turn."""

    place: int
    entry: Entry
    effects: tuple[Effect, ...]
    turn: Turn | None
    before: State
    after: State


@dataclass(frozen=True)
class Timeline:
    season: Season
    start: State
    steps: list[Step]

    @property
    def episode(self) -> int:
        return self.season.last_episode

    @property
    def now(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @cached_property
    def odds(self) -> Odds:
        """Everyone's chance of being the mole: 0 for whoever has left."""
        return self.listing(self.now, self.now.standing.odds)

    @cached_property
    def by_episode(self) -> list[Odds]:
        """The odds at the end of each episode, from episode 0."""
        states = map(self.at_end_of, range(self.episode + 1))
        return [self.listing(state, state.standing.odds) for state in states]

    def steps_through(self, episode: int) -> int:
        """How many steps have been taken by the end of `episode`."""
        return bisect_right(self.steps, episode, key=lambda step: step.entry.episode)

    def at_end_of(self, episode: int) -> State:
        taken = self.steps_through(episode)
        return self.steps[taken - 1].after if taken else self.start

    def listing(self, state: State, odds: Odds) -> Odds:
        """`odds` in the order of the cast, with 0 for whoever had left by `state`."""
        return {
            name: odds.get(name, 0.0) for name in self.season.names if name in odds or name in state.game.left
        }

    @cached_property
    def current_steps(self) -> list[Step]:
        """The steps since the mole was last replaced: the only ones that still count."""
        restarts = [at for at, step in enumerate(self.steps) if step.turn and step.turn.restart]
        return self.steps[restarts[-1] + 1 :] if restarts else self.steps

    @property
    def leaders(self) -> list[str]:
        """Whoever stands highest: several, in a tie."""
        return leaders_of(self.now.standing.logs)


def leaders_of(scores: dict[str, float]) -> list[str]:
    top = max(scores.values())
    return [name for name, value in scores.items() if value >= top - 1e-9]
