"""If my numbers are off: the odds when every judged ratio may be wrong by a factor of two."""

import math
from typing import NamedTuple

import numpy as np

from molehill.analysis.array_panel import Array
from molehill.analysis.many_replays import ManyReplays, Stretch
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect
from molehill.engine.timeline import Timeline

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
    if not any(_is_judged(effect) for step in timeline.steps for effect in step.effects):
        playing, leaders = timeline.now.game.playing, timeline.leaders
        return {
            name: Range(chance, chance, chance, (name in leaders) / len(leaders))
            for name, chance in timeline.odds.items()
            if name in playing
        }
    replays, season = ManyReplays(timeline), timeline.season
    readers, piles = replays.start.shape
    random = np.random.default_rng(_SEED)
    judged = [effect for stretch in replays.stretches for effect in stretch.effects if _is_judged(effect)]
    numbers = len(replays.stretches) * readers * len(replays.names)
    numbers += sum(len(effect.face_value.named) for effect in judged) // 4
    draws = max(_FEWEST_DRAWS, min(DRAWS, _MOST_NUMBERS // numbers))

    def with_errors(stretch: Stretch) -> Array:
        errors = np.zeros((piles, len(replays.names), draws))
        for effect in filter(_is_judged, stretch.effects):
            entry = season.log[effect.source]
            kind = ARITHMETIC[entry.kind]
            blocks = kind.blocks(entry) if kind.blocks else ()
            reach = math.log(FACTOR) * kind.reach * season.trust.get(effect.word, 1)
            drawn = random.uniform(-reach, reach, (len(blocks), draws))
            columns = replays.start.columns(name for block in blocks for name in block)
            pile, _ = replays.start.pile(effect, season.trust)
            errors[pile, columns] += drawn.repeat(list(map(len, blocks)), axis=0)
        return errors.transpose(2, 0, 1) + replays.stated(stretch)

    odds = np.exp(replays.run(map(with_errors, replays.stretches)).logs())
    on_top = odds >= odds.max(axis=1, keepdims=True) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=1, keepdims=True)).mean(axis=0)
    low, median, high = np.quantile(odds, [0.1, 0.5, 0.9], axis=0)
    return {
        name: Range(float(low[at]), float(median[at]), float(high[at]), float(shares[at]))
        for at, name in enumerate(replays.names)
        if name in timeline.now.game.playing
    }


def _is_judged(effect: Effect) -> bool:
    return effect.role == "judgement" and not effect.for_overlap
