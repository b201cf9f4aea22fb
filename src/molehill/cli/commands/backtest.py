"""`molehill backtest`: the forecast's score on seasons that it was not fitted on."""

import argparse
from itertools import combinations
from pathlib import Path
from typing import Any

from rich.text import Text

from molehill.analysis.fitting import Fold, favourite_record, fit, folds, standard_error, training_seasons
from molehill.analysis.scoring.score import Score, pooled
from molehill.cli.arguments import add_flag, add_options, expand_wildcards
from molehill.cli.output import cautious_keys, print_error, print_json, print_lines, terminal_width
from molehill.cli.seasons import distinct_files
from molehill.engine.facts.weights import Weights
from molehill.errors import MolehillError
from molehill.language import N_, number, tr, trn
from molehill.season.entries import KINDS
from molehill.season.model import Season
from molehill.text import bold, fill
from molehill.views.page import Page
from molehill.views.words import percent

EXAMPLES = N_("""\
  molehill backtest spoken/*.toml
  molehill backtest spoken/*.toml --without answer money         what suspicions are worth alone
  molehill backtest spoken/*.toml --fit-only spoken/01.toml      learn from all, pool the rest
  molehill backtest spoken/*.toml --module > fitted.py           remake the shipped numbers
""")

_MODULE = '''\
"""Made by `molehill backtest FILE… --module` from {seasons} seasons. Do not edit: see docs/forecast.md.

The numbers that ship were fitted on Wie is de Mol?, as recorded by Haico Dorenbos, Lennart Klein and
wiewasdemol.nl, whose suspicions were collected by Jesse van Elteren and Bob Luursema.
"""

from molehill.engine.facts.weights import Weights

FITTED = Weights(
{numbers})'''


def configure(parser: argparse.ArgumentParser) -> None:
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    parser.add_argument("files", nargs="+", metavar="FILE", help=tr("two finished seasons or more"))
    parser.add_argument(
        "--fit-only",
        metavar="FILE",
        help=tr("learn from these seasons too, but keep them out of the pooled score"),
        **several,
    )
    facts = [kind for kind, model in KINDS.items() if model.role == "fact"]
    parser.add_argument(
        "--without",
        choices=facts,
        metavar="KIND",
        help=tr("set these kinds of fact aside: {kinds}", kinds=", ".join(facts)),
        **several,
    )
    add_flag(parser, "--module", tr("fit on every season, and print engine/facts/fitted.py"))
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    if arguments.module and arguments.json:
        raise MolehillError(tr("--module prints Python, not JSON."), tr("Keep one of --module and --json."))
    seasons, to_pool = _seasons(arguments)
    lessons = training_seasons(seasons, arguments.without)
    if arguments.module:
        print(_module(fit(list(lessons.values())), len(lessons)))
        return
    if not to_pool:
        cause = tr("Every season is under --fit-only, so none is left to score.")
        raise MolehillError(cause, tr("Take one or more out of that list."))
    done = []
    for fold in folds(lessons):
        done.append(fold)
        print_error(
            tr("[{done}/{all}] refitted without {file}", done=len(done), all=len(lessons), file=fold.file)
        )
    if arguments.json:
        print_json(_json(done, to_pool))
    else:
        scores = {fold.file: fold.face_value if arguments.face_value else fold.chance for fold in done}
        print_lines(_report(scores, to_pool, arguments.face_value), arguments.ascii)


def _seasons(arguments: argparse.Namespace) -> tuple[dict[str, Season], list[str]]:
    """Every season by its file, and the files to pool."""
    files = _expanded(arguments.files)
    for first, second in combinations(files, 2):
        if _is_same_file(first, second):
            cause = tr("{file} is given twice, so it would be fitted on itself.", file=second)
            raise MolehillError(cause, tr("Name it once."))
    extras = _expanded(arguments.fit_only)
    to_pool = [file for file in files if not any(_is_same_file(file, extra) for extra in extras)]
    files += [extra for extra in extras if not any(_is_same_file(file, extra) for file in files)]
    by_path = {Path(file): file for file in files}
    distinct = distinct_files(by_path, arguments.episode)
    seasons = {by_path[path]: snapshot.season for path, snapshot in distinct.items()}
    for first, second in combinations(seasons, 2):
        if seasons[first].log == seasons[second].log:
            warning = tr("{file}: warning: it has the same log as {other}, which flatters the score.")
            print_error(warning.format(file=second, other=first))
    return seasons, [file for file in to_pool if file in seasons]


