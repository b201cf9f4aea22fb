"""What the three models share: hits are binomial, and a player's rate is Beta around the mean of their class.

A class is the players who share a mean: everyone, a group, or those with one value in a column. Rates and
means are held as logits, and kappa is the Beta's concentration.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

import numpy as np

from molehill.rates.quadrature import NEGLIGIBLE, Floats, Ints, SinhAxis, quantiles, resample, to_shares

# Tuned: the two axes that zooming starts from. The first is for kappa and tau, and the second for a mean.
LOG_CONCENTRATION = SinhAxis(-9, 16, math.log(10), 6)
LOGIT = SinhAxis(-16, 16, 0, 1.5)
# Where a likelihood is worked out, to be interpolated from. Not far past these ends, a rate rounds to 0.
TABULATED = SinhAxis(-600, 600, 0, 4, size=201)  # Tuned.

POINTS_PER_DEVIATION = 1.5  # Tuned: on a `RateAxis`, for the narrowest Beta that it must resolve.
COMPARING_FINER = 2  # Tuned: how much finer a `RateAxis` is made to compare two rates or means on.
TAIL_POINTS = 2  # Tuned: on a `RateAxis`, for each factor e by which the logit grows.
CASES = 4000  # Tuned: the cells of a grid that a comparison is averaged over.
# Tuned: the quantiles, as logits, that cut a mean into bins. The tails decide an interval, and get the most.
BIN_EDGES = np.linspace(-6, 6, 17)


def log_rate(logit: Floats) -> Floats:
    logs: Floats = -np.logaddexp(0, -logit)
    return logs


def rate(logit: Floats) -> Floats:
    return np.exp(log_rate(logit))


def log_concentration_prior(logs: Floats) -> Floats:
    """The log density of log kappa or log tau, which are Normal(ln 10, 1.5)."""
    return -0.5 * ((logs - math.log(10)) / 1.5) ** 2


def log_uniform_prior(logits: Floats) -> Floats:
    """The log density of the logit of a rate that is uniform between 0 and 1."""
    return log_rate(logits) + log_rate(-logits)


class BetaBinomial:
    """The likelihood of each class's records, with every player's own rate integrated out.

    With a = mean · kappa and b = kappa − a, a record of 2 hits in 3 trials has a likelihood in proportion to
    a(a+1) · b ÷ kappa(kappa+1)(kappa+2). So it is enough to count how often each such factor occurs.
    """

    def __init__(self, classes: Ints, hits: Ints, trials: Ints, weights: Floats | float = 1) -> None:
        def factors(counts: Ints) -> Floats:
            records = np.zeros((classes.max() + 1, counts.max() + 1))
            np.add.at(records, (classes, counts), weights)
            above: Floats = records.sum(axis=1, keepdims=True) - records.cumsum(axis=1)
            return above[:, :-1]

        self._hits, self._misses, self._trials = factors(hits), factors(trials - hits), factors(trials)

    def log_likelihood(self, kappa: float, logits: Floats) -> Floats:
        """The log-likelihood (mean, class) of each of these means."""

        def log_product(starts: Floats, factors: Floats) -> Floats:
            return np.log(starts[:, None] + np.arange(factors.shape[1])) @ factors.T

        return (
            log_product(kappa * rate(logits), self._hits)
            + log_product(kappa * rate(-logits), self._misses)
            - log_product(np.array([kappa]), self._trials)
        )


class RateAxis(NamedTuple):
    """Logits that cover every rate. `terms` holds log p, log (1 − p) and the log of each point's width."""

    logits: Floats
    terms: Floats

    @classmethod
    def resolving(cls, concentration: float) -> Self:
        """The axis that is fine enough for any Beta up to this concentration.

        Wherever a Beta lies, the angle 2 arcsin √p has a standard deviation of about 1 ÷ √concentration, so
        the points are even in that angle. More are added for the tails, which reach very far after no hits.
        """
        per_radian = POINTS_PER_DEVIATION * math.sqrt(concentration + 1)
        dense = np.sinh(np.linspace(-20, 20, 20_001))
        places = per_radian * 2 * np.arctan(np.tanh(dense / 4))  # The angle, less a right one.
        places += TAIL_POINTS * np.arcsinh(dense)
        logits = np.interp(np.arange(-int(places[-1]), int(places[-1]) + 1), places, dense)
        crowding = per_radian * np.exp(log_uniform_prior(logits) / 2) + TAIL_POINTS / np.hypot(1, logits)
        return cls(logits, np.stack([log_rate(logits), log_rate(-logits), -np.log(crowding)]))

    def betas(self, a: Floats, b: Floats) -> Floats:
        """The masses (Beta, point) of each Beta(a, b)."""
        masses = to_shares(np.stack([a, b, np.ones_like(a)], axis=1) @ self.terms, axis=1)
        masses /= masses.sum(axis=1, keepdims=True)
        return masses

    def posteriors(self, kappas: Floats | float, logits: Floats, hits: int, trials: int) -> Floats:
        """The masses (mean, point) of the rate behind a record, given each mean and its kappa."""
        return self.betas(kappas * rate(logits) + hits, kappas * rate(-logits) + (trials - hits))


