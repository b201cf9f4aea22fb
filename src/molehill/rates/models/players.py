"""Each player's own rate: a mixture of Betas over what is known of their mean and of kappa."""

from typing import NamedTuple

import numpy as np

from molehill.rates.models.quadrature import Axis, gauss_rule, moments, quantiles
from molehill.rates.models.special import (
    LEAST_LOG,
    TINY,
    Floats,
    Ints,
    Tails,
    batches,
    beta_log_density,
    beta_tails,
    rate,
    shapes,
)

RATE_AXIS = Axis(41, 20, 1.5)  # Tuned.
LONG_AXIS = Axis(201, 20_000, 1.5)  # Tuned.
_NEGLIGIBLE = 2e-5  # Tuned: the share below which a kappa is left out.
_TOLERANCE = 2e-4  # Tuned: the error allowed to each Gauss rule.
_MOST_GAUSS_POINTS = 20  # Half of RATE_AXIS: beyond it, a rule saves little.


class Means(NamedTuple):
    """The joint posterior of kappa and the mean of each class of players.

    The logit of class c's mean lies at centres[c] + scales[c] · axis.points, with masses[outlines[c]],
    which has a row for each kappa.
    """

    kappas: Floats
    axis: Axis
    masses: Floats
    outlines: Ints
    centres: Floats
    scales: Floats

    def logits(self, classes: Ints, points: Floats) -> Floats:
        return self.centres[classes, None] + self.scales[classes, None] * points


class Mixtures(NamedTuple):
    """Σ weight · Beta(a, b) along the last axis."""

    weights: Floats
    a: Floats
    b: Floats


class _Slice(NamedTuple):
    """One kappa's part of `Means`, on as few points as will do; or, with no `points`, on the whole axis."""

    kappa: float
    masses: Floats
    points: Floats | None


def player_intervals(means: Means, classes: Ints, hits: Ints, trials: Ints) -> Floats:
    """A row (median, lo, hi) for each record."""
    slices = _slices(means)
    order = np.lexsort((hits, trials, classes))
    is_new = np.diff(np.stack([classes, hits, trials])[:, order], prepend=-1).any(axis=0)
    distinct = order[is_new]
    intervals = np.empty((len(distinct), 3))
    # 200 is for the refined axis, which has about that many points.
    for batch in batches(len(distinct), 2 * sum(part.masses.shape[1] for part in slices) + 200):
        rows = distinct[batch]
        parts = [_mixtures(means, part, classes[rows], hits[rows], trials[rows]) for part in slices]
        intervals[batch] = _intervals(Mixtures(*map(np.hstack, zip(*parts, strict=True))))
    places: Ints = (is_new.cumsum() - 1)[np.argsort(order)]
    return intervals[places]


