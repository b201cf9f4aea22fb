"""Scoring the observed-fact models on seasons that had no part in their fit."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from molehill.analysis.fit import fit
from molehill.analysis.fit_data import Lessons
from molehill.analysis.score import Score, pooled, score
from molehill.engine.facts.weights import Weights
from molehill.engine.replay import chance_of
from molehill.engine.timeline import leaders_of
from molehill.errors import MolehillError
from molehill.language import later, tr
from molehill.season.model import Season


class Fold(NamedTuple):
    """The scores of one season, with the weights that all the others gave."""

    file: str
    weights: Weights
    chance: Score
    face_value: Score


def lessons_of(seasons: Mapping[str, Season], without: Collection[str] = ()) -> dict[str, Lessons]:
    """`seasons` are keyed by file, and facts of the kinds in `without` are set aside.

    Raises MolehillError unless there are two seasons or more, all finished.
    """
    _refuse(
        [file for file, season in seasons.items() if season.is_question],
        later("{file}: only a season of the show can be backtested."),
        tr("Leave it out."),
    )
    _refuse(
        [file for file, season in seasons.items() if not season.reveal],
        later("{file}: no mole has been revealed."),
        tr("Add a reveal, or leave it out."),
    )
    if len(seasons) < 2:
        cause = tr("A backtest needs two finished seasons or more.")
        raise MolehillError(cause, tr("Name one to score, and one to fit on."))
    lessons = {file: Lessons(season, without) for file, season in seasons.items()}
    _refuse(
        [file for file, each in lessons.items() if not each.marks],
        later("{file}: no episode ends with the mole in the game."),
        tr("Leave it out."),
    )
    return lessons


def _refuse(files: list[str], cause: str, hint: str) -> None:
    if files:
        raise MolehillError("\n".join(tr(cause, file=file) for file in files), hint)


def folds(lessons: Mapping[str, Lessons]) -> Iterator[Fold]:
    for file, left_out in lessons.items():
        yield _fold(file, left_out, fit([each for each in lessons.values() if each is not left_out]))


def _fold(file: str, left_out: Lessons, weights: Weights) -> Fold:
    """A function of its own, so that one timeline is gone before the next is made."""
    timeline = left_out.replayed(weights)
    return Fold(file, weights, score(chance_of(timeline)), score(timeline))


def standard_error(scores: Sequence[Score]) -> float | None:
    """Of the pooled bits. Whole seasons are the independent units, so a single one gives none."""
    if len(scores) < 2:
        return None
    whole = pooled(scores)
    squares = sum((each.episodes * (each.bits - whole.bits)) ** 2 for each in scores)
    return math.sqrt(squares * len(scores) / (len(scores) - 1)) / whole.episodes


def favourite_record(whole: Score) -> tuple[float, float]:
    """The mean odds on whoever stood highest, and how often that was the mole. Calibrated odds match."""
    favourites = [(mark, leaders_of(mark.odds)) for mark in whole.marks]
    return (
        fmean(mark.odds[names[0]] for mark, names in favourites),
        fmean((mark.mole in names) / len(names) for mark, names in favourites),
    )
