"""The charts of a season's odds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rich.text import Text

from molehill.analysis.cautious import Cautious, cautious_odds
from molehill.analysis.polls import polls_by_source
from molehill.charts.bars import Bar, draw_bars
from molehill.charts.colours import style_of
from molehill.charts.lines import LineChart, Point, Series, draw_lines
from molehill.engine.standing import Odds
from molehill.engine.timeline import State, Timeline
from molehill.text import dim, wrap
from molehill.views.standings import by_odds
from molehill.views.words import colour_of, live_percent, percent

TITLES = {
    "episodes": "Odds by episode",
    "entries": "Odds entry by entry",
    "bars": "Odds now",
    "cautious": "Cautious odds by episode",
    "polls": "You and the polls",
}
_MOST_POINTS = 400


class View(NamedTuple):
    highlighted: str
    marked: tuple[str, ...] = ()
    ascii_only: bool = False
    cursor: int | None = None
    preview: Timeline | None = None


def episode_chart(series: list[Series], first: int, last: int) -> LineChart:
    ticks: dict[float, str] = {episode: str(episode) for episode in range(first, last + 1)}
    return LineChart(series, ticks, (first, max(first + 1, last)))


def poll_series(sources: Iterable[tuple[str, list[Point]]], first_colour: int) -> list[Series]:
    return [
        Series(source, [points], style_of(first_colour + at), percent(points[-1][1]), dotted=True)
        for at, (source, points) in enumerate(sources)
        if points
    ]


class OddsCharts:
    """Works out each chart of one timeline once, however often it is drawn."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    @cached_property
    def cautious(self) -> Cautious:
        return cautious_odds(self.timeline)

    @cached_property
    def polls(self) -> Mapping[str, Mapping[int, Odds]]:
        return polls_by_source(self.timeline)

    @cached_property
    def by_episode(self) -> LineChart:
        return self._over_episodes(self.timeline.by_episode)

    @cached_property
    def cautious_by_episode(self) -> LineChart:
        return self._over_episodes(self.cautious.by_episode)

    @cached_property
    def by_entry(self) -> LineChart:
        steps = [step for step in self.timeline.steps if step.effects or step.turn]
        stride = 1 + len(steps) // _MOST_POINTS
        states = [(0, self.timeline.start)] + [
            (at, step.after)
            for at, step in enumerate(steps, 1)
            if at % stride == 0 or step.turn or at == len(steps)
        ]
        ends = {step.entry.episode: at for at, step in enumerate(steps, 1)}
        series = self._series([(at, state, state.standing.odds) for at, state in states])
        return LineChart(series, {at: str(episode) for episode, at in ends.items()}, (0, max(1, len(steps))))

    def _over_episodes(self, by_episode: Sequence[Odds]) -> LineChart:
        moments = [
            (episode, self.timeline.at_end_of(episode), odds) for episode, odds in enumerate(by_episode)
        ]
        return episode_chart(self._series(moments), 0, self.timeline.episode)

    def _series(self, moments: Sequence[tuple[int, State, Odds]]) -> list[Series]:
        _, now, odds_now = moments[-1]
        every = []
        for name in self.timeline.odds:
            stretches: list[list[Point]] = [[]]
            for x, state, odds in moments:
                if name in state.standing.logs:
                    stretches[-1].append((x, odds[name]))
                elif stretches[-1]:
                    stretches.append([])
            ended = name not in now.standing.logs
            words = "out" if ended else live_percent(odds_now, name, now)
            colour = colour_of(self.timeline.season, name)
            every.append(Series(name, [stretch for stretch in stretches if stretch], colour, words, ended))
        return every

    def against_polls(self, name: str) -> LineChart:
        own = next(series for series in self.by_episode.series if series.name == name)
        sources = [
            (source, [(float(episode), odds[name]) for episode, odds in views.items() if name in odds])
            for source, views in self.polls.items()
        ]
        polls = poll_series(sources, self.timeline.season.names.index(name) + 1)
        return episode_chart([own._replace(name="you"), *polls], 0, self.timeline.episode)

    def kinds(self) -> list[str]:
        return [kind for kind in TITLES if kind != "polls" or self.polls]

    def stops(self, kind: str) -> int:
        return 0 if kind == "bars" else self.timeline.episode + 1

    def title(self, kind: str, view: View | str) -> str:
        name = view if isinstance(view, str) else view.highlighted
        return f"{TITLES[kind]} on {name}" if kind == "polls" else TITLES[kind]

    def draw(
        self, kind: str, width: int, height: int, view: View | str, ascii_only: bool = False
    ) -> list[Text]:
        name, ascii_only = (
            (view, ascii_only) if isinstance(view, str) else (view.highlighted, view.ascii_only)
        )
        timeline = self.timeline
        if kind == "bars":
            bars = [
                Bar(
                    who,
                    timeline.odds[who],
                    live_percent(timeline.odds, who, timeline.now),
                    colour_of(timeline.season, who),
                )
                for who in by_odds(timeline)
                if who in timeline.now.game.playing
            ]
            return draw_bars(bars, width, height, name)
        if kind == "polls" and not self.polls:
            return wrap(dim("No polls yet."), width)
        if kind == "polls":
            return draw_lines(self.against_polls(name), width, height, "you", ascii_only)
        chart = (
            self.by_entry
            if kind == "entries"
            else self.cautious_by_episode
            if kind == "cautious"
            else self.by_episode
        )
        return draw_lines(chart, width, height, name, ascii_only)
