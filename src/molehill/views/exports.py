"""A season's odds for elsewhere: a group chat, a forum, a spreadsheet."""

import re
from collections.abc import Callable

from molehill.charts.lines import LineChart
from molehill.charts.poster import MOST_ROWS, Poster, PosterRow, png_of
from molehill.charts.svg import svg_of
from molehill.engine.timeline import Timeline
from molehill.language import listed, tr, trn
from molehill.sheets.writing import csv_file
from molehill.store.lines.facts import facts_as_lines
from molehill.text import printable
from molehill.views.odds.charts import ChartView, OddsCharts
from molehill.views.odds.table import by_odds, changes, playing_by_odds
from molehill.views.words import live_percent, points

_OWN_LINES, _MOST_IN_TEXT = 5, 12

# Chat apps share no way to escape a mark, so what one would act on becomes a letter that looks like it.
_LOOKALIKES = {"*": "∗", "~": "∼", "`": "ˋ", ".": "․", ":": "꞉"}
_ACTED_ON = re.compile(
    r"""[*_~`|@\#<>\[\]\\]      # emphasis, code, spoilers, mentions, tags, quotes and links
    | \.(?=\w\w) | :(?=\S)      # addresses, and emoji by name
    | ^[-+] | (?<!\S)/(?=\w)    # a list, and a bot's command
    | (?<=\d)[.)](?=\ |$)       # a numbered list""",
    re.VERBOSE,
)
_FULL_WIDTH = ord("＊") - ord("*")
SUFFIXES = {"csv": ".csv", "md": ".md", "svg": ".svg", "text": ".txt", "png": ".png", "lines": ".txt"}


def heading(timeline: Timeline) -> str:
    return f"{_episode(timeline)} · {timeline.season.title}"


def chat_text(timeline: Timeline) -> str:
    """What the app puts on the clipboard. It has no table, no markup and no alignment."""
    names, moves = playing_by_odds(timeline), changes(timeline)

    def standing(name: str) -> str:
        move = f" ({points(moves[name])})" if points(moves[name]) else ""
        return f"{inert(name)} {live_percent(timeline.odds, name, timeline.now)}{move}"

    lines = [inert(heading(timeline)), _question(timeline), *map(standing, names[:_OWN_LINES])]
    others = [standing(name) for name in names[_OWN_LINES:_MOST_IN_TEXT]]
    if rest := _rest(names[_MOST_IN_TEXT:], timeline):
        others.append(rest)
    lines += [", ".join(others), _out([*map(inert, _leavers(timeline))])]
    return "".join(f"{each}\n" for each in lines if each)


def poster_of(timeline: Timeline) -> Poster:
    names, moves, season = playing_by_odds(timeline), changes(timeline), timeline.season
    rows = [
        PosterRow(
            name,
            season.names.index(name),
            timeline.odds[name],
            live_percent(timeline.odds, name, timeline.now),
            points(moves[name]),
        )
        for name in names
    ]
    return Poster(
        _episode(timeline),
        season.title,
        _question(timeline),
        rows,
        _rest(names[MOST_ROWS:], timeline),
        season.wording.tr("Episode by episode"),
        _history(timeline),
        [note for note in (_out(_leavers(timeline)), tr("Made with Molehill")) if note],
    )


def _history(timeline: Timeline) -> LineChart:
    """The lines of those in the game. Only the leaders are named, and the bars give the figures."""
    chart = OddsCharts(timeline).picture()
    series = [
        each._replace(name="" if each.faint else each.name, end_label="")
        for each in chart.series
        if not each.ended
    ]
    return chart._replace(series=series, reference=())


def inert(text: str) -> str:
    return _ACTED_ON.sub(
        lambda found: _LOOKALIKES.get(found[0]) or chr(ord(found[0]) + _FULL_WIDTH),
        " ".join(printable(text).split()),
    )


def _leavers(timeline: Timeline) -> list[str]:
    """Those of the episode on view."""
    return [name for name, episode in timeline.now.game.left.items() if episode == timeline.episode]


def _episode(timeline: Timeline) -> str:
    return timeline.season.wording.tr("Episode {episode}", episode=timeline.episode)


def _question(timeline: Timeline) -> str:
    if timeline.face_value is timeline:
        return timeline.season.wording.tr("Who is the mole, at face value?")
    return tr("Who is the mole?")


def _rest(names: list[str], timeline: Timeline) -> str:
    if not names:
        return ""
    highest = live_percent(timeline.odds, names[0], timeline.now)
    return trn("{count} more at {chance}", "{count} more at {chance} or less", len(names), chance=highest)


def _out(names: list[str]) -> str:
    return tr("Out: {names}", names=listed(names)) if names else ""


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
    wording, title = season.wording, _literal(season.title)
    heading = wording.tr("{title}: the odds after episode {episode}", title=title, episode=timeline.episode)
    header = [
        wording.tr("Candidate"),
        wording.tr("Face value") if timeline.face_value is timeline else tr("Chance"),
    ]
    lines = [f"## {heading}", "", f"| {' | '.join(header)} | {tr('Change')} |", "|:--|--:|--:|"]
    for name in by_odds(timeline):
        if name in state.game.playing:
            lines.append(
                f"| {_literal(name)} | {live_percent(timeline.odds, name, state)} | {points(moves[name])} |"
            )
    if state.game.left:
        leaver = season.wording.tr("{name} (episode {number})")
        gone = (
            leaver.format(name=_literal(name), number=episode) for name, episode in state.game.left.items()
        )
        lines += ["", tr("Out: {names}", names=", ".join(gone))]
    # Forums and chats rarely have a font with braille, so the chart is in letters.
    charts = OddsCharts(timeline)
    rows = charts.draw(charts.kinds()[0], 64, 16, ChartView(timeline.leaders[0], ascii_only=True))
    chart = [printable(row.plain).rstrip() for row in rows]
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "\n".join(chart))), default=0))
    lines += ["", fence, *chart, fence, ""]
    if timeline.face_value is not timeline:
        lines += [tr("The chance allows that the clues may be worth less than they seem."), ""]
    return "\n".join(lines)


def as_svg(timeline: Timeline) -> str:
    season, chart = timeline.season, OddsCharts(timeline).picture()
    if timeline.face_value is timeline:
        return svg_of(
            chart, season.wording.tr("{title}: who is the mole, at face value?", title=season.title)
        )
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
