"""Everyone's chance from moment to moment, and all else that the charts of a timeline are drawn from."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from molehill.analysis.explaining.shifts import Shift, shift_of
from molehill.analysis.friends.compare import polls_by_source
from molehill.charts.lines import CursorValue, LineChart, Overlay, Series
from molehill.charts.plotting import Point
from molehill.engine.replay import chance_of
from molehill.engine.steps import Step
from molehill.engine.timeline import Odds, State, Timeline
from molehill.language import tr
from molehill.views.odds.table import by_odds, playing_by_odds
from molehill.views.words import colour_of, percent, percent_in

# More entries than this are sampled: no terminal has the columns for them.
_MOST_MOMENTS = 400
# A smaller change rounds to no percentage point.
NOTICEABLE = 0.005
_MOST_MOVES = 5


class Moment(NamedTuple):
    """A point in a history. `exits` has the last chance of each who left since the one before.

    `step` led here, if the history goes entry by entry.
    """

    x: float
    state: State
    exits: Odds
    episode: int
    step: Step | None = None


class OddsHistory:
    """Everyone's chance at each of some moments. Its x axis counts episodes, or else entries."""

    def __init__(self, timeline: Timeline, moments: list[Moment], counts_entries: bool = False) -> None:
        self.timeline, self.moments, self._counts_entries = timeline, moments, counts_entries
        self.first, self.last = math.floor(moments[0].x), math.ceil(moments[-1].x)
        self._series: dict[str, Series] = {}

    def chart(self, series: list[Series]) -> LineChart:
        """A chart of `series` over these moments, with the even guess."""
        x_title = tr("entry") if self._counts_entries else self.timeline.season.wording.tr("episode")
        return LineChart(series, self.first, self.last, reference=self.even_guess, x_title=x_title)

    def series(self, name: str) -> Series:
        """Someone's line, which breaks where they left. Cached, as the cursor and the highlight redraw it."""
        if name not in self._series:
            paths: list[list[Point]] = [[]]
            for x, state, exits, _, _ in self.moments:
                if name in exits:
                    paths[-1].append((x, exits[name]))
                    paths.append([])
                if name in state.logs:
                    paths[-1].append((x, math.exp(state.logs[name])))
            now = self.moments[-1].state
            style, words = colour_of(self.timeline.season, name), value_of(now, name).label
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

    def is_level(self) -> bool:
        """Whether everyone's line is one and the same."""
        everyone = len(self.timeline.odds)
        return all(
            len(logs := moment.state.logs.values()) == everyone and max(logs) - min(logs) < 1e-9
            for moment in self.moments
        )

    def overlay(self, cursor: int | None, names: Collection[str]) -> Overlay:
        """A cursor on that moment, with the chances of those who were in the game or left just then."""
        if cursor is None:
            return Overlay()
        x, state, exits, _, _ = self.moments[cursor]
        values = {name: CursorValue(exits[name], percent(exits[name])) for name in names if name in exits}
        values |= {name: value_of(state, name) for name in names if name in state.logs}
        return Overlay(x, values)


class ChartData:
    """All that the charts of a timeline are drawn from, each part worked out when it is first needed."""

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
        return _by_episode(self.timeline)

    @cached_property
    def by_entry(self) -> OddsHistory:
        return _by_entry(self.timeline)

    @cached_property
    def tonight(self) -> OddsHistory:
        """The episode on view, entry by entry."""
        timeline, kept = self.timeline, {step.place for step, _ in self.biggest_moves}
        return _evenly_spaced(timeline, timeline.at_end_of(timeline.episode - 1), self._tonights_steps, kept)

    @cached_property
    def _tonights_steps(self) -> list[Step]:
        return _with_effects(steps_in(self.timeline, self.timeline.episode))

    @cached_property
    def biggest_moves(self) -> list[tuple[Step, Shift]]:
        """The entries of the episode on view that moved someone most, the biggest first."""
        shifts = ((step, shift_of(self.timeline, step)) for step in self._tonights_steps)
        noticed = (pair for pair in shifts if abs(pair[1].after - pair[1].before) >= NOTICEABLE)
        return nlargest(_MOST_MOVES, noticed, key=lambda pair: round(abs(pair[1].after - pair[1].before), 9))

    @cached_property
    def chance_and_face_value(self) -> tuple[OddsHistory, OddsHistory]:
        """The chance and face value, by episode."""
        face_value = self.timeline.face_value
        chance = chance_of(face_value) if face_value is self.timeline else self.timeline
        return _by_episode(chance), _by_episode(face_value)


