"""Cost grows with the input, and no faster. Calls and bytes are counted, as time would be noisy."""

import cProfile
import tracemalloc
from functools import cache
from random import Random

import pytest
from faces import chance_of, explain, learn, review
from long_seasons import SHAPES, long_season
from made_up import clue, entry, timeline, toml

from molehill import read_season, replay
from molehill.analysis.explaining.beliefs import dutch_books
from molehill.analysis.explaining.firmness import examine_lead, ranges


def calls(job, *arguments):
    profile = cProfile.Profile()
    profile.runcall(job, *arguments)
    return sum(each.callcount for each in profile.getstats())


@cache
def of_shape(shape, entries):
    return read_season(long_season(shape, entries, Random(1), cast=32, episodes=6))


def why(season):
    chance = chance_of(replay(season))
    return explain(chance, chance.leaders[0]), examine_lead(chance), ranges(chance), dutch_books(chance)


def look_back(season):
    [found] = review([season]).seasons
    return found.rivals, found.trails, learn([season])


@pytest.mark.parametrize("job", [why, look_back])
@pytest.mark.parametrize("shape", SHAPES)
def test_five_times_the_entries_take_at_most_eight_times_the_calls(shape, job):
    job(of_shape(shape, 30))
    assert calls(job, of_shape(shape, 750)) <= 8 * calls(job, of_shape(shape, 150))


def test_a_lead_that_the_facts_hold_too_rests_on_no_clue(as_json, write):
    rivals = [f"P{number}" for number in range(20)]
    failing = entry("attempts", failed={"Bo": 3}, passed=dict.fromkeys(rivals, 3))
    path = write(toml(failing, clue("Bo", 50), candidates=["Bo", *rivals]))
    assert as_json("why", path)["lead"] == {"leader": "Bo", "rests_on": [], "then": []}


@pytest.mark.parametrize(("returns", "is_examined"), [(1, True), (260, False)])
def test_a_season_too_long_to_search_claims_nothing_about_the_lead(returns, is_examined):
    churn = [entry("exit", who="P1"), entry("return", who="P1")] * returns
    played = timeline(*churn, clue("P0", 2), candidates=[f"P{number}" for number in range(100)])
    assert played.leaders == ["P0"]
    assert bool(examine_lead(played)) == is_examined


def test_a_preview_weighs_only_its_own_episode_again():
    season = of_shape("mixed", 750)
    earlier = chance_of(replay(season))
    new = next(entry for entry in reversed(season.log) if entry.kind == "clue")
    trial = season.with_entries(season.new_place(new.episode), [new])
    whole = calls(lambda: chance_of(replay(trial)).odds)
    assert calls(lambda: chance_of(replay(trial, earlier=earlier), earlier).odds) < whole / 6


@pytest.mark.parametrize("shape", ["attempts", "answers", "churn"])
def test_a_step_of_a_full_cast_keeps_under_twenty_kilobytes(shape):
    season = read_season(long_season(shape, 500, Random(1), episodes=4))
    chance_of(replay(season.until(1)))
    tracemalloc.start()
    chance = chance_of(replay(season))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept / len(chance.steps) < 20_000
