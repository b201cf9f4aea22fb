import argparse
from pathlib import Path
from typing import Any

from molehill.analysis.review import Review, SeasonReview, review
from molehill.analysis.score import Score
from molehill.cli.options import add_options, seasons_of
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.views.page import Page
from molehill.views.review import sections

EXAMPLES = """\
  molehill review autumn.toml      this names the mole
  molehill review *.toml           pooled, with a calibration chart
"""
_CHART_HEIGHT = 22


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    result = review(seasons_of(arguments))
    if arguments.json:
        print_json(_json(result))
        return 0
    page = Page(terminal_width())
    for add_section in sections(result, _CHART_HEIGHT, arguments.ascii).values():
        page.gap()
        add_section(page)
    print_lines(page.lines, arguments.ascii)
    return 0


def _scores(yours: Score, cautious: Score) -> dict[str, Any]:
    if not yours.marks:
        return {"bits": None, "cautious_bits": None, "even_bits": None, "episodes": 0}
    top, cautious_top = yours.highest_innocent, cautious.highest_innocent
    return {
        "bits": yours.bits,
        "cautious_bits": cautious.bits,
        "even_bits": yours.even_bits,
        "episodes": yours.episodes,
        "brier": yours.brier,
        "highest_innocent": top and top[0],
        "cautious_highest_innocent": cautious_top and cautious_top[0],
    }


def _season_json(season: SeasonReview) -> dict[str, Any]:
    return {
        "title": season.timeline.season.title,
        "mole": season.mole,
        **_scores(season.yours, season.cautious),
        "ranks": {mark.episode: mark.rank for mark in season.yours.marks},
        "led_from": season.yours.led_from,
        "trails": [trail._asdict() for trail in season.trails],
    }


def _json(result: Review) -> dict[str, Any]:
    return {
        **_scores(result.yours, result.cautious),
        "rivals": {
            source: {
                "bits": theirs.bits,
                "your_bits": yours.bits,
                "blend_bits": blend.bits,
                "episodes": theirs.episodes,
            }
            for source, (theirs, yours, blend) in result.rivals.items()
        },
        "seasons": list(map(_season_json, result.seasons)),
        "unscored": result.unscored,
        "calibration": [each._asdict() for each in result.calibration],
    }
