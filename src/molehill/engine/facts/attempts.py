"""Attempts: does someone fail more than the cast's spread of clumsiness explains?

Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are learned
from the whole cast. The mole's comes from the same distribution, with the odds of its mean raised.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from molehill.engine.facts.model import Finding
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.season.entries import Attempts, Entry
from molehill.stats.logs import log_beta, log_sum

MOLE_FAILURE_ODDS = 2.0
_MEANS = [(step + 0.5) / 16 for step in range(16)]
_CONCENTRATIONS = (3.0, 8.0, 20.0)
_CASTS = [(mean, concentration) for mean in _MEANS for concentration in _CONCENTRATIONS]


def _record_log_chance(failed: int, passed: int, mean: float, concentration: float) -> float:
    a, b = mean * concentration, (1 - mean) * concentration
    return log_beta(a + failed, b + passed) - log_beta(a, b)


@lru_cache(maxsize=2048)
def _per_cast(failed: int, passed: int) -> tuple[list[float], list[float]]:
    """For each possible cast: a record's log chance from an innocent, and how much higher from the mole."""
    innocent, lift = [], []
    for mean, concentration in _CASTS:
        raised = mean * MOLE_FAILURE_ODDS / (mean * MOLE_FAILURE_ODDS + 1 - mean)
        innocent.append(_record_log_chance(failed, passed, mean, concentration))
        lift.append(_record_log_chance(failed, passed, raised, concentration) - innocent[-1])
    return innocent, lift


class AttemptsModel(NamedTuple):
    """Each person's failures and passes, and the log ratio that those give them against a non-starter."""

    records: dict[str, tuple[int, int]]
    log_ratios: dict[str, float]

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AttemptsModel", Sequence[Finding]]:
        if not isinstance(entry, Attempts):
            return self, ()
        records = dict(self.records)
        for name in entry.named():
            failed, passed = records.get(name, (0, 0))
            records[name] = (failed + entry.failed.get(name, 0), passed + entry.passed.get(name, 0))
        terms = {name: _per_cast(*record) for name, record in records.items()}
        all_innocent = list(map(sum, zip(*(innocent for innocent, _ in terms.values()), strict=True)))
        baseline = log_sum(all_innocent)
        log_ratios = {
            name: log_sum(list(map(add, all_innocent, lift))) - baseline for name, (_, lift) in terms.items()
        }
        change = {name: value - self.log_ratios.get(name, 0) for name, value in log_ratios.items()}
        return AttemptsModel(records, log_ratios), [Finding(index, Likelihood(change))]
