import argparse
from pathlib import Path

from molehill.analysis.friends.compare import compare
from molehill.cli.arguments import add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import timeline_of
from molehill.language import N_, tr
from molehill.season.entries.comparisons import ME
from molehill.store.friends import read_friends
from molehill.text import bold
from molehill.views.exports import heading
from molehill.views.friends import compare_page

EXAMPLES = N_("""\
  molehill compare autumn.toml                     you, the polls and the friends that it remembers
  molehill compare autumn.toml sam.toml kim.toml   and these friends too
  molehill compare autumn.toml --episode 3         as things stood then
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("friends", type=Path, nargs="*", metavar="FRIEND", help=tr("a friend's season file"))
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> int:
    timeline = timeline_of(arguments)
    result = compare(timeline, read_friends(timeline, arguments.file, arguments.friends))
    if not arguments.json:
        print_lines([bold(heading(timeline)), *compare_page(result, terminal_width()).lines], arguments.ascii)
        return 0
    gone = dict.fromkeys(timeline.now.game.left, 0.0)
    print_json(
        {
            "episode": timeline.episode,
            "sources": {ME: timeline.odds} | {each.source: each.odds | gone for each in result.opinions},
            "together": result.together | gone,
            "as_of": {each.source: each.episode for each in result.opinions},
            "problems": result.troubles | dict.fromkeys(result.outdated, "outdated"),
        }
    )
    return 0
