import math
import re
from itertools import combinations
from random import Random

import numpy as np
import pytest
from faces import chance, chance_of, explain, why_tab, words_of
from made_up import (
    FOUR,
    TWELVE,
    any_judgement,
    any_season,
    clue,
    entry,
    logistic,
    timeline,
    toml,
    toml_of,
)

from molehill import read_season, replay
from molehill.analysis.explaining.shifts import effect_of
from molehill.analysis.explaining.why import GapReason, gap_of, totals

TWO = ["Ann", "Bo"]


def any_data(seed):
    return any_season(Random(seed), 80) | {"trust": {"egoism": 0.7}}


def any_chance(seed):
    return chance_of(replay(read_season(any_data(seed))))


def ratios(explanation):
    return {push.place: math.exp(push.log_ratio) for push in explanation.contributions}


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
    assert totals(explain(played, "Bo").contributions, lambda push: push.trust_key)["a"] == pytest.approx(
        (0, 2)
    )


@pytest.mark.parametrize("seed", range(15))
def test_the_ratios_multiply_up_to_the_odds(seed):
    played = replay(read_season(any_season(Random(seed))))
    for name in played.now.game.playing:
        _, _, start, _, pushes = explain(played, name)
        total = start + sum(push.log_ratio for push in pushes)
        assert logistic(total) == pytest.approx(played.odds[name])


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


@pytest.mark.parametrize("seed", range(8))
def test_the_rows_of_why_add_up_to_the_chance_and_agree_with_the_log(seed):
    played = any_chance(seed)
    pushed = {}
    for name in played.now.game.playing:
        _, _, start, _, pushes = explain(played, name)
        assert logistic(start + sum(push.log_ratio for push in pushes)) == pytest.approx(played.odds[name])
        for push in pushes:
            pushed[push.place, name] = pushed.get((push.place, name), 0) + push.log_ratio
    for step in played.current_steps:
        _, name, before, after = effect_of(played, step)
        if (step.place, name) in pushed and not step.cast_change:
            assert (after > before) == (pushed[step.place, name] > 0)


def test_an_answer_whose_giver_failed_points_one_way_in_the_log_and_in_why():
    exits = entry("exit", who=TWELVE[8:])
    played = chance(
        exits, entry("answer", 2, by="Ann", who="Bo"), entry("test", 2, out="Ann"), candidates=TWELVE
    )
    answer = played.steps[1]
    [push] = [push for push in explain(played, "Bo").contributions if push.place == 1]
    in_the_end = effect_of(played, answer)
    before, after = played.before(answer).odds, played.after(answer).odds
    assert max(after, key=lambda name: abs(after[name] - before[name])) == in_the_end.name == "Bo"
    assert in_the_end.after < in_the_end.before < after["Bo"]
    assert push.is_revised and push.log_ratio < 0


def test_a_tag_that_is_spelt_like_the_game_is_no_rule():
    pushes = explain(timeline(clue("Bo", 9, tag="the game"), entry("exit", who="Di")), "Bo").contributions
    assert [push.is_rule for push in pushes] == [False, True]


@pytest.mark.parametrize("seed", range(12))
def test_what_a_lead_is_said_to_rest_on_does_end_it(as_json, write, seed):
    data = any_data(seed)
    lead = as_json("why", write(toml_of(data)))["cautious_lead"]
    for number in lead["rests_on"]:
        data["log"][number - 1]["off"] = True
    leaders = chance_of(replay(read_season(data))).leaders
    assert leaders == (lead["then"] if lead["rests_on"] else [lead["leader"]])


@pytest.mark.parametrize("seed", range(5))
def test_a_lead_of_judgements_alone_can_be_ended(why, seed):
    random = Random(seed)
    assert why(*(any_judgement(random, FOUR, 1) for _ in range(30)))["cautious_lead"]["rests_on"]


def test_a_newcomer_s_lead(why):
    log = [clue("Bo", 3), entry("join", who="Ed"), *[clue("Ed", 2)] * 4]
    assert why(*log)["lead"] == {"leader": "Ed", "rests_on": [3, 4, 5], "then": ["Bo", "Ed"]}
    assert "Ed's lead rests on 4 untagged clues" in words_of(why_tab(timeline(*log), "Ed"))


def test_a_lead_on_one_entry_is_not_also_a_habit():
    said = words_of(why_tab(timeline(*[clue("Bo", 1.5, tag="odd")] * 3, clue("Ann", 3)), "Bo"))
    assert "Bo's lead rests on one entry" in said and "may simply be" not in said


def test_the_ranges_follow_trust(why):
    found = why(clue("Bo", 4), trust={"clue": 0.5}, candidates=TWO)["ranges"]["Bo"]
    low, high = 2 * 2**-0.4, 2 * 2**0.4
    wanted = {"low": low / (1 + low), "median": 2 / 3, "high": high / (1 + high), "on_top": 1}
    assert found == pytest.approx(wanted, abs=0.005)


def test_the_ranges_of_the_chance_lie_around_the_chance(why):
    result = why(clue("Bo", 10), entry("test", out="Di"))
    found = result["cautious_ranges"]["Bo"]
    assert found["median"] == pytest.approx(result["cautious"], abs=0.01)
    assert found["low"] < found["median"] < found["high"] < result["odds"]


@pytest.mark.parametrize(
    ("log", "wanted"),
    [
        ([clue("Bo", 1.5)] * 5, ("Bo", GapReason.PILE, 5)),
        ([clue("Bo", 10)], ("Bo", GapReason.ONE_JUDGEMENT, 1)),
        ([clue("Di", 100), entry("test", out="Di"), clue("Bo", 4)], ("Bo", GapReason.EXITS, 2)),
        ([clue(["Ann", "Bo"], 3), clue(["Bo", "Cy"], 3), clue("Di", 0.5)], ("Bo", GapReason.JUDGEMENTS, 3)),
    ],
)
def test_why_the_chance_differs_from_face_value(log, wanted):
    played = chance(*log)
    gap = gap_of(played)
    assert (gap.name, gap.reason, gap.count) == wanted
    assert (gap.chance, gap.face_value) == (played.odds["Bo"], played.face_value.odds["Bo"])


def test_doubt_about_the_facts_is_a_reason_too():
    cast = TWELVE[:8]
    exits = [entry("test", episode, out=name) for episode, name in enumerate(cast[:3:-1], 1)]
    failures = entry("attempts", failed=dict.fromkeys(cast[3:], 30), passed=dict.fromkeys(cast[:3], 30))
    gap = gap_of(chance(failures, *exits, candidates=cast))
    assert (gap.name, gap.reason, gap.count) == ("Dirk", GapReason.FACTS, 1)


def test_a_small_difference_needs_no_reason():
    assert gap_of(chance(clue("Bo", 1.5))) is None
