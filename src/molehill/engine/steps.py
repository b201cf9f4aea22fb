"""The first half of a replay: each entry as a step, with what it says about who the mole is."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from molehill.engine import game as rules
from molehill.engine.facts.models import FactModels
from molehill.engine.game import CastChange, Game
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Likelihood
from molehill.engine.scenarios import Category
from molehill.logarithms import Array
from molehill.season.entries import Entry
from molehill.season.fields import names_in
from molehill.season.model import Season

Role = Literal["judgement", "rule", "fact"]


class CertainPart(NamedTuple):
    """What no scenario doubts: the log likelihoods of a rule or a 0%, and who comes or goes."""

    logs: Array
    cast_change: CastChange | None = None


class Effect(NamedTuple):
    """One thing that moves the odds, owed to the entry at index `source`. That may be an earlier entry.

    `logs` has a finite log likelihood for each of the season's names. It counts in its `category`, to the
    `power` that `[trust]` has for its `trust_key`.
    """

    source: int
    role: Role
    trust_key: str
    logs: Array
    category: Category
    power: float = 1.0
    event: CertainPart | None = None

    @property
    def counted(self) -> Array:
        """All that it says, at face value."""
        return self.logs * self.power + (self.event.logs if self.event else 0)


class Step(NamedTuple):
    """One entry, at `place` in the log, with the game `before` and `after` it and the `facts` after it.

    Its effects are these `rows` of the season's evidence. `stated` is the likelihood of a judgement.
    """

    place: int
    entry: Entry
    effects: tuple[Effect, ...]
    rows: range
    before: Game
    after: Game
    facts: FactModels
    cast_change: CastChange | None = None
    stated: Likelihood | None = None

    @property
    def restarts(self) -> bool:
        """Whether the mole is replaced here, so that the odds start afresh."""
        return self.cast_change is not None and self.cast_change.restart


def steps_through(steps: Sequence[Step], episode: int) -> int:
    """How many of `steps` have been taken by the end of `episode`."""
    return bisect_right(steps, episode, key=lambda step: step.entry.episode)


def take_step(season: Season, place: int, game: Game, facts: FactModels, row: int) -> Step:
    """The step of the entry at `place`, whose effects start at `row`. Raises Impossible."""
    entry, names = season.log[place], game.names
    if entry.off:
        # The names of a muted join may still be used.
        after = game._replace(known=game.known.union(entry.arriving)) if entry.brings_newcomers else game
        return Step(place, entry, (), range(row, row), game, after, facts)
    if len(game.known) < len(names) and not entry.brings_newcomers:
        for name in names_in(entry):
            if name not in game.known:
                raise rules.not_joined(name)

    arithmetic, trust = ARITHMETIC[entry.kind], season.trust
    after, cast_change, stated, effects = game, None, None, []
    if arithmetic.play:
        after, likelihood, cast_change = arithmetic.play(entry, game)
        if likelihood or cast_change:
            event = CertainPart((likelihood or Likelihood({})).over(names), cast_change)
            effects.append(
                Effect(place, "rule", entry.kind, np.zeros(len(names)), Category.FACTS, 1.0, event)
            )
    if arithmetic.judge:
        stated = arithmetic.judge(entry, game)
        effects.append(effect := _judgement(place, entry.trust_key, stated, names, trust))
        after = game.ruling_out(stated) if effect.event else game
    elif entry.role == "rule" or (entry.role == "fact" and trust.get(entry.trust_key) != 0):
        facts, findings = facts.observe(place, entry, game)
        for source, logs in findings:
            trust_key = season.log[source].trust_key
            category = Category.TRUSTED_FACTS if trust_key in trust else Category.FACTS
            effects.append(Effect(source, "fact", trust_key, logs, category, trust.get(trust_key, 1.0)))
    rows = range(row, row + len(effects))
    return Step(place, entry, tuple(effects), rows, game, after, facts, cast_change, stated)


def _judgement(
    place: int, trust_key: str, stated: Likelihood, names: tuple[str, ...], trust: dict[str, float]
) -> Effect:
    """The effect of a stated likelihood, with whom it rules out kept apart as certain."""
    power = trust.get(trust_key, 1.0)
    category = Category.TRUSTED_JUDGEMENTS if trust_key in trust else Category.JUDGEMENTS
    certainty = CertainPart(stated.certain_part().over(names)) if power and stated.rules_out else None
    return Effect(place, "judgement", trust_key, stated.graded_part().over(names), category, power, certainty)
