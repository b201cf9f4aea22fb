"""What becomes of the others' priors."""

import pytest
from faces import change_once, edits
from made_up import toml

from molehill import load


@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        ({"Ann": "40%", "Bo": "30%", "Cy": "10%", "Di": "20%"}, {"Ann": 0.5, "Bo": 0.375, "Cy": 0.125}),
        ({"Ann": "40%", "Di": "20%"}, {"Ann": 0.4}),
    ],
    ids=["everyone has one", "some have none"],
)
def test_the_starting_odds_still_add_up(write, priors, expected):
    path = write(toml(priors=priors))
    change_once(path, lambda now: edits.remove_candidate(now, "Di"))
    assert load(path).candidates == ("Ann", "Bo", "Cy")
    assert load(path).priors == pytest.approx(expected)
