"""Writing a command's result to a terminal, a pipe or a file."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text
from rich.theme import Theme

from molehill.charts.colours import ON_EITHER, style_of
from molehill.errors import MolehillError
from molehill.language import tr
from molehill.sheets.writing import CsvRows, csv_file, csv_text
from molehill.system.disk import create_file, replace_file
from molehill.text import printable, seven_bit

_COLOURS = {"bad": "red", "good": "green", "warn": "yellow", "accent": "cyan"}


def terminal_width() -> int:
    return max(40, shutil.get_terminal_size().columns)


def plain_lines(lines: Iterable[Text], ascii_only: bool) -> Iterator[str]:
    """Each line without its styles, and with its line break."""
    for text in lines:
        yield (seven_bit(text.plain) if ascii_only else text.plain).rstrip() + "\n"


def print_lines(lines: Iterable[Text], ascii_only: bool = False) -> None:
    """Prints in colour on a terminal that wants it, and plainly anywhere else."""
    wants_colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if wants_colour and not ascii_only:
        _print_in_colour(lines)
    else:
        sys.stdout.writelines(plain_lines(lines, ascii_only))


def print_json(result: object) -> None:
    # In batches: the whole text can take much memory, and a write for each piece much time.
    pieces = json.JSONEncoder(indent=2, allow_nan=False).iterencode(result)
    while batch := "".join(islice(pieces, 10_000)):
        sys.stdout.write(batch)
    print()


def cautious_keys(result: Mapping[str, Any]) -> dict[str, Any]:
    """A result for the chance under its JSON keys. Their twins without the prefix are at face value."""
    return {f"cautious_{key}": value for key, value in result.items()}


def print_error(message: str) -> None:
    for text in message.split("\n"):
        print(printable(text), file=sys.stderr)


def add_output(parser: argparse.ArgumentParser) -> None:
    """Adds the options that `write_result` and `write_csv` go by."""
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help=tr("write to this file"))
    parser.add_argument("--force", action="store_true", help=tr("overwrite that file if it exists"))


def write_result(arguments: argparse.Namespace, content: str | bytes, sources: Iterable[Path] = ()) -> None:
    """Writes to --output, which is never one of the `sources`, or else to standard output."""
    output: Path | None = arguments.output
    if output is None:
        if isinstance(content, str):
            sys.stdout.write(content)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(content)
        return
    content = content.encode(errors="replace") if isinstance(content, str) else content
    if not output.is_file():
        create_file(output, content)
    elif any(source.exists() and output.samefile(source) for source in sources):
        cause = tr("{path}: this is the file that is being read.", path=output)
        raise MolehillError(cause, tr("Choose another name."))
    elif arguments.force:
        replace_file(output, content)
    else:
        cause = tr("{path}: this file exists already.", path=output)
        raise MolehillError(cause, tr("Choose another name, or add --force."))


def write_csv(arguments: argparse.Namespace, rows: CsvRows, sources: Iterable[Path] = ()) -> None:
    """Writes rows to --output as the user's spreadsheet expects them, or else as a program does."""
    write_result(arguments, csv_file(rows) if arguments.output else csv_text(rows), sources)


def _print_in_colour(lines: Iterable[Text]) -> None:
    # The classic Windows console would show escape codes, so Rich colours it through the console's own calls.
    candidates = {style_of(slot): f"color({code})" for slot, code in enumerate(ON_EITHER)}
    console = Console(theme=Theme(_COLOURS | candidates), soft_wrap=True, no_color=False)
    for text in lines:
        console.print(text)
