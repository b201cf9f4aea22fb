"""`molehill compare`: the viewer's chances beside those of polls and friends."""

import argparse

from molehill.analysis.friends.compare import compare
from molehill.cli.arguments import add_file, add_friends, add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import timeline_of
from molehill.language import N_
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
    add_file(parser)
    add_friends(parser)
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    result = compare(timeline, read_friends(timeline, arguments.file, arguments.friends))
    if not arguments.json:
        print_lines([bold(heading(timeline)), *compare_page(result, terminal_width()).lines], arguments.ascii)
        return
    gone = dict.fromkeys(timeline.now.game.left, 0.0)
    answer = {
        "episode": timeline.episode,
        "sources": {ME: timeline.odds} | {each.source: each.odds | gone for each in result.opinions},
        "together": result.together | gone,
        "as_of": {each.source: each.episode for each in result.opinions},
        "problems": result.troubles | dict.fromkeys(result.outdated, "outdated"),
    }
    print_json(answer)
