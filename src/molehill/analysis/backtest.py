"""Scoring the observed-fact models on seasons that had no part in their fit."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from molehill.analysis.fit import Lessons, fit
from molehill.analysis.score import Score, pooled
from molehill.engine.facts.weights import Weights
from molehill.engine.timeline import leaders_of
from molehill.errors import MolehillError
from molehill.season.model import Season


class Fold(NamedTuple):
    """The score of one season, with the weights that all the others gave."""

    file: str
    weights: Weights
    score: Score


def lessons_of(seasons: Mapping[str, Season]) -> dict[str, Lessons]:
    """`seasons` are keyed by file. Raises MolehillError unless there are two or more, all finished."""
    unfinished = [file for file, season in seasons.items() if not season.reveal]
    if unfinished:
        raise MolehillError(
            "\n".join(
                f"{file}: no mole has been revealed. Add a reveal, or leave it out." for file in unfinished
            )
        )
    if len(seasons) < 2:
        raise MolehillError("A backtest needs two finished seasons or more: one to score, and one to fit on.")
    lessons = {file: Lessons(season) for file, season in seasons.items()}
    for file, each in lessons.items():
        if not each.score(Weights()).marks:
            raise MolehillError(f"{file}: no episode ends with the mole in the game. Leave it out.")
    return lessons


def folds(lessons: Mapping[str, Lessons]) -> Iterator[Fold]:
    for file, left_out in lessons.items():
        weights = fit([each for each in lessons.values() if each is not left_out])
        yield Fold(file, weights, left_out.score(weights))


def standard_error(scores: Sequence[Score]) -> float | None:
    """Of the pooled bits. Whole seasons are the independent units, so a single one gives none."""
    if len(scores) < 2:
        return None
    whole = pooled(scores)
    squares = sum((each.episodes * (each.bits - whole.bits)) ** 2 for each in scores)
    return math.sqrt(squares * len(scores) / (len(scores) - 1)) / whole.episodes


def favourite_record(score: Score) -> tuple[float, float]:
    """The mean odds on whoever stood highest, and how often that was the mole. Calibrated odds match."""
    favourites = [(mark, leaders_of(mark.odds)) for mark in score.marks]
    return (
        fmean(mark.odds[names[0]] for mark, names in favourites),
        fmean((mark.mole in names) / len(names) for mark, names in favourites),
    )
