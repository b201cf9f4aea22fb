"""Players come from their group's Beta, and the groups' means from one of mean mu and concentration tau."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from molehill.rates.models.fit import Fit, Groups
from molehill.rates.models.group_means import GroupPoints, locate, without_tails
from molehill.rates.models.head_to_head import (
    MOST_CASES,
    binned,
    chance_above,
    chance_given_means,
    common_logits,
)
from molehill.rates.models.highest import chances_highest
from molehill.rates.models.likelihood import Likelihood
from molehill.rates.models.one_level import pooled_logit
from molehill.rates.models.players import RATE_AXIS, Means, Mixtures, blend, player_intervals, updated
from molehill.rates.models.posterior import (
    MOST_LAYOUTS,
    MOST_POINTS,
    Grid,
    Layout,
    Unresolved,
    concentration_starts,
    log_concentration_prior,
    rival_peaks,
    suits,
)
from molehill.rates.models.quadrature import Axis, moments, quantiles, thin
from molehill.rates.models.special import Floats, Ints, Tails, batches, log_rate, rate, shapes

_CLIMBING_AXIS = Axis(15, 10, 2)  # Tuned.
_MOST_WORK = 1.2e9  # A limit on patience, in densities worked out.
# Groups of one tie kappa to tau along a ridge, which grows thinner with their number.
MOST_LONE_PLAYERS = 1000  # A limit on patience, as is the 20 below.


class _Posterior(NamedTuple):
    """`grid` is over log kappa, log tau and logit mu; `masses` (group, kappa, point) include `tails`."""

    grid: Grid
    points: GroupPoints
    masses: Floats
    tails: Tails

    @property
    def kappas(self) -> Floats:
        return np.exp(self.grid.layout.points[0])

    @property
    def by_kappa_and_prior(self) -> Floats:
        return self.grid.masses.reshape(len(self.grid.masses), -1)


def fit_two_levels(hits: Ints, trials: Ints, groups: Ints) -> Fit:
    """`groups` numbers each record's group, from 0 and without gaps."""
    sizes = np.bincount(groups[trials > 0])
    if np.count_nonzero(sizes == 1) > max(MOST_LONE_PLAYERS, 20 * int((sizes > 1).sum())):
        raise Unresolved
    posterior = _posterior(hits, trials, groups)
    grid, points, masses, tails = posterior
    marginals = masses.sum(axis=1)
    ends = quantiles(points.axis, without_tails(marginals, *tails), tails)
    summary = Groups(
        grid.interval(1, np.exp),
        rate(points.centres[:, None] + points.scales[:, None] * ends),
        chances_highest(points, marginals, posterior.by_kappa_and_prior, *_prior_shapes(grid.layout.points)),
    )
    means = Means(
        posterior.kappas, points.axis, masses, np.arange(len(masses)), points.centres, points.scales
    )

    def chance_better(first: int, second: int) -> float:
        pair = np.array([first, second])
        compare = _within_group if groups[first] == groups[second] else _across_groups
        return compare(posterior, groups[pair], hits[pair], trials[pair])

    players = player_intervals(means, groups, hits, trials)
    return Fit(grid.interval(2, rate), grid.interval(0, np.exp), players, chance_better, groups=summary)


def _prior_shapes(at: Sequence[Floats]) -> tuple[Floats, Floats]:
    a, b = shapes(at[2], np.exp(at[1])[:, None])
    return a.ravel(), b.ravel()


def _log_density(points: GroupPoints, at: Sequence[Floats]) -> Floats:
    a, b = _prior_shapes(at)
    logs = np.repeat(points.log_units[:, None], len(a), axis=1)
    for batch in batches(len(points.centres), len(a) * points.axis.size):
        priors = points.priors(batch, a, b)
        logs += np.log(points.evidence(batch, priors)).sum(axis=0) + priors.log_units.sum(axis=0)
    log_kappas, log_taus, logits = np.ix_(*at)
    prior = log_concentration_prior(log_kappas) + log_concentration_prior(log_taus)
    return logs.reshape(-1, len(at[1]), len(at[2])) + prior + log_rate(logits) + log_rate(-logits)


