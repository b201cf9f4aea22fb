import math
from itertools import combinations
from random import Random

import numpy as np
import pytest
from made_up import FOUR, any_judgement, any_season, clue, entry, timeline

from molehill import read_season, replay
from molehill.analysis.explaining.firmness import examine_lead, ranges
from molehill.analysis.explaining.shifts import shift_of, surprises_of
from molehill.analysis.explaining.why import explain, totals
from molehill.engine.replay import chance_of


def ratios(explanation):
    return {push.place: math.exp(push.log_ratio) for push in explanation.contributions}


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
        assert 1 / (1 + math.exp(-total)) == pytest.approx(played.odds[name])


def test_a_lead_on_one_entry_or_on_one_habit():
    assert examine_lead(timeline(clue("Bo", 4), clue("Ann", 2)))[:3] == ("Bo", [0], ["Ann"])
    assert examine_lead(timeline(*[clue("Bo", 1.5, tag="odd")] * 3, clue("Ann", 1.1))).habit == ("odd", 3)
    assert examine_lead(timeline(clue("Bo", 2), priors={"Bo": "70%"})).rests_on == []
    assert examine_lead(timeline(clue("Bo", 0), priors={"Ann": "30%", "Bo": "60%"}))[:3] == (
        "Ann",
        [0],
        ["Bo"],
    )
    assert examine_lead(timeline()) is None


@pytest.mark.parametrize("seed", range(15))
def test_no_fewer_judgements_would_end_the_lead(seed):
    random = Random(seed)
    log = [any_judgement(random, FOUR, 1) for _ in range(7)]
    lead = examine_lead(timeline(*log))

    def ends_lead(removed):
        return timeline(*(raw for at, raw in enumerate(log) if at not in removed)).leaders != [lead.leader]

    assert ends_lead(lead.rests_on)
    assert not any(map(ends_lead, combinations(range(7), len(lead.rests_on) - 1)))


def test_a_favourite_leaving_is_a_surprise():
    played = timeline(clue("Bo", 3), entry("test", out="Bo"))
    assert shift_of(played, played.steps[0]) == pytest.approx((0.25, "Bo", 0.25, 0.5))
    assert played.moved(played.steps) == pytest.approx([0.25, 0.5])
    assert surprises_of(played, played.steps) == pytest.approx([0, math.log2((3 / 4) / (1 / 2))])


def test_a_lead_too_large_for_a_float_still_has_its_odds():
    played = timeline(*[clue("Bo", 1e100)] * 9)
    assert explain(played, "Bo").now == pytest.approx(900 * math.log(10) - math.log(3))


def test_ranges_by_hand_and_without_flicker():
    played = timeline(clue("Bo", 1.5), candidates=["Ann", "Bo"])
    low, high = 1.5 * 2**-0.8, 1.5 * 2**0.8
    wanted = (low / (1 + low), 0.6, high / (1 + high), (1 + math.log2(1.5)) / 2)
    assert ranges(played)["Bo"] == pytest.approx(wanted, abs=0.015)
    assert ranges(played) == ranges(played)


def test_rules_and_certainties_have_no_range():
    found = ranges(timeline(entry("test", out="Di", exempt="Ann"), clue("Cy", 0)))
    assert found["Bo"] == pytest.approx((0.6, 0.6, 0.6, 1))
    assert found["Cy"] == (0, 0, 0, 0)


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
