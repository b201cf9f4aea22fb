"""Everyone's chance from moment to moment, as the lines of a chart."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from molehill.charts.lines import Point, Reading, Series
from molehill.engine.steps import Step
from molehill.engine.timeline import Odds, State, Timeline
from molehill.language import tr
from molehill.views.words import colour_of, live_percent, percent

# More entries than this are sampled: no terminal has the columns for them.
_MOST_MOMENTS = 400


class Moment(NamedTuple):
    """`exits` has the last chance of each who left since the moment before. `step` led here."""

    x: float
    state: State
    exits: Odds
    episode: int
    step: Step | None = None


def reading_of(state: State, name: str) -> Reading:
    if name not in state.logs:
        return Reading(0, tr("out"))
    chance = math.exp(state.logs[name])
    return Reading(chance, live_percent({name: chance}, name, state))


def _exits(timeline: Timeline, steps: Sequence[Step]) -> Odds:
    return {
        name: math.exp(timeline.before(step).logs[name])
        for step in steps
        if step.turn
        for name in step.turn.leaving
    }


class History:
    def __init__(self, timeline: Timeline, moments: list[Moment]) -> None:
        self.timeline, self.moments = timeline, moments
        self.first, self.last = math.floor(moments[0].x), math.ceil(moments[-1].x)
        self._series: dict[str, Series] = {}

    def series(self, name: str) -> Series:
        if name not in self._series:
            stretches: list[list[Point]] = [[]]
            for x, state, exits, _, _ in self.moments:
                if name in exits:
                    stretches[-1].append((x, exits[name]))
                    stretches.append([])
                if name in state.logs:
                    stretches[-1].append((x, math.exp(state.logs[name])))
            now = self.moments[-1].state
            style, words = colour_of(self.timeline.season, name), reading_of(now, name).words
            self._series[name] = Series(name, list(filter(None, stretches)), style, words, not stretches[-1])
        return self._series[name]

    @cached_property
    def even_guess(self) -> list[Point]:
        return [(moment.x, 1 / len(moment.state.game.playing)) for moment in self.moments]

    @cached_property
    def top(self) -> float:
        """The highest that anyone who is still in has stood, with room above an even guess."""
        playing = self.moments[-1].state.game.playing
        logs = (moment.state.logs.get(name, -math.inf) for moment in self.moments for name in playing)
        return min(1, max(math.exp(max(logs)), 1.25 / len(playing)))

    def readings(self, stop: int, names: Collection[str]) -> dict[str, Reading]:
        """Of those who were in the game at that moment, or left just then."""
        moment = self.moments[stop]
        left = {
            name: Reading(chance, percent(chance)) for name, chance in moment.exits.items() if name in names
        }
        return left | {name: reading_of(moment.state, name) for name in names if name in moment.state.logs}


def moving(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.effects]


def steps_in(timeline: Timeline, episode: int) -> Sequence[Step]:
    return timeline.steps[timeline.steps_through(episode - 1) : timeline.steps_through(episode)]


def by_episode(timeline: Timeline) -> History:
    moments = [
        Moment(episode, timeline.at_end_of(episode), _exits(timeline, steps_in(timeline, episode)), episode)
        for episode in range(timeline.episode + 1)
    ]
    return History(timeline, moments)


def by_entry(timeline: Timeline) -> History:
    """Every episode is as wide as the next, and its entries lie evenly within it."""
    steps = moving(timeline.steps)
    if timeline.season.is_question:
        return counted(timeline, timeline.start, steps)
    groups = {episode: list(group) for episode, group in groupby(steps, lambda step: step.entry.episode)}
    moments = [Moment(-1 if 0 in groups else 0, timeline.start, {}, 0)]
    stride, turns = 1 + len(steps) // _MOST_MOMENTS, _turns(steps)
    for episode in range(0 if 0 in groups else 1, timeline.episode + 1):
        if group := groups.get(episode):
            moments += _sampled(timeline, group, episode - 1, 1 / len(group), stride, turns)
        else:
            moments.append(Moment(episode, moments[-1].state, {}, episode))
    return History(timeline, moments)


def counted(timeline: Timeline, start: State, steps: Sequence[Step], kept: Collection[int] = ()) -> History:
    """`steps` one apart. Those at the places `kept` are never sampled away."""
    moments = _sampled(timeline, steps, 0, 1, 1 + len(steps) // _MOST_MOMENTS, _turns(steps).union(kept))
    episode = steps[0].entry.episode if steps else timeline.episode
    return History(timeline, [Moment(0, start, {}, episode), *moments])


def _sampled(
    timeline: Timeline, steps: Sequence[Step], origin: float, gap: float, stride: int, kept: Collection[int]
) -> list[Moment]:
    moments, taken = [], 0
    for at, step in enumerate(steps, 1):
        if at % stride == 0 or at == len(steps) or step.place in kept:
            exits = _exits(timeline, steps[taken:at])
            moments.append(
                Moment(round(origin + at * gap, 9), timeline.after(step), exits, step.entry.episode, step)
            )
            taken = at
    return moments


def _turns(steps: Sequence[Step]) -> set[int]:
    """The places of those that change who plays, unless there are too many to keep."""
    places = {step.place for step in steps if step.turn}
    return places if len(places) <= _MOST_MOMENTS else set()
