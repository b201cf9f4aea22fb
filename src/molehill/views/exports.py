"""A season's odds for elsewhere: a spreadsheet, a forum, a picture."""

import re
from collections.abc import Callable

from molehill.charts.svg import svg_of
from molehill.store.csv_text import csv_bytes, csv_text
from molehill.text import printable
from molehill.views.odds_charts import OddsCharts
from molehill.views.standings import by_odds, changes
from molehill.views.words import live_percent, points


def as_csv(charts: OddsCharts) -> str:
    """A row for each episode and a column for each candidate. It is empty before someone joins."""
    timeline = charts.timeline
    rows = (
        [episode, *(round(odds[name], 9) if name in odds else None for name in timeline.odds)]
        for episode, odds in enumerate(timeline.by_episode)
    )
    return csv_text([["episode", *timeline.odds], *rows])


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&@$:]", r"\\\g<0>", printable(text))


def as_markdown(charts: OddsCharts) -> str:
    timeline, state, moves = charts.timeline, charts.timeline.now, changes(charts.timeline)
    lines = [
        f"## {_literal(timeline.season.title)}: the odds after episode {timeline.episode}",
        "",
        "| Candidate | Odds | Change | Cautious |",
        "|:--|--:|--:|--:|",
    ]
    for name in by_odds(timeline):
        if name in state.game.playing:
            odds, cautious = (
                live_percent(each, name, state) for each in (timeline.odds, charts.cautious.odds)
            )
            lines.append(f"| {_literal(name)} | {odds} | {points(moves[name])} | {cautious} |")
    if state.game.left:
        gone = (f"{_literal(name)} (episode {episode})" for name, episode in state.game.left.items())
        lines += ["", f"Out: {', '.join(gone)}."]
    # Forums and chats rarely have a font with braille, so the chart is in letters.
    chart = [
        printable(row.plain).rstrip() for row in charts.draw("episodes", 64, 16, timeline.leaders[0], True)
    ]
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "\n".join(chart))), default=0))
    footnote = "Cautious odds allow that the clues may be worth less than they seem."
    return "\n".join([*lines, "", fence, *chart, fence, "", footnote, ""])


def as_svg(charts: OddsCharts) -> str:
    return svg_of(charts.by_episode, f"{charts.timeline.season.title}: who is the mole?", "episode")


FORMATS: dict[str, Callable[[OddsCharts], str]] = {"csv": as_csv, "md": as_markdown, "svg": as_svg}


def export_bytes(charts: OddsCharts, format_name: str) -> bytes:
    text = FORMATS[format_name](charts)
    return csv_bytes(text) if format_name == "csv" else text.encode()
