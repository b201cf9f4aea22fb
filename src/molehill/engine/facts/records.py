"""Records of failed and passed attempts, and how much likelier each is from the mole.

Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are learned
from the whole cast. The mole's comes from the same distribution, with the odds of its mean raised.

Most rows here have a value for each possible cast: each concentration with each mean.
"""

import math
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from operator import add, mul, sub
from typing import Any, Self, TypeAlias

MOLE_FAILURE_ODDS = 2.0
_MEANS = [(step + 0.5) / 16 for step in range(16)]
_RAISED = [mean * MOLE_FAILURE_ODDS / (mean * MOLE_FAILURE_ODDS + 1 - mean) for mean in _MEANS]
_CONCENTRATIONS = (3.0, 8.0, 20.0)
CASTS = len(_MEANS) * len(_CONCENTRATIONS)

# How often someone failed, and passed.
Record = tuple[int, int]
Row: TypeAlias = "array[float]"


class _Rising:
    """The log of a rising factorial, from each concentration times each of `shares`."""

    def __init__(self, shares: Sequence[float]) -> None:
        self._starts = [share * concentration for concentration in _CONCENTRATIONS for share in shares]
        self._at_start = list(map(math.lgamma, self._starts))

    def by(self, count: int) -> list[float]:
        return list(map(sub, map(math.lgamma, map(add, self._starts, repeat(count))), self._at_start))


def _term(innocent: Sequence[float], mole: Sequence[float]) -> Callable[[int], Row]:
    rising = _Rising(innocent), _Rising(mole)

    @lru_cache(maxsize=4096)
    def for_count(count: int) -> Row:
        of_innocent, of_mole = (each.by(count) for each in rising)
        return array("d", [*of_innocent, *map(sub, of_mole, of_innocent)])

    return for_count


_of_failing = _term(_MEANS, _RAISED)
_of_passing = _term([1 - mean for mean in _MEANS], [1 - mean for mean in _RAISED])


@lru_cache(maxsize=4096)
def _of_trying(count: int) -> Row:
    by_concentration = [math.lgamma(start) - math.lgamma(start + count) for start in _CONCENTRATIONS]
    return array("d", [value for value in by_concentration for _ in _MEANS] + [0.0] * CASTS)


def terms_of(records: Iterable[Record]) -> list[Row]:
    """Three for each, which add up to the logs of an innocent's Beta-binomial chance and the mole's lift."""
    terms: list[Row] = []
    for failed, passed in records:
        terms += _of_failing(failed), _of_passing(passed), _of_trying(failed + passed)
    return terms


class Records:
    """`rows` has, for each record, its log chance from an innocent and how many times likelier a mole is."""

    def __init__(self, counts: tuple[Record, ...] = (), rows: Any = ()) -> None:
        self.counts, self.rows = counts, rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Records) and self.counts == other.counts

    def plus(self, more: Mapping[int, Record]) -> Self:
        """`more` is by place. A new record takes the next place."""
        counts, changed = [*self.counts, *[(0, 0)] * (max(more, default=-1) + 1 - len(self.counts))], {}
        for at, (fails, passes) in more.items():
            failed, passed = counts[at]
            counts[at] = changed[at] = failed + fails, passed + passes
        return type(self)(tuple(counts), self._rows_with(changed, len(counts)))

    def _rows_with(self, changed: dict[int, Record], size: int) -> Any:
        rows = [*self.rows, *[None] * (size - len(self.rows))]
        for at, record in changed.items():
            failing, passing, trying = terms_of([record])
            logs = list(map(add, map(add, failing, passing), trying))
            rows[at] = logs[:CASTS], list(map(math.exp, logs[CASTS:]))
        return rows

    def log_ratios(self) -> Sequence[float]:
        """The log of each record's mean lift over the possible casts, as likely as the records make them."""
        log_chances: list[float] = list(map(sum, zip(*[logs for logs, _ in self.rows], strict=True)))
        top = max(log_chances)
        chances = [math.exp(value - top) for value in log_chances]
        total = sum(chances)
        return [math.log(sum(map(mul, lifts, chances)) / total) for _, lifts in self.rows]
