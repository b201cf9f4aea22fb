import math
from random import Random

import pytest
from faces import KINDS, review
from made_up import FOUR, any_season, clue, entry, timeline, viewers_season
from places import SHARED_DATA, needs_real_data

from molehill import cautious_odds, load, read_season, replay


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
