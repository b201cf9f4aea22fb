import argparse
from pathlib import Path
from typing import Any

from molehill.analysis.learn import learn, left_out_score
from molehill.cli.options import add_options, seasons_of
from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.errors import MolehillError
from molehill.store import edits
from molehill.store.season_file import change_once
from molehill.text import dim
from molehill.views.lessons import lessons_page, rounded_trust

EXAMPLES = """\
  molehill learn 2025.toml 2026.toml
  molehill learn 2025.toml 2026.toml --write 2027.toml    start next season with that trust
  molehill learn *.toml --left-out                        would it have helped?
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument(
        "--write", type=Path, metavar="SEASON", help="put the result in this season's [trust]"
    )
    parser.add_argument(
        "--left-out", action="store_true", help="score each season with what the others teach"
    )
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    seasons = seasons_of(arguments)
    finished = [season for season in seasons if season.reveal]
    if not finished:
        raise MolehillError(
            "No mole has been revealed in these seasons, so there is nothing to learn from yet."
        )
    for season in seasons:
        if not season.reveal:
            print_error(f"{season.title}: left out, as no mole has been revealed.")
    lessons = learn(finished)
    page = lessons_page(lessons, len(finished), terminal_width())
    result: dict[str, Any] = {
        "trust": {word: lesson.trust for word, lesson in lessons.items()},
        "tags": {word: lesson._asdict() for word, lesson in lessons.items()},
        "seasons": len(finished),
    }
    page.gap()
    if arguments.left_out:
        if len(finished) < 2 or not (score := left_out_score(finished)).marks:
            raise MolehillError("--left-out needs two finished seasons or more.")
        result |= {"left_out_bits": score.bits, "even_bits": score.even_bits}
        page.say(
            f"With the trust that the others teach, these seasons score {score.bits:.2f} bits; ",
            f"an even guess scores {score.even_bits:.2f}.",
        )
    if lessons and arguments.write:
        change_once(arguments.write, lambda now: edits.set_trust(now, rounded_trust(lessons)))
        page.say(f"Written to [trust] in {arguments.write}.")
    elif lessons:
        page.say(dim("To use this in a season, add: --write SEASON"))
    if arguments.json:
        print_json(result)
    else:
        print_lines(page.lines, arguments.ascii)
    return 0
