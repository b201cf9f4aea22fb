"""What a fit gives, and the two models in which a few parameters fix every mean: one level and regression."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from molehill.rates.beta_binomial import (
    LOG_CONCENTRATION,
    LOGIT,
    TABULATED,
    BetaBinomial,
    ClassMean,
    chance_better,
    log_concentration_prior,
    log_uniform_prior,
    player_intervals,
    rate,
)
from molehill.rates.quadrature import (
    FINER,
    LEVELS,
    STENCIL,
    CredibleInterval,
    Floats,
    GridPosterior,
    Ints,
    SinhAxis,
    distribution_function,
    interpolate,
    resolve,
    stencil,
    zoom_in,
)

SLOPE = SinhAxis(-6, 6, 0, 1)  # Zooming starts from the slope's prior, to six standard deviations.
LOGIT_STEP = 0.4  # Tuned: how far apart the means of a regression's classes are, on its steepest line.
LINES_PER_DEVIATION = 2  # Tuned: how close a regression's lines must stay where they fan out.
PIVOTS = 2  # Tuned: how often a regression's pivot is moved.


class GroupEffects(NamedTuple):
    """What two levels find about the groups. `intervals` has a row (median, lo, hi) for each."""

    tau: CredibleInterval
    intervals: Floats
    chances_highest: Floats


class Regression(NamedTuple):
    """The fitted line: the log odds are `intercept` + `slope` · (value − `mean`) ÷ `deviation`."""

    intercept: CredibleInterval
    slope: CredibleInterval
    chance_positive: float
    mean: float
    deviation: float


class Estimates(NamedTuple):
    """What fitting any of the three models gives.

    `players` has a row (median, lo, hi) for each record, and `chance_better(i, j)` is the chance that record
    i's true rate is above record j's. In a regression, `mu` is the rate at the column's mean.
    """

    mu: CredibleInterval
    kappa: CredibleInterval
    players: Floats
    chance_better: Callable[[int, int], float]
    groups: GroupEffects | None = None
    regression: Regression | None = None


def fit_one_level(hits: Ints, trials: Ints) -> Estimates:
    """Fits the model in which everyone's rate comes from one Beta, of mean mu and concentration kappa."""
    everyone = np.zeros_like(hits)
    records = BetaBinomial(everyone, hits, trials)

    def log_density(axes: Sequence[SinhAxis]) -> Floats:
        log_kappas, logits = (axis.points for axis in axes)
        logs = np.hstack([records.log_likelihood(kappa, logits) for kappa in np.exp(log_kappas)]).T
        return logs + log_concentration_prior(log_kappas)[:, None] + log_uniform_prior(logits)

    grid = resolve(log_density, [LOG_CONCENTRATION, LOGIT])
    mean = ClassMean(np.exp(grid.axes[0].points), grid.axes[1].points, grid.masses)
    return Estimates(
        grid.interval(1, rate),
        grid.interval(0, np.exp),
        player_intervals(lambda _: mean, everyone, hits, trials),
        lambda *pair: chance_better([mean, mean], hits[[*pair]], trials[[*pair]]),
    )


def fit_regression(hits: Ints, trials: Ints, values: Floats) -> Estimates:
    """Fits the model in which the logit of the mean is a straight line in `values`, which must vary."""
    unit = np.abs(values).max()  # Keeps the squares of huge values finite.
    centre, deviation = (values / unit).mean(), (values / unit).std()
    z = (values / unit - centre) / deviation
    lines = _Lines(z, hits, trials)
    axes: Sequence[SinhAxis] = [LOG_CONCENTRATION, SLOPE, LOGIT]
    for _ in range(PIVOTS):
        lines, axes = lines.pivoted(zoom_in(lines.log_density, axes))
    grid = lines.without_gaps(resolve(lines.log_density, axes))
    kappas, masses = np.exp(grid.axes[0].points), grid.masses.reshape(len(grid.masses), -1)

    def mean_at(value: float) -> ClassMean:
        return ClassMean(kappas, lines.logits(grid.axes, value).ravel(), masses)

    distinct, classes = np.unique(z, return_inverse=True)
    intercept = lines.intercept(grid)
    regression = Regression(
        CredibleInterval(*intercept.tolist()),
        grid.interval(1),
        1 - float(np.interp(0, *distribution_function(*grid.marginal(1)), left=0, right=1)),
        float(centre * unit),
        float(deviation * unit),
    )
    return Estimates(
        CredibleInterval(*rate(intercept).tolist()),
        grid.interval(0, np.exp),
        player_intervals(lambda number: mean_at(distinct[number]), classes, hits, trials),
        lambda *pair: chance_better(map(mean_at, z[[*pair]]), hits[[*pair]], trials[[*pair]]),
        regression=regression,
    )


