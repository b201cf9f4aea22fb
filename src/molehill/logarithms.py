"""Arithmetic on logarithms, in which 0 is minus infinity."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indexes = NDArray[np.intp]

IMPOSSIBLE = -math.inf
_LOWEST = float(np.finfo(float).min)


def log(value: float) -> float:
    return math.log(value) if value > 0 else IMPOSSIBLE


def log_sum(logs: Array, axis: int = -1) -> Array:
    """The log of the sum of the numbers whose logs are given. The summed axis stays, with a length of 1."""
    top = logs.max(axis, keepdims=True, initial=_LOWEST)
    scaled = logs - top
    with np.errstate(divide="ignore"):
        return np.asarray(top + np.log(np.exp(scaled, out=scaled).sum(axis, keepdims=True)))


def logistic(log_odds: float) -> float:
    """The chance with these log odds."""
    return math.exp(min(log_odds, 0)) / (1 + math.exp(-abs(log_odds)))
