import math
from dataclasses import replace
from random import Random

import pytest
from faces import KINDS, chance, chance_of, explain, review
from long_seasons import long_season
from made_up import FOUR, any_season, clue, entry, logistic, timeline, viewers_season
from places import SHARED_DATA, needs_real_data

from molehill import cautious_odds, load, read_season, replay
from molehill.analysis.explaining.why import gap_of

TWO = ["Ann", "Bo"]


def test_a_fact_by_hand():
    played = chance(entry("attempts", failed={"Bo": 5}, passed={"Ann": 5}), candidates=TWO)
    lift = math.log(played.face_value.odds["Bo"] / played.face_value.odds["Ann"])
    assert lift > 0.5
    wanted = 0.1 * 0.5 + 0.2 * logistic(0.6 * lift) + 0.7 * logistic(1.2 * lift)
    assert played.odds["Bo"] == pytest.approx(wanted)


def test_a_fact_that_an_exit_goes_against_loses_trust():
    def worth_of_a_loss(*exits):
        """Between two about whom nothing else is known."""
        failures = entry("attempts", failed={"Bo": 9}, passed={"Ann": 9, "Cy": 9})
        odds = chance(failures, *exits, entry("money", 2, amount=-5, who="Di"), candidates=[*FOUR, "Ed"]).odds
        return odds["Di"] / odds["Ed"]

    wrong, right = (worth_of_a_loss(entry("test", out=name)) for name in ("Bo", "Ann"))
    assert 1 < wrong < worth_of_a_loss() < right


def test_a_question_doubts_nothing():
    played = timeline(clue("Bo", 4), about="question")
    assert chance_of(played).odds == cautious_odds(played).odds == played.odds
    assert cautious_odds(played).trust == 1
    assert gap_of(chance_of(played)) is None


def test_the_doubt_is_centred_on_a_written_trust():
    played = chance(clue("Bo", 2.25, tag="hunch"), trust={"hunch": 0.5}, candidates=TWO)
    assert played.odds["Bo"] == pytest.approx(0.6, abs=0.001)


@pytest.mark.parametrize("stated", [{"overstated": 3}, {"overstated": 3, "right": 1}])
def test_a_viewer_who_has_learned_keeps_nine_tenths_of_their_gain(stated):
    random, trust = Random(1), {tag: 1 / power for tag, power in stated.items()}
    result = review([replace(viewers_season(random, 10, stated), trust=trust) for _ in range(100)])
    even = result.chance.even_bits
    assert even - result.chance.bits >= 0.9 * (even - result.face_value.bits) > 0


def test_the_odds_after_a_step_are_those_of_a_season_that_ends_there():
    whole = read_season(long_season("answers", 700, Random(1), cast=25, episodes=2))
    played = chance_of(replay(whole))
    for last in (130, 60, 255, 256, 301, 650):
        shorter = chance_of(replay(replace(whole, log=whole.log[: last + 1])))
        assert played.after(played.steps[last]).odds == pytest.approx(shorter.now.odds)


def test_returners_who_would_take_all_in_one_scenario_get_face_value_there():
    # Each leaves with about half of the odds: a little more where a trusted clue counts most.
    cast, log = [f"P{number}" for number in range(9)], []
    for episode, name in enumerate(cast[:6], 1):
        log += [clue(name, 5, episode, tag="sure"), entry("exit", episode, who=name)]
    played = chance(*log, entry("return", 7, who=cast[:6]), candidates=cast, trust={"sure": 1})
    at_face_value = [(logs.ravel() == played.face_value.logs[-1]).all() for logs in played.posterior.logs]
    assert any(at_face_value) and not all(at_face_value)
    assert sum(played.odds.values()) == pytest.approx(1)
    assert logistic(explain(played, "P8").now) == pytest.approx(played.odds["P8"])


def test_one_clue_by_hand():
    gap = 2 * 4 * math.asinh(math.log(4) / 2 / 4)
    readers = {0: 1, 0.25: 2, 0.5: 2, 0.75: 2, 1: 1}
    wanted = sum(weight / 8 / (1 + math.exp(-trust * gap)) for trust, weight in readers.items())
    assert cautious_odds(timeline(clue("Bo", 4), candidates=["Ann", "Bo"])).odds["Bo"] == pytest.approx(
        wanted
    )


@pytest.mark.parametrize("seed", range(10))
def test_with_the_rules_alone_cautious_equals_exact(seed):
    data = any_season(Random(seed), entries=80)
    data["log"] = [raw | {"jokers": {}} if raw["kind"] == "test" else raw for raw in data["log"]]
    data["log"] = [raw for raw in data["log"] if KINDS[raw["kind"]].role == "rule"]
    played = replay(read_season(data | {"priors": {"Bo": "30%"}}))
    for cautious, exact in zip(cautious_odds(played).by_episode, played.by_episode, strict=True):
        assert cautious == pytest.approx(exact, abs=1e-12)


def test_certainties_keep_their_full_weight():
    assert cautious_odds(timeline(clue("Bo", 0), clue("Ann", 3))).odds["Bo"] == 0
    assert cautious_odds(timeline(entry("clue", who="Bo", if_mole=0.5, if_not=0))).odds["Bo"] == 1


def test_a_prime_suspect_going_home_lowers_the_trust():
    clues = [clue("Bo", 10), clue("Ann", 2)]
    wrong, right = (cautious_odds(timeline(*clues, entry("test", out=name))).trust for name in ("Bo", "Di"))
    assert wrong < cautious_odds(timeline(*clues)).trust == pytest.approx(0.5)
    assert right > 0.5


def test_no_pile_of_clues_makes_it_sure():
    assert cautious_odds(timeline(*[clue("Bo", 2)] * 500, candidates=FOUR)).odds["Bo"] < 0.91


@pytest.mark.parametrize("tests", [True, False])
def test_a_viewer_who_is_right_keeps_most_of_their_gain(tests):
    random = Random(1)
    result = review([viewers_season(random, 10, tests=tests) for _ in range(200)])
    even = result.face_value.even_bits
    assert even - result.chance.bits >= 0.7 * (even - result.face_value.bits) > 0


@needs_real_data
def test_the_recipe_seasons():
    result = review([load(path) for path in (SHARED_DATA / "widm" / "recipe").glob("*.toml")])
    assert result.face_value.bits == pytest.approx(2.79, abs=0.005)
    assert result.chance.bits <= 2.50
    assert result.chance.highest_innocent[0] <= 0.8
