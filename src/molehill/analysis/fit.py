"""Fitting the weights of observed facts to finished seasons. See docs/forecast.md."""

from collections.abc import Sequence

import numpy as np

from molehill.analysis.fit_data import JOKER_RANGE, TRAITS, Facts, Lessons
from molehill.engine.facts.weights import Weights
from molehill.stats.logs import Array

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
_JOKERS = np.linspace(*JOKER_RANGE, 601)
_LOG_CEILINGS = np.linspace(-1.5, 1.5, 61)
_MOST_NEWTON_STEPS = 100
_DECIMALS = 2


def fit(seasons: Sequence[Lessons]) -> Weights:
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


def _best_weights(facts: list[Facts]) -> Array:
    """Newton's method on the chance, by `Comparison.log_ratios`, of the part that the mole was in."""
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
