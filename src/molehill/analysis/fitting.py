"""Fitting the weights of observed facts, and scoring them on seasons left out. See docs/forecast.md."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev

from molehill.analysis.scoring.score import (
    LOWEST_SCORED_ODDS,
    Forecast,
    Score,
    pooled,
    score,
    steps_with_moles,
)
from molehill.engine.facts.jokers import JokersModel
from molehill.engine.facts.money import comparison_in
from molehill.engine.facts.opinions import EpisodeOpinion
from molehill.engine.facts.tally import Contrast, under_ceiling
from molehill.engine.facts.weights import Weights
from molehill.engine.replay import chance_of, replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline, leaders_of
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.logarithms import Array, log
from molehill.season.entries import Attempts, Money
from molehill.season.model import Season

TRAITS = tuple(name for name in Weights._fields if name not in ("joker", "ceiling"))
JOKER_RANGE = (-3.0, 3.0)
_JOKER_DEGREE = 16
_MOST_PARTS = 3
# The standard deviations of the priors, which are all centred on the defaults of `Weights`: for the
# ceiling, of its log. Lateness runs to about a third where the other traits run to 1, hence its wider prior.
_SPREADS = Weights(
    answer=1.0,
    answer_late=3.0,
    answer_failed=1.0,
    suspicion=1.0,
    suspicion_failed=1.0,
    money_won=0.25,
    money_lost=0.25,
    money_lost_helping=0.25,
    joker=1.0,
    ceiling=0.5,
)
# The odds change little from one episode to the next, so a season is far fewer trials than it has episodes.
_EPISODES_PER_TRIAL = 3


class _ScoredFact(NamedTuple):
    """A fact as it looked at the ends of some scored episodes.

    It counts for `share` in the odds, and is `observations` to learn from.
    """

    source: int
    comparison: Contrast
    marks: range
    share: float = 1.0
    observations: float = 1.0


class FactArrays:
    """The looks of the facts that share a ceiling, as arrays with a row for each."""

    def __init__(self, looks: list[_ScoredFact], names: tuple[str, ...], moles: list[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        self.traits = np.zeros((len(looks), _MOST_PARTS, len(TRAITS)))
        # Whoever a fact does not compare, such as its giver, is in an extra part.
        self._part_of = np.full((len(looks), len(names)), _MOST_PARTS, dtype=np.int8)
        for row, look in enumerate(looks):
            compared, parts = look.comparison
            part_of = self._part_of[row]
            part_of[[columns[name] for name in compared]] = len(parts)
            for at, part in enumerate(parts):
                self.traits[row, at] = [part.traits.get(name, 0.0) for name in TRAITS]
                for name in part.names:
                    part_of[columns[name]] = at
        self.sizes = np.stack([(self._part_of == at).sum(axis=1) for at in range(_MOST_PARTS)], axis=1)
        self._marks, self._shares = len(moles), np.array([look.share for look in looks])
        self._starts = np.array([look.marks.start for look in looks], dtype=int)
        self._stops = np.array([look.marks.stop for look in looks], dtype=int)
        of_mole = self._part_of[np.arange(len(looks)), [columns[moles[start]] for start in self._starts]]
        self.with_mole = (of_mole[:, None] == np.arange(_MOST_PARTS)).astype(float)
        # A fact is shared among the episodes at whose end it counts. The mole's own opinions teach nothing.
        seen: Counter[int] = Counter()
        for look in looks:
            seen[look.source] += len(look.marks)
        self.observations = self.with_mole.sum(axis=1) * [
            look.observations * len(look.marks) / seen[look.source] for look in looks
        ]

    def totals(self, weights: Array) -> Array:
        """Each candidate's summed log ratios at each scored episode, as the fact models tally them."""
        lifts = self.traits @ weights
        chance = np.log((self.sizes * np.exp(lifts)).sum(axis=1) / self.sizes.sum(axis=1))
        by_part = np.pad((lifts - chance[:, None]) * self._shares[:, None], ((0, 0), (0, 1)))
        ratios = np.take_along_axis(by_part, self._part_of, axis=1)
        changes = np.zeros((self._marks + 1, ratios.shape[1]))
        np.add.at(changes, self._starts, ratios)
        np.subtract.at(changes, self._stops, ratios)
        return changes.cumsum(axis=0)[:-1]


