"""The charts of a season's odds. Each answers one question: see docs/charts.md."""

from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from string import ascii_uppercase
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts.colours import style_of
from molehill.charts.field import Band, Bar, Segment, draw_bands, draw_bars, draw_panels
from molehill.charts.grid import fitted
from molehill.charts.lines import CursorValue, LineChart, Overlay, PointFlag, Series, draw_lines
from molehill.charts.plotting import Point
from molehill.engine.timeline import Timeline
from molehill.language import N_, listed, tr
from molehill.text import bold, dim, fill, fit, line, styled, wrap
from molehill.views.entries import describe
from molehill.views.odds.history import NOTICEABLE, ChartData, Moment, OddsHistory, steps_in, value_of
from molehill.views.words import change_words, colour_of, coloured, percent

_LEADERS_IN_A_PICTURE = 4
# Nothing in a question is doubted, and all of it may well be in one step.
_KINDS_FOR_A_QUESTION = ("entries", "bars", "each", "share", "polls")


class ChartView(NamedTuple):
    """How a chart is looked at. `cursor` is the index of a moment in its history."""

    highlighted: str
    marked: tuple[str, ...] = ()
    ascii_only: bool = False
    cursor: int | None = None


class ChartKind(NamedTuple):
    """A kind of chart: how to draw it, the history along which its cursor moves, and its title."""

    draw: Callable[[ChartData, int, int, ChartView], list[Text]]
    history: Callable[[ChartData], OddsHistory] | None
    title: str


