"""`molehill rates`: hit rates, with their uncertainty."""

import argparse
import json

from molehill.cli.arguments import add_files, add_options, add_sheet_options
from molehill.cli.output import (
    add_output,
    plain_lines,
    print_error,
    print_lines,
    terminal_width,
    write_csv,
    write_result,
)
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.rates.export import all_as_json, group_rows, player_rows
from molehill.rates.ranking import Options, Pair, Ranking, pairs_in, rankings
from molehill.rates.words import report

EXAMPLES = N_("""\
  molehill rates table.csv                       a table with name, hits and trials
  molehill rates table.xlsx --by team            and each team's rate
  molehill rates table.csv --against age         do rates change with age?
  molehill rates table.csv --compare Ann Bo      is Ann truly better than Bo?
  molehill rates table.csv --output ranked.csv   for your spreadsheet
  molehill rates vote_history.json --seasons 1-39 --only season=39
  molehill rates autumn.toml spring.toml         attempts and answers
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser, tr("a table, vote_history.json, or season files"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--by", metavar="COLUMN", help=tr("compare the groups in this column too"))
    add("--against", metavar="COLUMN", help=tr("do rates change with the numbers in this column?"))
    add_sheet_options(parser)
    add_options(parser, json=False)
    add_output(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help=tr("unrounded, for scripts"))
    add("--csv", action="store_true", help=tr("the players or, with --plot groups, the groups"))

    add = parser.add_argument_group(tr("what is shown (everyone still counts)")).add_argument
    add("--top", type=_positive, metavar="N", help=tr("the best N"))
    add("--bottom", type=_positive, metavar="N", help=tr("the worst N"))
    add("--only", action="append", default=[], metavar="COLUMN=VALUE", help=tr("may be repeated"))
    add("--compare", nargs=2, metavar="NAME", help=tr("the chance that the first is truly better"))
    plots = ("players", "groups", "shrinkage")
    add("--plot", choices=plots, help=tr("this one alone; shrinkage sets best guesses against raw rates"))

    add = parser.add_argument_group(tr("what is counted in vote_history.json")).add_argument
    add("--country", help=tr("US (the default), AU, SA, UK or NZ"))
    add("--seasons", metavar="LIST", help=tr("such as 1-39 or 28,32"))


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(tr("write a whole number from 1 up"))
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    form = ".json" if arguments.json else ".csv" if arguments.csv else suffix
    if form in (".xlsx", ".xls", ".ods"):
        raise MolehillError(tr("Molehill writes no workbooks."), tr("A spreadsheet opens a .csv file too."))
    if arguments.plot == "groups" and arguments.by is None:
        raise MolehillError(tr("--plot groups needs groups."), tr("Name their column with --by."))
    if arguments.compare and form == ".csv":
        raise MolehillError(tr("--compare has no CSV form."), tr("Use --json."))
    found = rankings(arguments.files, Options(*(getattr(arguments, name) for name in Options._fields)))
    pairs = pairs_in(found, arguments.compare)
    if form == ".json":
        text = json.dumps(all_as_json(found, pairs), indent=2, allow_nan=False)
        write_result(arguments, text + "\n", arguments.files)
    elif form == ".csv":
        write_csv(
            arguments, (group_rows if arguments.plot == "groups" else player_rows)(found), arguments.files
        )
    else:
        _write_report(found, pairs, arguments)
    for warning in {".csv": found[0].warnings, ".json": [found[0].records.doubt]}.get(form, []):
        if warning:
            print_error(warning)
    return 0


def _write_report(found: list[Ranking], pairs: list[Pair | None], arguments: argparse.Namespace) -> None:
    plots = [arguments.plot] if arguments.plot else [] if arguments.compare else ["groups", "players"]
    lines = report(found, pairs, plots, terminal_width())
    if arguments.output:
        write_result(arguments, "".join(plain_lines(lines, arguments.ascii)), arguments.files)
    else:
        print_lines(lines, arguments.ascii)
