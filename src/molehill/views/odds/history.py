"""Everyone's chance from moment to moment, and all else that the charts of a timeline are drawn from."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from molehill.analysis.explaining.firmness import Shift, shift_of
from molehill.analysis.friends.compare import polls_by_source
from molehill.charts.lines import CursorValue, Overlay, Series
from molehill.charts.plotting import Point
from molehill.engine.replay import chance_of
from molehill.engine.steps import Step
from molehill.engine.timeline import Odds, State, Timeline
from molehill.language import tr
from molehill.views.odds.table import by_odds, playing_by_odds
from molehill.views.words import colour_of, live_percent, percent

# More entries than this are sampled: no terminal has the columns for them.
_MOST_MOMENTS = 400
# A smaller change rounds to no percentage point.
NOTICEABLE = 0.005
MOST_MOVES = 5


class Moment(NamedTuple):
    """`exits` has the last chance of each who left since the moment before. `step` led here."""

    x: float
    state: State
    exits: Odds
    episode: int
    step: Step | None = None


def reading_of(state: State, name: str) -> CursorValue:
    if name not in state.logs:
        return CursorValue(0, tr("out"))
    chance = math.exp(state.logs[name])
    return CursorValue(chance, live_percent({name: chance}, name, state))


def _exits(timeline: Timeline, steps: Sequence[Step]) -> Odds:
    return {
        name: math.exp(timeline.before(step).logs[name])
        for step in steps
        if step.turn
        for name in step.turn.leaving
    }


class OddsHistory:
    def __init__(self, timeline: Timeline, moments: list[Moment]) -> None:
        self.timeline, self.moments = timeline, moments
        self.first, self.last = math.floor(moments[0].x), math.ceil(moments[-1].x)
        self._series: dict[str, Series] = {}

    def series(self, name: str) -> Series:
        if name not in self._series:
            paths: list[list[Point]] = [[]]
            for x, state, exits, _, _ in self.moments:
                if name in exits:
                    paths[-1].append((x, exits[name]))
                    paths.append([])
                if name in state.logs:
                    paths[-1].append((x, math.exp(state.logs[name])))
            now = self.moments[-1].state
            style, words = colour_of(self.timeline.season, name), reading_of(now, name).label
            self._series[name] = Series(name, list(filter(None, paths)), style, words, not paths[-1])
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

    def readings(self, stop: int, names: Collection[str]) -> dict[str, CursorValue]:
        """Of those who were in the game at that moment, or left just then."""
        moment = self.moments[stop]
        left = {
            name: CursorValue(chance, percent(chance))
            for name, chance in moment.exits.items()
            if name in names
        }
        return left | {name: reading_of(moment.state, name) for name in names if name in moment.state.logs}


def moving(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.effects]


def steps_in(timeline: Timeline, episode: int) -> Sequence[Step]:
    return timeline.steps[timeline.steps_through(episode - 1) : timeline.steps_through(episode)]


def by_episode(timeline: Timeline) -> OddsHistory:
    moments = [
        Moment(episode, timeline.at_end_of(episode), _exits(timeline, steps_in(timeline, episode)), episode)
        for episode in range(timeline.episode + 1)
    ]
    return OddsHistory(timeline, moments)


def by_entry(timeline: Timeline) -> OddsHistory:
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
    return OddsHistory(timeline, moments)


def counted(
    timeline: Timeline, start: State, steps: Sequence[Step], kept: Collection[int] = ()
) -> OddsHistory:
    """`steps` one apart. Those at the places `kept` are never sampled away."""
    moments = _sampled(timeline, steps, 0, 1, 1 + len(steps) // _MOST_MOMENTS, _turns(steps).union(kept))
    episode = steps[0].entry.episode if steps else timeline.episode
    return OddsHistory(timeline, [Moment(0, start, {}, episode), *moments])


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


class ChartView(NamedTuple):
    """How a chart is looked at. `cursor` is one of its stops."""

    highlighted: str
    marked: tuple[str, ...] = ()
    ascii_only: bool = False
    cursor: int | None = None


class ChartData:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @cached_property
    def polls(self) -> Mapping[str, Mapping[int, Mapping[str, float]]]:
        return polls_by_source(self.timeline)

    @cached_property
    def ranked(self) -> list[str]:
        return by_odds(self.timeline)

    @cached_property
    def playing(self) -> list[str]:
        return playing_by_odds(self.timeline)

    @cached_property
    def by_episode(self) -> OddsHistory:
        return by_episode(self.timeline)

    @cached_property
    def by_entry(self) -> OddsHistory:
        return by_entry(self.timeline)

    @cached_property
    def tonight(self) -> OddsHistory:
        timeline, kept = self.timeline, {step.place for step, _ in self.biggest_moves}
        return counted(timeline, timeline.at_end_of(timeline.episode - 1), self._tonights_steps, kept)

    @cached_property
    def _tonights_steps(self) -> list[Step]:
        return moving(steps_in(self.timeline, self.timeline.episode))

    @cached_property
    def biggest_moves(self) -> list[tuple[Step, Shift]]:
        """Of the episode on view, the biggest first."""
        shifts = ((step, shift_of(self.timeline, step)) for step in self._tonights_steps)
        noticed = (pair for pair in shifts if abs(pair[1].after - pair[1].before) >= NOTICEABLE)
        return nlargest(MOST_MOVES, noticed, key=lambda pair: round(abs(pair[1].after - pair[1].before), 9))

    @cached_property
    def both_ways(self) -> tuple[OddsHistory, OddsHistory]:
        """The chance and face value, by episode."""
        face_value = self.timeline.face_value
        chance = chance_of(face_value) if face_value is self.timeline else self.timeline
        return by_episode(chance), by_episode(face_value)

    def rivals(self, view: ChartView, count: int) -> list[str]:
        """The highlighted and the marked, and `count` others: the top two, and whoever stands nearest."""
        odds = self.timeline.odds
        chosen = [name for name in dict.fromkeys((view.highlighted, *view.marked)) if name in odds]
        level = odds[view.highlighted] if view.highlighted in self.playing else 1
        others = [name for name in self.playing if name not in chosen]
        others.sort(key=lambda name: (name not in self.playing[:2], round(abs(odds[name] - level), 9)))
        return chosen + others[:count]

    def overlay(self, history: OddsHistory, names: Sequence[str], view: ChartView) -> Overlay:
        if view.cursor is None:
            return Overlay()
        return Overlay(history.moments[view.cursor].x, history.readings(view.cursor, names))

    @property
    def x_title(self) -> str:
        return self.timeline.season.wording.tr("episode")
