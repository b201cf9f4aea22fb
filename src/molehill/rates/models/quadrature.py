"""Distributions held on a few points: laying the points out, and reading quantiles back."""

from functools import cache
from typing import NamedTuple

import numpy as np

from molehill.rates.models.special import TINY, Floats, Ints, Tails

STENCIL = 8  # Tuned: the points that an interpolating polynomial goes through.
_FINER = 6  # Tuned: how much finer an axis is made to read quantiles from.
MUCH_FINER = 4 * _FINER  # Where there is only one distribution to read.
LEVELS = (0.5, 0.025, 0.975)  # The median, and the ends of a 95% interval.


class Interval(NamedTuple):
    """A posterior median and central 95% interval."""

    median: float
    lo: float
    hi: float


class Axis(NamedTuple):
    """Points `reach` standard deviations either side of zero: even near it, ever sparser in the tails."""

    size: int
    reach: float
    even_within: float

    @property
    def _end(self) -> float:
        return float(np.arcsinh(self.reach / self.even_within))

    @property
    def points(self) -> Floats:
        return self.at(np.arange(self.size, dtype=float))

    @property
    def widths(self) -> Floats:
        return self.width_at(self.points)

    def width_at(self, point: Floats) -> Floats:
        return np.hypot(point, self.even_within) * (2 * self._end / (self.size - 1))

    def at(self, index: Floats) -> Floats:
        return self.even_within * np.sinh((2 * index / (self.size - 1) - 1) * self._end)

    def place_of(self, point: Floats) -> Floats:
        place: Floats = (np.arcsinh(point / self.even_within) / self._end + 1) * (self.size - 1) / 2
        return np.clip(place, 0, self.size - 1)

    def finer(self, factor: int) -> "Axis":
        return self._replace(size=(self.size - 1) * factor + 1)


def spread(places: Floats, size: int) -> tuple[Ints, Floats]:
    """For each place, the nearest whole places below `size`, and the weights that interpolate from them.

    Used the other way round, it moves a sum over many places onto few with no loss for a smooth function.
    """
    first = np.clip(np.floor(places).astype(np.int64) - STENCIL // 2 + 1, 0, size - STENCIL)
    offsets = np.arange(STENCIL)
    gaps = (places - first) - offsets[:, None]
    gaps[gaps == 0] = 1e-30  # Cancels in the quotient below, where 0 would not.
    spans = (offsets[:, None] - offsets + np.eye(STENCIL)).prod(axis=1)
    return first[:, None] + offsets, (gaps.prod(axis=0) / gaps).T / spans


def spread_matrix(places: Floats, size: int) -> Floats:
    neighbours, weights = spread(places, size)
    matrix = np.zeros((len(places), size))
    np.put_along_axis(matrix, neighbours, weights, axis=1)
    return matrix


@cache
def _refiner(size: int, factor: int) -> Floats:
    return spread_matrix(np.arange((size - 1) * factor + 1) / factor, size).T.copy()


def refine(masses: Floats, factor: int) -> Floats:
    """The last axis, `factor` times as fine. A fourth root is smoother than a density, and keeps its sign."""
    roots = np.sqrt(np.sqrt(np.maximum(masses, 0))) @ _refiner(masses.shape[-1], factor)
    fine: Floats = np.square(np.square(roots)) / factor
    return fine


def cumulative(masses: Floats, factor: int, tails: Tails | None = None) -> Floats:
    """The distribution function at the points of an axis `factor` times as fine."""
    fine = refine(masses, factor)
    below, above = (0, 0) if tails is None else (tails.below[..., None], tails.above[..., None])
    sums: Floats = fine.cumsum(axis=-1) - (fine + fine[..., :1]) / 2 + below
    sums /= sums[..., -1:] + above + TINY
    return sums


def quantiles(axis: Axis, masses: Floats, tails: Tails | None = None, factor: int = _FINER) -> Floats:
    """The points (…, 3) of an `Interval`, for masses (…, axis.size)."""
    sums = cumulative(masses, factor, tails)
    places = []
    for level in LEVELS:
        after = np.clip((sums < level).sum(axis=-1, keepdims=True), 1, sums.shape[-1] - 1)
        low, high = np.take_along_axis(sums, after - 1, -1), np.take_along_axis(sums, after, -1)
        places.append(after - 1 + np.clip((level - low) / (high - low + TINY), 0, 1))
    return axis.finer(factor).at(np.concatenate(places, axis=-1))


def moments(points: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """The mean and standard deviation along the last axis."""
    total = masses.sum(axis=-1) + TINY
    mean = (masses * points).sum(axis=-1) / total
    return mean, np.sqrt((masses * (points - mean[..., None]) ** 2).sum(axis=-1) / total)


def gauss_rule(points: Floats, masses: Floats, size: int) -> tuple[Floats, Floats]:
    """For each row of masses, `size` points and masses with the same first 2·size moments (Golub-Welsch)."""
    total = masses.sum(axis=1, keepdims=True)
    jacobi = np.zeros((len(masses), size, size))
    vector, behind = np.sqrt(masses / (total + TINY)), np.zeros_like(masses)
    for step in range(size):
        jacobi[:, step, step] = (points * vector * vector).sum(axis=1)
        if step + 1 < size:
            ahead = (points - jacobi[:, step, step, None]) * vector - behind
            length = np.linalg.norm(ahead, axis=1, keepdims=True)
            jacobi[:, step + 1, step] = length[:, 0]
            vector, behind = ahead / (length + 1e-12), vector * length
    nodes, vectors = np.linalg.eigh(jacobi)
    return nodes, total * vectors[:, 0] ** 2


def thin(masses: Floats, most: int) -> tuple[tuple[Ints, ...], Floats]:
    """At most `most` cells of a grid that stand for all of it, and their shares.

    Heavy cells keep their own mass; the others are read at even steps of their cumulative mass.
    """
    flat = masses.ravel() / masses.sum()
    heavy = flat >= 2 / most
    light = np.where(heavy, 0, flat).cumsum()
    count = most - int(heavy.sum())
    picks = np.searchsorted(light, (np.arange(count) + 0.5) / count * light[-1])
    shares = np.where(heavy, flat, 0) + np.bincount(picks, minlength=len(flat)) * light[-1] / count
    kept = np.flatnonzero(shares)
    return np.unravel_index(kept, masses.shape), shares[kept]
