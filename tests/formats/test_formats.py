import tomllib
from pathlib import Path

import jsonschema
import pytest
from made_up import clue, season_data
from places import SEASONS

from molehill import load, replay
from molehill.season.entries import KINDS
from molehill.season.schema import season_schema

FORMAT_1 = Path(__file__).with_name("format-1.toml")


def test_format_1_opens_whole():
    season, written = load(FORMAT_1), tomllib.loads(FORMAT_1.read_text("utf-8"))
    assert [entry.model_fields_set for entry in season.log] == [set(raw) for raw in written["log"]]
    assert {entry.kind for entry in season.log} == set(KINDS)
    assert (season.title, season.priors, season.trust) == ("Format 1", {"Ann": 0.25}, {"sabotage": 0.5})
    parts = {"Ann": 12, "Bo": 8, "Chloé": 4, "Dirk": 4, "Eva": 3, "Finn": 0}
    assert replay(season).by_episode[1] == pytest.approx({name: part / 31 for name, part in parts.items()})


@pytest.mark.parametrize("path", [FORMAT_1, *sorted(SEASONS.glob("*.toml"))], ids=lambda path: path.stem)
def test_the_schema_accepts_valid_seasons(path):
    assert jsonschema.Draft202012Validator(season_schema()).is_valid(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("raw", [clue("Bo", 2, woh=1), clue("Bo", -1), {"episode": 1, "who": "Bo"}])
def test_the_schema_refuses_slips(raw):
    jsonschema.Draft202012Validator.check_schema(season_schema())
    assert not jsonschema.Draft202012Validator(season_schema()).is_valid(season_data(raw))
