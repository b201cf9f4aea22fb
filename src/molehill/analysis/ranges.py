"""If my numbers are off: the odds when every judged ratio may be wrong by a factor of two."""

import math
from typing import NamedTuple

import numpy as np

from molehill.analysis.many_replays import Array, ManyReplays, Stretch
from molehill.engine.timeline import Timeline
from molehill.season.entries import Clue, Entry, Split

DRAWS = 4000
FACTOR = 2.0
_SEED = 1


class Range(NamedTuple):
    """The central 80% of someone's odds, and the share of the draws in which they are on top."""

    low: float
    median: float
    high: float
    on_top: float


def ranges(timeline: Timeline) -> dict[str, Range]:
    replays, season = ManyReplays(timeline), timeline.season
    random = np.random.default_rng(_SEED)

    def with_errors(stretch: Stretch) -> Array:
        total = np.zeros((len(replays.names), DRAWS))
        stated = np.zeros(len(replays.names))
        for effect in stretch.effects:
            stated += replays.row(effect.counted)
            if effect.role == "judgement":
                blocks, reach = _judged_blocks(season.log[effect.source])
                reach *= season.trust.get(effect.word, 1)
                for block in blocks:
                    total[replays.columns(block)] += random.uniform(-reach, reach, DRAWS)
        return total.T + stated

    odds = np.exp(replays.run(map(with_errors, replays.stretches))[0])
    on_top = odds >= odds.max(axis=1, keepdims=True) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=1, keepdims=True)).mean(axis=0)
    low, median, high = np.quantile(odds, [0.1, 0.5, 0.9], axis=0)
    return {
        name: Range(float(low[at]), float(median[at]), float(high[at]), float(shares[at]))
        for at, name in enumerate(replays.names)
        if name in timeline.now.game.playing
    }


def _judged_blocks(entry: Entry) -> tuple[list[tuple[str, ...]], float]:
    """The people who share a judged number, and how far its log may be off."""
    if isinstance(entry, Clue):
        return [entry.who], math.log(FACTOR)
    # Half each, so that the ratio between any two is off by the factor at most.
    blocks: list[tuple[str, ...]] = (
        [group.who for group in entry.groups]
        if isinstance(entry, Split)
        else [(name,) for name in entry.named()]
    )
    return blocks, math.log(FACTOR) / 2
