"""A season's odds for elsewhere: a spreadsheet, a forum, a group chat."""

import re
from collections.abc import Callable

from molehill.charts.poster import png_of
from molehill.charts.svg import svg_of
from molehill.engine.timeline import Timeline
from molehill.language import tr
from molehill.store.csv_text import csv_file
from molehill.store.facts import facts_as_lines
from molehill.text import printable
from molehill.views.odds_charts import OddsCharts, View
from molehill.views.share import chat_text, poster_of
from molehill.views.standings import by_odds, changes
from molehill.views.words import live_percent, points

SUFFIXES = {"csv": ".csv", "md": ".md", "svg": ".svg", "text": ".txt", "png": ".png", "lines": ".txt"}


def csv_rows(timeline: Timeline) -> list[list[str | float | None]]:
    """A row for each episode and a column for each candidate. It is empty before someone joins."""
    rows: list[list[str | float | None]] = [
        ["step" if timeline.season.is_question else "episode", *timeline.odds]
    ]
    for episode, odds in enumerate(timeline.by_episode):
        rows.append([episode, *(round(odds[name], 9) if name in odds else None for name in timeline.odds)])
    return rows


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&@$:]", r"\\\g<0>", printable(text))


def as_markdown(timeline: Timeline) -> str:
    season, state, moves = timeline.season, timeline.now, changes(timeline)
    if season.is_question:
        heading = tr(
            "{title}: the odds after step {step}", title=_literal(season.title), step=timeline.episode
        )
        header = [tr("Possibility"), tr("Chance")]
    else:
        heading = tr(
            "{title}: the odds after episode {episode}",
            title=_literal(season.title),
            episode=timeline.episode,
        )
        header = [tr("Candidate"), tr("Face value") if timeline.face_value is timeline else tr("Chance")]
    lines = [f"## {heading}", "", f"| {' | '.join(header)} | {tr('Change')} |", "|:--|--:|--:|"]
    for name in by_odds(timeline):
        if name in state.game.playing:
            lines.append(
                f"| {_literal(name)} | {live_percent(timeline.odds, name, state)} | {points(moves[name])} |"
            )
    if state.game.left:
        leaver = tr("{name} (step {number})") if season.is_question else tr("{name} (episode {number})")
        gone = (
            leaver.format(name=_literal(name), number=episode) for name, episode in state.game.left.items()
        )
        lines += ["", tr("Out: {names}", names=", ".join(gone))]
    # Forums and chats rarely have a font with braille, so the chart is in letters.
    charts = OddsCharts(timeline)
    rows = charts.draw(charts.kinds()[0], 64, 16, View(timeline.leaders[0], ascii_only=True))
    chart = [printable(row.plain).rstrip() for row in rows]
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "\n".join(chart))), default=0))
    lines += ["", fence, *chart, fence, ""]
    if timeline.face_value is not timeline:
        lines += [tr("The chance allows that the clues may be worth less than they seem."), ""]
    return "\n".join(lines)


def as_svg(timeline: Timeline) -> str:
    season, chart = timeline.season, OddsCharts(timeline).picture()
    if season.is_question:
        return svg_of(chart, season.title)
    if timeline.face_value is timeline:
        return svg_of(chart, tr("{title}: who is the mole, at face value?", title=season.title))
    return svg_of(chart, tr("{title}: who is the mole?", title=season.title))


TEXTS: dict[str, Callable[[Timeline], str]] = {
    "md": as_markdown,
    "svg": as_svg,
    "text": chat_text,
    "lines": lambda timeline: facts_as_lines(timeline.season),
}


def export_bytes(timeline: Timeline, format_name: str) -> bytes:
    """A file in one of the formats of SUFFIXES, with the odds of `timeline`: the chance, or face value."""
    if format_name == "csv":
        return csv_file(csv_rows(timeline))
    return png_of(poster_of(timeline)) if format_name == "png" else TEXTS[format_name](timeline).encode()
