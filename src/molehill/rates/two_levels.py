"""Two levels: rates come from a Beta around their group's mean, and those means from a second Beta.

The second Beta has mean mu and concentration tau, and each pair of those is called a prior here. Given kappa
and a prior the groups are independent, so each group's mean is integrated out on its own.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from molehill.rates.beta_binomial import (
    CASES,
    COMPARING_FINER,
    LOG_CONCENTRATION,
    LOGIT,
    TABULATED,
    BetaBinomial,
    ClassMean,
    RateAxis,
    chance_above,
    chance_better,
    log_concentration_prior,
    log_uniform_prior,
    player_intervals,
    rate,
)
from molehill.rates.models import Estimates, GroupEffects
from molehill.rates.quadrature import (
    NEGLIGIBLE,
    Floats,
    Ints,
    SinhAxis,
    Unresolved,
    interpolate,
    quantiles,
    resample,
    resolve,
    stencil,
    to_shares,
)

LEAST_CONCENTRATION = 500  # Tuned: the axis of the means resolves this, however little the groups tell.
LEAST_CASES = 200  # Tuned: many groups pin their prior down, so that few cells of a grid stand for it.
MOST_LONE_PLAYERS = 200  # More groups of one are refused, unless there is a larger group for every 20.
MOST_WORK = 10**12  # The multiplications for one grid: about a minute's worth.
_TINY = 1e-300  # Near the smallest float. It keeps a zero from a logarithm or a division.


class GroupsTooSmall(Unresolved):
    """Too many groups have one player. They tie kappa to tau along a ridge too thin for a grid."""


def fit_two_levels(hits: Ints, trials: Ints, groups: Ints) -> Estimates:
    """Fits the model. `groups` numbers each record's group, from 0 and without gaps."""
    sizes = np.bincount(groups[trials > 0])
    if (sizes == 1).sum() > max(MOST_LONE_PLAYERS, 20 * (sizes > 1).sum()):
        raise GroupsTooSmall
    means_on = partial(_GroupMeans, BetaBinomial(groups, hits, trials), groups, trials)
    grid = resolve(lambda axes: means_on(axes).log_density(), [LOG_CONCENTRATION, LOG_CONCENTRATION, LOGIT])
    means, masses = means_on(grid.axes), grid.masses.reshape(len(grid.masses), -1)
    posteriors = means.posteriors(masses)

    def compare(*pair: int) -> float:
        first, second = groups[[*pair]]
        records = hits[[*pair]], trials[[*pair]]
        if first == second:
            return chance_better([posteriors[first]] * 2, *records)
        axis = posteriors[first].rate_axis(records[1].max(), COMPARING_FINER)
        return means.chance_better(masses, axis, groups[[*pair]], *records)

    intervals = rate(np.array([quantiles(mean.logits, mean.masses.sum(axis=0)) for mean in posteriors]))
    return Estimates(
        grid.interval(2, rate),
        grid.interval(0, np.exp),
        player_intervals(posteriors.__getitem__, groups, hits, trials),
        compare,
        groups=GroupEffects(grid.interval(1, np.exp), intervals, means.chances_highest(masses)),
    )


