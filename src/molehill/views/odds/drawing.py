"""Drawing each chart of the odds: those of the whole field, and those that follow a few lines."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from string import ascii_uppercase

from rich.cells import cell_len
from rich.text import Text

from molehill.charts.colours import style_of
from molehill.charts.field import Band, Bar, Segment, draw_bands, draw_bars, draw_panels
from molehill.charts.grid import fitted
from molehill.charts.lines import CursorValue, Flag, LineChart, Overlay, Series, draw_lines
from molehill.charts.plotting import Point
from molehill.engine.timeline import Odds, State
from molehill.language import listed, tr
from molehill.text import bold, dim, fill, fit, line, styled, wrap
from molehill.views.entries import describe
from molehill.views.odds.history import NOTICEABLE, ChartData, ChartView, OddsHistory, reading_of, steps_in
from molehill.views.words import colour_of, percent, points


def draw_everyone(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    history = story.by_episode
    chart = LineChart(
        [history.series(name) for name in story.ranked], history.first, history.last, least_top=history.top
    )
    overlay = story.overlay(history, story.ranked, view)
    return draw_panels(chart, width, height, view.highlighted, view.ascii_only, overlay)


def draw_shares(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    moments, season = story.by_episode.moments, story.timeline.season

    def band(label: str, state: State, gone: Iterable[str], going: Odds) -> Band:
        parts = [
            Segment(name, *reading_of(state, name), colour_of(season, name), name in going)
            for name in story.ranked
            if name in state.logs
        ]
        return Band(label, parts, [(name, colour_of(season, name)) for name in gone])

    going = [*(moment.exits for moment in moments[1:]), {}]
    bands = [
        band(str(each.episode), each.state, each.exits, then)
        for each, then in zip(moments, going, strict=True)
    ]
    note = _inheritance(story, view, width)
    if view.cursor is not None:
        # Both keep their rows wherever the cursor is, so that the bands hold still.
        note = [*(note or [Text()]), *fitted(_read_out(bands[view.cursor], width), width, 2)]
    note = note[: max(0, height - 4)]
    chart = draw_bands(bands, width, height - len(note), view.highlighted, view.ascii_only, view.cursor)
    return fitted(note, width, len(note), view.ascii_only) + chart


def _read_out(band: Band, width: int) -> list[Text]:
    """The largest share first. No name is parted from its share."""
    rows = [Text()]
    for part in sorted(band.segments, key=lambda part: -round(part.share, 9)):
        words = line(styled(part.name, part.style), " ", part.label, "  ")
        if rows[-1] and rows[-1].cell_len + words.cell_len > width:
            rows.append(Text())
        rows[-1].append_text(words)
    return rows


def _inheritance(story: ChartData, view: ChartView, width: int) -> list[Text]:
    """Who gained when someone left: at the cursor, or else the highlighted one, or else the last to go."""
    timeline = story.timeline
    steps = timeline.steps if view.cursor is None else steps_in(timeline, view.cursor)
    leavings = [(step, step.turn.leaving) for step in steps if step.turn and step.turn.leaving]
    own = [pair for pair in leavings if view.highlighted in pair[1] and view.cursor is None]
    if not leavings:
        return []
    step, names = (own or leavings)[-1]
    before, after = timeline.before(step).odds, timeline.after(step).odds
    gains = {name: chance - before.get(name, 0) for name, chance in after.items()}
    heirs = [
        line(styled(name, colour_of(timeline.season, name)), " ", points(gains[name]))
        for name in nlargest(4, gains, key=gains.__getitem__)
        if gains[name] >= NOTICEABLE
    ]
    who = styled(listed(names), colour_of(timeline.season, names[0]))
    chance = bold(percent(sum(before[name] for name in names)))
    for count in range(len(heirs), 0, -1):
        sentence = tr("{names} out at {chance}: {gains}")
        words = fill(sentence, names=who, chance=chance, gains=Text(", ").join(heirs[:count]))
        if words.cell_len <= width or count == 1:
            return [words]
    return [fill(tr("{names} out at {chance}"), names=who, chance=chance)]


def draw_bars_now(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    timeline = story.timeline
    bars = [
        Bar(name, *reading_of(timeline.now, name), colour_of(timeline.season, name)) for name in story.playing
    ]
    return draw_bars(bars, width, height, view.highlighted, view.ascii_only)


def poll_series(sources: Iterable[tuple[str, list[Point]]], first_colour: int) -> list[Series]:
    return [
        Series(source, [points], style_of(first_colour + at), percent(points[-1][1]), dotted=True)
        for at, (source, points) in enumerate(sources)
        if points
    ]


def _lines(
    story: ChartData,
    history: OddsHistory,
    names: list[str],
    size: tuple[int, int],
    view: ChartView,
    x_title: str,
    flags: Sequence[Flag] | None = None,
) -> list[Text]:
    """A line for each of `names`. With `flags` there is no even guess."""
    series = [history.series(name) for name in dict.fromkeys(names)]
    highlight = view.highlighted
    if len(story.ranked) > 3 and _are_level(history):
        series, highlight = [history.series(highlight)._replace(name=tr("everyone"), style="accent")], ""
        view = view._replace(cursor=None)
    chart = LineChart(
        series,
        history.first,
        history.last,
        reference=history.even_guess if highlight and flags is None else (),
        least_top=history.top,
        name_width=max(map(cell_len, story.playing)),
        x_title=x_title,
    )
    overlay = story.overlay(history, names, view)._replace(flags=flags or ())
    return draw_lines(chart, *size, highlight, view.ascii_only, overlay)


def _are_level(history: OddsHistory) -> bool:
    """Whether everyone's line is one and the same."""
    everyone = len(history.timeline.odds)
    return all(
        len(logs := moment.state.logs.values()) == everyone and max(logs) - min(logs) < 1e-9
        for moment in history.moments
    )