def _posterior(hits: Ints, trials: Ints, groups: Ints) -> _Posterior:
    likelihood = Likelihood(groups, hits, trials)
    group_trials = np.bincount(groups, trials)
    overall = pooled_logit(hits, trials)
    centres = np.full(len(group_trials), overall)

    def located(at: Floats) -> tuple[Floats, Floats]:
        a, b = shapes(at[2], np.exp(at[1]))
        return locate(likelihood, float(np.exp(at[0])), float(a), float(b), centres)

    def nearby_log_density(at: Sequence[Floats]) -> Floats:
        nonlocal centres
        centres, scales = located(np.array([axis[1] for axis in at]))
        return _log_density(GroupPoints(likelihood, np.exp(at[0]), _CLIMBING_AXIS, centres, scales), at)

    kappa_starts = concentration_starts(int(trials.max()))
    tau_starts = concentration_starts(int(group_trials.max()))
    starts = [(kappa, tau, overall) for kappa in kappa_starts for tau in tau_starts]
    peaks = rival_peaks(nearby_log_density, starts)
    count = len(centres)
    if np.count_nonzero(trials) < 3 * count:  # Tuned.
        # Where most groups hold one player, kappa and tau can trade places.
        peaks = rival_peaks(nearby_log_density, [peaks[0].centre[[1, 0, 2]].tolist()], peaks)
    # Few groups leave mu vague while tau may be high, which takes many points for mu and for each mean.
    sizes = (31, 31, 61) if count <= 8 else (21, 21, 31) if count <= 40 else (15, 15, 15)  # Tuned.
    axis = RATE_AXIS.finer(2) if count <= 40 else RATE_AXIS  # Tuned.
    layout = Layout.over(peaks, sizes)
    centres, scales = located(peaks[0].centre)
    work = 0
    for _ in range(MOST_LAYOUTS):
        kappas, taus, mus = (each.size for each in layout.axes)
        work += count * axis.size * max(10 * kappas, taus * mus)  # A likelihood counts as ten priors.
        if work > _MOST_WORK or kappas * taus * mus > MOST_POINTS:
            break
        points = GroupPoints(likelihood, np.exp(layout.points[0]), axis, centres, scales)
        posterior = _with_group_means(layout.weigh(_log_density(points, layout.points)), points)
        better = posterior.grid.better_layout()
        found = moments(points.logits, points.bulk(posterior.masses.sum(axis=1)))
        # The groups' axis reaches twice as far as the others, so it bears a looser fit.
        if better is None and suits(centres, scales, found[0], np.sqrt(found[1] * scales)):
            return posterior
        layout, centres, scales = better or layout, found[0], np.maximum(found[1], scales / 4)  # Tuned.
    raise Unresolved


def _with_group_means(grid: Grid, points: GroupPoints) -> _Posterior:
    shares = grid.masses.reshape(len(grid.masses), -1)
    kept = shares.sum(axis=0) > 1e-9  # Tuned.
    a, b = (shape[kept] for shape in _prior_shapes(grid.layout.points))
    masses, tails = np.empty_like(points.likelihoods), np.empty((2, len(points.centres)))
    for batch in batches(len(masses), len(a) * points.axis.size):
        priors, likelihoods = points.priors(batch, a, b), points.likelihoods[batch]
        weights = shares[:, kept] / points.evidence(batch, priors)
        masses[batch] = likelihoods * (weights @ priors.masses)
        for end, tail in ((0, priors.below), (-1, priors.above)):
            tails[end, batch] = (likelihoods[..., end, None] * (weights @ tail[..., None])).sum(axis=(1, 2))
    return _Posterior(grid, points, masses, Tails(*tails))


def _within_group(posterior: _Posterior, groups: Ints, hits: Ints, trials: Ints) -> float:
    masses, logits = posterior.masses[groups[0]], posterior.points.logits[groups[0]]
    return chance_given_means(masses, posterior.kappas, [logits, logits], hits, trials)


def _across_groups(posterior: _Posterior, groups: Ints, hits: Ints, trials: Ints) -> float:
    points, kappas = posterior.points, posterior.kappas
    (at_kappa, at_prior), shares = thin(posterior.by_kappa_and_prior, MOST_CASES)
    a, b = (shape[at_prior] for shape in _prior_shapes(posterior.grid.layout.points))
    given = points.given(groups, at_kappa, points.priors(groups, a, b)).masses
    players = list(zip(groups, hits, trials, strict=True))
    logits = common_logits(
        *(
            Mixtures(posterior.masses[group], *updated(points.logits[group], kappas[:, None], *record))
            for group, *record in players
        )
    )
    bins = np.empty((2, len(shares), len(logits) - 1))
    for number in set(at_kappa.tolist()):
        cases = at_kappa == number
        for side, (group, *record) in enumerate(players):
            mixture = blend(points.logits[group], given[side, cases], kappas[number], *record)
            bins[side, cases] = mixture.weights @ binned(mixture.a, mixture.b, logits)
    return chance_above(shares, *bins)
