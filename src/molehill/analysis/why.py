"""What puts a candidate where they are: the factor that each entry put on their odds."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from molehill.analysis.surprise import Shift, shift_between, shift_of
from molehill.engine.standing import Standing
from molehill.engine.timeline import Step, Timeline
from molehill.season.entries import Entry
from molehill.stats.logs import log_sum, logistic

if TYPE_CHECKING:
    from molehill.analysis.course import Course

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


class _Stop(NamedTuple):
    """The odds after a part of a step that is owed to the entry at `source`. The rules have no `word`."""

    source: int
    word: str | None
    standing: Callable[[], Standing]


def _stops(step: Step) -> Iterator[_Stop]:
    owed = [(effect.source, None if effect.role == "rule" else effect.word) for effect in step.effects]
    owed += [(step.place, None)] if step.turn else []
    if len(set(owed)) > 1:
        standings = step.before.standings_after(step.effects)
        for (part, following), standing in zip(pairwise(owed), standings, strict=False):
            if part != following:
                yield _Stop(*part, standing)
    if owed:
        yield _Stop(*owed[-1], lambda: step.after.standing)


def _log_odds(logs: Mapping[str, float], name: str, rival: str | None = None) -> float:
    if name not in logs or (rival and rival not in logs):
        return math.nan
    if rival:
        return logs[name] - logs[rival]
    own = logs[name]
    if own < -0.1:
        return own - math.log1p(-math.exp(own))
    return own - log_sum([value for other, value in logs.items() if other != name])


def explain(
    timeline: Timeline, name: str, rival: str | None = None, course: "Course | None" = None
) -> Explanation:
    """For someone who has left, this is how things stood just before. A `course` must be of these names."""
    from molehill.analysis.course import Course  # It needs numpy, and the app's log does not.

    course = course or Course(timeline, name, rival)
    steps, log_odds = timeline.current_steps, iter(course.log_odds)
    start = now = _log_odds((steps[0].before if steps else timeline.now).standing.logs, name, rival)
    sums: dict[tuple[int, str | None], float] = {}
    revised, first = set(), len(timeline.steps) - len(steps)
    for at, (step, moves) in enumerate(zip(timeline.steps, course.moves, strict=True)):
        playing = step.after.game.playing
        counts = at >= first and name in playing and (not rival or rival in playing)
        for owed, value in zip(moves, log_odds, strict=False):
            if not counts or value == now:
                continue
            if math.isnan(now):
                start = now = value
            elif not math.isnan(value):
                if owed[0] != step.place and abs(value - now) > _ROUNDING:
                    revised.add(owed)
                sums[owed], now = sums.get(owed, 0) + value - now, value
    pushes = [
        Push(place, timeline.season.log[place], word or THE_GAME, value, not word, (place, word) in revised)
        for (place, word), value in sums.items()
        if abs(value) > _NEGLIGIBLE
    ]
    return Explanation(name, rival, start, now, sorted(pushes, key=lambda push: -abs(push.log_ratio)))


def effect_of(timeline: Timeline, step: Step) -> Shift:
    """What an entry did, all told: it moves everyone the way that their rows for it in `explain` do.

    So an answer includes what became of it when its giver failed a test, and that test does not.
    """
    later = timeline.revisions.get(step.place, [])
    if not later and all(effect.source == step.place for effect in step.effects):
        return shift_of(step)
    logs = step.before.standing.logs
    pushed = {name: _log_odds(logs, name) for name in logs}
    for each in (step, *later):
        previous: Callable[[], Standing] = partial(getattr, each.before, "standing")
        for source, _, standing in _stops(each):
            if source == step.place:
                before, now = previous().logs, standing().logs
                for name in pushed.keys() & each.after.game.playing:
                    change = _log_odds(now, name) - _log_odds(before, name)
                    pushed[name] += 0 if math.isnan(change) else change
            previous = standing
    after = {name: logistic(pushed[name]) for name in step.after.game.playing if name in pushed}
    return shift_between(step.before.standing.odds, step.after.standing.odds | after)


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
