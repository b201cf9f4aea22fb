"""The options that several commands share."""

import argparse
from pathlib import Path

from molehill.cli.parsing import whole_number
from molehill.language import tr


def add_files(parser: argparse.ArgumentParser, help: str = "") -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=help or None)


def add_options(
    parser: argparse.ArgumentParser, *, json: bool = True, ascii: bool = True, face_value: bool = False
) -> None:
    parser.add_argument("--episode", type=whole_number, metavar="N", help=tr("hide all that is later"))
    if face_value:
        parser.add_argument(
            "--face-value", action="store_true", help=tr("take your numbers as they were typed")
        )
    if ascii:
        parser.add_argument("--ascii", action="store_true", help=tr("write 7-bit text"))
    if json:
        parser.add_argument("--json", action="store_true", help=tr("write JSON, with chances from 0 to 1"))
