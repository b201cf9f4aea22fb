"""A posterior of two or three parameters: find its peak, then lay a grid over it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from molehill.rates.models.quadrature import MUCH_FINER, Axis, Interval, moments, quantiles
from molehill.rates.models.special import MIN_CURVATURE, Floats

# Takes the points of each axis, and gives the log density at all their combinations.
LogDensity = Callable[[Sequence[Floats]], Floats]

TYPICAL_LOG_CONCENTRATION = math.log(10)  # The model's prior is LogNormal(ln 10, 1.5).
_REACH = 9  # In standard deviations: a bell curve has fallen to 3e-18 there, and an exponential to 1e-4.


def log_concentration_prior(logs: Floats) -> Floats:
    return -0.5 * ((logs - TYPICAL_LOG_CONCENTRATION) / 1.5) ** 2


def concentration_starts(most_trials: int) -> list[float]:
    """Where to start climbing. Long records that agree can raise a second peak far from the prior's."""
    # 200 is where the prior's 95% interval ends: 10 exp(1.96 · 1.5) is 189.
    return [TYPICAL_LOG_CONCENTRATION, *([math.log(10 * most_trials)] if most_trials > 200 else [])]


class Peak(NamedTuple):
    centre: Floats
    covariance: Floats
    log_mass: float

    @property
    def scales(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))


def climb(log_density: LogDensity, start: Sequence[float]) -> Peak:
    """Newton's method on finite differences, with steps halved until they lead uphill."""
    centre = np.array(start)
    gaps = np.full(len(centre), 0.02)  # Tuned.
    step, covariance, best, reach = np.zeros(len(centre)), np.eye(len(centre)), -math.inf, 1.5  # Tuned.
    for _ in range(100):  # Tuned.
        trial = centre + step
        values = log_density([at + gap * np.arange(-1, 2) for at, gap in zip(trial, gaps, strict=True)])
        height, slope, curvature = _derivatives(values)
        if height < best:
            step, reach = step / 2, float(np.abs(step).max()) / 2
        else:
            centre, best = trial, height
            sizes, directions = np.linalg.eigh(-curvature / np.outer(gaps, gaps))
            covariance = directions / np.maximum(np.abs(sizes), MIN_CURVATURE) @ directions.T
            step = covariance @ (slope / gaps)
            step *= min(1, reach / (np.abs(step).max() + 1e-12))
            reach = min(3, reach * 1.5)  # Tuned.
            gaps = np.clip(np.diag(np.linalg.inv(covariance)) ** -0.5, gaps / 30, 0.1)  # Tuned.
        # Tuned: the squared step, in standard deviations.
        if step @ np.linalg.solve(covariance, step) < 0.02:
            break
    return Peak(centre + step, covariance, best + 0.5 * float(np.linalg.slogdet(covariance)[1]))


def _derivatives(values: Floats) -> tuple[float, Floats, Floats]:
    unit = np.eye(values.ndim, dtype=int)

    def at(offset: Floats) -> float:
        return float(values[tuple(1 + offset)])

    height = at(0 * unit[0])
    slope = np.array([(at(one) - at(-one)) / 2 for one in unit])
    curvature = np.diag([at(one) - 2 * height + at(-one) for one in unit])
    for row in range(values.ndim):
        for column in range(row):
            along, across = unit[row] + unit[column], unit[row] - unit[column]
            twist = (at(along) + at(-along) - at(across) - at(-across)) / 4
            curvature[row, column] = curvature[column, row] = twist
    return height, slope, curvature


def rival_peaks(
    log_density: LogDensity, starts: Sequence[Sequence[float]], known: Sequence[Peak] = ()
) -> list[Peak]:
    """The peaks that hold a share of the mass, the heaviest first."""
    peaks = [*known, *(climb(log_density, start) for start in starts)]
    peaks.sort(key=lambda peak: -peak.log_mass)
    return [peak for peak in peaks if peak.log_mass > peaks[0].log_mass - 8]  # exp(−8) is 0.03%.


