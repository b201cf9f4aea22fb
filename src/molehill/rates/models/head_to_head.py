"""The chance that one rate exceeds another, over cases within which the two are independent."""

import numpy as np

from molehill.rates.models.players import LONG_AXIS, RATE_AXIS, Mixtures, sharpest, whereabouts
from molehill.rates.models.special import Floats, batches, log_rate


def common_logits(*players: Mixtures) -> Floats:
    """Points that resolve each player's rate, and run on through the longest of tails."""
    far = np.geomspace(1, 1e9, 130)
    parts = [far, -far]
    for player in players:
        whole = Mixtures(*(part.ravel() for part in player))
        for axis, mixture in ((RATE_AXIS.finer(4), whole), (LONG_AXIS, sharpest(whole))):
            centre, scale = whereabouts(mixture)
            parts.append(centre + scale * axis.points)
    return np.unique(np.concatenate(parts))


def binned(a: Floats, b: Floats, logits: Floats) -> Floats:
    """Each Beta's mass between neighbouring logits, with its log density taken as straight between them."""
    masses = np.empty((len(a), len(logits) - 1))
    for rows in batches(len(a), len(logits)):
        logs = a[rows, None] * log_rate(logits) + b[rows, None] * log_rate(-logits)
        logs -= logs.max(axis=1, keepdims=True)
        drop = np.abs(np.diff(logs)) + 1e-12
        masses[rows] = np.exp(np.maximum(logs[:, 1:], logs[:, :-1])) * -np.expm1(-drop) / drop
    masses *= np.diff(logits)
    masses /= masses.sum(axis=1, keepdims=True)
    return masses


def chance_above(shares: Floats, first: Floats, second: Floats) -> float:
    """`first` and `second` hold a row of binned masses for each case."""
    below = second.cumsum(axis=1) - second / 2
    return float(np.clip(shares @ (first * below).sum(axis=1) / shares.sum(), 0, 1))


def chance_above_in_pairs(first: Mixtures, second: Mixtures) -> float:
    """For two mixtures with the same weights, whose Betas go together one for one."""
    logits = common_logits(first, second)
    return chance_above(first.weights, *(binned(player.a, player.b, logits) for player in (first, second)))
