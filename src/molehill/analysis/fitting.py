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
from molehill.engine.facts.opinions import EpisodeOpinion
from molehill.engine.facts.tasks import contrast_of
from molehill.engine.facts.weights import Contrast, Weights, under_ceiling
from molehill.engine.replay import chance_of, replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline, leaders_of
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.logarithms import Array, log
from molehill.season.entries import Attempts, Money
from molehill.season.model import Season

_TRAITS = tuple(name for name in Weights._fields if name not in ("joker", "ceiling"))
_JOKER_RANGE = (-3.0, 3.0)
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
_JOKERS = np.linspace(*_JOKER_RANGE, 601)
_LOG_CEILINGS = np.linspace(-1.5, 1.5, 61)
_MOST_NEWTON_STEPS = 100
_DECIMALS = 2


class TrainingSeason:
    """A finished season's rules and facts, laid out for fitting.

    The viewer's judgements, priors and trust are set aside, as are the kinds of fact in `without`.

    `exits` gives, for a joker's weight, how much better than the rules alone it explains the red screens. It
    is a polynomial through a few exact values, which a fit can ask for many.
    """

    def __init__(self, season: Season, without: Collection[str] = ()) -> None:
        assert season.reveal
        facts = tuple(e for e in season.log if e.role in ("rule", "fact") and e.kind not in without)
        self.season = replace(season, priors={}, trust={}, log=facts).until(season.reveal.episode)
        # Only attempts count for anything without weights.
        unweighed = tuple(entry for entry in facts if type(entry) is not Attempts)
        rules = replay(replace(self.season, log=unweighed), Weights())
        self.forecasts = score(rules).forecasts
        names, moles = self.season.names, [forecast.mole for forecast in self.forecasts]
        self.facts = [_FactArrays(some, names, moles) for some in _scored_facts(rules, self.forecasts)]
        self._by_the_rules = np.array(
            [[log(forecast.odds.get(name, 0)) for name in names] for forecast in self.forecasts]
        )
        self._moles = list(map(names.index, moles))
        ruled = [(step, mole) for step, mole in steps_with_moles(rules) if mole and step.entry.role == "rule"]
        self.exits = Chebyshev.interpolate(
            lambda jokers: np.array([_log_chance_of_exits(ruled, joker) for joker in jokers]),
            _JOKER_DEGREE,
            _JOKER_RANGE,
        )

    def log_odds_on_mole(self, weights: Weights, ceilings: Array) -> Array:
        """The log of the mole's odds by the rules, opinions and money, by ceiling and scored episode."""
        of_traits, ceilings = np.array([getattr(weights, name) for name in _TRAITS]), ceilings[:, None, None]
        counted = sum(under_ceiling(facts.totals(of_traits), ceilings) for facts in self.facts)
        odds = np.exp(self._by_the_rules + counted)
        on_mole = odds[:, np.arange(len(self._moles)), self._moles] / odds.sum(axis=2)
        return np.asarray(np.log(np.maximum(on_mole, LOWEST_SCORED_ODDS)))


