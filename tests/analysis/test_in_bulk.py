"""What numpy works out for a large cast, or many at a time, is what plain Python gives."""

import math
from random import Random

import pytest
from long_seasons import long_season
from made_up import any_season, clue, entry, season

from molehill import read_season, replay
from molehill.analysis import course as course_module
from molehill.analysis.chance import chance_of, panel_of
from molehill.analysis.course import Course
from molehill.analysis.surprise import moved_by, surprise_of
from molehill.analysis.why import explain
from molehill.engine import tables
from molehill.engine.facts import attempts
from molehill.engine.facts.array_records import ArrayRecords
from molehill.stats.logs import logistic


def with_twists(seed):
    data = any_season(Random(seed), entries=80) | {"trust": {"egoism": 0.6, "money": 1.5}}
    data["log"].insert(3, clue(["Kim", "Ida"], 0))
    data["log"].insert(5, clue("Ann", 2, off=True))
    return read_season(data)


@pytest.mark.parametrize("seed", range(10))
def test_a_course_has_each_step_s_move_surprise_and_odds(seed, monkeypatch):
    monkeypatch.setattr(course_module, "_BLOCK", 7)
    chance = chance_of(replay(with_twists(seed)))
    for played in (chance, chance.face_value):
        course = Course(played, leader := played.leaders[0])
        assert course.moved() == pytest.approx(list(map(moved_by, played.steps)), abs=1e-9)
        assert course.surprises() == pytest.approx(list(map(surprise_of, played.steps)), abs=1e-9)
        assert len(course.log_odds) == sum(map(len, course.moves))
        assert logistic(course.log_odds[-1]) == pytest.approx(played.odds[leader])


def test_a_lead_too_large_for_a_float_still_has_its_odds():
    played = replay(season(*[clue("Bo", 1e100)] * 9))
    assert explain(played, "Bo").now == pytest.approx(900 * math.log(10) - math.log(3))


@pytest.mark.parametrize("shape", ["mixed", "clashes", "suspicions", "churn", "sets"])
def test_a_large_cast_s_tables_give_the_same_odds(shape, monkeypatch):
    # Tests take the cast from above the size that numpy is for to below it.
    large = read_season(long_season(shape, 200, Random(1), cast=33, episodes=20))
    in_numpy = replay(large)
    assert {type(step.after.standing.logs).__name__ for step in in_numpy.steps} == {"Table", "ArrayTable"}
    monkeypatch.setattr(tables, "LARGE_CAST", 100)
    monkeypatch.setattr(attempts, "LARGE_CAST", 100)
    for ours, theirs in zip(replay(large).steps, in_numpy.steps, strict=True):
        assert ours.after.standing.odds == pytest.approx(theirs.after.standing.odds)


def test_records_move_to_numpy_in_a_long_season_without_a_jump(monkeypatch):
    long = read_season(long_season("crowds", 60, Random(1), cast=12, episodes=2))
    plain = replay(long)
    monkeypatch.setattr(attempts, "_WORTH_NUMPY", 300)
    moved = replay(long)
    assert [type(each.now.facts[0].records) is ArrayRecords for each in (plain, moved)] == [False, True]
    for ours, theirs in zip(plain.steps, moved.steps, strict=True):
        assert ours.after.standing.odds == pytest.approx(theirs.after.standing.odds)


def test_returners_who_would_take_all_of_one_reader_s_odds_are_explained_as_they_are_shown():
    # Each leaves with about half of the odds: a little more to the readers who count a trusted clue most.
    cast, log = [f"P{number}" for number in range(9)], []
    for episode, name in enumerate(cast[:6], 1):
        log += [clue(name, 5, episode, tag="sure"), entry("exit", episode, who=name)]
    chance = chance_of(
        replay(season(*log, entry("return", 7, who=cast[:6]), candidates=cast, trust={"sure": 1}))
    )
    readers = [reader.standing for reader in panel_of(chance).readers]
    assert 0 < readers.count(chance.face_value.now.standing) < len(readers)
    assert logistic(explain(chance, "P8").now) == pytest.approx(chance.odds["P8"])
