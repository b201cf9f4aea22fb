"""The fact models that a replay uses unless it is given others."""

from molehill.engine.facts.attempts import AttemptsModel
from molehill.engine.facts.fitted import FITTED
from molehill.engine.facts.jokers import JokersModel
from molehill.engine.facts.model import FactModel
from molehill.engine.facts.money import MoneyModel
from molehill.engine.facts.opinions import OpinionsModel
from molehill.engine.facts.weights import Weights


def models_with(weights: Weights) -> tuple[FactModel, ...]:
    return (
        AttemptsModel.empty(),
        OpinionsModel.empty(weights),
        MoneyModel.empty(weights),
        JokersModel(weights.joker),
    )


DEFAULT_MODELS = models_with(FITTED)
