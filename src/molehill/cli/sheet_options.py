"""The options of the commands that read a spreadsheet."""

import argparse

from molehill.language import tr


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tab", metavar="NAME", help=tr("in a workbook: read this tab"))
    parser.add_argument("--encoding", metavar="NAME", help=tr("of an old CSV file: cp1250, cp850, macroman…"))