class OddsCharts:
    """Draws the charts of a timeline. Keep it while that is on view: it remembers what it has worked out."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._data = ChartData(timeline)

    def kinds(self) -> list[str]:
        """The kinds of chart that suit this season, with the default first."""
        kinds = _KINDS_FOR_A_QUESTION if self.timeline.season.is_question else KINDS
        return [kind for kind in kinds if kind != "polls" or self._data.polls]

    def title(self, kind: str, view: ChartView) -> str:
        timeline, chart = self.timeline, KINDS[kind]
        return timeline.season.wording.tr(chart.title, name=view.highlighted, episode=timeline.episode)

    def stops(self, kind: str) -> int:
        """How many positions the cursor has."""
        history = KINDS[kind].history
        return len(history(self._data).moments) if history else 0

    def draw(self, kind: str, width: int, height: int, view: ChartView) -> list[Text]:
        """A chart as exactly `height` lines of `width` columns."""
        chart, data = KINDS[kind], self._data
        if view.highlighted not in self.timeline.odds:
            view = view._replace(highlighted=data.ranked[0])
        if view.cursor is None or not chart.history or height < 2:
            return chart.draw(data, width, height, view._replace(cursor=None))[:height]
        moments = chart.history(data).moments
        stop = max(0, min(view.cursor, len(moments) - 1))
        heading = fitted([self._heading(moments[stop])], width, 1, view.ascii_only)
        return heading + chart.draw(data, width, height - 1, view._replace(cursor=stop))

    def picture(self) -> LineChart:
        """The chart to export: everyone by episode, with all but the leaders faint."""
        history, leaders = self._data.by_episode, self._data.playing[:_LEADERS_IN_A_PICTURE]
        series = [history.series(name)._replace(faint=name not in leaders) for name in self._data.ranked]
        return history.chart(series)

    def _heading(self, moment: Moment) -> Text:
        """What the cursor is on."""
        season = self.timeline.season
        if moment.x <= 0 and not (moment.step or moment.exits):
            return bold(tr("At the start"))
        when = bold(season.wording.tr("Episode {episode}", episode=moment.episode))
        if moment.step:
            return line(when, "  ", describe(moment.step.entry, season))
        if moment.exits:
            return line(when, "  ", dim(tr("{names} out", names=listed(list(moment.exits)))))
        return when


def poll_series(sources: Iterable[tuple[str, list[Point]]], first_colour: int) -> list[Series]:
    """A dotted line for each source that has points, each in the next colour."""
    return [
        Series(source, [points], style_of(first_colour + at), percent(points[-1][1]), dotted=True)
        for at, (source, points) in enumerate(sources)
        if points
    ]


def _draw_by_episode(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    names = _names_to_follow(data, view, is_roomy=height >= 12)
    return _draw_candidates(data, data.by_episode, names, width, height, view)


def _draw_by_entry(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    names = _names_to_follow(data, view, is_roomy=height >= 18 or data.timeline.season.is_question)
    return _draw_candidates(data, data.by_entry, names, width, height, view)


def _chosen(data: ChartData, view: ChartView) -> list[str]:
    """The highlighted and the marked."""
    return [name for name in dict.fromkeys((view.highlighted, *view.marked)) if name in data.timeline.odds]


def _names_to_follow(data: ChartData, view: ChartView, is_roomy: bool) -> list[str]:
    """The chosen, and two or three rivals: the top two, and then whoever stands nearest."""
    odds, chosen = data.timeline.odds, _chosen(data, view)
    level = odds[view.highlighted] if view.highlighted in data.playing else 1
    rivals = [name for name in data.playing if name not in chosen]
    rivals.sort(key=lambda name: (name not in data.playing[:2], round(abs(odds[name] - level), 9)))
    # A suspect who went home explains why the others jump.
    suspects = [
        name
        for moment in data.by_episode.moments[-2:]
        for name, chance in moment.exits.items()
        if chance * (len(moment.state.game.playing) + 1) > 1.25 and name not in data.playing
    ]
    return chosen + rivals[: 3 if is_roomy and not view.marked else 2] + suspects[-1:]


def _draw_tonight(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    """The episode on view, entry by entry. Its biggest moves are flagged, and listed under it."""
    history, season = data.tonight, data.timeline.season
    if len(history.moments) == 1:
        nothing = season.wording.tr(
            "Nothing has moved the chances in episode {episode} yet.", episode=data.timeline.episode
        )
        note = _note_above(wrap(dim(nothing), width), width, height, view)
        return note + _draw_bars_now(data, width, height - len(note), view)
    moves = sorted(data.biggest_moves[: max(0, (height - 3) // 3)], key=lambda pair: pair[0].place)
    x_of = {moment.step.place: moment.x for moment in history.moments if moment.step}
    name_width = min(max(8, width // 5), max((cell_len(shift.name) for _, shift in moves), default=0))
    flags, rows = [], []
    for letter, (step, shift) in zip(ascii_uppercase, moves, strict=False):
        y = shift.after if shift.name in step.after.playing else shift.before
        style = f"{colour_of(season, shift.name)} bold reverse"
        flags.append(PointFlag((x_of[step.place], y), letter, style))
        name = fit(coloured(season, shift.name), name_width)
        change = bold(f"{change_words(shift.after - shift.before):>4}")
        rows.append(line(styled(letter, style), " ", name, change, "  ", describe(step.entry, season)))
    names = list(dict.fromkeys([*_chosen(data, view), *(shift.name for _, shift in moves), data.playing[0]]))
    names += [name for name in data.playing if name not in names][: max(0, 3 - len(names))]
    chart = _draw_candidates(data, history, names, width, height - len(rows), view, flags)
    return chart + fitted(rows, width, len(rows), view.ascii_only)


def _note_above(note: list[Text], width: int, height: int, view: ChartView) -> list[Text]:
    """As much of a note as leaves the chart under it four rows."""
    return fitted(note, width, min(len(note), max(0, height - 4)), view.ascii_only)


def _draw_candidates(
    data: ChartData,
    history: OddsHistory,
    names: list[str],
    width: int,
    height: int,
    view: ChartView,
    flags: Sequence[PointFlag] | None = None,
) -> list[Text]:
    """A line for each of `names`, or one for everyone if all are level. With `flags`, no even guess."""
    series = [history.series(name) for name in dict.fromkeys(names)]
    highlight, cursor = view.highlighted, view.cursor
    if len(data.ranked) > 3 and history.is_level():
        series = [history.series(highlight)._replace(name=tr("everyone"), style="accent")]
        highlight, cursor = "", None
    chart = history.chart(series)._replace(least_top=history.top, name_width=max(map(cell_len, data.playing)))
    if not highlight or flags is not None:
        chart = chart._replace(reference=())
    overlay = history.overlay(cursor, names)._replace(flags=flags or ())
    return draw_lines(chart, width, height, highlight, view.ascii_only, overlay)


def _draw_everyone(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    """A small chart for each candidate."""
    history = data.by_episode
    series = [history.series(name) for name in data.ranked]
    chart = LineChart(series, history.first, history.last, least_top=history.top)
    overlay = history.overlay(view.cursor, data.ranked)
    return draw_panels(chart, width, height, view.highlighted, view.ascii_only, overlay)


def _draw_bars_now(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    now, season = data.timeline.now, data.timeline.season
    bars = [Bar(name, *value_of(now, name), colour_of(season, name)) for name in data.playing]
    return draw_bars(bars, width, height, view.highlighted, view.ascii_only)


def _draw_shares(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    """A band for each episode, which everyone shares by their chance."""
    moments, season = data.by_episode.moments, data.timeline.season
    next_exits = [*(moment.exits for moment in moments[1:]), {}]
    bands = []
    for moment, leaving in zip(moments, next_exits, strict=True):
        segments = [
            Segment(name, *value_of(moment.state, name), colour_of(season, name), name in leaving)
            for name in data.ranked
            if name in moment.state.logs
        ]
        gone = [(name, colour_of(season, name)) for name in moment.exits]
        bands.append(Band(str(moment.episode), segments, gone))
    note = _who_gained(data.timeline, view, width)
    if view.cursor is not None:
        # Both keep their rows wherever the cursor is, so that the bands hold still.
        note = [*(note or [Text()]), *fitted(_share_rows(bands[view.cursor], width), width, 2)]
    note = _note_above(note, width, height, view)
    return note + draw_bands(bands, width, height - len(note), view.highlighted, view.ascii_only, view.cursor)


def _share_rows(band: Band, width: int) -> list[Text]:
    """The shares of a band in words, the largest first. No name is parted from its share."""
    rows = [Text()]
    for segment in sorted(band.segments, key=lambda segment: -round(segment.share, 9)):
        words = line(styled(segment.name, segment.style), " ", segment.label, "  ")
        if rows[-1] and rows[-1].cell_len + words.cell_len > width:
            rows.append(Text())
        rows[-1].append_text(words)
    return rows


def _who_gained(timeline: Timeline, view: ChartView, width: int) -> list[Text]:
    """Who gained when someone left: at the cursor, or else the highlighted one, or else the last to go."""
    steps = timeline.steps if view.cursor is None else steps_in(timeline, view.cursor)
    exits = [
        (step, step.cast_change.leaving) for step in steps if step.cast_change and step.cast_change.leaving
    ]
    if not exits:
        return []
    own = [(step, names) for step, names in exits if view.highlighted in names and view.cursor is None]
    step, names = (own or exits)[-1]
    before, after = timeline.before(step).odds, timeline.after(step).odds
    gains = {name: chance - before.get(name, 0) for name, chance in after.items()}
    gainers = [
        line(coloured(timeline.season, name), " ", change_words(gains[name]))
        for name in nlargest(4, gains, key=gains.__getitem__)
        if gains[name] >= NOTICEABLE
    ]
    who = styled(listed(names), colour_of(timeline.season, names[0]))
    chance = bold(percent(sum(before[name] for name in names)))
    for count in range(len(gainers), 0, -1):
        sentence = tr("{names} out at {chance}: {gains}")
        words = fill(sentence, names=who, chance=chance, gains=Text(", ").join(gainers[:count]))
        if words.cell_len <= width or count == 1:
            return [words]
    return [fill(tr("{names} out at {chance}"), names=who, chance=chance)]


def _draw_cautious(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    """The highlighted one's chance beside their face value."""
    chance, face_value = (history.series(view.highlighted) for history in data.chance_and_face_value)
    series = [chance._replace(name=tr("chance")), face_value._replace(name=tr("face value"), style="")]
    return _draw_compared(data.by_episode, series, width, height, view)