class Layout(NamedTuple):
    """Where a grid lies."""

    axes: list[Axis]
    centres: Floats
    scales: Floats

    @classmethod
    def over(cls, peaks: Sequence[Peak], sizes: Sequence[int]) -> "Layout":
        """Fine enough for the narrowest peak, and reaching past all of them."""
        centres, widths = np.array([peak.centre for peak in peaks]), np.array([peak.scales for peak in peaks])
        low, high = (centres - _REACH * widths).min(axis=0), (centres + _REACH * widths).max(axis=0)
        middles, scales = centres[widths.argmin(axis=0), np.arange(len(sizes))], widths.min(axis=0)
        axes = []
        for size, reach in zip(sizes, np.maximum(high - middles, middles - low) / scales, strict=True):
            growth = math.asinh(reach / 2) / math.asinh(_REACH / 2)
            axes.append(Axis(2 * round(size // 2 * growth) + 1, float(reach), 2))
        return cls(axes, middles, scales)

    @property
    def points(self) -> list[Floats]:
        return [centre + scale * axis.points for axis, centre, scale in zip(*self, strict=True)]

    def weigh(self, logs: Floats) -> "Grid":
        masses = np.exp(logs - logs.max())
        for widths in np.ix_(*(axis.widths for axis in self.axes)):
            masses *= widths
        return Grid(self, masses / masses.sum())


class Grid(NamedTuple):
    """The posterior's mass at each point of a layout."""

    layout: Layout
    masses: Floats

    def marginal(self, dimension: int) -> Floats:
        masses: Floats = np.moveaxis(self.masses, dimension, -1).sum(axis=tuple(range(self.masses.ndim - 1)))
        return masses

    def interval(self, dimension: int, transform: Callable[[Floats], Floats] = np.asarray) -> Interval:
        axes, centres, scales = self.layout
        ends = quantiles(axes[dimension], self.marginal(dimension), factor=MUCH_FINER)
        ends = centres[dimension] + scales[dimension] * ends
        return Interval(*transform(ends).tolist())

    def better_layout(self) -> Layout | None:
        """The layout that the mass calls for, or None if this one suits it."""
        layout = self.layout
        found = [moments(points, self.marginal(number)) for number, points in enumerate(layout.points)]
        centres, scales = np.array(found).T
        # An axis that was stretched over several peaks stays where it is.
        stretched = np.array([axis.reach > 1.5 * _REACH for axis in layout.axes])  # Tuned.
        centres, scales = np.where(stretched, [layout.centres, layout.scales], [centres, scales])
        if not suits(layout.centres, layout.scales, centres, scales):
            return Layout(layout.axes, centres, np.maximum(scales, layout.scales / 4))  # Tuned.
        axes = [axis.finer(2) if self._is_coarse(number) else axis for number, axis in enumerate(layout.axes)]
        return None if axes == layout.axes else layout._replace(axes=axes)

    def _is_coarse(self, dimension: int) -> bool:
        """Whether the odd and the even points of an axis disagree, as they do across a thin ridge."""
        masses = np.moveaxis(self.masses, dimension, 0)
        return bool(np.abs(masses[::2].sum(axis=0) - masses[1::2].sum(axis=0)).sum() > 0.04)  # Tuned.


def suits(centres: Floats, scales: Floats, true_centres: Floats, true_scales: Floats) -> bool:
    near = np.abs(true_centres - centres) < 0.7 * scales  # Tuned.
    # These bounds were chosen either side of 1. Widening them by half moved no figure.
    return bool(np.all(near & (true_scales < 1.5 * scales) & (true_scales > 0.7 * scales)))


class Unresolved(ArithmeticError):
    """No grid of a bearable size suits the posterior, and any result would be a guess."""


MOST_LAYOUTS = 12  # Tuned.
MOST_POINTS = 4_000_000  # 32 MB for each array over the grid.


def settle(log_density: LogDensity, layout: Layout) -> Grid:
    for _ in range(MOST_LAYOUTS):
        if math.prod(axis.size for axis in layout.axes) > MOST_POINTS:
            break
        grid = layout.weigh(log_density(layout.points))
        better = grid.better_layout()
        if better is None:
            return grid
        layout = better
    raise Unresolved


def affordable_size(cost_per_point: float, least: int, most: int) -> int:
    """An odd size for each of three axes. Little data is cheap, and has the least regular posteriors."""
    return int(np.clip((6e6 / cost_per_point) ** (1 / 3), least, most)) | 1  # Tuned.
