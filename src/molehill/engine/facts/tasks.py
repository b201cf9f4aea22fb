"""What candidates did in the tasks: the money that they won or lost, and their attempts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from molehill.engine.facts.weights import ZEROS, CappedSum, Contrast, Finding, Subgroup, Weights
from molehill.engine.game import Game
from molehill.logarithms import Array
from molehill.season.entries import Attempts, Entry, Money

MOLE_FAILURE_ODDS = 2.0
# The possible casts: each concentration with each mean, for an innocent and then for the mole.
_CONCENTRATIONS = np.repeat([3.0, 8.0, 20.0], 16)
_MEANS = np.tile((np.arange(16) + 0.5) / 16, 3)
_RAISED = _MEANS * MOLE_FAILURE_ODDS / (_MEANS * MOLE_FAILURE_ODDS + 1 - _MEANS)
_FAILING = np.array([_MEANS, _RAISED]) * _CONCENTRATIONS
_BETA = {"failed": _FAILING, "passed": _CONCENTRATIONS - _FAILING, "tried": np.tile(_CONCENTRATIONS, (2, 1))}


class MoneyModel(NamedTuple):
    """Whether the mole is among those who lose money, or win it, more often than by chance.

    Only the sign of an amount counts, so the currency and the size of the pot do not matter.
    """

    weights: Weights
    capped: CappedSum

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["MoneyModel", Sequence[Finding]]:
        if type(entry) is not Money:
            return self, ()
        log_ratios = contrast_of(entry, game).log_ratios(self.weights, game.names)
        capped, findings = self.capped.plus(index, log_ratios)
        return MoneyModel(self.weights, capped), findings


def contrast_of(entry: Money, game: Game) -> Contrast:
    """The contrast of those who took part directly, those who only helped, and the rest."""
    participants = game.participants(entry.episode).names
    who = [name for name in entry.who if name in participants]
    helpers = [name for name in entry.helpers if name in participants and name not in who]
    traits = {"money_won": float(entry.amount > 0), "money_lost": float(entry.amount < 0)}
    helping = traits | {"money_lost_helping": traits["money_lost"]}
    return Contrast(participants, [Subgroup(who, traits), Subgroup(helpers, helping)])


class AttemptsModel(NamedTuple):
    """Whether someone fails more than the cast's spread of clumsiness explains.

    Each innocent fails at a rate of their own, drawn from a Beta distribution whose mean and spread are
    learned from the whole cast. The mole's comes from the same distribution, with the odds of its mean
    raised.

    `records` has how often each failed and passed, and `log_ratios` are against someone who never tried.
    """

    records: dict[str, tuple[int, int]]
    log_ratios: Array = ZEROS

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
    """Each record's log likelihood ratio, averaged over the possible casts by how well they fit."""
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
