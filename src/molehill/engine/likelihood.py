"""Likelihoods: how probable something is under each "m is the mole"."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from molehill.logarithms import IMPOSSIBLE, Array


class Likelihood(NamedTuple):
    """A log likelihood for each possible mole: `named` for some candidates, and `rest` for all others."""

    named: Mapping[str, float]
    rest: float = 0.0

    def of(self, name: str) -> float:
        return self.named.get(name, self.rest)

    def over(self, names: Sequence[str]) -> Array:
        """The logs as a row, with a column for each of `names`."""
        return np.fromiter(map(self.named.get, names, repeat(self.rest)), float, len(names))

    @property
    def rules_out(self) -> bool:
        return self.rest == IMPOSSIBLE or IMPOSSIBLE in self.named.values()

    def certain_part(self) -> "Likelihood":
        """Whom this rules out, and nothing else."""
        return Likelihood(
            {name: value if value == IMPOSSIBLE else 0.0 for name, value in self.named.items()},
            self.rest if self.rest == IMPOSSIBLE else 0.0,
        )

    def graded_part(self) -> "Likelihood":
        """This without its certainties: whom it rules out counts as the least likely of the others."""
        if not self.rules_out:
            return self
        floor = min((value for value in (*self.named.values(), self.rest) if value > IMPOSSIBLE), default=0.0)
        return Likelihood(
            {name: max(value, floor) for name, value in self.named.items()}, max(self.rest, floor)
        )