class TrainingSeason:
    """The viewer's judgements, priors and trust are set aside, as are the kinds of fact in `without`.

    `exits` gives, for a joker's weight, how much better than the rules alone it explains the red screens.
    It is a polynomial through a few exact values, which a fit can ask for many.
    """

    def __init__(self, season: Season, without: Collection[str] = ()) -> None:
        assert season.reveal
        facts = tuple(e for e in season.log if e.role in ("rule", "fact") and e.kind not in without)
        self.season = replace(season, priors={}, trust={}, log=facts).until(season.reveal.episode)
        # Only attempts count for anything without weights.
        unweighed = tuple(entry for entry in facts if type(entry) is not Attempts)
        rules = replay(replace(self.season, log=unweighed), Weights())
        self.marks = score(rules).marks
        names, moles = self.season.names, [mark.mole for mark in self.marks]
        self.facts = [FactArrays(looks, names, moles) for looks in _looks(rules, self.marks)]
        self._by_the_rules = np.array(
            [[log(mark.odds.get(name, 0)) for name in names] for mark in self.marks]
        )
        self._moles = list(map(names.index, moles))
        ruled = [(step, mole) for step, mole in steps_with_moles(rules) if mole and step.entry.role == "rule"]
        self.exits = Chebyshev.interpolate(
            lambda jokers: np.array([_log_chance_of_exits(ruled, joker) for joker in jokers]),
            _JOKER_DEGREE,
            JOKER_RANGE,
        )

    def replayed(self, weights: Weights) -> Timeline:
        return replay(self.season, weights)

    def log_odds_on_mole(self, weights: Weights, ceilings: Array) -> Array:
        """For each ceiling, a row with each scored episode: by the rules, opinions and money."""
        of_traits, ceilings = np.array([getattr(weights, name) for name in TRAITS]), ceilings[:, None, None]
        counted = sum(under_ceiling(facts.totals(of_traits), ceilings) for facts in self.facts)
        odds = np.exp(self._by_the_rules + counted)
        on_mole = odds[:, np.arange(len(self._moles)), self._moles] / odds.sum(axis=2)
        return np.asarray(np.log(np.maximum(on_mole, LOWEST_SCORED_ODDS)))


def _log_chance_of_exits(steps: list[tuple[Step, str]], joker: float) -> float:
    model, total = JokersModel(joker), 0.0
    for step, mole in steps:
        model, findings = model.observe(step.place, step.entry, step.before)
        total += sum(finding.logs[step.before.names.index(mole)] for finding in findings)
    return total


def _looks(rules: Timeline, marks: list[Forecast]) -> tuple[list[_ScoredFact], list[_ScoredFact]]:
    """Of opinions, and of money. A fact counts until the next new mole."""
    ends = [rules.steps_through(mark.episode) for mark in marks]
    restarts = [at + 1 for at, step in enumerate(rules.steps) if step.turn and step.turn.restart]
    of_money = []
    # By identity: an opinion is replaced whenever it gains a pick or its giver fails.
    held: dict[int, tuple[EpisodeOpinion, range]] = {}
    for start, stop in pairwise([0, *restarts, len(rules.steps) + 1]):
        scored = range(bisect_left(ends, start), bisect_left(ends, stop))
        for mark in scored:
            for step in rules.steps[ends[mark - 1] if mark > scored.start else start : ends[mark]]:
                if type(money := step.entry) is Money and not money.off:
                    of_money.append(
                        _ScoredFact(step.place, comparison_in(money, step.before), range(mark, scored.stop))
                    )
            given = rules.steps[ends[mark] - 1].facts.opinions.opinions if ends[mark] else {}
            for opinion in (opinion for own in given.values() for opinion in own.values()):
                since = held[id(opinion)][1].start if id(opinion) in held else mark
                held[id(opinion)] = opinion, range(since, mark + 1)
    return [look for opinion, span in held.values() for look in _looks_of(opinion, span)], of_money


def _looks_of(opinion: EpisodeOpinion, marks: range) -> list[_ScoredFact]:
    """Someone's answers in an episode are one observation between them, and so are their suspicions."""
    alike, scale = Counter(pick.spoken for pick in opinion.picks), opinion.scale
    return [
        _ScoredFact(
            pick.source, pick.comparison(opinion.failed), marks, pick.voice * scale, 1 / alike[pick.spoken]
        )
        for pick in opinion.picks
    ]


