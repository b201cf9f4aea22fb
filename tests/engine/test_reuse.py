"""A replay that reuses an earlier timeline still follows a change in the settings."""

from dataclasses import replace

import pytest
from made_up import clue, timeline

from molehill import replay


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({"trust": {"lies": 0.5}}, 3 / 6), ({"priors": {"Bo": 0.1}}, 0.9 / 1.8)],
    ids=["trust", "priors"],
)
def test_new_settings_reach_the_entries_that_were_already_replayed(settings, expected):
    earlier = timeline(clue("Bo", 9, tag="lies"))
    assert earlier.odds["Bo"] == pytest.approx(9 / 12)
    assert replay(replace(earlier.season, **settings), earlier=earlier).odds["Bo"] == pytest.approx(expected)
