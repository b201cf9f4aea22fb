import argparse
import shlex
from pathlib import Path

from molehill.cli.output import print_lines
from molehill.season.names import split_cast, tidy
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
    names = [name for word in arguments.names for name in split_cast(f"{word},") or [tidy(word)]]
    create_season(arguments.file, names, arguments.title)
    print_lines(
        [
            line(
                f"Started with {len(names)} candidates. Open it with: molehill {shlex.quote(str(arguments.file))}"
            )
        ]
    )
    return 0
