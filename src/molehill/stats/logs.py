"""Arithmetic on logarithms, in which 0 is minus infinity."""

import math
from collections.abc import Collection
from math import exp

IMPOSSIBLE = -math.inf


def log(value: float) -> float:
    return math.log(value) if value > 0 else IMPOSSIBLE


def log_sum(logs: Collection[float]) -> float:
    """The log of the sum of the numbers whose logs are given."""
    top = max(logs) if logs else IMPOSSIBLE
    if top == IMPOSSIBLE:
        return IMPOSSIBLE
    return top + math.log(sum([exp(value - top) for value in logs]))


def log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def logistic(log_odds: float) -> float:
    """The chance with these log odds."""
    return math.exp(min(log_odds, 0)) / (1 + math.exp(-abs(log_odds)))
