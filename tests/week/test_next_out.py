import math
from itertools import combinations

import pytest
from made_up import clue, entry, timeline

from molehill.analysis.points.next_out import next_out, next_test
from molehill.engine.facts.fitted import FITTED
from molehill.engine.replay import chance_of
from molehill.views.points.next_out import next_out_page, next_out_words

PRIORS = {"Ann": "40%", "Bo": "30%", "Cy": "20%", "Di": "10%"}


def risk_with(jokers):
    return math.exp(-FITTED.joker * jokers)


def words(page):
    return " ".join(" ".join(row.plain for row in page.lines).split())


def test_everyone_but_the_mole_runs_the_same_risk():
    assert next_out(timeline(priors=PRIORS)) == pytest.approx(
        {"Ann": 0.2, "Bo": 7 / 30, "Cy": 8 / 30, "Di": 0.3}
    )
    assert next_out_words(timeline(priors=PRIORS)) == "Likeliest to go home next: Di, at 30%."
    assert next_out_words(timeline()) == "Everyone is as likely to go home next: 25% each."


def test_it_follows_the_odds_that_it_is_given():
    chance = chance_of(timeline(clue("Bo", 9), entry("test", out="Di")))
    expected = {name: (1 - odds) / 2 for name, odds in chance.odds.items()} | {"Di": 0}
    assert next_out(chance) == pytest.approx(expected)
    assert next_out(chance.face_value)["Bo"] < expected["Bo"]


def test_jokers_and_exemptions_count_until_a_test_uses_them():
    prize, risk = entry("prize", jokers={"Bo": 2}, exempt="Ann"), risk_with(2)
    found = next_out(timeline(prize, priors=PRIORS))
    assert found["Ann"] == 0
    assert found["Bo"] == pytest.approx(0.4 * risk / (risk + 2) + 0.3 * risk / (risk + 1))
    assert sum(found.values()) == pytest.approx(1)
    assert "2 jokers" in words(next_out_page(timeline(prize), 76))
    spent = timeline(prize, entry("test", out="Di", jokers={"Bo": 2}, exempt="Ann"))
    assert next_out(spent) == pytest.approx({name: (1 - p) / 2 for name, p in spent.odds.items()} | {"Di": 0})


def test_jokers_that_are_not_trusted_protect_nobody():
    found = next_out(timeline(entry("prize", jokers={"Bo": 2}), trust={"jokers": 0}))
    assert found == pytest.approx(dict.fromkeys(PRIORS, 0.25))


def test_a_cliffhanger_holds_until_the_next_tasks_begin():
    test = entry("test", unseen=["Ann", "Bo"])
    assert next_out(timeline(test)) == pytest.approx({"Ann": 0.5, "Bo": 0.5, "Cy": 0, "Di": 0})
    assert next_test(timeline(test, clue("Cy", 2), entry("note", 2, note="Hm"))).is_cliffhanger
    assert all(next_out(timeline(test, clue("Cy", 2, 2))).values())
    assert next_out(timeline(test, entry("test", 2, out="Bo", settles=True)))["Cy"] > 0


def test_two_red_screens_against_counting_every_pair():
    unseen, jokers = ["Ann", "Bo", "Cy", "Di"], {"Ann": 1, "Bo": 3}
    season = timeline(entry("test", unseen=unseen, reds=2, jokers=jokers), candidates=[*unseen, "Ed"])
    expected, both = dict.fromkeys(season.odds, 0), 0
    for mole, chance in season.odds.items():
        pairs = combinations([name for name in unseen if name != mole], 2)
        weights = {pair: math.prod(risk_with(jokers.get(name, 0)) for name in pair) for pair in pairs}
        both += chance * weights.get(("Ann", "Cy"), 0) / sum(weights.values())
        for pair, weight in weights.items():
            for name in pair:
                expected[name] += chance * weight / sum(weights.values())
    assert next_out(season) == pytest.approx(expected)
    assert next_test(season).chance_that_all_go(["Ann", "Cy"]) == pytest.approx(both)


def test_with_everyone_exempt_or_all_but_one():
    nobody = timeline(entry("prize", exempt=list(PRIORS)))
    assert not any(next_out(nobody).values())
    assert next_out_words(nobody) == "Nobody can go home in the next test."
    assert next_out(timeline(entry("prize", exempt=["Ann", "Bo", "Cy"])))["Di"] == pytest.approx(0.75)


def test_the_final_and_after():
    assert "final" in words(next_out_page(timeline(entry("test", out="Di")), 76))
    assert "final" not in words(next_out_page(timeline(), 76))
    for over in (timeline(entry("reveal", who="Bo")), timeline(about="question")):
        assert (any(next_out(over).values()), next_out_words(over)) == (False, "")
