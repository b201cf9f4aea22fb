"""Numerical integration: a posterior held on a grid of points, and quantiles read back from it.

Every axis is a smooth stretching of evenly spaced points. A plain sum over such points integrates a smooth
density almost exactly, as soon as they are about a standard deviation apart.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LEVELS = (0.5, 0.025, 0.975)
AXIS_SIZE = 25  # Tuned: the points that a parameter starts with.
STENCIL = 8  # Tuned: the points that an interpolating polynomial goes through.
FINER = 16  # Tuned: how much finer an axis is made to read quantiles from.
NEGLIGIBLE = 1e-6  # Tuned: the share of the mass, or of the highest density, that may be left out.
TIGHT = 0.7  # Tuned: zooming stops when the posterior fills this share of every axis.
WIDENING = 0.25  # Tuned: the share by which an axis grows at an end that cuts the posterior off.
MOST_RIPPLE = 0.04  # Tuned: the mass on which the odd and the even points of an axis may disagree.
MOST_ZOOMS = 30  # Most posteriors need fewer than five.
MOST_POINTS = 2_000_000  # 16 MB for each array over a grid.


class Unresolved(ArithmeticError):
    """No grid of a bearable size resolves the posterior, so any result would be a guess."""


class CredibleInterval(NamedTuple):
    """A posterior median and central 95% interval."""

    median: float
    lo: float
    hi: float


def to_shares(logs: Floats, axis: int | None = None) -> Floats:
    """Turns logs, in place, into the numbers that they stand for, as shares of the largest along `axis`."""
    logs -= logs.max(axis, keepdims=True)
    # Below this the result is all but 0, and numpy takes several times as long to find that out.
    np.exp(logs, where=logs > -700, out=logs)
    np.maximum(logs, 0, out=logs)
    return logs


def stencil(places: Floats, size: int) -> tuple[Ints, Floats]:
    """The indexes below `size` that are nearest to each fractional place, and their Lagrange weights."""
    first = np.clip(np.floor(places).astype(np.int64) - STENCIL // 2 + 1, 0, size - STENCIL)
    offsets = np.arange(STENCIL)
    gaps = (places - first) - offsets[:, None]
    gaps[gaps == 0] = 1e-30  # Cancels in the quotient below, where 0 would not.
    spans = (offsets[:, None] - offsets + np.eye(STENCIL)).prod(axis=1)
    return first + offsets[:, None], gaps.prod(axis=0) / gaps / spans[:, None]


def interpolate(values: Floats, indexes: Ints, weights: Floats) -> Floats:
    """The rows of `values` at the places that a `stencil` was made for."""
    found: Floats = np.einsum("sp...,sp->p...", values[indexes], weights)
    return found


@lru_cache(maxsize=8)
def _finer_stencil(size: int) -> tuple[Ints, Floats]:
    return stencil(np.arange((size - 1) * FINER + 1) / FINER, size)


def distribution_function(points: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """Finer points, and the share of the mass that is below each."""
    finer = _finer_stencil(len(points))
    # A fourth root is smoother than a density, and its fourth power cannot be negative.
    fine = np.square(np.square(interpolate(masses**0.25, *finer)))
    return interpolate(points, *finer), (fine.cumsum() - fine / 2) / fine.sum()


def quantiles(points: Floats, masses: Floats) -> Floats:
    """The median and the ends of the central 95% interval."""
    finer, below = distribution_function(points, masses)
    return np.interp(LEVELS, below, finer)


def resample(masses: Floats, count: int) -> tuple[tuple[Ints, ...], Floats]:
    """At most `count` cells that stand for a whole grid, and their shares: systematic resampling."""
    sums = masses.cumsum()
    picks = np.searchsorted(sums, (np.arange(count) + 0.5) / count * sums[-1])
    cells, repeats = np.unique(picks, return_counts=True)
    return np.unravel_index(cells, masses.shape), repeats / count


class SinhAxis(NamedTuple):
    """Points from `low` to `high` that are even within `scale` of `centre`, and ever sparser beyond."""

    low: float
    high: float
    centre: float
    scale: float
    size: int = AXIS_SIZE

    def _unstretched(self, point: Floats | float) -> Floats:
        return np.arcsinh(np.subtract(point, self.centre) / self.scale)

    @property
    def _step(self) -> float:
        return float(self._unstretched(self.high) - self._unstretched(self.low)) / (self.size - 1)

    def at(self, place: Floats | Ints) -> Floats:
        """The points at these indexes, which may be fractional or lie beyond the ends."""
        return self.centre + self.scale * np.sinh(self._unstretched(self.low) + place * self._step)

    def place_of(self, point: Floats) -> Floats:
        """The fractional indexes of these points, or of the end that they lie beyond."""
        return np.clip(
            (self._unstretched(point) - self._unstretched(self.low)) / self._step, 0, self.size - 1
        )

    @property
    def points(self) -> Floats:
        return self.at(np.arange(self.size))

    @property
    def widths(self) -> Floats:
        return np.hypot(self.points - self.centre, self.scale) * self._step

    def around(self, heights: Floats) -> Self:
        """The axis that suits a density with these heights at the points, which may be this one."""
        masses = heights * self.widths
        centre = float(np.average(self.points, weights=masses))
        scale = math.sqrt(np.average((self.points - centre) ** 2 + self.widths**2 / 12, weights=masses))
        first, last = np.flatnonzero(heights > NEGLIGIBLE)[[0, -1]]
        fits = first > 0 and last < self.size - 1
        if fits and last - first + 2 >= TIGHT * self.size and scale >= TIGHT * self.scale:
            return self
        start = first - 1 if first > 0 else -WIDENING * self.size
        stop = last + 1 if last < self.size - 1 else last + WIDENING * self.size
        low, high = self.at(np.array([start, stop])).tolist()
        return self._replace(low=low, high=high, centre=centre, scale=scale)


# Gives the log of a posterior density, up to a constant, at every combination of the axes' points.
LogDensity = Callable[[Sequence[SinhAxis]], Floats]


class GridPosterior:
    """The posterior mass at every combination of the points of two or three axes."""

    def __init__(self, log_density: LogDensity, axes: Sequence[SinhAxis]) -> None:
        if math.prod(axis.size for axis in axes) > MOST_POINTS:
            raise Unresolved
        self.axes = axes
        logs = log_density(axes)
        self._logs = logs - logs.max()
        masses = to_shares(logs) * math.prod(np.ix_(*(axis.widths for axis in axes)))
        self.masses: Floats = masses / masses.sum()

    def _others(self, dimension: int) -> tuple[int, ...]:
        return tuple(other for other in range(len(self.axes)) if other != dimension)

    def marginal(self, dimension: int) -> tuple[Floats, Floats]:
        """The points of one axis, and their masses."""
        return self.axes[dimension].points, self.masses.sum(axis=self._others(dimension))

    def interval(
        self, dimension: int, transform: Callable[[Floats], Floats] = np.asarray
    ) -> CredibleInterval:
        return CredibleInterval(*transform(quantiles(*self.marginal(dimension))).tolist())

    def ceilings(self) -> Floats:
        """How high the density may be near each point, as a share of the highest.

        A coarse grid can step over a narrow peak. A parabola's top is above the highest point on it by at
        most an eighth of its second difference.
        """
        logs, inner = self._logs.copy(), (slice(1, -1),) * len(self.axes)
        for dimension in range(logs.ndim):
            drops = [(self._logs - np.roll(self._logs, side, dimension))[inner] for side in (-1, 1)]
            logs[inner] += np.where(np.minimum(*drops) >= 0, np.add(*drops) / 8, 0)
        heights: Floats = np.exp(np.minimum(logs, 0))
        return heights

    def closer_axes(self) -> list[SinhAxis]:
        """The axes, each moved to where the density is."""
        ceilings = self.ceilings()
        return [axis.around(ceilings.max(self._others(at))) for at, axis in enumerate(self.axes)]

    def finer_axes(self) -> list[SinhAxis]:
        """The axes, with twice the points on each whose odd and even points disagree."""
        axes = []
        for dimension, axis in enumerate(self.axes):
            masses = np.moveaxis(self.masses, dimension, 0)
            ripple = np.abs(masses[::2].sum(axis=0) - masses[1::2].sum(axis=0)).sum()
            axes.append(axis._replace(size=2 * axis.size - 1) if ripple > MOST_RIPPLE else axis)
        return axes


def zoom_in(log_density: LogDensity, axes: Sequence[SinhAxis]) -> GridPosterior:
    """Moves the axes until the posterior just fits between their ends."""
    for _ in range(MOST_ZOOMS):
        grid = GridPosterior(log_density, axes)
        if (axes := grid.closer_axes()) == grid.axes:
            return grid
    raise Unresolved


def resolve(log_density: LogDensity, axes: Sequence[SinhAxis]) -> GridPosterior:
    """Zooms in on the posterior, and then adds points until no ridge or peak falls between them."""
    grid = zoom_in(log_density, axes)
    while (axes := grid.finer_axes()) != grid.axes:
        grid = GridPosterior(log_density, axes)
    return grid
