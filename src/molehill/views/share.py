"""The odds for a group chat: a few lines of text, or one picture."""

import re

from molehill.charts.lines import LineChart
from molehill.charts.poster import MOST_ROWS, Poster, Row
from molehill.engine.timeline import Timeline
from molehill.language import listed, tr, trn
from molehill.text import printable
from molehill.views.odds_charts import OddsCharts
from molehill.views.standings import changes, playing_by_odds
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
        Row(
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
        tr("Step by step") if season.is_question else tr("Episode by episode"),
        _history(timeline),
        [note for note in (_out(_leavers(timeline)), tr("Made with Molehill")) if note],
    )


def _history(timeline: Timeline) -> LineChart:
    """The lines of those in the game. Only the leaders are named, and the bars give the figures."""
    chart = OddsCharts(timeline).picture()
    series = [
        each._replace(name="" if each.faint else each.name, last_words="")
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
    if timeline.season.is_question:
        return tr("Step {step}", step=timeline.episode)
    return tr("Episode {episode}", episode=timeline.episode)


def _question(timeline: Timeline) -> str:
    if timeline.season.is_question:
        return tr("How likely is each?")
    if timeline.face_value is timeline:
        return tr("Who is the mole, at face value?")
    return tr("Who is the mole?")


def _rest(names: list[str], timeline: Timeline) -> str:
    if not names:
        return ""
    highest = live_percent(timeline.odds, names[0], timeline.now)
    return trn("{count} more at {chance}", "{count} more at {chance} or less", len(names), chance=highest)


def _out(names: list[str]) -> str:
    return tr("Out: {names}", names=listed(names)) if names else ""
