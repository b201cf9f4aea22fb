"""`molehill check`: a file's problems and likely slips, and beliefs that contradict each other."""

import argparse
from pathlib import Path
from typing import Any

from molehill.analysis.explaining.beliefs import DutchBook, bets_in, dutch_books
from molehill.cli.arguments import add_files, add_options
from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.engine.timeline import Timeline
from molehill.errors import Problem, SeasonError, later_problem
from molehill.language import N_, tr, trn
from molehill.store.loading import load_snapshot
from molehill.text import line, styled
from molehill.views.explaining.doubts import beliefs_page

EXAMPLES = N_("""\
  molehill check autumn.toml
  molehill check *.toml --json

The exit status is 1 only if a file cannot be used.
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    problems: list[Problem] = []
    books: list[dict[str, Any]] = []
    for path in arguments.files:
        try:
            snapshot = load_snapshot(path, arguments.episode)
        except SeasonError as error:
            problems += error.problems
            if not arguments.json:
                print_error(str(error))
            continue
        timeline = snapshot.timeline
        warnings, losing = snapshot.warnings(timeline), dutch_books(timeline)
        if snapshot.sound_until is not None:
            warnings.append(later_problem(str(path), snapshot.season.wording))
        problems += warnings
        books += (_book_json(path, book) for book in losing)
        if not arguments.json:
            lines = [*(styled(str(warning), "warn") for warning in warnings), line(_verdict(path, timeline))]
            if bets := bets_in(timeline):
                lines += beliefs_page(bets, losing, terminal_width(), timeline.season).lines
            print_lines(lines, arguments.ascii)
    if arguments.json:
        print_json({"problems": list(map(_problem_json, problems)), "books": books})
    return int(not all(problem.warning for problem in problems))


def _verdict(path: Path, timeline: Timeline) -> str:
    names = timeline.season.wording.trn("{count:,} candidate", "{count:,} candidates", len(timeline.odds))
    entries = trn("{count:,} entry", "{count:,} entries", len(timeline.steps))
    return tr("{path}: ok, {names}, {entries}", path=path, names=names, entries=entries)


def _problem_json(problem: Problem) -> dict[str, Any]:
    severity = "warning" if problem.warning else "error"
    return {"file": problem.file, "line": problem.line, "severity": severity, "message": problem.message}


def _book_json(path: Path, book: DutchBook) -> dict[str, Any]:
    bets = [
        {
            "entry": bet.place + 1,
            "who": bet.belief.who,
            "given": bet.live,
            "price": bet.belief.chance,
            "stake": stake,
        }
        for bet, stake in book.stakes
    ]
    results = {mole: book.result(mole) for mole in book.moles}
    return {
        "file": str(path),
        "episode": book.episode,
        "sure_loss": book.sure_loss,
        "bets": bets,
        "results": results,
    }
