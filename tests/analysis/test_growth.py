"""Cost grows with the input, and no faster. Calls and bytes are counted, as time would be noisy."""

import cProfile
import subprocess
import sys
import tracemalloc
from functools import cache
from random import Random

import pytest
from long_seasons import SHAPES, long_season
from made_up import clue, entry, timeline

from molehill import read_season, replay
from molehill.analysis import lead_search
from molehill.analysis.beliefs import dutch_books
from molehill.analysis.chance import chance_of
from molehill.analysis.lead import Lead, examine_lead
from molehill.analysis.learn import learn
from molehill.analysis.ranges import ranges
from molehill.analysis.review import review
from molehill.analysis.why import explain
from molehill.analysis.without import Without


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


def test_a_search_that_runs_out_of_tries_stops_and_claims_nothing(monkeypatch):
    # Without the clues the attempts that they outweigh count again, so no rival's case comes off.
    rivals = [f"P{number}" for number in range(20)]
    failing = entry("attempts", failed={"Bo": 3}, passed=dict.fromkeys(rivals, 3))
    played = timeline(failing, clue("Bo", 50), candidates=["Bo", *rivals])
    assert examine_lead(played) == Lead("Bo", [], [], None)
    monkeypatch.setattr(lead_search, "_BUDGET", Without(played).cost - 1)
    monkeypatch.setattr(lead_search, "_SPARE_STEPS", 6)
    tries, leaders = [], Without.leaders
    monkeypatch.setattr(Without, "leaders", lambda *given: tries.append(given) or leaders(*given))
    assert examine_lead(played) is None
    assert 0 < len(tries) < 8
    tries.clear()
    monkeypatch.setattr(lead_search, "_BUDGET", 0)
    assert (examine_lead(played), tries) == (None, [])


def test_a_preview_makes_as_many_calls_in_a_long_season_as_in_a_short_one():
    def calls_of_preview(entries):
        season = of_shape("mixed", entries)
        earlier = chance_of(replay(season))
        new = next(entry for entry in reversed(season.log) if entry.kind == "clue")
        trial = season.with_entries(season.place_for(new), [new])
        assert trial.names

        def preview():
            return chance_of(replay(trial, earlier=earlier), earlier).odds

        preview()
        return calls(preview)

    assert calls_of_preview(750) <= 1.5 * calls_of_preview(150)


@pytest.mark.parametrize("shape", ["attempts", "answers", "churn"])
def test_a_step_of_a_full_cast_keeps_under_eight_kilobytes(shape):
    season = read_season(long_season(shape, 500, Random(1), episodes=4))
    chance_of(replay(season.until(1)))
    tracemalloc.start()
    chance = chance_of(replay(season))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept / len(chance.steps) < 8000


def test_the_chance_of_a_usual_cast_needs_no_numpy():
    code = """
import sys, molehill, molehill.analysis.gap, molehill.analysis.lead, molehill.analysis.review
log = [{"episode": 1, "kind": "clue", "who": "A", "ratio": 9}]
season = molehill.read_season({"candidates": list("ABCDEFGHIJKL"), "log": log})
molehill.cautious_odds(molehill.replay(season))
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
