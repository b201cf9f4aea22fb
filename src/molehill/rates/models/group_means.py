"""Each group's mean, on points of its own, so that it can be integrated out however well it is known."""

from typing import NamedTuple

import numpy as np

from molehill.rates.models.likelihood import Likelihood
from molehill.rates.models.quadrature import Axis
from molehill.rates.models.special import (
    LEAST_LOG,
    MIN_CURVATURE,
    TINY,
    Floats,
    Ints,
    beta_log_density,
    beta_tails,
    log_rate,
    rate,
)

Selection = slice | Ints


def locate(likelihood: Likelihood, kappa: float, a: float, b: float, start: Floats) -> tuple[Floats, Floats]:
    """The peak and width of each group's logit mean, under a Beta(a, b) prior with its tails drawn in."""
    centres, reach, before = start, np.full(len(start), 2.0), np.zeros(len(start))
    gap = 0.01  # Tuned, for the finite differences.
    for _ in range(60):  # Steps of 2 cross the widest logits, ±28 at 10¹² trials, in half as many.
        logits = centres[:, None] + gap * np.arange(-1, 2)
        # The halves are Jeffreys' prior.
        prior = (a + 0.5) * log_rate(logits) + (b + 0.5) * log_rate(-logits)
        left, middle, right = (likelihood(logits, np.array([kappa]))[:, 0] + prior).T
        curvature = np.maximum((2 * middle - left - right) / gap**2, MIN_CURVATURE)
        step = (right - left) / (2 * gap) / curvature
        reach = np.where(step * before < 0, reach / 2, reach)
        before = np.clip(step, -reach, reach)
        centres = centres + before
        if np.max(before**2 * curvature) < 0.05:  # Tuned: the squared step, in standard deviations.
            break
        gap = float(np.clip(curvature.max() ** -0.5, 1e-4, 0.01))  # Tuned.
    return centres, curvature**-0.5


class Priors(NamedTuple):
    """The mass (group, prior, point) that Betas put on each point, apart from a factor exp(`log_units`)."""

    masses: Floats
    log_units: Floats
    below: Floats
    above: Floats


class GroupPoints:
    """The groups' likelihoods (group, kappa, point), apart from a factor exp(`log_units`) for each kappa."""

    def __init__(
        self, likelihood: Likelihood, kappas: Floats, axis: Axis, centres: Floats, scales: Floats
    ) -> None:
        self.axis, self.centres, self.scales = axis, centres, scales
        self.logits: Floats = centres[:, None] + scales[:, None] * axis.points
        self._widths = scales[:, None] * axis.widths
        self._widths[:, [0, -1]] /= 2
        logs = likelihood(self.logits, kappas)
        # Where a group's data and its prior pull far apart, their product would underflow. So the slope of
        # the likelihood is moved over to the prior, which it cancels.
        around = axis.size // 2 + np.array([-1, 1])
        slopes = np.diff(logs[:, len(kappas) // 2, around]) / np.diff(self.logits[:, around])
        is_steep = np.abs(slopes) * scales[:, None] > 8  # Tuned: the rise over one standard deviation.
        self._tilt = np.where(is_steep, slopes, 0) * (self.logits - centres[:, None])
        logs -= self._tilt[:, None]
        tops = logs.max(axis=2, keepdims=True)
        self.likelihoods: Floats = np.exp(np.maximum(logs - tops, LEAST_LOG))
        self.log_units: Floats = tops[..., 0].sum(axis=0)

    def priors(self, groups: Selection, a: Floats, b: Floats) -> Priors:
        """The masses at the two ends include `below` and `above`, the tails beyond them."""
        logits, tilt = self.logits[groups], self._tilt[groups]
        logs = beta_log_density(a, b, logits)
        self._rescale_narrow(groups, a, b, logs)
        tails = beta_tails(a, b, logits, np.exp(logs[..., [0, -1]]))
        logs += tilt[:, None]
        tops = logs.max(axis=2)
        logs -= tops[..., None]
        masses = np.exp(np.maximum(logs, LEAST_LOG, out=logs), out=logs)
        masses *= self._widths[groups, None]
        untilted = np.where(tilt[:, :1] == 0, np.exp(np.minimum(-tops, -LEAST_LOG)), 0)
        below, above = tails.below * untilted, tails.above * untilted
        masses[..., 0] += below
        masses[..., -1] += above
        return Priors(masses, tops, below, above)

    def _rescale_narrow(self, groups: Selection, a: Floats, b: Floats, logs: Floats) -> None:
        """Gives priors that fall between the points a mass of 1. An excess would grow with every group."""
        scales = self.scales[groups, None]
        modes = (np.log(a / b) - self.centres[groups, None]) / scales
        # A bell curve summed in steps h is off by 2 exp(−2π²σ²/h²), which is 2e-7 at σ = 0.9 h.
        narrow = np.sqrt(1 / a + 1 / b) < 0.9 * scales * self.axis.width_at(modes)
        inside = np.abs(modes) < 0.7 * self.axis.reach  # Tuned.
        rows, columns = np.nonzero(narrow & inside & (np.minimum(a, b) > 1))
        chosen = logs[rows, columns]
        chosen -= chosen.max(axis=1, keepdims=True)
        totals = (np.exp(np.maximum(chosen, LEAST_LOG)) * self._widths[groups][rows]).sum(
            axis=1, keepdims=True
        )
        logs[rows, columns] = chosen - np.log(totals)

    def evidence(self, groups: Selection, priors: Priors) -> Floats:
        """The likelihood (group, kappa, prior) with the mean integrated out, in the units of both."""
        return self.likelihoods[groups] @ priors.masses.swapaxes(1, 2) + TINY

    def given(self, groups: Selection, at_kappa: Ints, priors: Priors) -> Priors:
        """The posterior (group, case, point) of the means, in cases that each have a kappa and a prior."""
        likelihoods = self.likelihoods[groups][:, at_kappa]
        masses = likelihoods * priors.masses
        totals = masses.sum(axis=2) + TINY
        below, above = priors.below * likelihoods[..., 0], priors.above * likelihoods[..., -1]
        return Priors(masses / totals[..., None], np.zeros_like(totals), below / totals, above / totals)

    def bulk(self, masses: Floats) -> Floats:
        """Masses (group, point) with their tails drawn in, as in `locate`."""
        return masses * np.sqrt(rate(self.logits) * rate(-self.logits))


def without_tails(masses: Floats, below: Floats, above: Floats) -> Floats:
    """Masses as `cumulative` takes them: the tails apart, and the two end points counted in full."""
    inner = masses.copy()
    inner[..., 0] = 2 * (inner[..., 0] - below)
    inner[..., -1] = 2 * (inner[..., -1] - above)
    return inner
