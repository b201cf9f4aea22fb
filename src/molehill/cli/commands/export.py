"""`molehill export`: the chances or the standings, for a group chat, a forum or a spreadsheet."""

import argparse
import sys
from pathlib import Path

from molehill.cli.arguments import add_file, add_flag, add_options
from molehill.cli.output import add_output, write_csv, write_result
from molehill.cli.seasons import timeline_of
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.store.friends import read_friends
from molehill.views.exports import SUFFIXES, TEXTS, csv_rows, export_bytes
from molehill.views.points.game import standings_png, standings_text

EXAMPLES = N_("""\
  molehill export autumn.toml                           the odds by episode, as CSV
  molehill export autumn.toml --format text             a few lines for a group chat
  molehill export autumn.toml --output odds.png         a picture for a group chat
  molehill export autumn.toml --format md --episode 3   a summary for a forum
  molehill export autumn.toml --format lines            the facts, for molehill log
""")
_OTHER_NAMES = {"markdown": "md", "txt": "text"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--format", choices=[*SUFFIXES, "markdown"], help=tr("by default the output's ending, or csv")
    )
    add_flag(parser, "--standings", tr("the points game, as text or png"))
    add_output(parser)
    add_options(parser, json=False, ascii=False, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    format_name, timeline, sources = _format_of(arguments), timeline_of(arguments), [arguments.file]
    if arguments.standings:
        write = standings_png if format_name == "png" else standings_text
        write_result(arguments, write(timeline, read_friends(timeline, arguments.file)), sources)
    elif format_name == "csv":
        write_csv(arguments, csv_rows(timeline), sources)
    elif format_name in TEXTS:
        write_result(arguments, TEXTS[format_name](timeline), sources)
    else:
        write_result(arguments, export_bytes(timeline, format_name), sources)


def _format_of(arguments: argparse.Namespace) -> str:
    """The format that --format or the output's ending names. Raises MolehillError if it cannot be used."""
    output: Path | None = arguments.output
    default = "text" if arguments.standings else "csv"
    name: str = arguments.format or (output.suffix[1:].lower() if output else default)
    name = _OTHER_NAMES.get(name, name)
    if name not in SUFFIXES:
        cause = tr("{file}: its ending names no format.", file=output)
        raise MolehillError(cause, tr("End it in .csv, .md, .svg, .txt or .png, or give --format."))
    if arguments.standings and name not in ("text", "png"):
        raise MolehillError(tr("The standings come as text or png."), tr("Give one of those as --format."))
    if name == "png" and not output and sys.stdout.isatty():
        raise MolehillError(tr("A picture needs a file."), tr("Add --output odds.png."))
    return name
