"""Money: is the mole among those who lose it, or win it, more often than by chance?

Only the sign of an amount counts, so the currency and the size of the pot do not matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import Comparison, Part, Tally
from molehill.engine.facts.model import Finding
from molehill.engine.facts.rounds import Rounds
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.engine.tables import columns_of
from molehill.season.entries import Entry, Money


class MoneyModel(NamedTuple):
    weights: Weights
    tally: Tally
    rounds: Rounds

    @classmethod
    def empty(cls, weights: Weights) -> "MoneyModel":
        return cls(weights, Tally(weights.ceiling), Rounds())

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["MoneyModel", Sequence[Finding]]:
        if type(entry) is not Money:
            return self._replace(rounds=self.rounds.after(entry, game)) if entry.role == "rule" else self, ()
        tally, findings = self.tally.plus(index, self.comparison(entry, game).log_ratios(self.weights))
        return MoneyModel(self.weights, tally, self.rounds), findings

    def comparison(self, entry: Money, game: Game) -> Comparison:
        """Of those who took part directly, those who only helped, and the rest."""
        company = self.rounds.company_now(entry.episode, game).names
        present = columns_of(company)
        who = [name for name in entry.who if name in present]
        helpers = [name for name in entry.helpers if name in present and name not in who]
        traits = {"money_won": float(entry.amount > 0), "money_lost": float(entry.amount < 0)}
        helping = traits | {"money_lost_helping": traits["money_lost"]}
        return Comparison(company, [Part(who, traits), Part(helpers, helping)])
