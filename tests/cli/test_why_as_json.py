"""The plain keys are at face value, and their cautious twins are the chance."""

import json

import pytest
from made_up import clue, toml


@pytest.mark.parametrize("options", [[], ["--face-value"]])
def test_why_gives_the_same_two_numbers_as_odds(molehill, write, options):
    path = write(toml(*[clue("Bo", 2)] * 5))
    odds = json.loads(molehill("odds", path, "--json")[1])
    why = json.loads(molehill("why", path, "Bo", "--json", *options)[1])
    assert why["odds"] == pytest.approx(32 / 35)
    assert why["cautious"] == pytest.approx(odds["cautious"]["Bo"])
    assert why["cautious"] < why["odds"] - 0.1
    assert why["by_episode"]["1"] == pytest.approx(32)
    assert 1 < why["cautious_by_episode"]["1"] < 16
