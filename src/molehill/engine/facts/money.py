"""Money: is the mole among those who lose it, or win it, more often than by chance?

Only the sign of an amount counts, so the currency and the size of the pot do not matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.tally import CappedSum, Contrast, Finding, Subgroup
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.season.entries import Entry, Money


class MoneyModel(NamedTuple):
    weights: Weights
    tally: CappedSum

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["MoneyModel", Sequence[Finding]]:
        if type(entry) is not Money:
            return self, ()
        tally, findings = self.tally.plus(
            index, comparison_in(entry, game).log_ratios(self.weights, game.names)
        )
        return MoneyModel(self.weights, tally), findings


def comparison_in(entry: Money, game: Game) -> Contrast:
    """Of those who took part directly, those who only helped, and the rest."""
    company = game.company(entry.episode).names
    who = [name for name in entry.who if name in company]
    helpers = [name for name in entry.helpers if name in company and name not in who]
    traits = {"money_won": float(entry.amount > 0), "money_lost": float(entry.amount < 0)}
    helping = traits | {"money_lost_helping": traits["money_lost"]}
    return Contrast(company, [Subgroup(who, traits), Subgroup(helpers, helping)])
