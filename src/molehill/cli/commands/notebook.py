"""`molehill notebook`: who suspects whom, a candidate's page, or a search of the log."""

import argparse

from molehill.analysis.record import entries_naming, suspicions
from molehill.cli.arguments import add_file, add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import candidate_named, timeline_of
from molehill.language import N_, tr
from molehill.views.notebook import candidate_page, search, search_page, suspicions_page

EXAMPLES = N_("""\
  molehill notebook autumn.toml                  who suspects whom
  molehill notebook autumn.toml Bo               all about Bo
  molehill notebook autumn.toml --search boat    find entries
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("name", nargs="?", metavar="NAME", help=tr("or its start"))
    parser.add_argument(
        "--search", metavar="WORDS", help=tr("list the entries with these names, words or kinds")
    )
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline, width = timeline_of(arguments), terminal_width()
    season, name = timeline.season, arguments.name and candidate_named(timeline, arguments.name)
    words = arguments.search and f"{name or ''} {arguments.search}"
    if arguments.json:
        found = search(season, words) if words else entries_naming(season, name) if name else None
        entries = {} if found is None else {"entries": sorted(place + 1 for place, _ in found)}
        print_json({"episode": timeline.episode, "suspicions": suspicions(season)} | entries)
    elif words:
        print_lines(search_page(season, words, width).lines, arguments.ascii)
    else:
        page = candidate_page(timeline, name, width) if name else suspicions_page(timeline, width)
        print_lines(page.lines, arguments.ascii)
