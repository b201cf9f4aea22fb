"""Evidence: one array with a row for each effect, and the ways to lay it out for weighing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from molehill.engine.overlap import Claims
from molehill.engine.scenarios import Category, Scenarios
from molehill.engine.steps import CertainPart, Effect
from molehill.logarithms import Array, Indexes

# It bounds the memory that weighing takes.
_ROWS_AT_A_TIME = 256


class RunningSum(NamedTuple):
    """The running sum of some rows, by category, name, row and variant, and any event that ends them.

    `end` is the index of the row after it. The event only `happens` in the variants that keep its row.
    """

    sums: Array
    end: int
    event: CertainPart | None
    happens: Array


class Evidence:
    """The log likelihoods of some effects as one array, `logs`, with a row for each.

    The first of them is row `first` of its season. The `stretches` are the rows up to each event, and those
    after the last. A variant of the evidence counts each row to a power of its own, and `powers` are those
    that were written.
    """

    def __init__(self, effects: Sequence[Effect], claims: Claims, names: int, first: int = 0) -> None:
        self.effects, self.claims, self.first = effects, claims, first
        self.logs = np.array([effect.logs for effect in effects]).reshape(-1, names)
        self.sources = np.array([effect.source for effect in effects], dtype=np.intp)
        self.categories = np.array([effect.category for effect in effects], dtype=np.intp)
        self.powers = np.array([effect.power for effect in effects], dtype=float)
        after_events = (row for row, effect in enumerate(effects, 1) if effect.event)
        self.stretches = [slice(*ends) for ends in pairwise(sorted({0, *after_events, len(effects)}))]
        self._rows, self._columns = claims["row"] - first, claims["column"]
        self._is_clue = self.categories[self._rows] < Category.FACTS
        self._deeds = np.unique(claims["deed"], return_inverse=True)[1]

    def counted(self, scenarios: Scenarios, powers: Array) -> Array:
        """The rows of one variant: each to its power, less what a clue repeats of a fact."""
        rows = self.logs * powers[:, None]
        rows[self._rows, self._columns] -= self._repeated(scenarios, powers[:, None])[:, 0]
        return rows

    def row_by_row(self, scenarios: Scenarios) -> Iterator[RunningSum]:
        """The evidence as it was written, for the odds after every row."""
        counted = self.counted(scenarios, self.powers)
        for stretch in self.stretches:
            for first in range(stretch.start, stretch.stop, _ROWS_AT_A_TIME):
                rows = slice(first, min(first + _ROWS_AT_A_TIME, stretch.stop))
                sums = self._by_category(counted, rows).cumsum(2)[..., None]
                yield self._stretch(rows, sums, self.powers[:, None])

    def summed(self, scenarios: Scenarios, powers: Array) -> Iterator[RunningSum]:
        """Many variants of the evidence, each stretch summed into one row. `powers` has a column for each."""
        names, repeated = self.logs.shape[1], self._repeated(scenarios, powers)
        cells = self.categories[self._rows] * names + self._columns
        for rows in self.stretches:
            sums = self._by_category(self.logs, rows).reshape(len(Category) * names, -1) @ powers[rows]
            own = slice(*np.searchsorted(self._rows, [rows.start, rows.stop]))
            sums -= _sums_by(cells[own], repeated[own], len(sums))
            yield self._stretch(rows, sums.reshape(len(Category), names, 1, -1), powers)

    def discounted_rows(self) -> set[int]:
        """The rows of the clues that a fact says some of too."""
        return set(self.claims["row"][self._is_clue].tolist())

    def repeated_columns(self, row: int) -> list[int]:
        """The columns of those for whom this clue repeats an earlier fact, or this fact an earlier clue."""
        own = self.claims["row"] == row
        earlier = (self.claims["row"] < row) & (self._is_clue != self._is_clue[own].any())
        columns: list[int] = self._columns[own & np.isin(self._deeds, self._deeds[earlier])].tolist()
        return columns

    def _stretch(self, rows: slice, sums: Array, powers: Array) -> RunningSum:
        last = rows.stop - 1
        return RunningSum(sums, self.first + rows.stop, self.effects[last].event, powers[last] > 0)

    def _by_category(self, logs: Array, rows: slice) -> Array:
        """Some rows of `logs`, laid out by category, name and row."""
        categories = self.categories[rows]
        sums = np.zeros((len(Category), logs.shape[1], len(categories)))
        sums[categories, :, np.arange(len(categories))] = logs[rows]
        return sums

    def _repeated(self, scenarios: Scenarios, powers: Array) -> Array:
        """The part of a clue's lift that the facts about the same deed also say, by claim and variant.

        The two are compared as the scenarios count them on average.
        """
        lifts = self.claims["lift"][:, None] * powers[self._rows]
        strengths = np.abs(lifts) * scenarios.usual_worth[self.categories[self._rows], None]
        count = self._deeds.max(initial=-1) + 1
        both = _sums_by(self._deeds + count * self._is_clue, strengths, 2 * count)
        of_facts, of_clues = both[:count], both[count:]
        shares = np.divide(of_facts, of_clues, out=np.ones_like(of_facts), where=of_clues > of_facts)
        return np.asarray(lifts * shares[self._deeds] * self._is_clue[:, None])


def _sums_by(groups: Indexes, rows: Array, count: int) -> Array:
    """For each of `count` groups, the sum of the rows that are in it."""
    width = rows.shape[1]
    cells = groups[:, None] * width + np.arange(width)
    return np.bincount(cells.ravel(), rows.ravel(), count * width).reshape(count, width).astype(float)
