import argparse
from pathlib import Path

from molehill.analysis.cautious import cautious_odds
from molehill.analysis.purse import purses
from molehill.cli.options import add_options, timeline_of
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.text import bold, line
from molehill.views.standings import by_odds, standings

EXAMPLES = """\
  molehill odds autumn.toml
  molehill odds autumn.toml --episode 3     as things stood then
  molehill odds autumn.toml --json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--money", action="store_true", help="show the money that each won and lost")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    timeline = timeline_of(arguments)
    cautious = cautious_odds(timeline)
    if arguments.json:
        result = {"title": timeline.season.title, "episode": timeline.episode, "odds": timeline.odds}
        print_json(
            result
            | {"cautious": cautious.odds, "cautious_trust": cautious.trust, "by_episode": timeline.by_episode}
        )
        return 0
    money = purses(timeline.season) if arguments.money else None
    rows = standings(
        timeline, cautious.odds, by_odds(timeline), min(48 if money else 60, terminal_width()), purses=money
    )
    print_lines([line(bold(timeline.season.title), f", episode {timeline.episode}"), *rows], arguments.ascii)
    return 0