def _slices(means: Means) -> list[_Slice]:
    shares = means.masses[0].sum(axis=1)
    logs = np.log(means.kappas)
    widest_gap = min(0.6, 1.2 * float(moments(logs, shares)[1]))  # Tuned.
    stride = max(1, int(widest_gap / np.gradient(logs)[shares > 0.02 * shares.max()].max()))  # Tuned.
    kept = np.arange(len(logs) // 2 % stride, len(logs), stride)
    slices = []
    for number in kept[shares[kept] > _NEGLIGIBLE]:
        kappa, masses = float(means.kappas[number]), means.masses[:, number] / shares[kept].sum()
        middle, deviation = (part[means.outlines] for part in moments(means.axis.points, masses))
        logit = means.centres + means.scales * middle
        # The mean's variance over a Beta's own: the higher, the more Betas it takes to cover the mean.
        ratio = np.max((means.scales * deviation) ** 2 * (kappa * rate(logit) * rate(-logit) + 1))
        # A Gauss rule of n points on a bell curve errs by about (1 + 2 / ratio)⁻ⁿ.
        size = int(np.log(shares[number] / _TOLERANCE) / np.log1p(2 / (ratio + 1e-9))) + 1
        if size > _MOST_GAUSS_POINTS:
            slices.append(_Slice(kappa, masses, None))
        else:
            points, masses = gauss_rule(means.axis.points, masses, max(2, size))
            slices.append(_Slice(kappa, masses, points))
    return slices


def _mixtures(means: Means, part: _Slice, classes: Ints, hits: Ints, trials: Ints) -> Mixtures:
    outlines = means.outlines[classes]
    record = hits[:, None], trials[:, None]
    if part.points is None:
        return blend(means.logits(classes, means.axis.points), part.masses[outlines], part.kappa, *record)
    a, b = updated(means.logits(classes, part.points[outlines]), np.array(part.kappa), *record)
    return Mixtures(part.masses[outlines], a, b)


def updated(logits: Floats, kappas: Floats, hits: Ints, trials: Ints) -> tuple[Floats, Floats]:
    a, b = shapes(logits, kappas)
    return a + hits, b + (trials - hits)


def blend(logits: Floats, masses: Floats, kappa: float, hits: Ints, trials: Ints) -> Mixtures:
    """A Beta at every point of an axis of means.

    Betas narrower than the gaps between the points would sum to a comb. Those are widened, and the masses
    are sharpened by the same variance, which cancels it.
    """
    mean = rate(logits)
    gaps = np.diff(mean) + 1e-100
    left, right, inner = gaps[..., :-1], gaps[..., 1:], mean[..., 1:-1]
    added = np.zeros_like(mean)
    # 0.36 is 0.6²: bells 0.6 of a gap wide sum to a ripple of 2 exp(−2π² · 0.36), or 0.2%.
    added[..., 1:-1] = np.maximum(0, 0.36 * left * right - inner * rate(-logits[..., 1:-1]) / kappa)
    moved = masses[..., 1:-1] * added[..., 1:-1] / (left + right)
    weights = masses.copy()
    weights[..., :-2] -= moved / left
    weights[..., 2:] -= moved / right
    weights[..., 1:-1] += moved / left + moved / right
    a, b = updated(logits, np.array(kappa), hits, trials)
    total = a + b
    widening = 1 + added * kappa**2 * (total + 1) / (a * b + TINY)
    return Mixtures(weights, a / widening + TINY, b / widening + TINY)


def whereabouts(mixtures: Mixtures) -> tuple[Floats, Floats]:
    """A centre and a scale for each mixture's logit. The halves keep both off a long, featureless tail."""
    a, b, weights = mixtures.a + 0.5, mixtures.b + 0.5, np.abs(mixtures.weights)
    centres, between = moments(np.log(a / b), weights)
    within = (weights * (1 / a + 1 / b)).sum(axis=-1) / weights.sum(axis=-1)
    return centres, np.sqrt(between**2 + within)


def sharpest(mixtures: Mixtures) -> Mixtures:
    """The mixtures reweighted to their narrowest Betas, which wide ones would hide from `whereabouts`."""
    precisions = 1 / (1 / (mixtures.a + 0.5) + 1 / (mixtures.b + 0.5))
    return mixtures._replace(weights=mixtures.weights * precisions)


def _intervals(mixtures: Mixtures) -> Floats:
    intervals, errors = _intervals_on(RATE_AXIS, *whereabouts(mixtures), mixtures)
    for axis in (LONG_AXIS, LONG_AXIS.finer(8)):  # Tuned.
        unsure = errors > 3e-3  # Tuned.
        if unsure.any():
            again = Mixtures(*(part[unsure] for part in mixtures))
            intervals[unsure], errors[unsure] = _intervals_on(axis, *whereabouts(sharpest(again)), again)
    return intervals


def _intervals_on(axis: Axis, centres: Floats, scales: Floats, mixtures: Mixtures) -> tuple[Floats, Floats]:
    """The intervals, and how much mass the axis missed or counted twice."""
    logits = centres[:, None] + scales[:, None] * axis.points
    density, ends = np.empty_like(logits), np.empty((*mixtures.a.shape, 2))
    for rows in batches(len(logits), mixtures.a.shape[1] * axis.size):
        each = beta_log_density(mixtures.a[rows], mixtures.b[rows], logits[rows])
        np.exp(np.maximum(each, LEAST_LOG, out=each), out=each)
        density[rows], ends[rows] = (mixtures.weights[rows, None] @ each)[:, 0], each[..., [0, -1]]
    # Far above exp(LEAST_LOG), so that the floor is not taken for a tail.
    each_tail = beta_tails(mixtures.a, mixtures.b, logits, np.where(ends > 1e-80, ends, 0))
    tails = Tails(*((mixtures.weights * tail).sum(axis=1) for tail in each_tail))
    masses = density * scales[:, None] * axis.widths
    pairs = (masses[:, 1:] + masses[:, :-1]).sum(axis=1) / 2
    missed = np.abs(pairs + tails.below + tails.above - mixtures.weights.sum(axis=1))
    ripple = np.abs(pairs - 2 * masses[:, 1::2].sum(axis=1))
    found = quantiles(axis, masses, tails)
    return rate(centres[:, None] + scales[:, None] * found), np.maximum(missed, ripple / 10)  # Tuned.
