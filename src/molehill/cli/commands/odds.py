"""`molehill odds`: who the mole probably is."""

import argparse
from typing import Any

from rich.text import Text

from molehill.analysis.points.next_out import next_out
from molehill.analysis.record import has_money, holdings, pot
from molehill.cli.arguments import add_file, add_flag, add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import timeline_of
from molehill.engine.replay import chance_of
from molehill.engine.scenarios import Category
from molehill.engine.timeline import Timeline
from molehill.language import N_, tr
from molehill.text import bold, dim, line
from molehill.views.odds.table import by_odds, gap_words, holdings_key, odds_table
from molehill.views.page import Page
from molehill.views.points.next_out import next_out_words
from molehill.views.words import episode_title, money

EXAMPLES = N_("""\
  molehill odds autumn.toml
  molehill odds autumn.toml --episode 3     as things stood then
  molehill odds autumn.toml --face-value    with your numbers as they were typed
  molehill odds autumn.toml --json
""")
_WIDEST_TABLE = 64


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_flag(parser, "--money", tr("show the money that each won and lost"))
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    if arguments.json:
        print_json(_json(timeline))
        return
    page = Page(terminal_width())
    page.paragraph(_title(timeline, arguments.face_value))
    width, names = min(_WIDEST_TABLE, page.width), by_odds(timeline)
    page.add(odds_table(timeline, names, width, with_purses=arguments.money, ascii_only=arguments.ascii))
    key = "" if arguments.money else holdings_key(timeline)
    if notes := [note for note in (dim(key), gap_words(timeline), next_out_words(timeline)) if note]:
        page.gap()
        for note in notes:
            page.paragraph(note)
    print_lines(page.lines, arguments.ascii)


def _title(timeline: Timeline, at_face_value: bool) -> Text:
    season = timeline.season
    parts = [episode_title(season, timeline.episode)]
    if has_money(season):
        parts.append(tr("pot {amount}", amount=money(pot(season), season.currency)))
    if at_face_value:
        parts.append(tr("at face value"))
    return line(bold(season.title), *(f" · {part}" for part in parts))


def _json(timeline: Timeline) -> dict[str, Any]:
    chance, face_value, season = chance_of(timeline), timeline.face_value, timeline.season
    return {
        "title": season.title,
        "episode": timeline.episode,
        "odds": face_value.odds,
        "cautious": chance.odds,
        "cautious_trust": chance.worth_of(Category.JUDGEMENTS),
        "by_episode": face_value.by_episode,
        "cautious_by_episode": chance.by_episode,
        "next_out": next_out(timeline),
        "pot": pot(season),
        "holdings": {name: holding._asdict() for name, holding in holdings(season).items()},
    }
