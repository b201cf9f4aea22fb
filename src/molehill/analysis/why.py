"""What puts a candidate where they are: the factor that each entry put on their odds."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from molehill.engine.standing import Standing
from molehill.engine.timeline import Timeline
from molehill.season.entries import Entry
from molehill.stats.logs import log_sum

_Key = TypeVar("_Key", bound=Hashable)
# What the rules count under, in place of a tag.
THE_GAME = "the game"
_NEGLIGIBLE = 1e-9


class Push(NamedTuple):
    """All that one entry did to the odds, as a log ratio. It is infinite for a certainty."""

    place: int
    entry: Entry
    word: str
    log_ratio: float


class Explanation(NamedTuple):
    """`start` and the pushes add up to `now`: the log odds of `name` against `rival` or the rest."""

    name: str
    rival: str | None
    start: float
    now: float
    pushes: list[Push]


def explain(timeline: Timeline, name: str, rival: str | None = None) -> Explanation:
    """For someone who has left, this is how things stood just before."""

    def log_odds(standing: Standing) -> float:
        logs = standing.logs
        if name not in logs or (rival and rival not in logs):
            return math.nan
        return logs[name] - (
            logs[rival] if rival else log_sum([logs[other] for other in logs if other != name])
        )

    steps = timeline.current_steps
    start = now = log_odds((steps[0].before if steps else timeline.now).standing)
    sums: dict[tuple[int, str], float] = {}
    for step in steps:
        if step.turn and {name, rival} & set(step.turn.leaving):
            continue
        standing, stops = step.before.standing, []
        for effect in step.effects:
            standing, _ = standing.update(effect.counted)
            stops.append((effect.source, THE_GAME if effect.role == "rule" else effect.word, standing))
        if step.turn:
            stops.append((step.place, THE_GAME, step.after.standing))
        for place, word, standing in stops:
            value = log_odds(standing)
            if math.isnan(now):
                start = now = value
            elif not math.isnan(value) and value != now:
                sums[place, word] = sums.get((place, word), 0) + value - now
                now = value
    pushes = [
        Push(place, timeline.season.log[place], word, value)
        for (place, word), value in sums.items()
        if abs(value) > _NEGLIGIBLE
    ]
    return Explanation(name, rival, start, now, sorted(pushes, key=lambda push: -abs(push.log_ratio)))


def totals(pushes: Iterable[Push], key: Callable[[Push], _Key]) -> dict[_Key, tuple[float, int]]:
    """The sum of the log ratios, and the number of entries."""
    sums: dict[_Key, tuple[float, int]] = {}
    for push in pushes:
        total, count = sums.get(key(push), (0.0, 0))
        sums[key(push)] = (total + push.log_ratio, count + 1)
    return sums


def main_rival(timeline: Timeline, name: str) -> str | None:
    logs = timeline.now.standing.logs
    return max((other for other in logs if other != name), key=logs.__getitem__, default=None)