class _GroupMeans:
    """The groups' means on one shared axis, for a grid of log kappa, log tau and logit mu.

    The methods take that grid's posterior as masses (kappa, prior).
    """

    def __init__(self, records: BetaBinomial, groups: Ints, trials: Ints, axes: Sequence[SinhAxis]) -> None:
        self._records, self._axes = records, axes
        self._kappas, taus, mus = np.exp(axes[0].points), np.exp(axes[1].points), axes[2].points
        # A record says no more about its group's mean than kappa + 1 trials would.
        worth = np.bincount(groups, trials * (self._kappas[-1] + 1) / (self._kappas[-1] + trials))
        concentration = LEAST_CONCENTRATION + worth.max() + np.exp(axes[0].centre) + np.exp(axes[1].centre)
        axis = RateAxis.resolving(concentration * COMPARING_FINER**2)
        self._logits, self._count = axis.logits, len(worth)
        if len(self._kappas) * len(taus) * len(mus) * len(self._logits) * self._count > MOST_WORK:
            raise GroupsTooSmall
        self._priors = axis.betas(np.outer(taus, rate(mus)).ravel(), np.outer(taus, rate(-mus)).ravel())
        self._stencil = stencil(TABULATED.place_of(self._logits), TABULATED.size)

    def _likelihoods(self, kappa: float) -> tuple[Floats, float]:
        """The likelihoods (group, mean), each group's scaled to a top of 1, and the log of all the scales."""
        logs = interpolate(self._records.log_likelihood(kappa, TABULATED.points), *self._stencil)
        log_scale = logs.max(axis=0).sum()
        return to_shares(logs, axis=0).T, log_scale

    def log_density(self) -> Floats:
        """The log posterior (kappa, tau, mu), with the means integrated out."""
        log_kappas, log_taus, mus = np.ix_(*(axis.points for axis in self._axes))
        logs = log_concentration_prior(log_kappas) + log_concentration_prior(log_taus)
        logs = logs + log_uniform_prior(mus)
        for at, kappa in enumerate(self._kappas):
            likelihoods, log_scale = self._likelihoods(kappa)
            evidence = likelihoods @ self._priors.T + _TINY
            logs[at] += np.log(evidence).sum(axis=0).reshape(logs[at].shape) + log_scale
        return logs

    def posteriors(self, masses: Floats) -> list[ClassMean]:
        """Each group's mean, jointly with kappa."""
        joint = np.empty((self._count, len(self._kappas), len(self._logits)))
        for at, kappa in enumerate(self._kappas):
            likelihoods, _ = self._likelihoods(kappa)
            kept = masses[at] > NEGLIGIBLE / masses[at].size
            shares, priors = masses[at, kept], self._priors[kept]
            joint[:, at] = likelihoods * (shares / (likelihoods @ priors.T + _TINY) @ priors)
        # A group loses mass if it is so far from the others that its evidence is too small for a float.
        if joint.sum(axis=(1, 2)).min() < 0.999:
            raise Unresolved
        return [ClassMean(self._kappas, self._logits, each) for each in joint]

    def _cases(self, masses: Floats, count: int) -> Iterator[tuple[float, Floats, Floats, Floats]]:
        """Cells that stand for the grid: each kappa with its likelihoods, some priors and their shares."""
        (at_kappa, at_prior), shares = resample(masses, count)
        for at in sorted(set(at_kappa)):
            kappa, chosen = self._kappas[at], at_kappa == at
            yield kappa, self._likelihoods(kappa)[0], self._priors[at_prior[chosen]], shares[chosen]

    def chances_highest(self, masses: Floats) -> Floats:
        """Each group's chance of having the highest mean.

        Within one case, the distribution function of the highest mean is the product of the groups' own. Its
        rise over each step is shared among them, by how much of that rise each caused.
        """
        chances = np.zeros(self._count)
        for _, likelihoods, priors, shares in self._cases(masses, CASES // self._count + LEAST_CASES):
            for prior, share in zip(priors, shares, strict=True):
                below = (likelihoods * prior).cumsum(axis=1)
                logs = np.log(below / (below[:, -1:] + _TINY) + _TINY)
                highest = logs.sum(axis=0)
                chances += share * np.diff(logs) @ (np.diff(np.exp(highest)) / (np.diff(highest) + _TINY))
        return chances / float(chances.sum())

    def chance_better(self, masses: Floats, axis: RateAxis, groups: Ints, hits: Ints, trials: Ints) -> float:
        """The chance that the first of two players, who are in different groups, is truly better."""
        chance = 0.0
        for kappa, likelihoods, priors, shares in self._cases(masses, CASES):
            rates = []
            for group, *record in zip(groups, hits, trials, strict=True):
                means = likelihoods[group] * priors
                means /= means.sum(axis=1, keepdims=True) + _TINY
                kept = means.max(axis=0) > NEGLIGIBLE
                rates.append(means[:, kept] @ axis.posteriors(kappa, self._logits[kept], *record))
            chance += float(shares @ chance_above(*rates))
        return min(chance, 1)
