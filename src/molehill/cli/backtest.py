import argparse
from itertools import combinations
from pathlib import Path
from typing import Any

from rich.text import Text

from molehill.analysis.backtest import Fold, favourite_record, folds, lessons_of, standard_error
from molehill.analysis.fit import fit
from molehill.analysis.score import pooled
from molehill.cli.options import add_options, cut
from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.engine.facts.weights import Weights
from molehill.errors import MolehillError
from molehill.season.model import Season
from molehill.store.loading import load
from molehill.text import bold, counted
from molehill.views.page import Page
from molehill.views.words import percent

EXAMPLES = """\
  molehill backtest facts/*.toml
  molehill backtest facts/*.toml --fit-only facts/07.toml facts/08.toml    learn from all, pool the rest
  molehill backtest facts/*.toml --module > fitted.py                      remake the shipped numbers
"""

_MODULE = '''\
"""Made by `molehill backtest FILE… --module` from {seasons} seasons. Do not edit: see docs/forecast.md.

The numbers that ship were fitted on Wie is de Mol?, as recorded by Haico Dorenbos for the Moldel
(github.com/Multifacio/Moldel).
"""

from molehill.engine.facts.weights import Weights

FITTED = Weights(
{numbers})'''


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="two finished seasons or more")
    parser.add_argument(
        "--fit-only",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="learn from these seasons too, but keep them out of the pooled score",
    )
    parser.add_argument(
        "--module", action="store_true", help="fit on every season, and print engine/facts/fitted.py"
    )
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.module and arguments.json:
        raise MolehillError("--module prints Python, not JSON. Keep one of --module and --json.")
    seasons, to_pool = _seasons(arguments)
    lessons = lessons_of(seasons)
    if arguments.module:
        print(_module(fit(list(lessons.values())), len(lessons)))
        return 0
    if not to_pool:
        raise MolehillError("Every season is under --fit-only, so none is left to score.")
    done = []
    for fold in folds(lessons):
        done.append(fold)
        print_error(f"[{len(done)}/{len(lessons)}] refitted without {fold.file}")
    if arguments.json:
        print_json(_result(done, to_pool))
    else:
        print_lines(_report(done, to_pool), arguments.ascii)
    return 0


def _seasons(arguments: argparse.Namespace) -> tuple[dict[str, Season], list[str]]:
    """Every season by its file, and the files to pool."""
    seasons = {file: cut(load(Path(file)), arguments.episode) for file in arguments.files}
    for first, second in combinations(arguments.files, 2):
        if Path(first).samefile(second):
            raise MolehillError(f"{second} is given twice, so it would be fitted on itself. Name it once.")
    to_pool = list(seasons)
    for extra in arguments.fit_only:
        season = cut(load(Path(extra)), arguments.episode)
        known = next((file for file in seasons if Path(file).samefile(extra)), extra)
        seasons[known] = season
        to_pool = [file for file in to_pool if file != known]
    for first, second in combinations(seasons, 2):
        if seasons[first].log == seasons[second].log:
            print_error(f"{second}: warning: it has the same log as {first}, which flatters the score.")
    return seasons, to_pool


def _module(weights: Weights, seasons: int) -> str:
    numbers = "".join(f"    {name}={value},\n" for name, value in weights._asdict().items())
    return _MODULE.format(seasons=seasons, numbers=numbers)


def _result(done: list[Fold], to_pool: list[str]) -> dict[str, Any]:
    scores = [fold.score for fold in done if fold.file in to_pool]
    whole = pooled(scores)
    return {
        "bits": whole.bits,
        "even_bits": whole.even_bits,
        "standard_error": standard_error(scores),
        "seasons": {fold.file: fold.score.bits for fold in done},
        "pooled": to_pool,
        "episodes": whole.episodes,
        "highest_innocent": whole.highest_innocent[0] if whole.highest_innocent else None,
        "weights": {fold.file: fold.weights._asdict() for fold in done},
    }


def _report(done: list[Fold], to_pool: list[str]) -> list[Text]:
    scores = [fold.score for fold in done if fold.file in to_pool]
    whole, error = pooled(scores), standard_error(scores)
    page = Page(terminal_width())
    page.heading("Each season, scored with the weights that the others give")
    # Folders would push the part that tells files apart off a narrow screen.
    short = len({Path(fold.file).name for fold in done}) == len(done)
    rows = [
        (
            Path(file).name if short else file,
            f"{score.bits:.2f}",
            f"{score.even_bits:.2f}",
            percent(score.highest_innocent[0]) if score.highest_innocent else "",
            "" if file in to_pool else "not pooled",
        )
        for file, _, score in done
    ]
    page.table(("season", "bits", "even", "highest innocent", ""), rows, "<>>><")
    page.gap()
    page.say(
        bold(f"{whole.bits:.2f} bits"),
        "" if error is None else f" (standard error {error:.2f})",
        f" over {counted(whole.episodes, 'episode')} of {counted(len(scores), 'season')}. ",
        f"An even guess scores {whole.even_bits:.2f}; lower is better.",
    )
    if whole.highest_innocent:
        page.say(f"No innocent ended an episode above {percent(whole.highest_innocent[0])}.")
    said, right = map(percent, favourite_record(whole))
    page.say(f"The favourite stood at {said} on average, and was the mole {right} of the time.")
    return page.lines
