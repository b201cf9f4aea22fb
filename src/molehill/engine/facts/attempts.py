"""Attempts: does someone fail more than the cast's spread of clumsiness explains?

Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are learned
from the whole cast. The mole's comes from the same distribution, with the odds of its mean raised.

Most lists here have a value for each possible cast: each concentration with each mean.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat, starmap
from operator import mul, sub
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.season.entries import Attempts, Entry

MOLE_FAILURE_ODDS = 2.0
_MEANS = [(step + 0.5) / 16 for step in range(16)]
_CONCENTRATIONS = (3.0, 8.0, 20.0)
# A cast that the records make e²⁵ times less likely than another is skipped, which saves most of the work.
_NEGLIGIBLE = -25.0


class _Count:
    """What one of a record's three counts adds to its Beta-binomial chance."""

    def __init__(self, shares: list[float], of_mole: list[float]) -> None:
        self._innocent, self._mole = (
            [share * concentration for concentration in _CONCENTRATIONS for share in each]
            for each in (shares, of_mole)
        )

    @lru_cache(maxsize=1024)  # noqa: B019 - there are three, which live as long as the module
    def logs(self, count: int) -> list[float]:
        return _log_rising(self._innocent, count)

    @lru_cache(maxsize=1024)  # noqa: B019
    def lifts(self, count: int) -> list[float]:
        """How many times larger it is for the mole."""
        return list(map(math.exp, map(sub, _log_rising(self._mole, count), self.logs(count))))


def _log_rising(starts: list[float], count: int) -> list[float]:
    return [math.lgamma(start + count) - math.lgamma(start) for start in starts]


_RAISED = [mean * MOLE_FAILURE_ODDS / (mean * MOLE_FAILURE_ODDS + 1 - mean) for mean in _MEANS]
_FAILED = _Count(_MEANS, _RAISED)
_PASSED = _Count([1 - mean for mean in _MEANS], [1 - mean for mean in _RAISED])
_TRIED = _Count([1.0] * len(_MEANS), [1.0] * len(_MEANS))


@lru_cache(maxsize=1024)
def _lifts(failed: int, passed: int) -> list[float]:
    """How many times likelier a record is from the mole."""
    return list(map(mul, _FAILED.lifts(failed), _PASSED.lifts(passed)))


class AttemptsModel(NamedTuple):
    """Each person's failures and passes, and in that order their log ratios against a non-starter.

    `all_innocent` is the log chance of those records if none is the mole's.
    """

    counts: dict[str, tuple[int, int]]
    all_innocent: list[float]
    log_ratios: list[float]

    @classmethod
    def empty(cls) -> "AttemptsModel":
        return cls({}, [0.0] * len(_MEANS) * len(_CONCENTRATIONS), [])

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AttemptsModel", Sequence[Finding]]:
        if type(entry) is not Attempts or not (entry.failed or entry.passed):
            return self, ()
        counts, plus = dict(self.counts), [self.all_innocent]
        minus: list[list[float]] = []
        for name in entry.failed | entry.passed:
            before = counts.get(name, (0, 0))
            counts[name] = now = (
                before[0] + entry.failed.get(name, 0),
                before[1] + entry.passed.get(name, 0),
            )
            plus += _FAILED.logs(now[0]), _PASSED.logs(now[1]), _TRIED.logs(sum(before))
            minus += _FAILED.logs(before[0]), _PASSED.logs(before[1]), _TRIED.logs(sum(now))
        all_innocent = list(map(sub, *(map(sum, zip(*terms, strict=True)) for terms in (plus, minus))))
        log_ratios = _mean_log_lifts(all_innocent, list(starmap(_lifts, counts.values())))
        change = map(sub, log_ratios, chain(self.log_ratios, repeat(0.0)))
        finding = Finding(index, Likelihood(dict(zip(counts, change, strict=True))))
        return AttemptsModel(counts, all_innocent, log_ratios), [finding]


def _mean_log_lifts(log_chances: list[float], rows: list[list[float]]) -> list[float]:
    """The log of each row's mean over the possible casts, which have these chances but for a factor."""
    top = max(log_chances)
    chances = {
        cast: math.exp(value - top) for cast, value in enumerate(log_chances) if value - top > _NEGLIGIBLE
    }
    total, means = sum(chances.values()), [0.0] * len(rows)
    for cast, chance in chances.items():
        share = chance / total
        means = [mean + share * row[cast] for mean, row in zip(means, rows, strict=True)]
    return list(map(math.log, means))
