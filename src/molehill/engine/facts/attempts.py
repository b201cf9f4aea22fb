"""Attempts: does someone fail more than the cast's spread of clumsiness explains?

Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are learned
from the whole cast. The mole's comes from the same distribution, with the odds of its mean raised.

Most lists here have a value for each possible cast: each concentration with each mean.
"""

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import add, sub
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.engine.memory import table_of
from molehill.season.entries import Attempts, Entry

MOLE_FAILURE_ODDS = 2.0
_MEANS = [(step + 0.5) / 16 for step in range(16)]
_CONCENTRATIONS = (3.0, 8.0, 20.0)
# A cast that the records make e²⁵ times less likely than another is skipped, which saves most of the work.
_NEGLIGIBLE = -25.0


class _Count:
    """What a record's failures, or its passes, add to its Beta-binomial chance."""

    def __init__(self, shares: list[float], of_mole: list[float]) -> None:
        self._innocent, self._mole = (
            [share * concentration for concentration in _CONCENTRATIONS for share in each]
            for each in (shares, of_mole)
        )

    @lru_cache(maxsize=2048)  # noqa: B019 - there are two, which live as long as the module
    def gain(self, count: int, more: int) -> list[float]:
        """What `more` on top of `count` adds to its log."""
        return _log_rising(self._innocent, count, more)

    @lru_cache(maxsize=1024)  # noqa: B019
    def lifts(self, count: int) -> Sequence[float]:
        """How many times larger it is for the mole."""
        mole, innocent = (_log_rising(starts, 0, count) for starts in (self._mole, self._innocent))
        return array("d", map(math.exp, map(sub, mole, innocent)))


def _log_rising(starts: Sequence[float], count: int, more: int) -> list[float]:
    return [math.lgamma(start + count + more) - math.lgamma(start + count) for start in starts]


_RAISED = [mean * MOLE_FAILURE_ODDS / (mean * MOLE_FAILURE_ODDS + 1 - mean) for mean in _MEANS]
_FAILED = _Count(_MEANS, _RAISED)
_PASSED = _Count([1 - mean for mean in _MEANS], [1 - mean for mean in _RAISED])


class Record(NamedTuple):
    """From the mole it is likelier by the product of its two lifts."""

    failed: int
    passed: int
    lifts_of_failed: Sequence[float]
    lifts_of_passed: Sequence[float]


class AttemptsModel(NamedTuple):
    """Each person's record, and in that order their log ratios against a non-starter.

    `all_innocent` is the log chance of those records if none is the mole's.
    """

    records: dict[str, Record]
    all_innocent: list[float]
    log_ratios: list[float]

    @classmethod
    def empty(cls) -> "AttemptsModel":
        return cls({}, [0.0] * len(_MEANS) * len(_CONCENTRATIONS), [])

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AttemptsModel", Sequence[Finding]]:
        if type(entry) is not Attempts or not (entry.failed or entry.passed):
            return self, ()
        records, terms = dict(self.records), [self.all_innocent]
        # The number of tries counts against a cast by its concentration alone.
        of_tries = [0.0] * len(_CONCENTRATIONS)
        for name in entry.failed | entry.passed:
            failed, passed = records[name][:2] if name in records else (0, 0)
            fails, passes = entry.failed.get(name, 0), entry.passed.get(name, 0)
            if fails:
                terms.append(_FAILED.gain(failed, fails))
            if passes:
                terms.append(_PASSED.gain(passed, passes))
            of_tries = list(map(add, of_tries, _log_rising(_CONCENTRATIONS, failed + passed, fails + passes)))
            failed, passed = failed + fails, passed + passes
            records[name] = Record(failed, passed, _FAILED.lifts(failed), _PASSED.lifts(passed))
        gained = map(sum, zip(*terms, strict=True))
        all_innocent = list(map(sub, gained, [value for value in of_tries for _ in _MEANS]))
        log_ratios = _mean_log_lifts(all_innocent, list(records.values()))
        change = list(map(sub, log_ratios, chain(self.log_ratios, repeat(0.0))))
        finding = Finding(index, Likelihood(table_of(records, change)))
        return AttemptsModel(records, all_innocent, log_ratios), [finding]


def _mean_log_lifts(log_chances: list[float], records: list[Record]) -> list[float]:
    """The log of each one's mean lift over the possible casts, which have these chances but for a factor."""
    top = max(log_chances)
    chances = {
        cast: math.exp(value - top) for cast, value in enumerate(log_chances) if value - top > _NEGLIGIBLE
    }
    total, means = sum(chances.values()), [0.0] * len(records)
    for cast, chance in chances.items():
        share = chance / total
        means = [
            mean + share * record.lifts_of_failed[cast] * record.lifts_of_passed[cast]
            for mean, record in zip(means, records, strict=True)
        ]
    return list(map(math.log, means))
