"""Each group's chance of having the highest mean."""

import numpy as np

from molehill.rates.models.group_means import GroupPoints, without_tails
from molehill.rates.models.quadrature import cumulative, thin
from molehill.rates.models.special import TINY, Floats, Ints, Tails, batches

_FINER = 3  # Tuned.
_NEGLIGIBLE = 1e-6  # Tuned.


def chances_highest(points: GroupPoints, marginals: Floats, masses: Floats, a: Floats, b: Floats) -> Floats:
    """`marginals` is (group, point); `masses` is (kappa, prior), for priors Beta(a, b).

    Given kappa and the prior the groups are independent, so the highest mean's distribution function is the
    product of theirs. Its rise over each small step is shared by how much of that rise each group caused.
    """
    sums = marginals.cumsum(axis=1)
    floor = np.where(sums < _NEGLIGIBLE, points.logits, -np.inf).max()
    contenders = np.flatnonzero(np.where(points.logits >= floor, marginals, 0).sum(axis=1) > _NEGLIGIBLE)
    edges = _edges(points, marginals, floor)
    # The fewer the groups, the vaguer their prior, and the more cases it takes to stand for it.
    most = 2000 if len(marginals) <= 40 else int(np.clip(6000 / len(contenders), 24, 2000))  # Tuned.
    (at_prior, at_kappa), shares = thin(masses.T, most)
    cases = at_kappa, a[at_prior], b[at_prior]
    parts = [contenders[batch] for batch in batches(len(contenders), len(shares) * len(edges))]
    # Many groups' functions do not fit in memory together, and are worked out a second time instead.
    kept = [_log_functions(points, part, edges, *cases) for part in parts[:20]]  # 20 batches are 20 MB.

    def log_functions(number: int) -> Floats:
        return kept[number] if number < len(kept) else _log_functions(points, parts[number], edges, *cases)

    log_highest = np.sum([log_functions(number).sum(axis=0) for number in range(len(parts))], axis=0)
    # The floor keeps a step with no rise from 0 ÷ 0.
    worth = shares[:, None] * np.diff(np.exp(log_highest)) / np.maximum(np.diff(log_highest), 1e-13)
    chances = np.zeros(len(marginals))
    for number, part in enumerate(parts):
        chances[part] = np.maximum(0, (np.diff(log_functions(number)) * worth).sum(axis=(1, 2)))
    return chances / float(chances.sum())


def _edges(points: GroupPoints, marginals: Floats, floor: float) -> Floats:
    """Steps that are small wherever a likely winner has mass."""
    sums = marginals.cumsum(axis=1)
    lows = (np.where(sums < level, points.logits, -np.inf).max(axis=1) for level in (0.1, 0.5, 0.999))
    leaders = np.concatenate([np.argsort(low)[-8:] for low in lows])  # Tuned: the top few by three quantiles.
    fine = points.centres[leaders, None] + points.scales[leaders, None] * points.axis.finer(_FINER + 1).points
    has_mass = marginals[leaders].repeat(_FINER + 1, axis=1)[:, : fine.shape[1]] > _NEGLIGIBLE
    found = np.sort(fine[has_mass & (fine >= floor)])
    count = 120 if len(marginals) > 20 else 240  # Tuned.
    return np.concatenate([[-np.inf], found[np.linspace(0, len(found) - 1, count).astype(int)], [np.inf]])


def _log_functions(
    points: GroupPoints, groups: Ints, edges: Floats, at_kappa: Ints, a: Floats, b: Floats
) -> Floats:
    """The log of each distribution function (group, case, edge)."""
    masses, _, below, above = points.given(groups, at_kappa, points.priors(groups, a, b))
    sums = cumulative(without_tails(masses, below, above), _FINER, Tails(below, above))
    axis = points.axis.finer(_FINER)
    places = axis.place_of((edges - points.centres[groups, None]) / points.scales[groups, None])
    left = np.minimum(places.astype(int), axis.size - 2)
    rows, part = np.arange(len(groups))[:, None], (places - left)[..., None]
    values = (sums[rows, :, left] * (1 - part) + sums[rows, :, left + 1] * part).swapaxes(1, 2)
    # Beyond its points a group has only its prior's exponential tails.
    under = np.minimum(edges - points.logits[groups, :1], 0)[:, None]
    over = np.minimum(points.logits[groups, -1:] - edges, 0)[:, None]
    if above.max() > _NEGLIGIBLE:
        values += above[..., None] * -np.expm1(b[:, None] * over)
    if below.max() > _NEGLIGIBLE:
        values *= np.exp(a[:, None] * under)
    values[..., 0], values[..., -1] = 0, 1
    logs: Floats = np.log(np.maximum(values, TINY))
    return logs
