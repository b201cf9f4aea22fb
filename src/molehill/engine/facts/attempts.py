"""Attempts: does someone fail more than the cast's spread of clumsiness explains?

Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are learned
from the whole cast. The mole's comes from the same distribution, with the odds of its mean raised.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from molehill.engine.facts.tally import NOTHING, Finding
from molehill.engine.game import Game
from molehill.logarithms import Array
from molehill.season.entries import Attempts, Entry

MOLE_FAILURE_ODDS = 2.0
# The possible casts: each concentration with each mean, for an innocent and then for the mole.
_CONCENTRATIONS = np.repeat([3.0, 8.0, 20.0], 16)
_MEANS = np.tile((np.arange(16) + 0.5) / 16, 3)
_RAISED = _MEANS * MOLE_FAILURE_ODDS / (_MEANS * MOLE_FAILURE_ODDS + 1 - _MEANS)
_FAILING = np.array([_MEANS, _RAISED]) * _CONCENTRATIONS
_BETA = {"failed": _FAILING, "passed": _CONCENTRATIONS - _FAILING, "tried": np.tile(_CONCENTRATIONS, (2, 1))}


class AttemptsModel(NamedTuple):
    """How often each person failed and passed, and their log ratio against someone who never tried."""

    records: dict[str, tuple[int, int]]
    log_ratios: Array = NOTHING

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AttemptsModel", Sequence[Finding]]:
        if type(entry) is not Attempts or not (entry.failed or entry.passed):
            return self, ()
        records = self.records.copy()
        for name in entry.failed | entry.passed:
            failed, passed = records.get(name, (0, 0))
            records[name] = failed + entry.failed.get(name, 0), passed + entry.passed.get(name, 0)
        log_ratios = _log_ratios([records.get(name, (0, 0)) for name in game.names])
        return AttemptsModel(records, log_ratios), [Finding(index, log_ratios - self.log_ratios)]


def _log_ratios(records: list[tuple[int, int]]) -> Array:
    """The log of each record's mean lift over the possible casts, as likely as all the records make those."""
    terms = [
        (_rising("failed", failed), _rising("passed", passed), _rising("tried", failed + passed))
        for failed, passed in records
    ]
    failing, passing, trying = np.array(terms).transpose(1, 2, 0, 3)
    innocent, mole = failing + passing - trying
    log_chances = innocent.sum(axis=0)
    chances = np.exp(log_chances - log_chances.max())
    return np.asarray(np.log(np.exp(mole - innocent) @ chances / chances.sum()))


@lru_cache(maxsize=4096)
def _rising(what: str, count: int) -> Array:
    """The log of the rising factorial of a parameter of the Beta distributions."""
    starts = _BETA[what]
    logs = [math.lgamma(start + count) - math.lgamma(start) for start in starts.ravel().tolist()]
    return np.reshape(logs, starts.shape)
