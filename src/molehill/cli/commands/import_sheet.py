"""`molehill import`: a season from a fan's spreadsheet."""

import argparse
from pathlib import Path

from molehill.cli.arguments import add_file, add_sheet_options, whole_number
from molehill.cli.commands.new import how_to_open
from molehill.cli.output import print_lines, terminal_width
from molehill.importing.readings import READINGS
from molehill.importing.season import RATIO, TASKS, import_sheet
from molehill.language import N_, tr
from molehill.season.values import read_ratio
from molehill.text import wrap

EXAMPLES = N_("""\
  molehill import suspects.xlsx autumn.toml
  molehill import suspects.csv autumn.toml --ratio 2 --tasks 2
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", type=Path, metavar="SHEET", help=tr("a .csv, .xlsx, .ods or .xls file"))
    add_file(parser, tr("never overwritten"))
    ratio = tr("how many times as suspect an m makes someone; by default {ratio:g}", ratio=RATIO)
    parser.add_argument("--ratio", default=RATIO, metavar="N", help=ratio)
    tasks = tr("tasks to an episode, where the headings do not say; by default {tasks}", tasks=TASKS)
    parser.add_argument("--tasks", type=whole_number, metavar="N", help=tasks)
    read_as = tr("what the cells mean, if Molehill asks")
    parser.add_argument("--as", dest="read_as", choices=READINGS, help=read_as)
    add_sheet_options(parser)


def run(arguments: argparse.Namespace) -> None:
    ratio = read_ratio(arguments.ratio)
    imported = import_sheet(
        arguments.sheet, ratio, arguments.tasks, arguments.tab, arguments.encoding, read_as=arguments.read_as
    )
    imported.save(arguments.file)
    print_lines(part for sentence in imported.summary for part in wrap(sentence, terminal_width(), 2))
    print_lines([how_to_open(arguments.file)])
