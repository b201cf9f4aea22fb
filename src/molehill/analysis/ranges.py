"""If my numbers are off: the odds when every judged ratio may be wrong by a factor of two."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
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
_JUDGEMENTS_AT_A_TIME = 16


class Range(NamedTuple):
    """The central 80% of someone's odds, and the share of the draws in which they are on top."""

    low: float
    median: float
    high: float
    on_top: float


def ranges(timeline: Timeline) -> dict[str, Range]:
    """For everyone in the game."""
    stated = list(timeline.evidence.summed(timeline.scenarios, timeline.evidence.powers[:, None]))
    errors = _errors(timeline.face_value, draws := _draws(timeline))
    endings = (timeline.ending(_with_errors(stated, errors, some)) for some in timeline.batches(draws))
    odds = np.exp(np.hstack([ending.mixed()[:, 0] for ending in endings]))
    on_top = odds >= odds.max(axis=0) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=0)).mean(axis=1)
    ranks = np.linspace(0, 1, odds.shape[1])
    return {
        name: Range._make([*np.interp([0.1, 0.5, 0.9], ranks, drawn).tolist(), share])
        for name, drawn, share in zip(timeline.season.names, np.sort(odds), shares.tolist(), strict=True)
        if name in timeline.now.logs
    }


def _with_errors(stated: list[Stretch], errors: Array, draws: slice) -> Iterator[Stretch]:
    for stretch, own in zip(stated, errors[..., draws], strict=True):
        piled = np.repeat(stretch.piled, own.shape[-1], axis=-1)
        piled[: Pile.FACTS] += own
        yield stretch._replace(piled=piled)


@lru_cache(maxsize=1)
def _errors(timeline: Timeline, draws: int) -> Array:
    """By stretch, pile of judgements, name, one row and draw. Cached, as they serve the chance too."""
    evidence, random = timeline.evidence, np.random.default_rng(_SEED)
    errors = np.zeros((len(evidence.stretches), Pile.FACTS * len(timeline.season.names), draws))
    for own, rows in zip(errors, evidence.stretches, strict=True):
        judged = [effect for effect in evidence.effects[rows] if effect.role == "judgement"]
        for first in range(0, len(judged), _JUDGEMENTS_AT_A_TIME):
            reaches = _reaches(judged[first : first + _JUDGEMENTS_AT_A_TIME], timeline.season)
            own += reaches.T @ random.uniform(-1, 1, (len(reaches), draws))
    return errors.reshape(len(errors), Pile.FACTS, len(timeline.season.names), 1, draws)


def _draws(timeline: Timeline) -> int:
    events = sum(effect.event is not None for effect in timeline.evidence.effects)
    numbers = (events + 1) * len(timeline.scenarios.weights) * len(timeline.season.names)
    numbers += sum(len(step.stated.named) for step in timeline.steps if step.stated) // 4
    return max(_FEWEST_DRAWS, min(DRAWS, _MOST_NUMBERS // numbers))


def _reaches(effects: Sequence[Effect], season: Season) -> Array:
    """For each number that was judged: how far its error can reach on each name in both piles, in one row."""
    columns, rows = {name: column for column, name in enumerate(season.names)}, []
    for effect in effects:
        entry = season.log[effect.source]
        kind = ARITHMETIC[entry.kind]
        for block in kind.blocks(entry) if kind.blocks else ():
            rows.append(row := np.zeros(Pile.FACTS * len(columns)))
            for name in block:
                row[effect.pile * len(columns) + columns[name]] = math.log(FACTOR) * kind.reach * effect.power
    return np.array(rows).reshape(-1, Pile.FACTS * len(columns))
