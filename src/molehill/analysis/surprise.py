"""How far each entry moved the odds, and how little the odds so far expected it."""

import math
from functools import reduce
from itertools import repeat
from operator import sub
from typing import NamedTuple

from molehill.engine.facts.evidence import added
from molehill.engine.likelihood import Likelihood
from molehill.engine.standing import Odds
from molehill.engine.timeline import Step

# In bits: the odds found it at least 1.3 times less likely than even odds would have.
NOTABLE = math.log2(1.3)
_TIE = 1e-12
_NOTHING = Likelihood({})


class Shift(NamedTuple):
    """`moved` is the share of the odds that changed hands, and `name` is whose odds changed most."""

    moved: float
    name: str
    before: float
    after: float


def shift_of(step: Step) -> Shift:
    """The jump in the odds at this step. `why.effect_of` gives what the entry did in the end."""
    return shift_between(step.before.standing.odds, step.after.standing.odds)


def moved_by(step: Step) -> float:
    """`shift_of(step).moved`, in a third of the time."""
    if step.turn:
        return shift_of(step).moved
    before, after = (map(math.exp, state.standing.logs.values()) for state in (step.before, step.after))
    return sum(map(abs, map(sub, after, before))) / 2


def shift_between(before: Odds, after: Odds) -> Shift:
    names = list(before | after)
    changes = list(map(sub, map(after.get, names, repeat(0.0)), map(before.get, names, repeat(0.0))))
    # Of a rise and a fall of one size, the rise is named.
    rise, fall = max(changes), -min(changes)
    most = rise if rise >= fall - _TIE else -fall
    name = next(name for name, change in zip(names, changes, strict=True) if -_TIE <= change - most <= _TIE)
    return Shift(sum(map(abs, changes)) / 2, name, before.get(name, 0), after.get(name, 0))


def own_evidence(step: Step) -> Likelihood:
    """What an entry says by itself, apart from what it changes about earlier ones."""
    own = [each.counted for each in step.effects if each.source == step.place and not each.for_overlap]
    if len(own) < 2:
        return own[0] if own else _NOTHING
    return Likelihood(reduce(added, [each.over(step.before.game.playing) for each in own]))


def surprise_of(step: Step) -> float:
    """In bits: how much less likely the odds found this evidence than even odds would have.

    A ratio states no chance of its own, so only such a comparison puts every kind of entry on one scale.
    """
    if (own := own_evidence(step)) is _NOTHING:
        return 0.0
    logs = step.before.standing.logs
    evidence = own.over(logs.names)
    return (evidence.log_sum() - math.log(len(logs)) - logs.plus(evidence).log_sum()) / math.log(2)
