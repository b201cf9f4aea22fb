"""`molehill rates`: hit rates, with their uncertainty."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.errors import MolehillError
from molehill.rates.ranking import Options, Ranking, rankings
from molehill.rates.views import words as views
from molehill.rates.views.export import as_json, group_rows, player_rows
from molehill.rates.views.plots import GroupPlot, PlayerPlot
from molehill.store.csv_text import csv_text

EXAMPLES = """\
  molehill rates table.csv                       a table with name, hits and trials
  molehill rates table.csv --by team             and each team's rate
  molehill rates table.csv --against age         do rates change with age?
  molehill rates table.csv --compare Ann Bo      is Ann truly better than Bo?
  molehill rates vote_history.json --seasons 1-39 --only season=39
  molehill rates autumn.toml spring.toml         attempts and answers
"""
_CHART_HEIGHT = 22


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a table, vote_history.json, or season files"
    )
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--by", metavar="COLUMN", help="two levels: players within these groups")
    model.add_argument("--against", metavar="COLUMN", help="a regression on this column of numbers")

    shown = parser.add_argument_group("who is shown (everyone is fitted)")
    shown.add_argument("--top", type=_positive, metavar="N", help="the best N")
    shown.add_argument("--bottom", type=_positive, metavar="N", help="the worst N")
    shown.add_argument("--only", action="append", default=[], metavar="COLUMN=VALUE", help="may be repeated")
    shown.add_argument("--compare", nargs=2, metavar="NAME", help="the chance that the first is truly better")

    counted = parser.add_argument_group("what is counted")
    counted.add_argument("--country", help="in vote_history.json: US (the default), AU, SA, UK or NZ")
    counted.add_argument("--seasons", metavar="LIST", help="in vote_history.json: such as 1-39 or 28,32")
    counted.add_argument(
        "--episode", type=_count, metavar="N", help="in season files: hide all that is later"
    )

    output = parser.add_argument_group("output")
    output.add_argument(
        "--plot",
        choices=("players", "groups", "shrinkage"),
        help="this one alone; shrinkage is raw against shrunk",
    )
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="unrounded, for scripts")
    form.add_argument("--csv", action="store_true", help="the players or, with --plot groups, the groups")
    output.add_argument("--ascii", action="store_true", help="7-bit text")


def _count(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"write a whole number from {least} up")
    return int(text)


def _positive(text: str) -> int:
    return _count(text, 1)


def run(arguments: argparse.Namespace) -> int:
    if arguments.plot == "groups" and arguments.by is None:
        raise MolehillError("--plot groups needs groups. Name their column with --by.")
    if arguments.compare and arguments.csv:
        raise MolehillError("--compare has no CSV form. Use --json.")
    found = rankings(arguments.files, Options(*(getattr(arguments, name) for name in Options._fields)))
    pairs = _pairs(found, arguments.compare) if arguments.compare else [None] * len(found)
    if arguments.json:
        results = list(map(_json, found, pairs))
        print_json(results[0] | {str(result["counts"]): result for result in results[1:]})
    elif arguments.csv:
        sys.stdout.write(csv_text((group_rows if arguments.plot == "groups" else player_rows)(found)))
        if caveat := views.confounding(found[0]):
            print_error(caveat)
    else:
        for number, (ranking, pair) in enumerate(zip(found, pairs, strict=True)):
            print_lines([Text()] if number else [])
            print_lines(_report(ranking, pair, arguments), arguments.ascii)
    return 0


def _pairs(found: list[Ranking], names: list[str]) -> list[tuple[int, int] | None]:
    """The two players in each ranking that has both."""
    pairs: list[tuple[int, int] | None] = []
    for ranking in found:
        try:
            pairs.append(ranking.pair(*names))
        except MolehillError:
            if ranking is found[-1] and not any(pairs):
                raise
            pairs.append(None)
    return pairs


def _json(ranking: Ranking, pair: tuple[int, int] | None) -> dict[str, object]:
    if not pair:
        return as_json(ranking)
    first, second = map(ranking.label, pair)
    comparison = {"first": first, "second": second, "chance": ranking.fit.chance_better(*pair)}
    return as_json(ranking) | {"compare": comparison}


def _report(ranking: Ranking, pair: tuple[int, int] | None, arguments: argparse.Namespace) -> Iterator[Text]:
    width = terminal_width()
    usual = [] if arguments.compare else ["groups", "players"]
    plots = [arguments.plot] if arguments.plot else usual
    yield from views.summary(ranking, width)
    if "groups" in plots and ranking.groups:
        yield from [Text(), *GroupPlot(ranking, width).lines(), *views.legend(ranking, width, of_groups=True)]
    if "players" in plots:
        yield from [Text(), *PlayerPlot(ranking, width).lines(), *views.legend(ranking, width)]
    if "shrinkage" in plots:
        yield from [Text(), *views.shrinkage(ranking, width, _CHART_HEIGHT)]
    if pair:
        yield from [Text(), *views.head_to_head(ranking, *pair, width)]
