"""The validators that start quickly do just what pydantic's own would."""

from random import Random

import pytest
from made_up import TWELVE, any_season, entry
from pydantic import ValidationError

from molehill.season.entries import KINDS
from molehill.season.names import Roster
from molehill.season.settings import Settings
from molehill.season.validators import validator_of

ROSTER = Roster([*TWELVE, *(f"Newcomer {number}" for number in range(9))], {"pair": ("Ann", "Bo")})
WRONG = [None, True, -1, 0.5, "x", "pair", [], ["Ann", 3], {}, {"Ann": "x"}, [{}], [{"who": "Ann", "x": 1}]]
SOUND = {raw["kind"]: raw for seed in range(8) for raw in any_season(Random(seed))["log"]}


def outcome(validate, raw):
    try:
        model = validate(raw, context=ROSTER)
    except ValidationError as error:
        return [(each["type"], each["loc"], each["msg"]) for each in error.errors()]
    return model, model.model_fields_set, model.__pydantic_private__


@pytest.mark.parametrize("kind", [*KINDS, "settings"])
def test_both_take_and_refuse_the_same(kind):
    model = KINDS.get(kind, Settings)
    sound = SOUND.get(kind, entry(kind)) if kind in KINDS else {"candidates": ["Ann", "Bo"]}
    raws = [sound, *({key: value for key, value in sound.items() if key != gone} for gone in sound)]
    raws += [sound | {key: value} for key in (*model.model_fields, "stray") for value in WRONG]
    ours = [outcome(validator_of(model).validate_python, raw) for raw in raws]
    assert ours == [outcome(model.model_validate, raw) for raw in raws]