_JOKERS = np.linspace(*JOKER_RANGE, 601)
_LOG_CEILINGS = np.linspace(-1.5, 1.5, 61)
_MOST_NEWTON_STEPS = 100
_DECIMALS = 2


def fit(seasons: Sequence[TrainingSeason]) -> Weights:
    """The most probable weights. One that the seasons say nothing about is 0."""
    of_traits = _best_weights([facts for season in seasons for facts in season.facts])
    joker = _most_probable(_JOKERS, sum(season.exits(_JOKERS) for season in seasons), _SPREADS.joker)
    weights = Weights(**dict(zip(TRAITS, map(_rounded, of_traits), strict=True)), joker=_rounded(joker))
    on_moles = sum(season.log_odds_on_mole(weights, np.exp(_LOG_CEILINGS)).sum(axis=1) for season in seasons)
    log_ceiling = _most_probable(_LOG_CEILINGS, on_moles / _EPISODES_PER_TRIAL, _SPREADS.ceiling)
    return weights._replace(ceiling=_rounded(np.exp(log_ceiling)))


def _rounded(value: float) -> float:
    """Adding 0 turns −0 into 0."""
    return round(float(value), _DECIMALS) + 0.0


def _most_probable(values: Array, log_chances: Array | float, spread: float) -> float:
    return float(values[np.argmax(log_chances - (values / spread) ** 2 / 2)])


def _best_weights(facts: list[FactArrays]) -> Array:
    """Newton's method on the chance, by `Contrast.log_ratios`, of the part that the mole was in."""
    traits, sizes, with_mole, observations = (
        np.concatenate(arrays)
        for arrays in zip(*((f.traits, f.sizes, f.with_mole, f.observations) for f in facts), strict=True)
    )
    of_mole = np.einsum("fp,fpw->fw", with_mole, traits)
    precision = np.diag([getattr(_SPREADS, name) ** -2 for name in TRAITS])
    weights = np.zeros(len(TRAITS))
    for _ in range(_MOST_NEWTON_STEPS):
        chances = sizes * np.exp(traits @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = np.einsum("fp,fpw->fw", chances, traits)
        gaps = (traits - expected[:, None]).reshape(-1, len(TRAITS))
        slope = observations @ (of_mole - expected) - precision @ weights
        curvature = (gaps.T * (observations[:, None] * chances).ravel()) @ gaps + precision
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        # A full step from far away can overshoot.
        weights += step / max(1.0, longest)
        if longest < 1e-6:
            break
    return weights


class Fold(NamedTuple):
    """The scores of one season, with the weights that all the others gave."""

    file: str
    weights: Weights
    chance: Score
    face_value: Score


def lessons_of(seasons: Mapping[str, Season], without: Collection[str] = ()) -> dict[str, TrainingSeason]:
    """`seasons` are keyed by file, and facts of the kinds in `without` are set aside.

    Raises MolehillError unless there are two seasons or more, all finished.
    """
    _refuse(
        [file for file, season in seasons.items() if season.is_question],
        N_("{file}: only a season of the show can be backtested."),
        tr("Leave it out."),
    )
    _refuse(
        [file for file, season in seasons.items() if not season.reveal],
        N_("{file}: no mole has been revealed."),
        tr("Add a reveal, or leave it out."),
    )
    if len(seasons) < 2:
        cause = tr("A backtest needs two finished seasons or more.")
        raise MolehillError(cause, tr("Name one to score, and one to fit on."))
    lessons = {file: TrainingSeason(season, without) for file, season in seasons.items()}
    _refuse(
        [file for file, each in lessons.items() if not each.marks],
        N_("{file}: no episode ends with the mole in the game."),
        tr("Leave it out."),
    )
    return lessons


def _refuse(files: list[str], cause: str, hint: str) -> None:
    if files:
        raise MolehillError("\n".join(tr(cause, file=file) for file in files), hint)


def folds(lessons: Mapping[str, TrainingSeason]) -> Iterator[Fold]:
    for file, left_out in lessons.items():
        yield _fold(file, left_out, fit([each for each in lessons.values() if each is not left_out]))


def _fold(file: str, left_out: TrainingSeason, weights: Weights) -> Fold:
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