def _expanded(files: list[str]) -> list[str]:
    """The files with wildcards expanded. Other names stay as they were typed, as they are JSON keys."""
    return [
        file if path == Path(file) else str(path) for file in files for path in expand_wildcards([Path(file)])
    ]


def _is_same_file(one: str, other: str) -> bool:
    """Whether both name one existing file. A missing one is reported when it is read."""
    return Path(one).exists() and Path(other).exists() and Path(one).samefile(other)


def _module(weights: Weights, seasons: int) -> str:
    """The source of engine/facts/fitted.py."""
    numbers = "".join(f"    {name}={value},\n" for name, value in weights._asdict().items())
    return _MODULE.format(seasons=seasons, numbers=numbers)


def _json(done: list[Fold], to_pool: list[str]) -> dict[str, Any]:
    whole = pooled(fold.chance for fold in done if fold.file in to_pool)
    return {
        **_summary({fold.file: fold.face_value for fold in done}, to_pool),
        **cautious_keys(_summary({fold.file: fold.chance for fold in done}, to_pool)),
        "even_bits": whole.even_bits,
        "pooled": to_pool,
        "episodes": whole.episodes,
        "weights": {fold.file: fold.weights._asdict() for fold in done},
    }


def _summary(scores: dict[str, Score], to_pool: list[str]) -> dict[str, Any]:
    chosen = [scores[file] for file in to_pool]
    whole = pooled(chosen)
    return {
        "bits": whole.bits,
        "standard_error": standard_error(chosen),
        "seasons": {file: score.bits for file, score in scores.items()},
        "highest_innocent": whole.highest_innocent[0] if whole.highest_innocent else None,
    }


def _report(scores: dict[str, Score], to_pool: list[str], at_face_value: bool) -> list[Text]:
    page = Page(terminal_width())
    page.heading(
        tr("Each season at face value, with the weights that the other seasons give")
        if at_face_value
        else tr("The chance in each season, with the weights that the other seasons give")
    )
    # Folders would push the part that tells files apart off a narrow screen.
    are_names_distinct = len({Path(file).name for file in scores}) == len(scores)
    rows = [
        (
            Path(file).name if are_names_distinct else file,
            number(score.bits, ".2f"),
            number(score.even_bits, ".2f"),
            percent(score.highest_innocent[0]) if score.highest_innocent else "",
            "" if file in to_pool else tr("not pooled"),
        )
        for file, score in scores.items()
    ]
    page.table((tr("season"), tr("bits"), tr("even guess"), tr("highest innocent"), ""), rows, "<>>><")
    page.gap()
    _add_conclusion(page, [scores[file] for file in to_pool])
    return page.lines


def _add_conclusion(page: Page, scores: list[Score]) -> None:
    """Adds what the pooled score means, in words."""
    whole, error = pooled(scores), standard_error(scores)
    page.paragraph(
        tr(
            "As good as picking among {people:.1f} people, where an even guess picks among {even:.1f}.",
            people=2**whole.bits,
            even=2**whole.even_bits,
        )
    )
    sentence = (
        tr("That is {score}, against {even:.2f}; lower is better.")
        if error is None
        else tr("That is {score} (standard error {error:.2f}), against {even:.2f}; lower is better.")
    )
    in_bits = bold(tr("{bits:.2f} bits", bits=whole.bits))
    page.paragraph(fill(sentence, score=in_bits, error=error or 0, even=whole.even_bits))
    page.paragraph(trn("{count} episode was scored.", "{count} episodes were scored.", whole.episodes))
    if whole.highest_innocent:
        page.paragraph(
            tr("No innocent ended an episode above {chance}.", chance=percent(whole.highest_innocent[0]))
        )
    said, right = map(percent, favourite_record(whole))
    page.paragraph(
        tr(
            "The favourite stood at {said} on average, and was the mole {right} of the time.",
            said=said,
            right=right,
        )
    )
