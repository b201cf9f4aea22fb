"""Money: is the mole among those who lose it, or win it, more often than by chance?

Only the sign of an amount counts, so the currency and the size of the pot do not matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import Part, Tally, by_name, log_ratios
from molehill.engine.facts.model import Finding
from molehill.engine.facts.rounds import Rounds
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.season.entries import Entry, Money


class MoneyModel(NamedTuple):
    weights: Weights
    tally: Tally
    rounds: Rounds

    @classmethod
    def empty(cls, weights: Weights) -> "MoneyModel":
        return cls(weights, Tally(weights.ceiling), Rounds())

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["MoneyModel", Sequence[Finding]]:
        if entry.role == "rule":
            return self._replace(rounds=self.rounds.after(entry, game)), ()
        if not (parts := self.parts(entry, game)):
            return self, ()
        tally, findings = self.tally.plus(index, by_name(parts, log_ratios(parts, self.weights)))
        return self._replace(tally=tally), findings

    def parts(self, entry: Entry, game: Game) -> list[Part]:
        """Those who took part directly, those who only helped, and the rest. None for any other entry."""
        if type(entry) is not Money:
            return []
        who, helpers = set(entry.who), set(entry.helpers)
        company = self.rounds.company_now(entry.episode, game).names
        others = [name for name in company if name not in who]
        traits = {"money_won": float(entry.amount > 0), "money_lost": float(entry.amount < 0)}
        helping = traits | {"money_lost_helping": traits["money_lost"]}
        return [
            Part([name for name in company if name in who], traits),
            Part([name for name in others if name in helpers], helping),
            Part([name for name in others if name not in helpers], {}),
        ]
