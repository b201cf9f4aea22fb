import argparse
from pathlib import Path
from typing import Any

from molehill.analysis.beliefs import Book, bets_in, dutch_books
from molehill.cli.options import add_options, cut
from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.engine.replay import replay
from molehill.errors import Problem, SeasonError
from molehill.store.loading import load_snapshot
from molehill.text import counted, line, styled
from molehill.views.doubts import beliefs_page

EXAMPLES = """\
  molehill check autumn.toml
  molehill check *.toml --json

The exit status is 1 only if a file cannot be used.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    problems: list[Problem] = []
    books: list[dict[str, Any]] = []
    for path in arguments.files:
        try:
            snapshot = load_snapshot(path)
        except SeasonError as error:
            problems += error.problems
            if not arguments.json:
                print_error(str(error))
            continue
        timeline = replay(cut(snapshot.season, arguments.episode), earlier=snapshot.timeline)
        warnings, losing = snapshot.warnings(timeline), dutch_books(timeline)
        problems += warnings
        books += (_book_json(path, book) for book in losing)
        if not arguments.json:
            entries = counted(len(timeline.steps), "entry", "entries")
            sizes = f"{counted(len(timeline.odds), 'candidate')}, {entries}"
            lines = [*(styled(str(warning), "warn") for warning in warnings), line(f"{path}: ok, {sizes}")]
            if bets := bets_in(timeline):
                lines += beliefs_page(bets, losing, terminal_width()).lines
            print_lines(lines, arguments.ascii)
    if arguments.json:
        print_json({"problems": list(map(_problem_json, problems)), "books": books})
    return int(not all(problem.warning for problem in problems))


def _problem_json(problem: Problem) -> dict[str, Any]:
    severity = "warning" if problem.warning else "error"
    return {"file": problem.file, "line": problem.line, "severity": severity, "message": problem.message}


def _book_json(path: Path, book: Book) -> dict[str, Any]:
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
