"""`molehill new`: starting a season or a question."""

import argparse
import os
import re
import shlex
from pathlib import Path

from rich.text import Text

from molehill.cli.arguments import add_episode, add_file, add_flag
from molehill.cli.output import print_lines
from molehill.errors import MolehillError
from molehill.language import N_, listed, tr
from molehill.season.cast import is_in_pairs, likeliest_reading, names_of
from molehill.season.lists import split_cast
from molehill.season.roster import Roster
from molehill.season.typed import name_list
from molehill.season.values import quoted
from molehill.store.new_season import create_season, late_start
from molehill.text import line
from molehill.wording import Wording

EXAMPLES = N_("""\
  molehill new autumn.toml Ann Bo Chloé "Jan Willem"
  molehill new autumn.toml "Ann, Bo, Chloé" --title "Autumn season"
  molehill new keys.toml coat car kitchen --question --title "Where are my keys?"
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser, tr("never overwritten"))
    parser.add_argument("names", nargs="+", metavar="NAME", help=tr("the candidates, or the possibilities"))
    parser.add_argument("--title", default="", help=tr("by default the file's name"))
    add_episode(parser, tr("start in this episode"))
    parser.add_argument("--out", default="", metavar="NAMES", help=tr("who has left, in order, with commas"))
    add_flag(parser, "--question", tr("any other problem than the show"))


def run(arguments: argparse.Namespace) -> None:
    text = _as_one_list(arguments.names)
    if not arguments.question and is_in_pairs(text):
        cause = tr("Is the second half of each line a name too?")
        raise MolehillError(cause, tr("Give one name to a line, or all of them on one line."))
    people = [] if arguments.question else likeliest_reading(text)
    names = split_cast(text) if arguments.question else names_of(people)
    wording = Wording.QUESTION if arguments.question else Wording.SHOW
    gone = name_list(arguments.out, Roster(names))
    log = late_start(len(gone) + 1 if arguments.episode is None else arguments.episode, gone)
    create_season(arguments.file, names, arguments.title, wording, log)
    started = wording.tr("Started with {count} candidates: {names}.", count=len(names), names=listed(names))
    others = [quoted(person.written) for person in people if not person.name]
    left_out = [line(tr("Left out: {lines}.", lines=listed(others)))] if others else []
    print_lines([line(started), *left_out, how_to_open(arguments.file)])


def how_to_open(path: Path) -> Text:
    return line(tr("Open it with: {command}", command=command_to_open(path)))


def command_to_open(path: Path) -> str:
    """The command that opens a season, quoted as this system's shells take it."""
    name = str(path)
    # These would be taken for an option or a command.
    if name.startswith("-") or name.isalpha():
        name = f"{os.curdir}{os.sep}{name}"
    if re.fullmatch(r"[\w./:\\-]+" if os.name == "nt" else r"[\w./-]+", name):
        return f"molehill {name}"
    if os.name != "nt":
        return f"molehill {shlex.quote(name)}"
    # cmd knows only double quotes, within which PowerShell still obeys $ and `.
    return "molehill '{}'".format(name.replace("'", "''")) if set(name) & set("$`") else f'molehill "{name}"'


def _as_one_list(words: list[str]) -> str:
    """The names as one text. In "Ann, Bo, Jan Willem" without quotes, the commas say where a name ends."""
    is_one_list = len(words) == 1 or any(word.endswith(",") or word.startswith("(") for word in words)
    text = (" " if is_one_list else ", ").join(word.strip() for word in words)
    return text if "\n" in text else f"{text},"
