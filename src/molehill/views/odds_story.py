"""What the charts of one timeline are drawn from. Each part is worked out once, on first use."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from molehill.analysis.polls import polls_by_source
from molehill.analysis.surprise import Shift, shift_of
from molehill.charts.lines import Overlay
from molehill.engine.replay import chance_of
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.language import tr
from molehill.views import odds_history
from molehill.views.odds_history import History
from molehill.views.standings import by_odds, playing_by_odds

# A smaller change rounds to no percentage point.
NOTICEABLE = 0.005
MOST_MOVES = 5


class View(NamedTuple):
    """How a chart is looked at. `cursor` is one of its stops."""

    highlighted: str
    marked: tuple[str, ...] = ()
    ascii_only: bool = False
    cursor: int | None = None


class Story:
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
    def by_episode(self) -> History:
        return odds_history.by_episode(self.timeline)

    @cached_property
    def by_entry(self) -> History:
        return odds_history.by_entry(self.timeline)

    @cached_property
    def tonight(self) -> History:
        timeline, kept = self.timeline, {step.place for step, _ in self.biggest_moves}
        return odds_history.counted(
            timeline, timeline.at_end_of(timeline.episode - 1), self._tonights_steps, kept
        )

    @cached_property
    def _tonights_steps(self) -> list[Step]:
        return odds_history.moving(odds_history.steps_in(self.timeline, self.timeline.episode))

    @cached_property
    def biggest_moves(self) -> list[tuple[Step, Shift]]:
        """Of the episode on view, the biggest first."""
        shifts = ((step, shift_of(self.timeline, step)) for step in self._tonights_steps)
        noticed = (pair for pair in shifts if abs(pair[1].after - pair[1].before) >= NOTICEABLE)
        return nlargest(MOST_MOVES, noticed, key=lambda pair: round(abs(pair[1].after - pair[1].before), 9))

    @cached_property
    def both_ways(self) -> tuple[History, History]:
        """The chance and face value, by episode."""
        face_value = self.timeline.face_value
        chance = chance_of(face_value) if face_value is self.timeline else self.timeline
        return odds_history.by_episode(chance), odds_history.by_episode(face_value)

    def rivals(self, view: View, count: int) -> list[str]:
        """The highlighted and the marked, and `count` others: the top two, and whoever stands nearest."""
        odds = self.timeline.odds
        chosen = [name for name in dict.fromkeys((view.highlighted, *view.marked)) if name in odds]
        level = odds[view.highlighted] if view.highlighted in self.playing else 1
        others = [name for name in self.playing if name not in chosen]
        others.sort(key=lambda name: (name not in self.playing[:2], round(abs(odds[name] - level), 9)))
        return chosen + others[:count]

    def overlay(self, history: History, names: Sequence[str], view: View) -> Overlay:
        if view.cursor is None:
            return Overlay()
        return Overlay(history.moments[view.cursor].x, history.readings(view.cursor, names))

    @property
    def x_title(self) -> str:
        return tr("step") if self.timeline.season.is_question else tr("episode")
