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
    """What no scenario doubts: the log likelihoods that a rule or a 0% has `shown`, and who comes or goes."""

    shown: Array
    turn: CastChange | None = None


class Effect(NamedTuple):
    """One thing that moves the odds, owed to the entry at index `source`. That may be an earlier entry.

    `logs` has a finite log likelihood for each of the season's names. It counts in its `category`, to the
    `power` that `[trust]` has for its `word`.
    """

    source: int
    role: Role
    word: str
    logs: Array
    category: Category
    power: float = 1.0
    event: CertainPart | None = None

    @property
    def counted(self) -> Array:
        """All that it says, at face value."""
        return self.logs * self.power + (self.event.shown if self.event else 0)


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
    turn: CastChange | None = None
    stated: Likelihood | None = None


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
    after, turn, stated, effects = game, None, None, []
    if arithmetic.play:
        after, shown, turn = arithmetic.play(entry, game)
        if shown or turn:
            event = CertainPart((shown or Likelihood({})).over(names), turn)
            effects.append(
                Effect(place, "rule", entry.kind, np.zeros(len(names)), Category.FACTS, 1.0, event)
            )
    if arithmetic.judge:
        stated = arithmetic.judge(entry, game)
        effects.append(effect := _judgement(place, entry.word, stated, names, trust))
        after = game.ruling_out(stated) if effect.event else game
    elif entry.role == "rule" or (entry.role == "fact" and trust.get(entry.word) != 0):
        facts, findings = facts.observe(place, entry, game)
        for source, logs in findings:
            word = season.log[source].word
            category = Category.TRUSTED_FACTS if word in trust else Category.FACTS
            effects.append(Effect(source, "fact", word, logs, category, trust.get(word, 1.0)))
    return Step(
        place, entry, tuple(effects), range(row, row + len(effects)), game, after, facts, turn, stated
    )


def _judgement(
    place: int, word: str, stated: Likelihood, names: tuple[str, ...], trust: dict[str, float]
) -> Effect:
    power, category = (
        trust.get(word, 1.0),
        Category.TRUSTED_JUDGEMENTS if word in trust else Category.JUDGEMENTS,
    )
    certainty = CertainPart(stated.certain_part().over(names)) if power and stated.rules_out else None
    return Effect(place, "judgement", word, stated.graded_part().over(names), category, power, certainty)
