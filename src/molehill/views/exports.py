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
from molehill.views.odds.table import changes, playing_by_odds
from molehill.views.words import change_words, percent_of

SUFFIXES = {"csv": ".csv", "md": ".md", "svg": ".svg", "text": ".txt", "png": ".png", "lines": ".txt"}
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


def export_bytes(timeline: Timeline, format_name: str) -> bytes:
    """A file in one of the formats of SUFFIXES, with the odds of `timeline`: the chance, or face value."""
    if format_name == "csv":
        return csv_file(csv_rows(timeline))
    return png_of(poster_of(timeline)) if format_name == "png" else TEXTS[format_name](timeline).encode()


def csv_rows(timeline: Timeline) -> list[list[str | float | None]]:
    """The odds with a row for each episode and a column for each candidate, empty before they join."""
    rows: list[list[str | float | None]] = [
        ["step" if timeline.season.is_question else "episode", *timeline.odds]
    ]
    for episode, odds in enumerate(timeline.by_episode):
        rows.append([episode, *(round(odds[name], 9) if name in odds else None for name in timeline.odds)])
    return rows


def chat_text(timeline: Timeline) -> str:
    """The odds as a few lines for a chat, with no table, no markup and no alignment."""
    names, moves = playing_by_odds(timeline), changes(timeline)

    def standing(name: str) -> str:
        move = f" ({change_words(moves[name])})" if change_words(moves[name]) else ""
        return f"{chat_safe(name)} {percent_of(timeline, name)}{move}"

    lines = [chat_safe(heading(timeline)), _question(timeline), *map(standing, names[:_OWN_LINES])]
    others = [standing(name) for name in names[_OWN_LINES:_MOST_IN_TEXT]]
    if rest := _rest_words(names[_MOST_IN_TEXT:], timeline):
        others.append(rest)
    lines += [", ".join(others), _out_words([*map(chat_safe, leavers_of(timeline))])]
    return "".join(f"{each}\n" for each in lines if each)


def poster_of(timeline: Timeline) -> Poster:
    """The odds and their history, as a picture for a chat."""
    names, moves, season = playing_by_odds(timeline), changes(timeline), timeline.season
    rows = [
        PosterRow(
            name,
            season.names.index(name),
            timeline.odds[name],
            percent_of(timeline, name),
            change_words(moves[name]),
        )
        for name in names
    ]
    return Poster(
        _episode_words(timeline),
        season.title,
        _question(timeline),
        rows,
        _rest_words(names[MOST_ROWS:], timeline),
        season.wording.tr("Episode by episode"),
        _poster_chart(timeline),
        [note for note in (_out_words(leavers_of(timeline)), tr("Made with Molehill")) if note],
    )


def as_markdown(timeline: Timeline) -> str:
    """The odds as a table and a chart, for a forum."""
    wording, left, moves = timeline.season.wording, timeline.now.game.left, changes(timeline)
    title = _markdown_safe(timeline.season.title)
    title = wording.tr("{title}: the odds after episode {episode}", title=title, episode=timeline.episode)
    chance = wording.tr("Face value") if timeline.face_value is timeline else tr("Chance")
    lines = [f"## {title}", "", f"| {wording.tr('Candidate')} | {chance} | {tr('Change')} |", "|:--|--:|--:|"]
    lines += [
        f"| {_markdown_safe(name)} | {percent_of(timeline, name)} | {change_words(moves[name])} |"
        for name in playing_by_odds(timeline)
    ]
    if left:
        gone = (
            wording.tr("{name} (episode {number})", name=_markdown_safe(name), number=episode)
            for name, episode in left.items()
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
    """Everyone's chance by episode, as a picture for a forum."""
    season = timeline.season
    if timeline.face_value is timeline:
        title = season.wording.tr("{title}: who is the mole, at face value?", title=season.title)
    else:
        title = tr("{title}: who is the mole?", title=season.title)
    return svg_of(OddsCharts(timeline).picture(), title)


TEXTS: dict[str, Callable[[Timeline], str]] = {
    "md": as_markdown,
    "svg": as_svg,
    "text": chat_text,
    "lines": lambda timeline: facts_as_lines(timeline.season),
}


def heading(timeline: Timeline) -> str:
    """The episode and the season's title, as a shared text starts."""
    return f"{_episode_words(timeline)} · {timeline.season.title}"


def leavers_of(timeline: Timeline) -> list[str]:
    """Those who left in the episode on view."""
    return [name for name, episode in timeline.now.game.left.items() if episode == timeline.episode]


def chat_safe(text: str) -> str:
    """`text` on one line, with nothing left in it that a chat app would act on."""
    return _ACTED_ON.sub(
        lambda found: _LOOKALIKES.get(found[0]) or chr(ord(found[0]) + _FULL_WIDTH),
        " ".join(printable(text).split()),
    )


def _markdown_safe(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&@$:]", r"\\\g<0>", printable(text))


def _poster_chart(timeline: Timeline) -> LineChart:
    """The lines of those in the game. Only the leaders are named, and the bars give the figures."""
    chart = OddsCharts(timeline).picture()
    series = [
        each._replace(name="" if each.faint else each.name, end_label="")
        for each in chart.series
        if not each.ended
    ]
    return chart._replace(series=series, reference=())


def _episode_words(timeline: Timeline) -> str:
    return timeline.season.wording.tr("Episode {episode}", episode=timeline.episode)


def _question(timeline: Timeline) -> str:
    if timeline.face_value is timeline:
        return timeline.season.wording.tr("Who is the mole, at face value?")
    return tr("Who is the mole?")


def _rest_words(names: list[str], timeline: Timeline) -> str:
    """One phrase for those who are not listed by name."""
    if not names:
        return ""
    highest = percent_of(timeline, names[0])
    return trn("{count} more at {chance}", "{count} more at {chance} or less", len(names), chance=highest)


def _out_words(names: list[str]) -> str:
    return tr("Out: {names}", names=listed(names)) if names else ""
