"""The charts of a season's odds. Each answers one question: see docs/charts.md."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from molehill.charts.grid import fitted
from molehill.charts.lines import LineChart, Series
from molehill.engine.timeline import Timeline
from molehill.language import N_, listed, tr
from molehill.text import bold, dim, line
from molehill.views.entries import describe
from molehill.views.odds import drawing
from molehill.views.odds.drawing import poll_series
from molehill.views.odds.history import ChartData, ChartView, Moment, OddsHistory

__all__ = ["KINDS", "ChartView", "OddsCharts", "episode_chart", "poll_series"]

_LEADERS_IN_A_PICTURE = 4


class ChartKind(NamedTuple):
    """The cursor stops at the moments of its `history`."""

    draw: Callable[[ChartData, int, int, ChartView], list[Text]]
    history: Callable[[ChartData], OddsHistory] | None
    title: str


def _by_episode(story: ChartData) -> OddsHistory:
    return story.by_episode


KINDS = {
    "episodes": ChartKind(drawing.draw_by_episode, _by_episode, N_("{name} and the nearest rivals")),
    "tonight": ChartKind(
        drawing.draw_tonight, lambda story: story.tonight, N_("What happened in episode {episode}")
    ),
    "each": ChartKind(drawing.draw_everyone, _by_episode, N_("Everyone's season")),
    "share": ChartKind(drawing.draw_shares, _by_episode, N_("Where each share went")),
    "bars": ChartKind(drawing.draw_bars_now, None, N_("The chances now")),
    "entries": ChartKind(drawing.draw_by_entry, lambda story: story.by_entry, N_("{name}, entry by entry")),
    "cautious": ChartKind(drawing.draw_cautious, _by_episode, N_("{name}: chance and face value")),
    "polls": ChartKind(drawing.draw_polls, _by_episode, N_("{name}: you and the polls")),
}
# Nothing in a question is doubted, and all of it may well be in one step.
_FOR_A_QUESTION = ("entries", "bars", "each", "share", "polls")


def episode_chart(series: list[Series], first: int, last: int) -> LineChart:
    return LineChart(series, first, last, x_title=tr("episode"))


class OddsCharts:
    """Keep one for as long as its timeline is on view: it remembers what it has worked out."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._story = ChartData(timeline)

    def kinds(self) -> list[str]:
        """Those that suit this season, with the default first."""
        kinds = _FOR_A_QUESTION if self.timeline.season.is_question else KINDS
        return [kind for kind in kinds if kind != "polls" or self._story.polls]

    def title(self, kind: str, view: ChartView) -> str:
        timeline, chart = self.timeline, KINDS[kind]
        return timeline.season.wording.tr(chart.title, name=view.highlighted, episode=timeline.episode)

    def stops(self, kind: str) -> int:
        """How many positions the cursor has."""
        history = KINDS[kind].history
        return len(history(self._story).moments) if history else 0

    def draw(self, kind: str, width: int, height: int, view: ChartView) -> list[Text]:
        """Exactly `height` lines of `width` columns."""
        chart, story = KINDS[kind], self._story
        if view.highlighted not in self.timeline.odds:
            view = view._replace(highlighted=story.ranked[0])
        if view.cursor is None or not chart.history or height < 2:
            return chart.draw(story, width, height, view._replace(cursor=None))[:height]
        moments = chart.history(story).moments
        stop = max(0, min(view.cursor, len(moments) - 1))
        heading = fitted([self._heading(moments[stop])], width, 1, view.ascii_only)
        return heading + chart.draw(story, width, height - 1, view._replace(cursor=stop))

    def picture(self) -> LineChart:
        """Everyone by episode, with all but the leaders faint."""
        story = self._story
        history, leaders = story.by_episode, story.playing[:_LEADERS_IN_A_PICTURE]
        series = [history.series(name)._replace(faint=name not in leaders) for name in story.ranked]
        return LineChart(
            series, history.first, history.last, reference=history.even_guess, x_title=story.x_title
        )

    def _heading(self, moment: Moment) -> Text:
        """What the cursor is on."""
        season = self.timeline.season
        if moment.x <= 0 and not (moment.step or moment.exits):
            return bold(tr("At the start"))
        when = bold(season.wording.tr("Episode {episode}", episode=moment.episode))
        if moment.step:
            return line(when, "  ", describe(moment.step.entry, season))
        return (
            line(when, "  ", dim(tr("{names} out", names=listed(list(moment.exits)))))
            if moment.exits
            else when
        )
