import math
import re
from itertools import combinations
from random import Random

import numpy as np
import pytest
from faces import chance_of, explain, why_tab, words_of
from made_up import FOUR, any_judgement, any_season, clue, entry, timeline, toml

from molehill import read_season, replay
from molehill.analysis.explaining.why import totals


def ratios(explanation):
    return {push.place: math.exp(push.log_ratio) for push in explanation.pushes}


@pytest.fixture
def why(as_json, write):
    return lambda *log, **settings: as_json("why", write(toml(*log, **settings)))


def lead(leader, rests_on, then):
    return {"leader": leader, "rests_on": rests_on, "then": then}


def spread(low, median, high, on_top):
    return {"low": low, "median": median, "high": high, "on_top": on_top}


def test_ratios_by_hand():
    played = timeline(clue("Bo", 2, tag="a"), clue("Ann", 4, 2, tag="a"), entry("exit", 2, who="Di"))
    assert ratios(explain(played, "Bo")) == pytest.approx({0: 2, 1: 3 / 6, 2: 6 / 5})
    assert ratios(explain(played, "Bo", "Ann")) == pytest.approx({0: 2, 1: 1 / 4})
    assert totals(explain(played, "Bo").pushes, lambda push: push.word)["a"] == pytest.approx((0, 2))


@pytest.mark.parametrize("seed", range(15))
def test_the_ratios_multiply_up_to_the_odds(seed):
    played = replay(read_season(any_season(Random(seed))))
    for name in played.now.game.playing:
        _, _, start, _, pushes = explain(played, name)
        total = start + sum(push.log_ratio for push in pushes)
        assert 1 / (1 + math.exp(-total)) == pytest.approx(played.odds[name])


def test_a_lead_on_one_entry_or_on_one_habit(why):
    assert why(clue("Bo", 4), clue("Ann", 2))["lead"] == lead("Bo", [1], ["Ann"])
    habit = timeline(*[clue("Bo", 1.5, tag="odd")] * 3, clue("Ann", 1.1))
    assert re.search("Bo's lead rests on 3 [^.]*odd", words_of(why_tab(habit, "Bo")))
    assert why(clue("Bo", 2), priors={"Bo": "70%"})["lead"]["rests_on"] == []
    assert why(clue("Bo", 0), priors={"Ann": "30%", "Bo": "60%"})["lead"] == lead("Ann", [1], ["Bo"])
    assert why()["lead"] is None


@pytest.mark.parametrize("seed", range(15))
def test_no_fewer_judgements_would_end_the_lead(why, seed):
    random = Random(seed)
    log = [any_judgement(random, FOUR, 1) for _ in range(7)]
    found = why(*log)["lead"]

    def ends_lead(removed):
        kept = (raw for number, raw in enumerate(log, 1) if number not in removed)
        return timeline(*kept).leaders != [found["leader"]]

    assert ends_lead(found["rests_on"])
    assert not any(map(ends_lead, combinations(range(1, 8), len(found["rests_on"]) - 1)))


def test_a_favourite_leaving_is_a_surprise(as_json, as_words, write):
    path = write(toml(clue("Bo", 3), entry("test", out="Bo")))
    assert "Bo ×3 Bo 25% → 50% 25%" in as_words("chart", path, "--kind", "surprise", "--face-value")
    rows = sorted(as_json("why", path, "Ann")["entries"], key=lambda row: row["entry"])
    assert [row["moved"] for row in rows] == pytest.approx([0.25, 0.5])
    assert [row["surprise_bits"] for row in rows] == pytest.approx([0, math.log2((3 / 4) / (1 / 2))])


def test_a_lead_too_large_for_a_float_still_has_its_odds():
    played = timeline(*[clue("Bo", 1e100)] * 9)
    assert explain(played, "Bo").now == pytest.approx(900 * math.log(10) - math.log(3))


def test_ranges_by_hand_and_without_flicker(why):
    first, again = (why(clue("Bo", 1.5), candidates=["Ann", "Bo"])["ranges"] for _ in range(2))
    low, high = 1.5 * 2**-0.8, 1.5 * 2**0.8
    wanted = spread(low / (1 + low), 0.6, high / (1 + high), (1 + math.log2(1.5)) / 2)
    assert first["Bo"] == pytest.approx(wanted, abs=0.015)
    assert first == again


def test_rules_and_certainties_have_no_range(why):
    found = why(entry("test", out="Di", exempt="Ann"), clue("Cy", 0))["ranges"]
    assert found["Bo"] == pytest.approx(spread(0.6, 0.6, 0.6, 1))
    assert found["Cy"] == spread(0, 0, 0, 0)


@pytest.mark.parametrize("seed", range(25))
def test_a_variant_without_some_judgements_is_the_season_with_those_muted(seed):
    random = Random(seed)
    data = any_season(random, entries=160) | {"trust": {"egoism": 0.6, "money": 1.5}}
    data["log"].insert(3, clue("Kim", 0))
    chance = chance_of(replay(read_season(data)))
    removed = [step for step in chance.steps if step.stated and random.random() < 0.4]
    for step in removed:
        data["log"][step.place]["off"] = True
    muted = chance_of(replay(read_season(data)))
    powers = np.tile(chance.evidence.powers[:, None], 2)
    powers[[step.rows.start for step in removed], 1] = 0
    for whole, without in ((chance, muted), (chance.face_value, muted.face_value)):
        expected = np.array([list(each.odds.values()) for each in (whole, without)])
        assert np.exp(whole.logs_if(powers).T) == pytest.approx(expected)
