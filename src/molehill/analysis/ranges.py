"""If my numbers are off: the odds when every judged ratio may be wrong by a factor of two."""

import math
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from molehill.analysis.array_panel import Array, ArrayPanel
from molehill.analysis.many_replays import Stretch, in_batches, replays_of
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect
from molehill.engine.timeline import Timeline
from molehill.season.model import Season

DRAWS = 4000
FACTOR = 2.0
_SEED = 1
# A season that would take more numbers than this, under a second's worth, gets fewer draws.
_MOST_NUMBERS = 12_000_000
_FEWEST_DRAWS = 10
_MOST_EVENTS_IN_PASSING = 1_000
_NUMBERS_AT_A_TIME = 256
_CELLS_AT_A_TIME = 1_200_000


class Range(NamedTuple):
    """The central 80% of someone's odds, and the share of the draws in which they are on top."""

    low: float
    median: float
    high: float
    on_top: float


def are_quick(timeline: Timeline) -> bool:
    """Past that, even the fewest draws take seconds, so only a question about the ranges waits for them."""
    return len(replays_of(timeline).stretches) <= _MOST_EVENTS_IN_PASSING


def ranges(timeline: Timeline) -> dict[str, Range]:
    if not any(_is_judged(effect) for step in timeline.steps for effect in step.effects):
        playing, leaders = timeline.now.game.playing, timeline.leaders
        return {
            name: Range(chance, chance, chance, (name in leaders) / len(leaders))
            for name, chance in timeline.odds.items()
            if name in playing
        }
    replays, season = replays_of(timeline), timeline.season
    readers, _ = replays.start.shape
    random = np.random.default_rng(_SEED)
    judged = [effect for stretch in replays.stretches for effect in stretch.effects if _is_judged(effect)]
    numbers = len(replays.stretches) * readers * len(replays.names)
    numbers += sum(len(effect.face_value.named) for effect in judged) // 4
    draws = max(_FEWEST_DRAWS, min(DRAWS, _MOST_NUMBERS // numbers))

    def with_errors(stretch: Stretch, stated: Array, draws: int) -> Array:
        errors = np.zeros((draws, stated.size))
        for batch in in_batches(list(filter(_is_judged, stretch.effects))):
            reaches = _reaches(batch, season, replays.start)
            for first in range(0, len(reaches), _NUMBERS_AT_A_TIME):
                some = reaches[first : first + _NUMBERS_AT_A_TIME]
                errors += random.uniform(-1, 1, (len(some), draws)).T @ some
        return errors.reshape(draws, *stated.shape) + stated

    def logs_of(some: Sequence[int]) -> Array:
        return replays.run(map(with_errors, replays.stretches, replays.stated, repeat(len(some)))).logs()

    at_a_time = _CELLS_AT_A_TIME // (readers * len(replays.names))
    odds = np.exp(np.concatenate(list(map(logs_of, in_batches(range(draws), at_a_time)))))
    on_top = odds >= odds.max(axis=1, keepdims=True) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=1, keepdims=True)).mean(axis=0)
    low, median, high = np.quantile(odds, [0.1, 0.5, 0.9], axis=0)
    return {
        name: Range(float(low[at]), float(median[at]), float(high[at]), float(shares[at]))
        for at, name in enumerate(replays.names)
        if name in timeline.now.game.playing
    }


def _reaches(effects: Sequence[Effect], season: Season, panel: ArrayPanel) -> Array:
    """For each number that was judged: how far its error can reach on each pile and name, in one row."""
    cells: list[int] = []
    sizes: list[int] = []
    reaches: list[float] = []
    for effect in effects:
        entry = season.log[effect.source]
        kind, first = ARITHMETIC[entry.kind], panel.pile(effect, season.trust)[0] * len(panel.names)
        blocks = kind.blocks(entry) if kind.blocks else ()
        cells += [first + panel.column_of[name] for block in blocks for name in block]
        sizes += map(len, blocks)
        reaches += [math.log(FACTOR) * kind.reach * season.trust.get(effect.word, 1)] * len(blocks)
    rows = np.zeros((len(sizes), panel.shape[1] * len(panel.names)))
    rows[np.arange(len(sizes)).repeat(sizes), cells] = np.array(reaches).repeat(sizes)
    return rows


def _is_judged(effect: Effect) -> bool:
    return effect.role == "judgement" and not effect.for_overlap