class _Lines(NamedTuple):
    """A regression on a grid of log kappa, the slope, and the line's height where `z` is `pivot`.

    At the right pivot, height and slope are uncorrelated, so that they fill a square grid.
    """

    z: Floats
    hits: Ints
    trials: Ints
    pivot: float = 0

    def logits(self, axes: Sequence[SinhAxis], z: float) -> Floats:
        """The logit (slope, height) that each line gives at `z`."""
        return axes[1].points[:, None] * (z - self.pivot) + axes[2].points

    def log_density(self, axes: Sequence[SinhAxis]) -> Floats:
        log_kappas, slopes = axes[0].points, axes[1].points
        # Interpolating between a few even values of z makes a continuous column as cheap as a coarse one.
        step = LOGIT_STEP / np.abs(slopes).max()
        neighbours, weights = stencil((self.z - self.z.min()) / step + STENCIL, 2**62)
        used, classes = np.unique(neighbours.ravel(), return_inverse=True)
        records = BetaBinomial(
            classes, np.tile(self.hits, STENCIL), np.tile(self.trials, STENCIL), weights.ravel()
        )
        by_kappa = [records.log_likelihood(kappa, TABULATED.points) for kappa in np.exp(log_kappas)]
        tables = np.transpose(by_kappa).copy()  # (class, mean, kappa)
        logs = np.zeros((len(slopes) * axes[2].size, len(log_kappas)))
        for table, z in zip(tables, self.z.min() + (used - STENCIL) * step, strict=True):
            logs += interpolate(table, *stencil(TABULATED.place_of(self.logits(axes, z).ravel()), len(table)))
        # The priors are Normal(0, 1) for the slope and Normal(0, 1.5) for the intercept.
        prior = -0.5 * slopes[:, None] ** 2 - 0.5 * (self.logits(axes, 0) / 1.5) ** 2
        return logs.T.reshape(-1, *prior.shape) + prior + log_concentration_prior(log_kappas)[:, None, None]

    def pivoted(self, grid: GridPosterior) -> tuple["_Lines", list[SinhAxis]]:
        """The same lines around the pivot that `grid` calls for, and its axes moved along."""
        log_kappa, slope, height = grid.axes
        weights = grid.ceilings().sum(axis=0) * np.outer(slope.widths, height.widths)
        slopes, heights = np.meshgrid(slope.points, height.points, indexing="ij")
        covariance = np.cov(slopes.ravel(), heights.ravel(), aweights=weights.ravel(), ddof=0)
        shift = -covariance[0, 1] / covariance[0, 0]
        rise = shift * np.average(slopes, weights=weights)
        height = height._replace(low=height.low + rise, high=height.high + rise, centre=height.centre + rise)
        return self._replace(pivot=self.pivot + shift), [log_kappa, slope, height]

    def without_gaps(self, grid: GridPosterior) -> GridPosterior:
        """The grid with more slopes, if its lines fan out too far to be read away from the pivot."""
        log_kappa, slope, height = grid.axes
        # What smooths over a gap is a player's own Beta or, for the intercept, the doubt about the height.
        beta_deviation = 2 * np.exp(-log_kappa.centre / 2)
        fanning = max(np.abs(self.z - self.pivot).max() / beta_deviation, abs(self.pivot) / height.scale)
        factor = min(int(slope.widths.min() * fanning * LINES_PER_DEVIATION) + 1, FINER)
        finer = slope._replace(size=(slope.size - 1) * factor + 1)
        return GridPosterior(self.log_density, [log_kappa, finer, height]) if factor > 1 else grid

    def intercept(self, grid: GridPosterior) -> Floats:
        """The median and interval of the logit where z is 0, summed over the slopes."""
        logits, masses = self.logits(grid.axes, 0), grid.masses.sum(axis=0)
        points = np.linspace(logits.min(), logits.max(), FINER * logits.size)
        below = np.zeros_like(points)
        for row, row_masses in zip(logits, masses, strict=True):
            if row_masses.any():
                below += row_masses.sum() * np.interp(points, *distribution_function(row, row_masses))
        return np.interp(LEVELS, below, points)
