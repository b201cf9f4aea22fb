"""The same records in numpy, for a large cast or a long season."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from molehill.engine.facts.records import CASTS, Record, Records, terms_of


class ArrayRecords(Records):
    """`rows` goes by kind of row, record and possible cast."""

    def _rows_with(self, changed: dict[int, Record], size: int) -> Any:
        rows = np.empty((2, size, CASTS))
        if self.counts:
            rows[:, : len(self.counts)] = self.rows
        terms = np.frombuffer(b"".join(terms_of(changed.values()))).reshape(-1, 3, 2, CASTS)
        logs, places = np.add.reduce(terms, 1), np.array([*changed], int)
        rows[0][places], rows[1][places] = logs[:, 0], np.exp(logs[:, 1])
        return rows

    def log_ratios(self) -> Sequence[float]:
        innocent, lifts = self.rows
        log_chances = np.add.reduce(innocent)
        chances = np.exp(log_chances - log_chances[log_chances.argmax()])
        ratios: Sequence[float] = np.log(lifts.dot(chances) / np.add.reduce(chances))
        return ratios
