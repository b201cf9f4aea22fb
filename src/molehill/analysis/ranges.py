"""If my numbers are off: the odds when every judged ratio may be wrong by a factor of two."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.evidence import Stretch
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.scenarios import Pile
from molehill.engine.steps import Effect
from molehill.engine.timeline import Timeline
from molehill.season.model import Season
from molehill.stats.logs import Array

DRAWS = 4000
FACTOR = 2.0
_SEED = 1
# A season that would take more numbers than this, under a second's worth, gets fewer draws.
_MOST_NUMBERS = 12_000_000
_FEWEST_DRAWS = 10


class Range(NamedTuple):
    """The central 80% of someone's odds, and the share of the draws in which they are on top."""

    low: float
    median: float
    high: float
    on_top: float


def ranges(timeline: Timeline) -> dict[str, Range]:
    """For everyone in the game."""
    odds = np.exp(timeline.ending(_with_errors(timeline)).mixed()[:, 0])
    on_top = odds >= odds.max(axis=0) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=0)).mean(axis=1)
    found = np.vstack([np.quantile(odds, [0.1, 0.5, 0.9], axis=1), shares]).T.tolist()
    by_name = zip(timeline.season.names, found, strict=True)
    return {name: Range(*numbers) for name, numbers in by_name if name in timeline.now.logs}


def _with_errors(timeline: Timeline) -> Iterator[Stretch]:
    """The evidence with a variant for each draw."""
    evidence, random, draws = timeline.evidence, np.random.default_rng(_SEED), _draws(timeline)
    stated = evidence.summed(timeline.scenarios, evidence.powers[:, None])
    for rows, stretch in zip(evidence.stretches, stated, strict=True):
        if len(reaches := _reaches(evidence.effects[rows], timeline.season)):
            errors = reaches.T @ random.uniform(-1, 1, (len(reaches), draws))
            stretch = stretch._replace(piled=stretch.piled + errors.reshape(len(Pile), -1, 1, draws))
        yield stretch


def _draws(timeline: Timeline) -> int:
    events = sum(effect.event is not None for effect in timeline.evidence.effects)
    numbers = (events + 1) * len(timeline.scenarios.weights) * len(timeline.season.names)
    numbers += sum(len(step.stated.named) for step in timeline.steps if step.stated) // 4
    return max(_FEWEST_DRAWS, min(DRAWS, _MOST_NUMBERS // numbers))


def _reaches(effects: Sequence[Effect], season: Season) -> Array:
    """For each number that was judged: how far its error can reach on each pile and name, in one row."""
    columns, rows = {name: column for column, name in enumerate(season.names)}, []
    for effect in effects:
        entry = season.log[effect.source]
        kind = ARITHMETIC[entry.kind]
        for block in kind.blocks(entry) if kind.blocks else ():
            rows.append(row := np.zeros(len(Pile) * len(columns)))
            for name in block:
                row[effect.pile * len(columns) + columns[name]] = math.log(FACTOR) * kind.reach * effect.power
    return np.array(rows)