def _draw_polls(data: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    """The highlighted one's chance beside what each poll gave them."""
    if not data.polls:
        return fitted(wrap(dim(tr("No polls yet.")), width), width, height, view.ascii_only)
    name, you = view.highlighted, tr("you")
    sources = [
        (
            f"“{source}”" if source == you else source,
            [(float(episode), odds[name]) for episode, odds in by_episode.items() if name in odds],
        )
        for source, by_episode in data.polls.items()
    ]
    polls = poll_series(sources, data.timeline.season.names.index(name) + 1)
    series = [data.by_episode.series(name)._replace(name=you), *polls]
    return _draw_compared(data.by_episode, series, width, height, view)


def _draw_compared(
    history: OddsHistory, series: list[Series], width: int, height: int, view: ChartView
) -> list[Text]:
    """Several lines for one person, of which the first stands out."""
    chart = history.chart(series)._replace(least_top=min(1, 1.25 * history.even_guess[-1][1]))
    at_cursor = {
        each.name: CursorValue(y, percent(y))
        for each in series
        for path in each.paths
        for x, y in path
        if x == view.cursor
    }
    return draw_lines(chart, width, height, series[0].name, view.ascii_only, Overlay(view.cursor, at_cursor))


def _by_episode(data: ChartData) -> OddsHistory:
    return data.by_episode


KINDS = {
    "episodes": ChartKind(_draw_by_episode, _by_episode, N_("{name} and the nearest rivals")),
    "tonight": ChartKind(_draw_tonight, lambda data: data.tonight, N_("What happened in episode {episode}")),
    "each": ChartKind(_draw_everyone, _by_episode, N_("Everyone's season")),
    "share": ChartKind(_draw_shares, _by_episode, N_("Where each share went")),
    "bars": ChartKind(_draw_bars_now, None, N_("The chances now")),
    "entries": ChartKind(_draw_by_entry, lambda data: data.by_entry, N_("{name}, entry by entry")),
    "cautious": ChartKind(_draw_cautious, _by_episode, N_("{name}: chance and face value")),
    "polls": ChartKind(_draw_polls, _by_episode, N_("{name}: you and the polls")),
}
