"""How far each entry moved the odds, and how little the odds so far expected it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from molehill.engine.likelihood import Likelihood
from molehill.engine.steps import Step
from molehill.engine.timeline import Odds, Timeline
from molehill.stats.logs import IMPOSSIBLE, log_sum

# In bits: the odds found it at least 1.3 times less likely than even odds would have.
NOTABLE = math.log2(1.3)
_TIE = 1e-12


class Shift(NamedTuple):
    """`moved` is the share of the odds that changed hands, and `name` is whose odds changed most."""

    moved: float
    name: str
    before: float
    after: float


def shift_of(timeline: Timeline, step: Step) -> Shift:
    """The jump in the odds at this step. `why.effect_of` gives what the entry did in the end."""
    return shift_between(timeline.before(step).odds, timeline.after(step).odds)


def shift_between(before: Odds, after: Odds) -> Shift:
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    # Of a rise and a fall of one size, the rise is named.
    rise, fall = max(changes.values()), -min(changes.values())
    most = rise if rise >= fall - _TIE else -fall
    name = next(name for name, change in changes.items() if abs(change - most) <= _TIE)
    return Shift(sum(map(abs, changes.values())) / 2, name, before.get(name, 0), after.get(name, 0))


def surprises_of(timeline: Timeline, steps: Sequence[Step]) -> list[float]:
    """For each step, in bits: how much less likely the odds found its evidence than even odds would have.

    A ratio states no chance of its own, so only such a comparison puts every kind of entry on one scale.
    """
    names = timeline.season.names
    evidence = np.zeros((len(steps), len(names)))
    for row, step in zip(evidence, steps, strict=True):
        for effect in step.effects:
            # What an entry changes about earlier ones is no news of its own.
            if effect.source == step.place:
                row += effect.counted
    evenly = cache(lambda playing: Likelihood(dict.fromkeys(playing, 0.0), IMPOSSIBLE).over(names))
    evidence += np.reshape([evenly(step.before.playing) for step in steps], evidence.shape)
    at_even_odds = log_sum(evidence)[:, 0] - np.log([len(step.before.playing) for step in steps])
    by_the_odds = log_sum(timeline.logs[[step.rows.start for step in steps]] + evidence)[:, 0]
    bits: list[float] = ((at_even_odds - by_the_odds) / math.log(2)).tolist()
    return bits


def is_a_surprise(timeline: Timeline, step: Step) -> bool:
    return surprises_of(timeline, [step])[0] >= NOTABLE
