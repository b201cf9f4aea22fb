"""Everyone's rate comes from one Beta, of mean mu and concentration kappa."""

from collections.abc import Sequence

import numpy as np

from molehill.rates.models.fit import Fit
from molehill.rates.models.head_to_head import chance_given_means
from molehill.rates.models.likelihood import Likelihood
from molehill.rates.models.players import Means, player_intervals
from molehill.rates.models.posterior import (
    Layout,
    concentration_starts,
    log_concentration_prior,
    rival_peaks,
    settle,
)
from molehill.rates.models.special import Floats, Ints, log_rate, rate


def pooled_logit(hits: Ints, trials: Ints) -> float:
    """A first guess at logit mu, in which no record counts for more than ten trials."""
    weights = 1 / (1 + trials / 10)  # Ten is the median of kappa's prior.
    return float(np.log((weights @ hits + 1) / (weights @ (trials - hits) + 1)))


def fit_one_level(hits: Ints, trials: Ints) -> Fit:
    everyone = np.zeros(len(hits), dtype=np.int64)
    likelihood = Likelihood(everyone, hits, trials)

    def log_density(points: Sequence[Floats]) -> Floats:
        log_kappas, logits = points
        prior = log_concentration_prior(log_kappas)[:, None] + log_rate(logits) + log_rate(-logits)
        logs: Floats = likelihood(logits[None], np.exp(log_kappas))[0] + prior
        return logs

    starts = [(start, pooled_logit(hits, trials)) for start in concentration_starts(int(trials.max()))]
    grid = settle(log_density, Layout.over(rival_peaks(log_density, starts), (41, 81)))  # Tuned.
    axes, centres, scales = grid.layout
    kappas, logits = np.exp(grid.layout.points[0]), grid.layout.points[1]
    means = Means(kappas, axes[1], grid.masses[None], everyone[:1], centres[1:], scales[1:])

    def chance_better(first: int, second: int) -> float:
        pair = [first, second]
        return chance_given_means(grid.masses, kappas, [logits, logits], hits[pair], trials[pair])

    players = player_intervals(means, everyone, hits, trials)
    return Fit(grid.interval(1, rate), grid.interval(0, np.exp), players, chance_better)
