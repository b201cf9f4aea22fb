"""The three models on dense, even grids, with each player's own rate on a grid too.

It shares no code with the product, and suits only a few rows of moderate records.
"""

import math

import numpy as np

LEVELS = (0.5, 0.025, 0.975)
LOG_KAPPAS = np.linspace(-3, 8, 45)
log_gamma = np.frompyfunc(math.lgamma, 1, 1)


def expit(x):
    return np.exp(-np.logaddexp(0, -x))


def log_beta(a, b):
    return (log_gamma(a) + log_gamma(b) - log_gamma(a + b)).astype(float)


def log_normal(x, mean, deviation):
    return -0.5 * ((x - mean) / deviation) ** 2


def interval(points, masses):
    masses = masses / masses.sum()
    return np.interp(LEVELS, masses.cumsum() - masses / 2, points)


# Means are held as logits on one grid, so that every model is a table of masses (kappa, mean).
LOGITS = np.linspace(-8, 8, 401)
A, B = (expit(side * LOGITS) * np.exp(LOG_KAPPAS)[:, None] for side in (1, -1))
_PRIOR_NORMS = log_beta(A, B)
KAPPA_PRIOR = np.exp(log_normal(LOG_KAPPAS, math.log(10), 1.5))
RATE_LOGITS = 2 * np.sinh(np.linspace(-8, 8, 1201))


def likelihood(hits, trials):
    return np.exp(log_beta(A + hits, B + (trials - hits)) - _PRIOR_NORMS)


def rate_masses(a, b):
    logs = -np.outer(a, np.logaddexp(0, -RATE_LOGITS)) - np.outer(b, np.logaddexp(0, RATE_LOGITS))
    masses = np.exp(np.maximum(logs - logs.max(axis=-1, keepdims=True), -99)) * np.gradient(RATE_LOGITS)
    return masses / masses.sum(axis=-1, keepdims=True)


def player(masses, hits, trials):
    kept = masses > 1e-5 * masses.max()
    return expit(interval(RATE_LOGITS, masses[kept] @ rate_masses(A[kept] + hits, B[kept] + trials - hits)))


def chance_better(masses, first, second):
    """For two records that share a mean."""
    kept = masses > 1e-5 * masses.max()
    one, other = (rate_masses(A[kept] + hits, B[kept] + trials - hits) for hits, trials in (first, second))
    return masses[kept] @ (one * (other.cumsum(axis=1) - other / 2)).sum(axis=1) / masses[kept].sum()


def one_level(records):
    prior = KAPPA_PRIOR[:, None] * expit(LOGITS) * expit(-LOGITS)
    return prior * np.prod([likelihood(*record) for record in records], axis=0)


def two_groups(first, second):
    """Each group's masses (kappa, mean), mu's interval, and the chance that the first mean is the higher."""
    mus = LOGITS[::2]
    a, b = (expit(side * mus) * np.exp(LOG_KAPPAS)[:, None] for side in (1, -1))
    logs = a[..., None] * np.log(expit(LOGITS)) + b[..., None] * np.log(expit(-LOGITS))
    means = np.exp(logs - log_beta(a, b)[..., None]).reshape(-1, len(LOGITS))
    prior = (KAPPA_PRIOR[:, None] * expit(mus) * expit(-mus)).ravel()
    one, other = (np.prod([likelihood(*record) for record in group], axis=0) for group in (first, second))
    pairs = (means.T * prior) @ means
    joint = pairs * ((one.T * KAPPA_PRIOR) @ other)
    higher = (np.tril(joint, -1).sum() + np.trace(joint) / 2) / joint.sum()
    by_mu = (KAPPA_PRIOR @ ((one @ means.T) * (other @ means.T)) * prior).reshape(a.shape).sum(axis=0)
    masses = [KAPPA_PRIOR[:, None] * own * (rest @ pairs) for own, rest in ((one, other), (other, one))]
    return masses, expit(interval(mus, by_mu)), higher


def regression(low, high):
    """For equally many records at z = −1 and z = 1: the masses (kappa, mean) at each, the slope, and the
    chance that it is positive.
    """
    at_low, at_high = (np.prod([likelihood(*record) for record in side], axis=0) for side in (low, high))
    intercepts, slopes = (LOGITS + LOGITS[:, None]) / 2, (LOGITS - LOGITS[:, None]) / 2
    prior = np.exp(log_normal(intercepts, 0, 1.5) + log_normal(slopes, 0, 1))
    joint = prior * ((at_low.T * KAPPA_PRIOR) @ at_high)
    offsets = np.arange(1 - len(LOGITS), len(LOGITS))
    slope = interval(offsets * (LOGITS[1] - LOGITS[0]) / 2, np.array([np.trace(joint, at) for at in offsets]))
    positive = (np.triu(joint).sum() - np.trace(joint) / 2) / joint.sum()
    sides = at_low * (at_high @ prior.T), at_high * (at_low @ prior)
    return [KAPPA_PRIOR[:, None] * side for side in sides], slope, positive
