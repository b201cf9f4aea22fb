"""All the models of observed facts together."""

from typing import NamedTuple

from molehill.engine.facts.jokers import JokersModel
from molehill.engine.facts.opinions import OpinionsModel
from molehill.engine.facts.tasks import AttemptsModel, MoneyModel
from molehill.engine.facts.weights import CappedSum, Finding, Weights
from molehill.engine.game import Game
from molehill.season.entries import Entry


class FactModels(NamedTuple):
    """What the facts so far add up to. Each model is immutable, and has an `observe` like this one."""

    attempts: AttemptsModel
    opinions: OpinionsModel
    money: MoneyModel
    jokers: JokersModel

    @classmethod
    def none_yet(cls, weights: Weights) -> "FactModels":
        capped = CappedSum(weights.ceiling)
        return cls(
            AttemptsModel({}),
            OpinionsModel(weights, {}, capped),
            MoneyModel(weights, capped),
            JokersModel(weights.joker),
        )

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["FactModels", list[Finding]]:
        """Takes in a counted fact or an entry of the rules, with the game as it was before it."""
        if entry.restarts_odds:
            return FactModels.none_yet(self.money.weights), []
        observed = [model.observe(index, entry, game) for model in self]
        findings = [finding for _, found in observed for finding in found]
        return FactModels._make([model for model, _ in observed]), findings
