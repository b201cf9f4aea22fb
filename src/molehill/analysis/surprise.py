"""How far each entry moved the odds, and how little the odds so far expected it."""

import math
from typing import NamedTuple

from molehill.engine.timeline import Step
from molehill.stats.logs import log_sum

# In bits: the odds found it at least 1.3 times less likely than even odds would have.
NOTABLE = math.log2(1.3)


class Shift(NamedTuple):
    """`moved` is the share of the odds that changed hands, and `name` is whose odds changed most."""

    moved: float
    name: str
    before: float
    after: float


def shift_of(step: Step) -> Shift:
    before, after = step.before.standing.odds, step.after.standing.odds
    changes = {name: after.get(name, 0) - before.get(name, 0) for name in before | after}
    name = max(changes, key=lambda name: (round(abs(changes[name]), 12), changes[name]))
    return Shift(sum(map(abs, changes.values())) / 2, name, before.get(name, 0), after.get(name, 0))


def surprise_of(step: Step) -> float:
    """In bits: how much less likely the odds found this evidence than even odds would have.

    A ratio states no chance of its own, so only such a comparison puts every kind of entry on one scale.
    """
    own = [effect.counted for effect in step.effects if effect.source == step.place]
    if not own:
        return 0.0
    logs = step.before.standing.logs
    likelihoods = {name: sum(likelihood.of(name) for likelihood in own) for name in logs}
    expected = log_sum([logs[name] + value for name, value in likelihoods.items()])
    return (log_sum(likelihoods.values()) - math.log(len(logs)) - expected) / math.log(2)
