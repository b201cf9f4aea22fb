"""What single entries did to the odds: how far they moved them, and how much of a surprise they were."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from molehill.engine.likelihood import Likelihood
from molehill.engine.steps import Step
from molehill.engine.timeline import Odds, Timeline
from molehill.logarithms import IMPOSSIBLE, log_odds_of, log_sum, logistic

# In bits: the odds found it at least 1.3 times less likely than even odds would have.
NOTABLE = math.log2(1.3)
_SAME_CHANGE = 1e-12


class Shift(NamedTuple):
    """A change in the odds: the share of them that `moved`, and the `name` whose odds changed most."""

    moved: float
    name: str
    before: float
    after: float


def shift_of(timeline: Timeline, step: Step) -> Shift:
    """The jump in the odds at this step. `effect_of` gives what the entry did in the end."""
    return _shift_between(timeline.before(step).odds, timeline.after(step).odds)


def effect_of(timeline: Timeline, step: Step) -> Shift:
    """What an entry did, all told: it moves everyone the way that its contribution in `why.explain` does.

    So an answer includes what became of it when its giver failed a test, and that test does not.
    """
    rows = np.flatnonzero(timeline.evidence.sources == step.place)
    if rows.tolist() == list(step.rows):
        return shift_of(timeline, step)
    with np.errstate(invalid="ignore"):
        changes = log_odds_of(timeline.logs[rows + 1]) - log_odds_of(timeline.logs[rows])
    moved_to = log_odds_of(timeline.logs[[step.rows.start]])[0] + np.nansum(changes, axis=0)
    before, after = timeline.before(step).odds, timeline.after(step).odds
    by_name = zip(timeline.season.names, moved_to.tolist(), strict=True)
    return _shift_between(before, after | {name: logistic(value) for name, value in by_name if name in after})


def surprises_of(timeline: Timeline, steps: Sequence[Step]) -> list[float]:
    """How much less likely the odds found each step's evidence than even odds would have, in bits.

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


def _shift_between(before: Odds, after: Odds) -> Shift:
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    # Of a rise and a fall of one size, the rise is named.
    rise, fall = max(changes.values()), -min(changes.values())
    most = rise if rise >= fall - _SAME_CHANGE else -fall
    name = next(name for name, change in changes.items() if abs(change - most) <= _SAME_CHANGE)
    return Shift(sum(map(abs, changes.values())) / 2, name, before.get(name, 0), after.get(name, 0))
