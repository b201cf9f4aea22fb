"""Money: is the mole among those who lose it, or win it, more often than by chance?

Only the sign of an amount counts, so the currency and the size of the pot do not matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import LogRatios, Part, log_ratios, tally
from molehill.engine.facts.model import Finding
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.season.entries import Entry, Money


def money_parts(money: Money, playing: Sequence[str]) -> list[Part]:
    """The traits are those of `Weights.of_money`. Whoever is in both lists took part directly."""
    won, lost = float(money.amount > 0), float(money.amount < 0)
    others = [name for name in playing if name not in money.who]
    return [
        Part([name for name in playing if name in money.who], (won, lost, 0.0)),
        Part([name for name in others if name in money.helpers], (won, lost, lost)),
        Part([name for name in others if name not in money.helpers]),
    ]


class MoneyModel(NamedTuple):
    weights: Weights
    totals: LogRatios

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["MoneyModel", Sequence[Finding]]:
        if type(entry) is not Money:
            return self, ()
        change = log_ratios(money_parts(entry, game.playing), self.weights.of_money)
        totals, findings = tally(self.totals, index, change, self.weights.ceiling)
        return MoneyModel(self.weights, totals), findings
