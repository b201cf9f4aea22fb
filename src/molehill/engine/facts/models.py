"""The fact models that a replay uses unless it is given others."""

from molehill.engine.facts.attempts import AttemptsModel
from molehill.engine.facts.model import FactModel

DEFAULT_MODELS: tuple[FactModel, ...] = (AttemptsModel({}, {}),)
