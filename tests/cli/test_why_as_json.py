"""The plain keys are at face value, and their cautious twins are the chance."""

import json

import pytest
from made_up import clue, entry, toml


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


def test_past_their_limit_the_ranges_are_left_to_their_chart(molehill, write, monkeypatch):
    path = write(toml(clue("Ann", 2), entry("exit", who="Bo")))
    assert set(json.loads(molehill("why", path, "--json")[1])["ranges"]) == {"Ann", "Cy", "Di"}
    monkeypatch.setattr("molehill.analysis.ranges._MOST_EVENTS_IN_PASSING", 1)
    reasons = json.loads(molehill("why", path, "--json")[1])
    assert (reasons["ranges"], reasons["cautious_ranges"]) == (None, None)
    assert "in the lead" in molehill("chart", path, "--kind", "ranges")[1]
