import argparse

from molehill.cli.output import print_json
from molehill.season.schema import season_schema

EXAMPLES = """\
  molehill schema > season.schema.json

Then make this the first line of a season, for completion in your editor:
  #:schema ./season.schema.json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    print_json(season_schema())
    return 0
