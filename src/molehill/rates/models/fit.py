"""What fitting any of the three models gives."""

from collections.abc import Callable
from typing import NamedTuple

from molehill.rates.models.quadrature import Interval
from molehill.rates.models.special import Floats


class Groups(NamedTuple):
    """`intervals` has a row (median, lo, hi) for each group."""

    tau: Interval
    intervals: Floats
    chances_highest: Floats


class Slope(NamedTuple):
    """The log odds are `intercept` + `slope` · (value − `mean`) ÷ `deviation`."""

    intercept: Interval
    slope: Interval
    chance_positive: float
    mean: float
    deviation: float


class Fit(NamedTuple):
    """`players` has a row (median, lo, hi) for each record. In a regression, `mu` is at the column's mean.

    `chance_better(i, j)` is the chance that record i's true rate is above record j's.
    """

    mu: Interval
    kappa: Interval
    players: Floats
    chance_better: Callable[[int, int], float]
    groups: Groups | None = None
    slope: Slope | None = None
