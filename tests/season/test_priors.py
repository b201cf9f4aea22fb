"""The odds before anything is logged."""

import pytest
from made_up import season


def test_those_without_a_prior_share_what_is_left():
    odds = season(priors={"Ann": "50%", "Bo": "10%"}).starting_odds
    assert odds == pytest.approx({"Ann": 0.5, "Bo": 0.1, "Cy": 0.2, "Di": 0.2})
