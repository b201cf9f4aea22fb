"""The result of a replay: every step of a season, with the odds after it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from molehill.engine.facts.model import FactModel
from molehill.engine.game import Game, Turn
from molehill.engine.likelihood import Effect
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import Told
from molehill.engine.standing import Odds, Standing
from molehill.season.entries import Entry
from molehill.season.model import Season

Facts = tuple[FactModel, ...]


class State:
    """How things stand between two entries. Besides the odds, a replay needs `memory` and `told` to go on."""

    __slots__ = ("_standing", "game", "memory", "told")

    def __init__(
        self, game: Game, standing: Standing, memory: Checkpointed[Facts], told: Told | None
    ) -> None:
        self.game, self._standing, self.memory, self.told = game, standing, memory, told

    @property
    def standing(self) -> Standing:
        return self._standing

    @property
    def facts(self) -> Facts:
        return self.memory.value

    def standings_after(self, effects: Iterable[Effect]) -> Iterator[Callable[[], Standing]]:
        """For each of `effects` in turn, a way to get the odds after it."""
        standing = self.standing
        for effect in effects:
            standing, _ = standing.update(effect.counted)
            yield partial(_itself, standing)


def _itself(standing: Standing) -> Standing:
    return standing


class Step(NamedTuple):
    """One entry, at `place` in the log. Its effects apply in order, and then its turn."""

    place: int
    entry: Entry
    effects: tuple[Effect, ...]
    turn: Turn | None
    before: State
    after: State

    @property
    def counted_once(self) -> list[str]:
        """Those for whom an earlier entry tells of the same event, so that only the stronger counts."""
        corrections = (effect for effect in self.effects if effect.for_overlap)
        return list(dict.fromkeys(name for effect in corrections for name in effect.counted.named))


@dataclass(frozen=True, eq=False, repr=False)
class Timeline:
    """`behind` is the timeline at face value, if this one doubts it."""

    season: Season
    start: State
    steps: list[Step]
    behind: "Timeline | None" = None

    @property
    def face_value(self) -> "Timeline":
        return self.behind or self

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

    @cached_property
    def revisions(self) -> dict[int, list[Step]]:
        """For an index in the log, the later steps that changed the weight of that entry."""
        found: dict[int, list[Step]] = {}
        for step in self.steps:
            for effect in step.effects:
                if effect.source != step.place:
                    steps = found.setdefault(effect.source, [])
                    if not steps or steps[-1] is not step:
                        steps.append(step)
        return found

    @property
    def leaders(self) -> list[str]:
        """Whoever stands highest: several, in a tie."""
        return leaders_of(self.now.standing.logs)


def leaders_of(scores: Mapping[str, float]) -> list[str]:
    top = max(scores.values())
    return [name for name, value in scores.items() if value >= top - 1e-9]
