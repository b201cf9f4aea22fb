import math
from random import Random

import pytest
from faces import learn, review
from made_up import clue, entry, season, viewers_season
from places import SHARED_DATA, needs_real_data

from molehill import load
from molehill.analysis.scoring.learn import left_out_score


def poll(source, episode=1, **keys):
    return entry("poll", episode, source=source, **keys)


def test_a_season_by_hand():
    [found] = review(
        [season(clue("Ann", 5), entry("test", 2, out="Ann"), clue("Bo", 2, 3), entry("reveal", 3, who="Bo"))]
    ).seasons
    yours = found.face_value
    assert yours.bits == pytest.approx((3 + math.log2(3) + 1) / 3)
    assert yours.even_bits == pytest.approx((2 + 2 * math.log2(3)) / 3)
    assert yours.brier == pytest.approx((76 / 64 + 6 / 9 + 6 / 16) / 3)
    assert [mark.rank for mark in yours.forecasts] == [2, 1, 1]
    assert (yours.led_from, yours.highest_innocent) == (3, (pytest.approx(5 / 8), "Ann", 1))


def test_polls_are_scored_on_the_episodes_that_they_cover():
    log = [
        poll("Forum", shares={"Bo": "90%"}),
        poll("forum", shares={"Ann": "40%", "Di": "20%"}),
        poll("paper", votes={"Di": 9}),
        entry("test", out="Di"),
        poll("friend", 2, votes={"Ann": 3}),
        entry("reveal", 2, who="Bo"),
    ]
    rivals = review([season(*log)]).rivals
    assert list(rivals) == ["Forum", "friend"]
    assert [each.bits for each in rivals["Forum"]] == pytest.approx(
        [2, math.log2(3), -math.log2((1 / 4 + 1 / 3) / 2)]
    )
    assert rivals["friend"].theirs.bits == pytest.approx(math.log2(1000))


def test_a_replaced_mole_is_scored_only_if_named():
    named, unnamed = (
        season(clue("Ann", 3), entry("new-mole", 2, who=who), entry("reveal", 2, who="Bo"))
        for who in ("Ann", [])
    )
    assert [(mark.mole, mark.on_mole) for mark in review([named]).face_value.forecasts] == [
        ("Ann", pytest.approx(0.5)),
        ("Bo", pytest.approx(1 / 3)),
    ]
    assert review([unnamed]).face_value.episodes == 1


def test_trails_and_calibration():
    answers = [
        entry("answer", episode, by="Ann", who=who)
        for episode, who in enumerate(["Cy", "Bo", ["Bo", "Di"]], 1)
    ]
    result = review(
        [
            season(
                *answers,
                entry("answer", by="Bo", who="Ann"),
                entry("reveal", 3, who="Bo"),
                trust={"answer": 0},
            )
        ]
    )
    assert result.seasons[0].trails == [("Ann", 2, 3, pytest.approx(4 / 3), 2)]
    assert result.calibration == [(0.2, 0.35, pytest.approx(0.25), 3, 12)]


def test_an_answer_after_the_test_leaves_the_same_trail_as_before_it():
    answer, test = entry("answer", by="Ann", who=["Bo", "Di"]), entry("test", out="Di")
    for log in ([answer, test], [test, answer]):
        [found] = review([season(*log, entry("reveal", 2, who="Bo"))]).seasons
        assert found.trails == [("Ann", 1, 1, pytest.approx(2 / 3), 1)]


def test_learning_recovers_an_overstated_tag_and_a_right_one():
    random = Random(1)
    lessons = learn([viewers_season(random, 20, {"overstated": 3, "right": 1}) for _ in range(200)])
    assert lessons["overstated"].trust == pytest.approx(1 / 3, abs=0.15)
    assert lessons["right"].trust == pytest.approx(1, abs=0.15)
    assert lessons["right"].high - lessons["right"].low < 0.3


@pytest.mark.parametrize("mole", ["Ann", "Bo"])
def test_one_season_gives_no_wild_values_and_its_own_trust_is_set_aside(mole):
    log = [clue("Bo", 2, tag="hunch"), entry("reveal", who=mole)]
    lesson = learn([season(*log)])["hunch"]
    assert 0.4 < lesson.trust < 0.7
    assert lesson.high - lesson.low > 0.75
    assert learn([season(*log, trust={"hunch": 0})])["hunch"] == lesson


@needs_real_data
def test_trust_learned_on_the_other_recipe_seasons():
    assert (
        left_out_score([load(path) for path in (SHARED_DATA / "widm" / "recipe").glob("*.toml")]).bits <= 2.50
    )


def test_a_review_is_of_the_chance_unless_face_value_is_asked_for():
    finished = season(
        clue("Bo", 4), entry("poll", source="forum", votes={"Bo": 1}), entry("reveal", who="Bo")
    )
    usual, stated = review([finished]), review([finished], face_value=True)
    assert usual.main == stated.chance == usual.rivals["forum"].yours
    assert stated.main == usual.face_value == stated.rivals["forum"].yours
    assert usual.main.bits > stated.main.bits == pytest.approx(math.log2(7 / 4))


def test_a_rare_tag_s_lesson_is_near_the_one_from_trying_every_power():
    random = Random(1)
    seasons = [viewers_season(random, 10, dict.fromkeys("abcdefghijklmnopqrst", 1)) for _ in range(2)]
    # Only the 24 commonest tags are tried at every power. These say nothing, and take 14 of those places.
    idle = [clue("Ann", 1, tag=f"idle {number}") for number in range(14)] * 20
    tried, crowded = learn(seasons), learn([*seasons, season(*idle, entry("reveal", who="Ann"))])
    assert any(crowded[word] != pytest.approx(lesson, abs=1e-4) for word, lesson in tried.items())
    for word, lesson in tried.items():
        assert crowded[word] == pytest.approx(lesson, abs=0.03)
