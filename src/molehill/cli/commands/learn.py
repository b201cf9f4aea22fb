"""`molehill learn`: how far to trust each tag, going by finished seasons."""

import argparse
from pathlib import Path
from typing import Any

from molehill.analysis.scoring.learn import learn, left_out_score
from molehill.analysis.scoring.score import Score
from molehill.cli.arguments import add_files, add_flag, add_options
from molehill.cli.output import print_error, print_json, print_lines, terminal_width
from molehill.cli.seasons import timelines_by_file
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.season.model import Season
from molehill.store.saving.season_file import change_once
from molehill.store.text import edits
from molehill.text import dim
from molehill.views.scoring.lessons import lessons_page, rounded_trust

EXAMPLES = N_("""\
  molehill learn 2025.toml 2026.toml
  molehill learn 2025.toml 2026.toml --write 2027.toml    start next season with that trust
  molehill learn *.toml --left-out                        would it have helped?
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--write", type=Path, metavar="SEASON", help=tr("put the result in this season's [trust]")
    )
    add_flag(parser, "--left-out", tr("score each season with what the others teach"))
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timelines = list(timelines_by_file(arguments).values())
    seasons = _finished([timeline.season for timeline in timelines])
    lessons = learn(seasons, [timeline for timeline in timelines if timeline.season.reveal])
    page = lessons_page(lessons, len(seasons), terminal_width())
    result: dict[str, Any] = {
        "trust": {word: lesson.trust for word, lesson in lessons.items()},
        "tags": {word: lesson._asdict() for word, lesson in lessons.items()},
        "seasons": len(seasons),
    }
    page.gap()
    if arguments.left_out and arguments.json:
        face_value, chance = _left_out(seasons, True), _left_out(seasons, False)
        result |= {"left_out_bits": face_value.bits, "cautious_left_out_bits": chance.bits}
        result["even_bits"] = chance.even_bits
    elif arguments.left_out:
        page.paragraph(_left_out_words(_left_out(seasons, arguments.face_value)))
    if lessons and arguments.write:
        change_once(arguments.write, lambda now: edits.set_trust(now, rounded_trust(lessons)))
        page.paragraph(tr("Written to [trust] in {path}.", path=arguments.write))
    elif lessons:
        page.paragraph(dim(tr("To use this in a season, add: {option}", option="--write SEASON")))
    if arguments.json:
        print_json(result)
    else:
        print_lines(page.lines, arguments.ascii)


def _finished(seasons: list[Season]) -> list[Season]:
    """The seasons that have a reveal. It reports the others, and raises MolehillError if none is left."""
    if not any(season.reveal for season in seasons):
        cause = tr("Nothing has been revealed yet, so there is nothing to learn from.")
        raise MolehillError(cause, tr("Log the reveal first."))
    for season in seasons:
        if not season.reveal:
            print_error(tr("{title} is left out, as it has no reveal yet.", title=season.title))
    return [season for season in seasons if season.reveal]


def _left_out(seasons: list[Season], face_value: bool) -> Score:
    """The score if each season is weighed with the trust that the others teach."""
    if len(seasons) < 2 or not (score := left_out_score(seasons, face_value)).forecasts:
        raise MolehillError(tr("{option} needs two finished seasons or more.", option="--left-out"))
    return score


def _left_out_words(score: Score) -> str:
    return tr(
        "With what the other seasons teach, you would have done as well as picking among {yours:.1f} "
        "({bits:.2f} bits). An even guess picks among {even:.1f} ({even_bits:.2f} bits).",
        yours=2**score.bits,
        bits=score.bits,
        even=2**score.even_bits,
        even_bits=score.even_bits,
    )
