"""A replay that reuses an earlier timeline gives the same odds as a fresh one."""

from dataclasses import replace
from random import Random

import pytest
from faces import chance, chance_of
from made_up import (
    any_season,
    clue,
    season,
    timeline,
)

from molehill import read_season, replay


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({"trust": {"lies": 0.5}}, 3 / 6), ({"priors": {"Bo": 0.1}}, 0.9 / 1.8)],
    ids=["trust", "priors"],
)
def test_new_settings_reach_the_entries_that_were_already_replayed(settings, expected):
    earlier = timeline(clue("Bo", 9, tag="lies"))
    assert earlier.odds["Bo"] == pytest.approx(9 / 12)
    assert replay(replace(earlier.season, **settings), earlier=earlier).odds["Bo"] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
def test_a_preview_reuses_the_steps_before_it_and_gives_the_same_odds(seed):
    earlier = chance_of(replay(read_season(any_season(Random(seed), 200) | {"trust": {"egoism": 0.7}})))
    at = Random(seed).choice([step.place for step in earlier.steps if step.entry.kind == "clue"])
    changed = earlier.season.with_entries(at, [], replacing=1)
    again, fresh = chance_of(replay(changed, earlier=earlier), earlier), chance_of(replay(changed))
    assert all(ours is theirs for ours, theirs in zip(again.steps[:at], earlier.steps, strict=False))
    assert again.by_episode == fresh.by_episode != earlier.by_episode
    assert chance_of(again) is again


def test_entries_that_are_equal_are_reused_too():
    log = [clue("Bo", 2), clue("Bo", 2)]
    earlier = timeline(*log)
    assert replay(season(*log, clue("Ann", 3)), earlier=earlier).steps[1] is earlier.steps[1]


def test_another_trust_is_not_served_from_an_earlier_timeline():
    earlier = chance(clue("Bo", 4))
    trusted = replace(earlier.season, trust={"clue": 1})
    assert chance_of(replay(trusted, earlier=earlier), earlier).odds == chance_of(replay(trusted)).odds
