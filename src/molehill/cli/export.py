import argparse
import sys
from pathlib import Path

from molehill.cli.options import add_options, timeline_of
from molehill.errors import MolehillError
from molehill.store.disk import create_file, replace_file
from molehill.views.exports import FORMATS, export_bytes
from molehill.views.odds_charts import OddsCharts

EXAMPLES = """\
  molehill export autumn.toml                           the odds by episode, as CSV
  molehill export autumn.toml --format md --episode 3   a summary for a forum
  molehill export autumn.toml --output chart.svg
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--format", choices=[*FORMATS, "markdown"], help="by default the output's ending, or csv"
    )
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="by default standard output")
    parser.add_argument("--force", action="store_true", help="overwrite the output if it exists")
    add_options(parser, json=False, ascii=False)


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    format_name = (arguments.format or (output.suffix[1:].lower() if output else "csv")).replace(
        "markdown", "md"
    )
    if format_name not in FORMATS:
        raise MolehillError(f"{output}: end the name in .csv, .md or .svg, or give --format.")
    charts = OddsCharts(timeline_of(arguments))
    if output is None:
        sys.stdout.write(FORMATS[format_name](charts))
    elif output.exists() and output.samefile(arguments.file):
        raise MolehillError(f"{output}: this is the season itself. Choose another name.")
    else:
        (replace_file if arguments.force else create_file)(output, export_bytes(charts, format_name))
    return 0
