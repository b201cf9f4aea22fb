"""The beta-binomial likelihood of many records, with each player's own rate integrated out."""

import numpy as np

from molehill.rates.models.quadrature import STENCIL, spread
from molehill.rates.models.special import STIRLING_FROM, Floats, Ints, batches, shapes, stirling_rest

_LOG_COUNT_STEP = 0.1  # Tuned.


class _RisingSums:
    """Σ weight · log a(a+1)…(a+count−1) within each class, as a function of that class's a."""

    def __init__(self, classes: Ints, counts: Ints, weights: Floats, class_count: int) -> None:
        self._first_factors = [
            np.bincount(classes, weights * (counts > step), class_count)[:, None]
            for step in range(min(STIRLING_FROM, int(counts.max())))
        ]
        long = counts > STIRLING_FROM
        span = int(counts.max()) + 1
        keys, which = np.unique(classes[long] * span + counts[long] - STIRLING_FROM, return_inverse=True)
        self._classes, self._lengths = keys // span, (keys % span).astype(float)
        self._weights = np.bincount(which, weights[long]).astype(float)
        steps = int(np.log(span) / _LOG_COUNT_STEP) + 2 * STENCIL
        if len(keys) > class_count * steps:
            self._gather_on_log_grid(steps)

    def _gather_on_log_grid(self, steps: int) -> None:
        neighbours, shares = spread(np.log(self._lengths) / _LOG_COUNT_STEP + STENCIL, steps)
        cells = self._classes[:, None] * steps + neighbours
        weights = np.bincount(cells.ravel(), (shares * self._weights[:, None]).ravel())
        kept = np.flatnonzero(weights)
        self._classes, self._weights = kept // steps, weights[kept].astype(float)
        self._lengths = np.exp((kept % steps - STENCIL) * _LOG_COUNT_STEP)

    def __len__(self) -> int:
        # Tuned: a long count costs about this many logarithms.
        return len(self._classes) * 6 + sum(map(len, self._first_factors))

    def __call__(self, a: Floats) -> Floats:
        sums = np.zeros_like(a)
        for rows in batches(len(a), a.shape[1]):
            for step, weights in enumerate(self._first_factors):
                sums[rows] += weights[rows] * np.log(a[rows] + step)
        for terms in batches(len(self._classes), 4 * a.shape[1]):
            classes, length = self._classes[terms], self._lengths[terms, None]
            start = a[classes] + STIRLING_FROM
            end = start + length
            # log Γ(end) − log Γ(start), arranged so that nothing large cancels when `start` is huge.
            logs = (start - 0.5) * np.log1p(length / start) + length * (np.log(end) - 1)
            logs += stirling_rest(end) - stirling_rest(start)
            firsts = np.flatnonzero(np.diff(classes, prepend=-1))
            sums[classes[firsts]] += np.add.reduceat(logs * self._weights[terms, None], firsts)
        return sums


class Likelihood:
    """Records in classes that each share a mean. Its cost grows with distinct counts, not with rows."""

    def __init__(self, classes: Ints, hits: Ints, trials: Ints, weights: Floats | None = None) -> None:
        weights = np.ones(len(hits)) if weights is None else weights
        class_count = int(classes.max()) + 1
        self._hits, self._misses, self._trials = (
            _RisingSums(classes, counts, weights, class_count) for counts in (hits, trials - hits, trials)
        )
        self.cost = len(self._hits) + len(self._misses) + 10 * class_count  # Tuned.

    def __call__(self, logits: Floats, kappas: Floats) -> Floats:
        """The log-likelihood (class, kappa, point) of each class's means, given as logits (class, point)."""
        a, b = shapes(logits[:, None, :], kappas[:, None])
        logs = self._hits(a.reshape(len(a), -1)) + self._misses(b.reshape(len(b), -1))
        return logs.reshape(a.shape) - self._trials(np.tile(kappas, (len(a), 1)))[:, :, None]
