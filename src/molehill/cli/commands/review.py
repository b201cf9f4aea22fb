"""`molehill review`: how well finished seasons were forecast."""

import argparse
from typing import Any

from molehill.analysis.scoring.review import Review, SeasonReview, review
from molehill.analysis.scoring.score import Score
from molehill.cli.arguments import add_files, add_options
from molehill.cli.output import cautious_keys, print_json, print_lines, terminal_width
from molehill.cli.seasons import timelines_by_file
from molehill.language import N_
from molehill.views.page import Page
from molehill.views.scoring.review import friends_of, sections

EXAMPLES = N_("""\
  molehill review autumn.toml      this names the mole
  molehill review *.toml           all your seasons together
""")
_CHART_HEIGHT = 26


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timelines = timelines_by_file(arguments)
    files = {path: timeline.season for path, timeline in timelines.items()}
    rivals, absent = friends_of(files)
    face_value = arguments.face_value and not arguments.json
    result = review(list(files.values()), face_value, rivals, list(timelines.values()))
    if arguments.json:
        print_json(_json(result))
        return
    page = Page(terminal_width())
    page.add_sections(sections(result, _CHART_HEIGHT, arguments.ascii, absent))
    print_lines(page.lines, arguments.ascii)


def _json(chance: Review) -> dict[str, Any]:
    return {
        **_scores(chance),
        **_comparisons(chance.at_face_value()),
        **cautious_keys(_comparisons(chance)),
        "seasons": list(map(_season, chance.seasons)),
        "unscored": chance.unscored,
    }


def _season(season: SeasonReview) -> dict[str, Any]:
    return {
        "title": season.timeline.season.title,
        "mole": season.mole,
        **_scores(season),
        **_ranks(season.face_value),
        **cautious_keys(_ranks(season.chance)),
        "trails": [trail._asdict() for trail in season.trails],
    }


def _scores(of: Review | SeasonReview) -> dict[str, Any]:
    main = of.main
    even = {"even_bits": main.even_bits if main.forecasts else None, "episodes": main.episodes}
    return _score(of.face_value) | cautious_keys(_score(of.chance)) | even


def _score(score: Score) -> dict[str, Any]:
    if not score.forecasts:
        return {"bits": None}
    top = score.highest_innocent
    return {"bits": score.bits, "brier": score.brier, "highest_innocent": top and top[0]}


def _ranks(score: Score) -> dict[str, Any]:
    return {"ranks": {mark.episode: mark.rank for mark in score.forecasts}, "led_from": score.led_from}


def _comparisons(result: Review) -> dict[str, Any]:
    rivals = {
        source: {
            "bits": rival.theirs.bits,
            "your_bits": rival.yours.bits,
            "blend_bits": rival.blend.bits,
            "episodes": rival.theirs.episodes,
            "ranked_bits": rival.bits_over(result.main),
        }
        for source, rival in result.rivals.items()
    }
    return {"rivals": rivals, "calibration": [each._asdict() for each in result.calibration]}