def draw_by_episode(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    return _lines(
        story, story.by_episode, _cast(story, height >= 12, view), (width, height), view, story.x_title
    )


def draw_by_entry(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    x_title = tr("entry") if story.timeline.season.is_question else story.x_title
    return _lines(
        story,
        story.by_entry,
        _cast(story, height >= 18 or story.timeline.season.is_question, view),
        (width, height),
        view,
        x_title,
    )


def _cast(story: ChartData, is_roomy: bool, view: ChartView) -> list[str]:
    names = story.rivals(view, 3 if is_roomy and not view.marked else 2)
    # A suspect who went home explains why the others jump.
    suspects = [
        name
        for moment in story.by_episode.moments[-2:]
        for name, chance in moment.exits.items()
        if chance * (len(moment.state.game.playing) + 1) > 1.25 and name not in story.playing
    ]
    return names + suspects[-1:]


def draw_tonight(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    history, timeline = story.tonight, story.timeline
    moves = sorted(story.biggest_moves[: max(0, (height - 3) // 3)], key=lambda pair: pair[0].place)
    if len(history.moments) == 1:
        nothing = timeline.season.wording.tr(
            "Nothing has moved the chances in episode {episode} yet.", episode=timeline.episode
        )
        note = wrap(dim(nothing), width)[: max(0, height - 4)]
        rest = draw_bars_now(story, width, height - len(note), view)
        return fitted(note, width, len(note), view.ascii_only) + rest
    places = {moment.step.place: moment.x for moment in history.moments if moment.step}
    name_width = min(max(8, width // 5), max((cell_len(shift.name) for _, shift in moves), default=0))
    flags, rows = [], []
    for letter, (step, shift) in zip(ascii_uppercase, moves, strict=False):
        style = colour_of(timeline.season, shift.name)
        height_of_flag = shift.after if shift.name in step.after.playing else shift.before
        flags.append(Flag((places[step.place], height_of_flag), letter, f"{style} bold reverse"))
        change = bold(f"{points(shift.after - shift.before):>4}")
        name = fit(styled(shift.name, style), name_width)
        rows.append(
            line(
                styled(letter, flags[-1][2]),
                " ",
                name,
                change,
                "  ",
                describe(step.entry, story.timeline.season),
            )
        )
    names = list(
        dict.fromkeys([*story.rivals(view, 0), *(shift.name for _, shift in moves), story.playing[0]])
    )
    names += [name for name in story.playing if name not in names][: max(0, 3 - len(names))]
    chart = _lines(story, history, names, (width, height - len(rows)), view, tr("entry"), flags)
    return chart + fitted(rows, width, len(rows), view.ascii_only)


def _compared(story: ChartData, series: list[Series], size: tuple[int, int], view: ChartView) -> list[Text]:
    """Several views of one person. The first stands out."""
    history = story.by_episode
    chart = LineChart(
        series, history.first, history.last, reference=history.even_guess, x_title=story.x_title
    )
    chart = chart._replace(least_top=min(1, 1.25 * history.even_guess[-1][1]))
    at_cursor = {
        each.name: CursorValue(y, percent(y))
        for each in series
        for path in each.paths
        for x, y in path
        if x == view.cursor
    }
    return draw_lines(chart, *size, series[0].name, view.ascii_only, Overlay(view.cursor, at_cursor))


def draw_cautious(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    name, (chance, face_value) = view.highlighted, story.both_ways
    series = [
        chance.series(name)._replace(name=tr("chance")),
        face_value.series(name)._replace(name=tr("face value"), style=""),
    ]
    return _compared(story, series, (width, height), view)


def draw_polls(story: ChartData, width: int, height: int, view: ChartView) -> list[Text]:
    if not story.polls:
        return fitted(wrap(dim(tr("No polls yet.")), width), width, height, view.ascii_only)
    name, you = view.highlighted, tr("you")
    sources = [
        (
            f"“{source}”" if source == you else source,
            [(float(at), odds[name]) for at, odds in views.items() if name in odds],
        )
        for source, views in story.polls.items()
    ]
    polls = poll_series(sources, story.timeline.season.names.index(name) + 1)
    return _compared(story, [story.by_episode.series(name)._replace(name=you), *polls], (width, height), view)
