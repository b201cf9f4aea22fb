"""What puts a candidate where they are: the factor that each entry put on their odds."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from molehill.analysis.surprise import Shift, shift_between, shift_of
from molehill.engine.steps import Step, steps_through
from molehill.engine.timeline import Timeline
from molehill.season.entries import Entry
from molehill.stats.logs import IMPOSSIBLE, Array, log_sum, logistic

_Key = TypeVar("_Key", bound=Hashable)
# The id that the rules count under, in place of a tag. It is not for showing.
THE_GAME = "the game"
_NEGLIGIBLE = 1e-9
_ROUNDING = 1e-12


class Push(NamedTuple):
    """All that one entry did to the odds, as a log ratio. It is infinite for a certainty.

    It `is_revised` if a later entry changed its weight, as when the giver of an answer fails a test.
    """

    place: int
    entry: Entry
    word: str
    log_ratio: float
    is_rule: bool = False
    is_revised: bool = False


class Explanation(NamedTuple):
    """`start` and the pushes add up to `now`: the log odds of `name` against `rival` or the rest."""

    name: str
    rival: str | None
    start: float
    now: float
    pushes: list[Push]


def _against_the_rest(logs: Array) -> Array:
    """Rows of log probabilities as log odds."""
    # Near certainty, what is left for the others would be lost in the rounding.
    is_top = np.arange(logs.shape[1]) == logs.argmax(axis=1, keepdims=True)
    others = np.where(is_top, IMPOSSIBLE, logs)
    return np.asarray(logs - np.where(is_top, log_sum(others), np.log1p(-np.exp(others))))


def explain(timeline: Timeline, name: str, rival: str | None = None, since: int = 0) -> Explanation:
    """The pushes on someone's odds `since` that episode. For a leaver, as things stood just before."""
    names, logs, steps = timeline.season.names, timeline.logs, timeline.current_steps
    steps = steps[steps_through(steps, since - 1) :]
    with np.errstate(invalid="ignore"):
        against = logs - logs[:, [names.index(rival)]] if rival else _against_the_rest(logs)
    log_odds, compared = against[:, names.index(name)].tolist(), {name, rival or name}
    game, first = (steps[0].before, steps[0].rows.start) if steps else (timeline.now.game, -1)
    start = now = log_odds[first] if compared.issubset(game.playing) else math.nan
    sums: dict[tuple[int, str | None], float] = {}
    revised, discounted = set(), timeline.evidence.discounted_rows()
    for step in (step for step in steps if compared.issubset(step.after.playing)):
        for row, effect in zip(step.rows, step.effects, strict=True):
            owed, value = (effect.source, None if effect.role == "rule" else effect.word), log_odds[row + 1]
            if math.isnan(now):
                start = now = value
            elif value != now and not math.isnan(value):
                if row in discounted or (effect.source != step.place and abs(value - now) > _ROUNDING):
                    revised.add(owed)
                sums[owed], now = sums.get(owed, 0) + value - now, value
    pushes = [
        Push(place, timeline.season.log[place], word or THE_GAME, value, not word, (place, word) in revised)
        for (place, word), value in sums.items()
        if abs(value) > _NEGLIGIBLE
    ]
    # Rounded, so that of two that are alike the earlier comes first.
    return Explanation(
        name, rival, start, now, sorted(pushes, key=lambda push: -round(abs(push.log_ratio), 11))
    )


def effect_of(timeline: Timeline, step: Step) -> Shift:
    """What an entry did, all told: it moves everyone the way that their rows for it in `explain` do.

    So an answer includes what became of it when its giver failed a test, and that test does not.
    """
    rows = np.flatnonzero(timeline.evidence.sources == step.place)
    if rows.tolist() == list(step.rows):
        return shift_of(timeline, step)
    with np.errstate(invalid="ignore"):
        changes = _against_the_rest(timeline.logs[rows + 1]) - _against_the_rest(timeline.logs[rows])
    pushed = _against_the_rest(timeline.logs[[step.rows.start]])[0] + np.nansum(changes, axis=0)
    before, after = timeline.before(step).odds, timeline.after(step).odds
    by_name = zip(timeline.season.names, pushed.tolist(), strict=True)
    return shift_between(before, after | {name: logistic(value) for name, value in by_name if name in after})


def totals(pushes: Iterable[Push], key: Callable[[Push], _Key]) -> dict[_Key, tuple[float, int]]:
    """The sum of the log ratios, and the number of entries."""
    sums: dict[_Key, tuple[float, int]] = {}
    for push in pushes:
        total, count = sums.get(key(push), (0.0, 0))
        sums[key(push)] = (total + push.log_ratio, count + 1)
    return sums


def main_rival(timeline: Timeline, name: str) -> str | None:
    logs = timeline.now.logs
    return max((other for other in logs if other != name), key=logs.__getitem__, default=None)
