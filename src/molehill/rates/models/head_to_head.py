"""The chance that one rate exceeds another, over cases within which the two are independent."""

from collections.abc import Iterable

import numpy as np

from molehill.rates.models.players import LONG_AXIS, RATE_AXIS, Mixtures, sharpest, updated, whereabouts
from molehill.rates.models.quadrature import thin
from molehill.rates.models.special import Floats, Ints, batches, log_rate

MOST_CASES = 6000  # Tuned.


def common_logits(*players: Mixtures) -> Floats:
    """Points that resolve each player's rate, and run on through the longest of tails."""
    far = np.geomspace(1, 1e9, 130)  # Tuned.
    parts = [far, -far]
    for player in players:
        whole = Mixtures(*(part.ravel() for part in player))
        for axis, mixture in ((RATE_AXIS.finer(4), whole), (LONG_AXIS, sharpest(whole))):  # Tuned.
            centre, scale = whereabouts(mixture)
            parts.append(centre + scale * axis.points)
    return np.unique(np.concatenate(parts))


def binned(a: Floats, b: Floats, logits: Floats) -> Floats:
    """Each Beta's mass between neighbouring logits, with its log density taken as straight between them."""
    masses = np.empty((len(a), len(logits) - 1))
    for rows in batches(len(a), len(logits)):
        logs = a[rows, None] * log_rate(logits) + b[rows, None] * log_rate(-logits)
        logs -= logs.max(axis=1, keepdims=True)
        drop = np.abs(np.diff(logs)) + 1e-12  # Keeps a level bin from 0 ÷ 0.
        masses[rows] = np.exp(np.maximum(logs[:, 1:], logs[:, :-1])) * -np.expm1(-drop) / drop
    masses *= np.diff(logits)
    masses /= masses.sum(axis=1, keepdims=True)
    return masses


def chance_above(shares: Floats, first: Floats, second: Floats) -> float:
    """`first` and `second` hold a row of binned masses for each case."""
    below = second.cumsum(axis=1) - second / 2
    return float(np.clip(shares @ (first * below).sum(axis=1) / shares.sum(), 0, 1))


def chance_given_means(
    masses: Floats, kappas: Floats, means: Iterable[Floats], hits: Ints, trials: Ints
) -> float:
    """For two records whose logit `means` go together point for point, with masses (kappa, point)."""
    (at_kappa, at_point), shares = thin(masses, MOST_CASES)
    players = [
        Mixtures(shares, *updated(logits[at_point], kappas[at_kappa], *record))
        for logits, *record in zip(means, hits, trials, strict=True)
    ]
    logits = common_logits(*players)
    return chance_above(shares, *(binned(player.a, player.b, logits) for player in players))