def training_seasons(
    seasons: Mapping[str, Season], without: Collection[str] = ()
) -> dict[str, TrainingSeason]:
    """The seasons, by file, made ready for fitting without the kinds of fact in `without`.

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
    training = {file: TrainingSeason(season, without) for file, season in seasons.items()}
    _refuse(
        [file for file, each in training.items() if not each.forecasts],
        N_("{file}: no episode ends with the mole in the game."),
        tr("Leave it out."),
    )
    return training


def fit(seasons: Sequence[TrainingSeason]) -> Weights:
    """The most probable weights. One that the seasons say nothing about is 0."""
    of_traits = _best_weights([facts for season in seasons for facts in season.facts])
    joker = _most_probable(_JOKERS, sum(season.exits(_JOKERS) for season in seasons), _SPREADS.joker)
    weights = Weights(**dict(zip(_TRAITS, map(_rounded, of_traits), strict=True)), joker=_rounded(joker))
    on_moles = sum(season.log_odds_on_mole(weights, np.exp(_LOG_CEILINGS)).sum(axis=1) for season in seasons)
    log_ceiling = _most_probable(_LOG_CEILINGS, on_moles / _EPISODES_PER_TRIAL, _SPREADS.ceiling)
    return weights._replace(ceiling=_rounded(np.exp(log_ceiling)))


class Fold(NamedTuple):
    """The scores of one season, with the weights that all the others gave."""

    file: str
    weights: Weights
    chance: Score
    face_value: Score


def folds(training: Mapping[str, TrainingSeason]) -> Iterator[Fold]:
    """Each season, scored with the weights that the others give."""
    for file, left_out in training.items():
        yield _fold(file, left_out, fit([each for each in training.values() if each is not left_out]))


def standard_error(scores: Sequence[Score]) -> float | None:
    """The standard error of the pooled bits. Whole seasons are the independent units, so one gives none."""
    if len(scores) < 2:
        return None
    whole = pooled(scores)
    squares = sum((each.episodes * (each.bits - whole.bits)) ** 2 for each in scores)
    return math.sqrt(squares * len(scores) / (len(scores) - 1)) / whole.episodes


def favourite_record(whole: Score) -> tuple[float, float]:
    """The mean odds on whoever stood highest, and how often that was the mole. Calibrated odds match."""
    favourites = [(forecast, leaders_of(forecast.odds)) for forecast in whole.forecasts]
    return (
        fmean(forecast.odds[names[0]] for forecast, names in favourites),
        fmean((forecast.mole in names) / len(names) for forecast, names in favourites),
    )


class _ScoredFact(NamedTuple):
    """A fact as it stood in a `span` of the scored episodes.

    It counts for `share` in the odds, and is `observations` to learn from.
    """

    source: int
    contrast: Contrast
    span: range
    share: float = 1.0
    observations: float = 1.0


class _FactArrays:
    """The scored facts that share a ceiling, as arrays with a row for each."""

    def __init__(self, facts: list[_ScoredFact], names: tuple[str, ...], moles: list[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        self.traits = np.zeros((len(facts), _MOST_PARTS, len(_TRAITS)))
        # Whoever a fact does not compare, such as its giver, is in an extra part.
        self._part_of = np.full((len(facts), len(names)), _MOST_PARTS, dtype=np.int8)
        for row, fact in enumerate(facts):
            compared, parts = fact.contrast
            part_of = self._part_of[row]
            part_of[[columns[name] for name in compared]] = len(parts)
            for at, part in enumerate(parts):
                self.traits[row, at] = [part.traits.get(name, 0.0) for name in _TRAITS]
                for name in part.names:
                    part_of[columns[name]] = at
        self.sizes = np.stack([(self._part_of == at).sum(axis=1) for at in range(_MOST_PARTS)], axis=1)
        self._episodes, self._shares = len(moles), np.array([fact.share for fact in facts])
        self._starts = np.array([fact.span.start for fact in facts], dtype=int)
        self._stops = np.array([fact.span.stop for fact in facts], dtype=int)
        of_mole = self._part_of[np.arange(len(facts)), [columns[moles[start]] for start in self._starts]]
        self.with_mole = (of_mole[:, None] == np.arange(_MOST_PARTS)).astype(float)
        # A fact is shared among the episodes at whose end it counts. The mole's own opinions teach nothing.
        seen: Counter[int] = Counter()
        for fact in facts:
            seen[fact.source] += len(fact.span)
        self.observations = self.with_mole.sum(axis=1) * [
            fact.observations * len(fact.span) / seen[fact.source] for fact in facts
        ]

    def totals(self, weights: Array) -> Array:
        """Each candidate's summed log ratios at each scored episode, as the fact models add them up."""
        lifts = self.traits @ weights
        chance = np.log((self.sizes * np.exp(lifts)).sum(axis=1) / self.sizes.sum(axis=1))
        by_part = np.pad((lifts - chance[:, None]) * self._shares[:, None], ((0, 0), (0, 1)))
        ratios = np.take_along_axis(by_part, self._part_of, axis=1)
        changes = np.zeros((self._episodes + 1, ratios.shape[1]))
        np.add.at(changes, self._starts, ratios)
        np.subtract.at(changes, self._stops, ratios)
        return changes.cumsum(axis=0)[:-1]


