"""The charts of the whole field: a small chart each, the shares, and the bars."""

from collections.abc import Iterable
from heapq import nlargest

from rich.text import Text

from molehill.charts.bar_chart import Bar, draw_bars
from molehill.charts.each import draw_each
from molehill.charts.grid import fitted
from molehill.charts.lines import LineChart
from molehill.charts.share import Band, Part, draw_share
from molehill.engine.timeline import Odds, State
from molehill.language import listed, tr
from molehill.text import bold, fill, line, styled
from molehill.views.odds_history import reading_of, steps_in
from molehill.views.odds_story import NOTICEABLE, Story, View
from molehill.views.words import colour_of, percent, points


def draw_everyone(story: Story, width: int, height: int, view: View) -> list[Text]:
    history = story.by_episode
    chart = LineChart(
        [history.series(name) for name in story.ranked], history.first, history.last, least_top=history.top
    )
    overlay = story.overlay(history, story.ranked, view)
    return draw_each(chart, width, height, view.highlighted, view.ascii_only, overlay)


def draw_shares(story: Story, width: int, height: int, view: View) -> list[Text]:
    moments, season = story.by_episode.moments, story.timeline.season

    def band(label: str, state: State, gone: Iterable[str], going: Odds) -> Band:
        parts = [
            Part(name, *reading_of(state, name), colour_of(season, name), name in going)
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
    chart = draw_share(bands, width, height - len(note), view.highlighted, view.ascii_only, view.cursor)
    return fitted(note, width, len(note), view.ascii_only) + chart


def _read_out(band: Band, width: int) -> list[Text]:
    """The largest share first. No name is parted from its share."""
    rows = [Text()]
    for part in sorted(band.parts, key=lambda part: -round(part.share, 9)):
        words = line(styled(part.name, part.style), " ", part.words, "  ")
        if rows[-1] and rows[-1].cell_len + words.cell_len > width:
            rows.append(Text())
        rows[-1].append_text(words)
    return rows


def _inheritance(story: Story, view: View, width: int) -> list[Text]:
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


def draw_bars_now(story: Story, width: int, height: int, view: View) -> list[Text]:
    timeline = story.timeline
    bars = [
        Bar(name, *reading_of(timeline.now, name), colour_of(timeline.season, name)) for name in story.playing
    ]
    return draw_bars(bars, width, height, view.highlighted, view.ascii_only)
