"""`molehill schema`: the season file's JSON Schema, for editors."""

import argparse
import json

from molehill.cli.output import add_output, write_result
from molehill.language import N_
from molehill.season.schema import season_schema

EXAMPLES = N_("""\
  molehill schema --output season.schema.json

Then make this the first line of a season, for completion in your editor:
  #:schema ./season.schema.json
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_output(parser)
    parser.add_argument("--json", action="store_true", default=True, help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> None:
    write_result(arguments, json.dumps(season_schema(), indent=2) + "\n")
