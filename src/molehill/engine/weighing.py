"""The second half of a replay: Bayes' rule on the evidence, under every trust scenario at once.

Whenever the game shows something, such as a prime suspect going home, the scenarios that expected it gain
weight. Every array here ends in two axes: the rows of a stretch, and the variants of the evidence.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.evidence import RunningSum
from molehill.engine.game import CastChange, Impossible
from molehill.engine.scenarios import Category, Scenarios
from molehill.language import tr
from molehill.logarithms import IMPOSSIBLE, Array, log, log_sum

# A real mole once survived a red screen, so a returner is not cleared.
RETURN_SHARE = 1 / 3
_NEXT_TO_ALL = 1 - 5e-10


class TooManyArrivals(Impossible):
    """The error when those who arrive in the effect at `row` would leave nothing for the others."""

    def __init__(self, row: int, taken: float) -> None:
        cause = tr("The arrivals' chances reach {total:.0%}.", total=taken)
        super().__init__(cause, tr("Give a lower chance."), "chance")
        self.row = row


class Posterior(NamedTuple):
    """What the evidence so far makes of each scenario.

    `logs` has the log odds by scenario and name, and `weights` the log of each scenario's weight times how
    likely it found the events. `sums` has the summed evidence by category and name. `before_leaving` has, for
    whoever has left, the log odds just before. `playing` has the columns of those in the game.
    """

    scenarios: Scenarios
    names: tuple[str, ...]
    playing: tuple[int, ...]
    logs: Array
    weights: Array
    sums: Array
    before_leaving: dict[str, Array]

    @classmethod
    def at_the_start(
        cls, scenarios: Scenarios, names: tuple[str, ...], odds: dict[str, float]
    ) -> "Posterior":
        logs = np.tile([log(odds.get(name, 0)) for name in names], (len(scenarios.weights), 1))
        weights = np.log(scenarios.weights).reshape(-1, 1, 1, 1)
        sums = np.zeros((len(Category), len(names), 1, 1))
        return cls(scenarios, names, tuple(map(names.index, odds)), logs[..., None, None], weights, sums, {})

    def columns(self, names: Sequence[str]) -> list[int]:
        return [self.names.index(name) for name in names]

    def mixed(self) -> Array:
        """The log odds by name: those of the scenarios, averaged by their weight."""
        return log_sum(self.logs + (self.weights - self.log_marginal), 0).squeeze(0)

    @property
    def log_marginal(self) -> Array:
        """The log marginal likelihood: how likely the scenarios together found the events so far."""
        return log_sum(self.weights, 0).squeeze((0, 1))

    def worth(self) -> Array:
        """How much each category counts on average, after what the game has shown."""
        return np.asarray(np.exp(self.weights - self.log_marginal)[:, 0, 0, 0] @ self.scenarios.counts)

    def softened(self, sums: Array) -> Array:
        """Sums of evidence as the scenarios count them: one of judgements counts for less as it grows."""
        if not (scale := self.scenarios.softens_at):
            return sums
        judged = sums[: Category.FACTS] - sums[: Category.FACTS, self.playing].mean(1, keepdims=True)
        return np.concatenate([scale * np.arcsinh(judged / scale), sums[Category.FACTS :]])

    def adding(self, evidence: Array) -> "Posterior":
        """The posterior with more evidence in each category."""
        sums = self.sums + evidence
        change = self.softened(sums) - self.softened(self.sums)
        logs = (self.scenarios.counts @ change.reshape(len(Category), -1)).reshape(-1, *sums.shape[1:])
        logs += self.logs
        logs -= log_sum(logs, 1)
        return self._replace(logs=logs, sums=sums)

    def last_row(self) -> "Posterior":
        return self._replace(logs=self.logs[:, :, -1:].copy(), sums=self.sums[:, :, -1:].copy())

    def conditioned_on(self, likelihoods: Array) -> "Posterior":
        """The posterior after evidence that no scenario doubts, which also weighs the scenarios anew."""
        logs = self.logs + likelihoods
        logs -= (expected := log_sum(logs, 1))
        return self._replace(logs=logs, weights=self.weights + expected)

    def unmasking(self, moles: Sequence[str]) -> "Posterior":
        """The posterior with each scenario's weight times the odds that it gave these moles, if above 0."""
        logs = self.logs[:, self.columns(moles)]
        return self._replace(weights=self.weights + logs.sum(1, keepdims=True, where=logs > IMPOSSIBLE))

    def after(self, change: CastChange, before: "Posterior") -> "Posterior":
        """The posterior once some have left or arrived. `before` is from before the event showed anything."""
        leaving, arriving = self.columns(change.leaving), self.columns(change.arriving)
        playing = (*(column for column in self.playing if column not in leaving), *arriving)
        if change.restart:
            even = {self.names[column]: 1 / len(playing) for column in playing}
            start = Posterior.at_the_start(self.scenarios, self.names, even)
            return start._replace(weights=self.unmasking(change.leaving).weights)
        if leaving:
            before_leaving = {self.names[column]: before.logs[:, column].copy() for column in leaving}
            return self._replace(playing=playing, before_leaving=self.before_leaving | before_leaving)
        sums = self.sums.copy()
        sums[:, arriving] = sums[:, self.playing].mean(1, keepdims=True)
        arrivals = np.full_like(self.logs, IMPOSSIBLE)
        for column in arriving:
            arrivals[:, column] = self._arrival(self.names[column], change, -math.log(len(playing)))
        taken = np.minimum(np.exp(arrivals).sum(1, keepdims=True), _NEXT_TO_ALL)
        logs = np.maximum(self.logs + np.log1p(-taken), arrivals)
        return self._replace(playing=playing, logs=logs, sums=sums)

    def _arrival(self, name: str, change: CastChange, even: float) -> Array | float:
        """The log odds with which someone joins or returns. `even` is the log of an even share."""
        if change.chance is not None:
            return log(change.chance)
        if not change.returning:
            return even
        before_leaving = self.before_leaving.get(name, IMPOSSIBLE)
        return math.log(RETURN_SHARE) + np.where(before_leaving > IMPOSSIBLE, before_leaving, even)


def weigh(
    start: Posterior, stretches: Iterable[RunningSum], at_face_value: Array | None = None
) -> Iterator[tuple[Posterior, Posterior]]:
    """Applies Bayes' rule: yields the posterior after every row of each stretch, and that after its event.

    Many returners' default chances can reach 100% in one scenario alone. That one takes the log odds
    `at_face_value`, which has a row for the start and each effect. Without those it raises TooManyArrivals.
    """
    now = start
    for sums, end, event, happens in stretches:
        by_row = now.adding(sums)
        now = before = by_row.last_row()
        if event:
            now = now.conditioned_on(np.where(happens, event.logs[:, None, None], 0))
        if event and event.cast_change:
            now = now.after(event.cast_change, before)
            taken = np.exp(now.logs[:, now.columns(event.cast_change.arriving)]).sum(1, keepdims=True)
            if (too_much := taken >= _NEXT_TO_ALL).any():
                if at_face_value is None:
                    raise TooManyArrivals(end - 1, taken.max())
                now = now._replace(logs=np.where(too_much, at_face_value[end, :, None, None], now.logs))
        yield by_row, now
