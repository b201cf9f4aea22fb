"""Special functions on arrays. scipy has them, but takes longer to import than a whole fit does to run."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

STIRLING_FROM = 8  # The first term that is left out, 1 / (1680 x⁷), is 3e-10 here.
TINY = 1e-300  # Just above the smallest float, 2e-308: it keeps a zero from a logarithm or a division.
LEAST_LOG = -300  # Two such factors make 1e-261, still clear of the slow floats below 2e-308.
MIN_CURVATURE = 0.2  # Tuned: on a flat stretch, Newton's method acts as on a peak of this curvature.


def log_rate(logit: Floats) -> Floats:
    logs: Floats = np.minimum(logit, 0) - np.log1p(np.exp(-np.abs(logit)))
    return logs


def rate(logit: Floats) -> Floats:
    return np.exp(log_rate(logit))


def shapes(logit: Floats, concentration: Floats) -> tuple[Floats, Floats]:
    """The two parameters of the Beta with this mean and concentration."""
    return rate(logit) * concentration + TINY, rate(-logit) * concentration + TINY


def stirling_rest(x: Floats) -> Floats:
    """What Stirling's formula leaves of log Γ(x), to 3e-10 from `STIRLING_FROM` up."""
    inverse = 1 / x
    square = inverse * inverse
    # Bernoulli numbers: B₂ₖ / 2k(2k−1).
    rest: Floats = inverse * (1 / 12 - square * (1 / 360 - square / 1260))
    return rest


def log_gamma(x: Floats) -> Floats:
    """log Γ(x), less the constant log √(2π)."""
    ends = x * (x + 7)
    shifted = x + STIRLING_FROM
    # x(x+1)…(x+7), paired from the outside in: (x+k)(x+7−k) is x(x+7) + k(7−k).
    skipped = np.log(ends * (ends + 6) * (ends + 10) * (ends + 12))
    logs: Floats = (shifted - 0.5) * np.log(shifted) - shifted + stirling_rest(shifted) - skipped
    return logs


def log_beta(a: Floats, b: Floats) -> Floats:
    logs: Floats = log_gamma(a) + log_gamma(b) - log_gamma(a + b) + 0.5 * np.log(2 * np.pi)
    return logs


def beta_log_density(a: Floats, b: Floats, logits: Floats) -> Floats:
    """Of logit p, for p ~ Beta(a, b): shapes (…, K) and logits (…, T) give (…, K, T)."""
    logs = log_rate(logits)
    terms = np.stack([logs, logs - logits, np.ones_like(logs)], axis=-2)
    densities: Floats = np.stack([a, b, -log_beta(a, b)], axis=-1) @ terms
    return densities


class Tails(NamedTuple):
    below: Floats
    above: Floats


def beta_tails(a: Floats, b: Floats, logits: Floats, density: Floats) -> Tails:
    """The mass beyond each end of `logits`, where the density (…, K, T) has become exponential.

    It is nearly all of the mass when a or b is tiny, as it is in a table of all hits or all misses.
    """

    def beyond(end: int, inwards: int) -> Floats:
        edge = logits[..., end, None]
        slope = inwards * (a * rate(-edge) - b * rate(edge))
        mass: Floats = density[..., end] / np.maximum(slope, density[..., end] + TINY)
        return mass

    return Tails(beyond(0, 1), beyond(-1, -1))


def batches(count: int, cost_each: int) -> Iterator[slice]:
    """Slices of `range(count)` whose arrays stay in the processor's cache."""
    size = max(1, 120_000 // max(1, cost_each))  # A megabyte of floats.
    return (slice(start, start + size) for start in range(0, count, size))