class ClassMean(NamedTuple):
    """The joint posterior of kappa and the mean of one class, as masses (kappa, logit)."""

    kappas: Floats
    logits: Floats
    masses: Floats

    def rate_axis(self, trials: int, finer: int = 1) -> RateAxis:
        """An axis for the rate behind a record of up to so many trials."""
        kappa = np.interp(0.975, self.masses.sum(axis=1).cumsum(), self.kappas)
        return RateAxis.resolving((kappa + trials) * finer**2)


def player_intervals(mean_of: Callable[[int], ClassMean], classes: Ints, hits: Ints, trials: Ints) -> Floats:
    """A row (median, lo, hi) for each player, whose rate is a mixture of Betas."""
    axis = mean_of(0).rate_axis(trials.max())
    intervals = np.empty((len(hits), 3))
    for number in range(classes.max() + 1):
        members = np.flatnonzero(classes == number)
        weights, kappas, means, variances = _binned(mean_of(number))
        for hit_count, trial_count in set(zip(hits[members], trials[members], strict=True)):
            a, b = kappas * means + hit_count, kappas * (1 - means) + (trial_count - hit_count)
            # Each Beta is widened until it has the variance of all those in its bin together.
            between = kappas**2 * variances / (a * b)
            widening = (1 + between * (a + b)) / (1 - between)
            ends = quantiles(axis.logits, weights @ axis.betas(a / widening, b / widening))
            intervals[members[(hits[members] == hit_count) & (trials[members] == trial_count)]] = ends
    return rate(intervals)


def _binned(mean: ClassMean) -> Floats:
    """The posterior in a few bins for each kappa: their weights, kappas, and the mean's mean and variance."""
    order = np.argsort(mean.logits)
    masses = mean.masses[:, order]
    rates = rate(np.clip(mean.logits[order], -20, 20))  # Further out, rounding would swamp the variance.
    edges = rate(BIN_EDGES) * masses.sum()
    starts = sorted({0, *np.searchsorted(masses.sum(axis=0).cumsum(), edges)})
    weights, sums, squares = (np.add.reduceat(masses * rates**power, starts, axis=1) for power in range(3))
    kept = weights > NEGLIGIBLE
    means = sums[kept] / weights[kept]
    variances = np.maximum(squares[kept] / weights[kept] - means**2, 0)
    return np.stack([weights[kept], mean.kappas[kept.nonzero()[0]], means, variances])


def chance_above(first: Floats, second: Floats) -> Floats:
    """For each row of masses on one axis, the chance that a draw from `first` exceeds one from `second`."""
    chances: Floats = (first * (second.cumsum(axis=1) - second / 2)).sum(axis=1)
    return np.clip(chances, 0, 1)


def chance_better(means: Iterable[ClassMean], hits: Ints, trials: Ints) -> float:
    """The chance that the first of two players is truly better, where their means are on the same grid.

    Within one cell of that grid, their rates are independent.
    """
    first, second = means
    (at_kappa, at_logit), shares = resample(first.masses, CASES)
    axis = first.rate_axis(trials.max(), COMPARING_FINER)
    rates = [
        axis.posteriors(mean.kappas[at_kappa], mean.logits[at_logit], *record)
        for mean, *record in zip((first, second), hits, trials, strict=True)
    ]
    return float(np.average(chance_above(*rates), weights=shares))
