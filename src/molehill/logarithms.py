"""Arithmetic on logarithms, in which 0 is minus infinity."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indexes = NDArray[np.intp]

IMPOSSIBLE = -math.inf
_LOWEST = float(np.finfo(float).min)


def log(value: float) -> float:
    """The natural log, which is `IMPOSSIBLE` for 0."""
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


def log_odds_of(logs: Array) -> Array:
    """Rows of log probabilities as log odds: each against the rest of its row."""
    # Near certainty, what is left for the others would be lost in the rounding.
    is_top = np.arange(logs.shape[1]) == logs.argmax(axis=1, keepdims=True)
    others = np.where(is_top, IMPOSSIBLE, logs)
    return np.asarray(logs - np.where(is_top, log_sum(others), np.log1p(-np.exp(others))))
