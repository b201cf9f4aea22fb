"""The result of a replay: every step of a season, with the odds after each of its effects."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from molehill.engine.evidence import Evidence, RunningSum
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.engine.overlap import CLAIM
from molehill.engine.scenarios import Category, Scenarios
from molehill.engine.steps import Step, steps_through
from molehill.engine.weighing import Posterior, weigh
from molehill.logarithms import Array
from molehill.season.model import Season

Odds = dict[str, float]

# In one batch of variants. The odds then stay in a processor's cache, and the claims take little memory.
_MOST_ODDS = 60_000
_MOST_CLAIMS = 4_000_000


class State(NamedTuple):
    """How things stand between two entries: the game, and the log odds of those who are in it."""

    game: Game
    logs: dict[str, float]

    @property
    def odds(self) -> Odds:
        return {name: math.exp(value) for name, value in self.logs.items()}

    def listing(self) -> Odds:
        """The odds in the order of the cast, with 0 for whoever has left."""
        odds = self.odds
        return {
            name: odds.get(name, 0.0) for name in self.game.names if name in odds or name in self.game.left
        }


class WeighedEpisode(NamedTuple):
    """An episode's evidence, the log odds after each row of it, and the posterior that it ends on."""

    last_step: Step
    evidence: Evidence
    logs: Array
    posterior: Posterior


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    """A season's steps and their odds, at face value or as the chance.

    `first_game` and `prior` are from before any entry. If these odds are the chance, `at_face_value` is the
    timeline that they were made from.
    """

    season: Season
    weights: Weights
    first_game: Game
    prior: Posterior
    steps: list[Step]
    episodes: list[WeighedEpisode]
    at_face_value: "Timeline | None" = None

    @property
    def face_value(self) -> "Timeline":
        return self.at_face_value or self

    @property
    def scenarios(self) -> Scenarios:
        return self.prior.scenarios

    @property
    def posterior(self) -> Posterior:
        return self.episodes[-1].posterior if self.episodes else self.prior

    @property
    def episode(self) -> int:
        return self.season.last_episode

    @cached_property
    def evidence(self) -> Evidence:
        """The evidence of the whole season."""
        if self.at_face_value:
            return self.at_face_value.evidence
        parts = [episode.evidence for episode in self.episodes]
        claims = np.concatenate([np.empty(0, CLAIM), *(part.claims for part in parts)])
        return Evidence([effect for part in parts for effect in part.effects], claims, len(self.season.names))

    @cached_property
    def logs(self) -> Array:
        """The log odds by name: a row for the start, and one after each row of the evidence."""
        return np.concatenate([self.prior.logs[0, :, :, 0].T, *(episode.logs for episode in self.episodes)])

    def moved(self, steps: Sequence[Step]) -> list[float]:
        """For each step, the share of the odds that changed hands."""
        before = np.exp(self.logs[[step.rows.start for step in steps]])
        after = np.exp(self.logs[[step.rows.stop for step in steps]])
        shares: list[float] = (np.abs(after - before).sum(axis=1) / 2).tolist()
        return shares

    def before(self, step: Step) -> State:
        return self._state(step.before, step.rows.start)

    def after(self, step: Step) -> State:
        return self._state(step.after, step.rows.stop)

    def _state(self, game: Game, row: int) -> State:
        logs = dict(zip(game.names, self.logs[row].tolist(), strict=True))
        return State(game, {name: logs[name] for name in game.playing})

    @property
    def start(self) -> State:
        return self._state(self.first_game, 0)

    @cached_property
    def now(self) -> State:
        return self.after(self.steps[-1]) if self.steps else self.start

    @cached_property
    def odds(self) -> Odds:
        """Everyone's chance of being the mole: 0 for whoever has left."""
        return self.now.listing()

    @cached_property
    def by_episode(self) -> list[Odds]:
        """The odds at the end of each episode, from episode 0."""
        return [self.at_end_of(episode).listing() for episode in range(self.episode + 1)]

    def steps_through(self, episode: int) -> int:
        """How many steps have been taken by the end of `episode`."""
        return steps_through(self.steps, episode)

    def at_end_of(self, episode: int) -> State:
        taken = self.steps_through(episode)
        return self.after(self.steps[taken - 1]) if taken else self.start

    @cached_property
    def current_steps(self) -> list[Step]:
        """The steps since the mole was last replaced: the only ones that still count."""
        restarts = [at for at, step in enumerate(self.steps) if step.restarts]
        return self.steps[restarts[-1] + 1 :] if restarts else self.steps

    @property
    def leaders(self) -> list[str]:
        """Whoever stands highest: several, in a tie."""
        return leaders_of(self.now.logs)

    def worth_of(self, category: Category) -> float:
        """How much a category counts on average, after what the game has shown."""
        return float(self.posterior.worth()[category])

    def counted_once(self, step: Step) -> list[str]:
        """Those for whom an earlier entry tells of the same event as this one."""
        episode = next(each for each in self.episodes if each.last_step.entry.episode == step.entry.episode)
        return [self.season.names[at] for row in step.rows for at in episode.evidence.repeated_columns(row)]

    def ending(self, stretches: Iterable[RunningSum]) -> Posterior:
        """Where the season would end with this evidence in place of its own."""
        last = deque(weigh(self.prior, stretches, self.face_value.logs), maxlen=1)
        return last[0][1] if last else self.prior

    def logs_if(self, powers: Array) -> Array:
        """The final log odds by name, for each column of `powers`, which has one for each row of evidence."""
        variants = (
            self.evidence.summed(self.scenarios, powers[:, some]) for some in self.batches(powers.shape[1])
        )
        return np.hstack([self.ending(stretches).mixed()[:, 0] for stretches in variants])

    def batches(self, variants: int) -> Iterator[slice]:
        """Slices of so many variants, each small enough to be weighed at once."""
        at_a_time = 1 + min(
            _MOST_ODDS // self.prior.logs.size, _MOST_CLAIMS // (len(self.evidence.claims) + 1)
        )
        return (slice(first, first + at_a_time) for first in range(0, variants, at_a_time))


def leaders_of(scores: Mapping[str, float]) -> list[str]:
    """The names with the highest score: several, in a tie."""
    top = max(scores.values())
    return [name for name, value in scores.items() if value >= top - 1e-9]