def value_of(state: State, name: str) -> CursorValue:
    """Someone's chance, as a number and in words."""
    if name not in state.logs:
        return CursorValue(0, tr("out"))
    chance = math.exp(state.logs[name])
    return CursorValue(chance, percent_in(state, name, chance))


def steps_in(timeline: Timeline, episode: int) -> Sequence[Step]:
    return timeline.steps[timeline.steps_through(episode - 1) : timeline.steps_through(episode)]


def _by_episode(timeline: Timeline) -> OddsHistory:
    """The start, and the end of each episode."""
    moments = [
        Moment(episode, timeline.at_end_of(episode), _exits(timeline, steps_in(timeline, episode)), episode)
        for episode in range(timeline.episode + 1)
    ]
    return OddsHistory(timeline, moments)


def _by_entry(timeline: Timeline) -> OddsHistory:
    """A moment for each entry. Every episode is as wide as the next, with its entries spread evenly."""
    steps = _with_effects(timeline.steps)
    if timeline.season.is_question:
        return _evenly_spaced(timeline, timeline.start, steps)
    groups = {episode: list(group) for episode, group in groupby(steps, lambda step: step.entry.episode)}
    moments = [Moment(-1 if 0 in groups else 0, timeline.start, {}, 0)]
    stride, turns = 1 + len(steps) // _MOST_MOMENTS, _turns(steps)
    for episode in range(0 if 0 in groups else 1, timeline.episode + 1):
        if group := groups.get(episode):
            moments += _sampled(timeline, group, episode - 1, 1 / len(group), stride, turns)
        else:
            moments.append(Moment(episode, moments[-1].state, {}, episode))
    return OddsHistory(timeline, moments)


def _evenly_spaced(
    timeline: Timeline, start: State, steps: Sequence[Step], kept: Collection[int] = ()
) -> OddsHistory:
    """A moment for each of `steps`, one apart. Those at the places `kept` are never sampled away."""
    moments = _sampled(timeline, steps, 0, 1, 1 + len(steps) // _MOST_MOMENTS, _turns(steps).union(kept))
    episode = steps[0].entry.episode if steps else timeline.episode
    return OddsHistory(timeline, [Moment(0, start, {}, episode), *moments], counts_entries=True)


def _sampled(
    timeline: Timeline, steps: Sequence[Step], origin: float, gap: float, stride: int, kept: Collection[int]
) -> list[Moment]:
    """Moments `gap` apart from `origin`, for one step in `stride`, the last, and those that are `kept`."""
    moments, taken = [], 0
    for at, step in enumerate(steps, 1):
        if at % stride == 0 or at == len(steps) or step.place in kept:
            exits = _exits(timeline, steps[taken:at])
            moments.append(
                Moment(round(origin + at * gap, 9), timeline.after(step), exits, step.entry.episode, step)
            )
            taken = at
    return moments


def _with_effects(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if step.effects]


def _exits(timeline: Timeline, steps: Sequence[Step]) -> Odds:
    """The last chance of each who left in these steps."""
    return {
        name: math.exp(timeline.before(step).logs[name])
        for step in steps
        if step.cast_change
        for name in step.cast_change.leaving
    }


def _turns(steps: Sequence[Step]) -> set[int]:
    """The places of the steps that change who plays, unless there are too many to keep."""
    places = {step.place for step in steps if step.cast_change}
    return places if len(places) <= _MOST_MOMENTS else set()