def _log_chance_of_exits(steps: list[tuple[Step, str]], joker: float) -> float:
    model, total = JokersModel(joker), 0.0
    for step, mole in steps:
        model, findings = model.observe(step.place, step.entry, step.before)
        total += sum(finding.logs[step.before.names.index(mole)] for finding in findings)
    return total


def _scored_facts(rules: Timeline, forecasts: list[Forecast]) -> tuple[list[_ScoredFact], list[_ScoredFact]]:
    """The scored opinions, and the scored amounts of money. A fact counts until the next new mole."""
    ends = [rules.steps_through(forecast.episode) for forecast in forecasts]
    restarts = [at + 1 for at, step in enumerate(rules.steps) if step.restarts]
    of_money = []
    # By identity: an opinion is replaced whenever it gains a pick or its giver fails.
    held: dict[int, tuple[EpisodeOpinion, range]] = {}
    for start, stop in pairwise([0, *restarts, len(rules.steps) + 1]):
        scored = range(bisect_left(ends, start), bisect_left(ends, stop))
        for at in scored:
            first = ends[at - 1] if at > scored.start else start
            for step in rules.steps[first : ends[at]]:
                if type(money := step.entry) is Money and not money.off:
                    contrast = contrast_of(money, step.before)
                    of_money.append(_ScoredFact(step.place, contrast, range(at, scored.stop)))
            given = rules.steps[ends[at] - 1].facts.opinions.opinions if ends[at] else {}
            for opinion in (opinion for own in given.values() for opinion in own.values()):
                since = held[id(opinion)][1].start if id(opinion) in held else at
                held[id(opinion)] = opinion, range(since, at + 1)
    return [fact for opinion, span in held.values() for fact in _scored_picks(opinion, span)], of_money


def _scored_picks(opinion: EpisodeOpinion, span: range) -> list[_ScoredFact]:
    """An opinion's picks. Its answers are one observation between them, and so are its suspicions."""
    alike, scale = Counter(pick.is_suspicion for pick in opinion.picks), opinion.scale
    facts = []
    for pick in opinion.picks:
        share, observations = pick.power * scale, 1 / alike[pick.is_suspicion]
        facts.append(_ScoredFact(pick.source, pick.contrast(opinion.failed), span, share, observations))
    return facts


def _best_weights(facts: list[_FactArrays]) -> Array:
    """Newton's method on the chance, by `Contrast.log_ratios`, of the part that the mole was in."""
    traits, sizes, with_mole, observations = (
        np.concatenate(arrays)
        for arrays in zip(*((f.traits, f.sizes, f.with_mole, f.observations) for f in facts), strict=True)
    )
    of_mole = np.einsum("fp,fpw->fw", with_mole, traits)
    precision = np.diag([getattr(_SPREADS, name) ** -2 for name in _TRAITS])
    weights = np.zeros(len(_TRAITS))
    for _ in range(_MOST_NEWTON_STEPS):
        chances = sizes * np.exp(traits @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = np.einsum("fp,fpw->fw", chances, traits)
        gaps = (traits - expected[:, None]).reshape(-1, len(_TRAITS))
        slope = observations @ (of_mole - expected) - precision @ weights
        curvature = (gaps.T * (observations[:, None] * chances).ravel()) @ gaps + precision
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        # A full step from far away can overshoot.
        weights += step / max(1.0, longest)
        if longest < 1e-6:
            break
    return weights


def _most_probable(values: Array, log_chances: Array | float, spread: float) -> float:
    """The best of `values`, under a normal prior around 0 with this standard deviation."""
    return float(values[np.argmax(log_chances - (values / spread) ** 2 / 2)])


def _rounded(value: float) -> float:
    """A weight as it is shipped. Adding 0 turns −0 into 0."""
    return round(float(value), _DECIMALS) + 0.0


def _refuse(files: list[str], cause: str, hint: str) -> None:
    if files:
        raise MolehillError("\n".join(tr(cause, file=file) for file in files), hint)


def _fold(file: str, left_out: TrainingSeason, weights: Weights) -> Fold:
    """One season's scores. It is a function, so that one timeline is gone before the next is made."""
    timeline = replay(left_out.season, weights)
    return Fold(file, weights, score(chance_of(timeline)), score(timeline))
