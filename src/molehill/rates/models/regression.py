"""The log odds of a player's mean are a straight line in one standardised column."""

from collections.abc import Sequence

import numpy as np

from molehill.rates.models.fit import Fit, Slope
from molehill.rates.models.head_to_head import chance_given_means
from molehill.rates.models.likelihood import Likelihood
from molehill.rates.models.one_level import pooled_logit
from molehill.rates.models.players import Means, player_intervals
from molehill.rates.models.posterior import (
    Grid,
    Layout,
    Peak,
    affordable_size,
    climb,
    concentration_starts,
    log_concentration_prior,
    rival_peaks,
    settle,
)
from molehill.rates.models.quadrature import (
    MUCH_FINER,
    STENCIL,
    Axis,
    Interval,
    cumulative,
    quantiles,
    refine,
    spread,
    spread_matrix,
)
from molehill.rates.models.special import Floats, Ints, batches, rate

_MEAN_AXIS = Axis(33, 9, 2)  # Tuned.
_LOGIT_STEP = 0.15  # Tuned: the gap between the values that a continuous column is shared among.


class _Density:
    """The posterior of log kappa, the slope, and the line's height at `pivot`."""

    def __init__(self, z: Floats, hits: Ints, trials: Ints, steepest: float) -> None:
        self.pivot = 0.0
        self._z, classes = np.unique(z, return_inverse=True)
        step = _LOGIT_STEP / steepest
        neighbours, weights = spread((z - z.min()) / step + STENCIL, 2**40)
        used = np.flatnonzero(np.bincount(neighbours.ravel()))
        if len(used) < len(self._z):
            # A continuous column costs no more than the few values between which its rows are shared.
            self._z = z.min() + (used - STENCIL) * step
            classes = np.searchsorted(used, neighbours.ravel())
            self.likelihood = Likelihood(
                classes, hits.repeat(STENCIL), trials.repeat(STENCIL), weights.ravel()
            )
        else:
            self.likelihood = Likelihood(classes, hits, trials)

    def __call__(self, points: Sequence[Floats]) -> Floats:
        log_kappas, slopes, heights = points
        intercepts = heights - self.pivot * slopes[:, None]
        logits = (intercepts + self._z[:, None, None] * slopes[:, None]).reshape(len(self._z), -1)
        logs: Floats = np.concatenate(
            [
                self.likelihood(logits, np.exp(log_kappas[batch])).sum(axis=0)
                for batch in batches(len(log_kappas), logits.size)
            ]
        ).reshape(-1, *intercepts.shape)
        logs += log_concentration_prior(log_kappas)[:, None, None]
        logs -= 0.5 * slopes[:, None] ** 2 + 0.5 * (intercepts / 1.5) ** 2  # The model's priors.
        return logs


def fit_regression(hits: Ints, trials: Ints, values: Floats) -> Fit:
    """`values` must not all be the same."""
    unit = np.abs(values).max()
    mean, deviation = (values / unit).mean(), (values / unit).std()
    z = (values / unit - mean) / deviation
    grid, pivot = _posterior(z, hits, trials)
    lines = _Lines(grid, pivot)
    distinct, classes = np.unique(z, return_inverse=True)

    def chance_better(first: int, second: int) -> float:
        pair = [first, second]
        return chance_given_means(
            lines.masses, lines.kappas, map(lines.at, z[pair]), hits[pair], trials[pair]
        )

    at_mean = lines.means(np.zeros(1))
    intercept = at_mean.centres + at_mean.scales * quantiles(_MEAN_AXIS, at_mean.masses[0].sum(axis=0))
    axes, centres, scales = grid.layout
    slopes = centres[1] + scales[1] * axes[1].finer(MUCH_FINER).points
    positive = 1 - float(np.interp(0, slopes, cumulative(grid.marginal(1), MUCH_FINER)))
    column = float(mean * unit), float(deviation * unit)
    slope = Slope(Interval(*intercept.tolist()), grid.interval(1), positive, *column)
    players = player_intervals(lines.means(distinct), classes, hits, trials)
    mu = Interval(*rate(intercept).tolist())
    return Fit(mu, grid.interval(0, np.exp), players, chance_better, slope=slope)


def _posterior(z: Floats, hits: Ints, trials: Ints) -> tuple[Grid, float]:
    steepest = 1.5  # Tuned.
    density = _Density(z, hits, trials, steepest)
    starts = [(start, 0, pooled_logit(hits, trials)) for start in concentration_starts(int(trials.max()))]
    peaks = rival_peaks(density, starts)
    while (needed := abs(peaks[0].centre[1]) + 2 * peaks[0].scales[1]) > steepest:
        steepest = 1.3 * needed  # Any margin ends the loop.
        density = _Density(z, hits, trials, steepest)
        peaks = [climb(density, peak.centre.tolist()) for peak in peaks]
    # At the pivot the line's height is uncorrelated with its slope, so a square grid suits the pair.
    density.pivot = float(-peaks[0].covariance[1, 2] / peaks[0].covariance[1, 1])
    shear = np.array([[1, 0, 0], [0, 1, 0], [0, density.pivot, 1]])
    peaks = [Peak(shear @ peak.centre, shear @ peak.covariance @ shear.T, peak.log_mass) for peak in peaks]
    size = affordable_size(density.likelihood.cost, 15, 41)  # Tuned.
    return settle(density, Layout.over(peaks, [size] * 3)), density.pivot


class _Lines:
    """The grid as a cloud of lines, with masses (kappa, line), made fine enough to read in any direction."""

    def __init__(self, grid: Grid, pivot: float) -> None:
        axes, centres, scales = grid.layout
        factors = [max(1, round(60 / axis.size)) for axis in axes[1:]]  # Tuned.
        masses = refine(refine(grid.masses, factors[1]).swapaxes(1, 2), factors[0]).swapaxes(1, 2)
        fine = Layout([axes[0], axes[1].finer(factors[0]), axes[2].finer(factors[1])], centres, scales)
        log_kappas, slopes, heights = fine.points
        kept = np.nonzero(masses.sum(axis=0) > 1e-9)  # Tuned.
        self.kappas: Floats = np.exp(log_kappas)
        self.masses: Floats = masses[:, kept[0], kept[1]] / masses.sum()
        self._slopes, self._heights, self._pivot = slopes[kept[0]], heights[kept[1]], pivot

    def at(self, z: float) -> Floats:
        logits: Floats = self._heights + self._slopes * (z - self._pivot)
        return logits

    def means(self, z: Floats) -> Means:
        shares, offsets = self.masses.sum(axis=0), z - self._pivot
        (height_variance, covariance), (_, slope_variance) = np.cov(
            [self._heights, self._slopes], aweights=shares, ddof=0
        )
        centres = shares @ self._heights + shares @ self._slopes * offsets
        scales = np.sqrt(height_variance + 2 * covariance * offsets + slope_variance * offsets**2)
        # Values that see the cloud from nearly the same angle differ in centre and scale alone.
        angles = np.arctan(offsets * np.sqrt(slope_variance / height_variance))
        # Tuned.
        _, firsts, outlines = np.unique(np.round(angles / 0.04), return_index=True, return_inverse=True)
        masses = [
            self.masses
            @ spread_matrix(
                _MEAN_AXIS.place_of((self.at(z[row]) - centres[row]) / scales[row]), _MEAN_AXIS.size
            )
            for row in firsts
        ]
        return Means(self.kappas, _MEAN_AXIS, np.maximum(masses, 0), outlines, centres, scales)
