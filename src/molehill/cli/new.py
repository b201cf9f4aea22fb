import argparse
import shlex
from pathlib import Path

from molehill.cli.output import print_lines
from molehill.season.names import listed, split_cast
from molehill.store.new_season import create_season
from molehill.text import line

EXAMPLES = """\
  molehill new autumn.toml Ann Bo Chloé "Jan Willem"
  molehill new autumn.toml "Ann, Bo, Chloé" --title "Autumn season"
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="never overwritten")
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--title", default="")


def run(arguments: argparse.Namespace) -> int:
    words: list[str] = arguments.names
    # In "Ann, Bo, Jan Willem" without quotes, the commas and not the shell say where a name ends.
    names = split_cast((" " if any(word.endswith(",") for word in words) else ",").join(words) + ",")
    create_season(arguments.file, names, arguments.title)
    command = f"molehill {shlex.quote(str(arguments.file))}"
    print_lines(
        [line(f"Started with {len(names)} candidates: {listed(names)}."), line(f"Open it with: {command}")]
    )
    return 0
