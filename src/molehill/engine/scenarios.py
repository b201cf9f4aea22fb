"""Trust scenarios: how much each kind of evidence may be worth. docs/methods.md explains each number."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import product

import numpy as np

from molehill.logarithms import Array


class Category(IntEnum):
    """Evidence that is doubted alike. It is trusted if `[trust]` has a number for its tag."""

    JUDGEMENTS = 0
    TRUSTED_JUDGEMENTS = 1
    FACTS = 2
    TRUSTED_FACTS = 3


@dataclass(frozen=True, eq=False)
class Scenarios:
    """A table with a row for each scenario: its starting weight, and what each category `counts` for.

    Someone may simply look suspicious, so the sum of judgements on them grows ever more slowly past a log
    ratio of `softens_at`, if that is given.
    """

    weights: Array
    counts: Array
    softens_at: float | None = None

    @cached_property
    def usual_worth(self) -> Array:
        """How much each category counts on average, before the season has shown anything."""
        return self.weights @ self.counts


# A weight, with what a judgement counts for without a written trust and with one.
_ABOUT_JUDGEMENTS = (
    (1 / 8, 0.0, 0.7),
    (2 / 8, 0.25, 0.85),
    (2 / 8, 0.5, 1.0),
    (2 / 8, 0.75, 1.15),
    (1 / 8, 1.0, 1.3),
)
# A weight, with what a fact counts for. The doubt about a written trust is centred on that trust.
_ABOUT_FACTS = ((0.1, 0.0), (0.2, 0.6), (0.7, 1.2))
_USUAL_FACT = sum(weight * counts for weight, counts in _ABOUT_FACTS)
_PAIRS = list(product(_ABOUT_JUDGEMENTS, _ABOUT_FACTS))

FACE_VALUE = Scenarios(np.ones(1), np.ones((1, len(Category))))
CHANCE = Scenarios(
    weights=np.array([judged[0] * weight for judged, (weight, _) in _PAIRS]),
    counts=np.array([[*judged[1:], fact, fact / _USUAL_FACT] for judged, (_, fact) in _PAIRS]),
    softens_at=4.0,
)
