"""`molehill recap`: what an episode changed, and what to watch for next."""

import argparse

from molehill.cli.arguments import add_file, add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import timeline_of
from molehill.language import N_
from molehill.views.explaining.recap import recap, recap_page
from molehill.views.odds.table import changes

EXAMPLES = N_("""\
  molehill recap autumn.toml               the latest episode
  molehill recap autumn.toml --episode 3   an earlier one
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    if arguments.json:
        print_json({"episode": timeline.episode, "moves": changes(timeline), "text": list(recap(timeline))})
    else:
        print_lines(recap_page(timeline, terminal_width()).lines, arguments.ascii)
