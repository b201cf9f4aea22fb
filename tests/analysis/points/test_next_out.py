import math
from itertools import combinations

import pytest
from driving import ESCAPE, LEFT, watching
from faces import FITTED, staking
from made_up import clue, entry, timeline, toml

PRIORS = {"Ann": "40%", "Bo": "30%", "Cy": "20%", "Di": "10%"}


def risk_with(jokers):
    return math.exp(-FITTED.joker * jokers)


@pytest.fixture
def next_out(as_json, write):
    """At face value."""
    return lambda *log, **settings: as_json("odds", write(toml(*log, **settings)), "--face-value")["next_out"]


@pytest.fixture
def said(as_words, write):
    return lambda *log, **settings: as_words("odds", write(toml(*log, **settings)))


def test_everyone_but_the_mole_runs_the_same_risk(next_out, said):
    assert next_out(priors=PRIORS) == pytest.approx({"Ann": 0.2, "Bo": 7 / 30, "Cy": 8 / 30, "Di": 0.3})
    assert said(priors=PRIORS).endswith("Likeliest to go home next: Di, at 30%.")
    assert said().endswith("Everyone is as likely to go home next: 25% each.")


def test_it_follows_the_odds_that_it_is_given(as_json, write):
    path = write(toml(clue("Bo", 9), entry("test", out="Di")))
    result = as_json("odds", path)
    expected = {name: (1 - odds) / 2 for name, odds in result["cautious"].items()} | {"Di": 0}
    assert result["next_out"] == pytest.approx(expected)
    assert as_json("odds", path, "--face-value")["next_out"]["Bo"] < expected["Bo"]


def test_jokers_and_exemptions_count_until_a_test_uses_them(next_out):
    prize, risk = entry("prize", jokers={"Bo": 2}, exempt="Ann"), risk_with(2)
    found = next_out(prize, priors=PRIORS)
    assert found["Ann"] == 0
    assert found["Bo"] == pytest.approx(0.4 * risk / (risk + 2) + 0.3 * risk / (risk + 1))
    assert sum(found.values()) == pytest.approx(1)
    spent = prize, entry("test", out="Di", jokers={"Bo": 2}, exempt="Ann")
    assert next_out(*spent) == pytest.approx(
        {name: (1 - p) / 2 for name, p in timeline(*spent).odds.items()} | {"Di": 0}
    )


def test_jokers_that_are_not_trusted_protect_nobody(next_out):
    found = next_out(entry("prize", jokers={"Bo": 2}), trust={"jokers": 0})
    assert found == pytest.approx(dict.fromkeys(PRIORS, 0.25))


def test_a_cliffhanger_holds_until_the_next_tasks_begin(next_out):
    test = entry("test", unseen=["Ann", "Bo"])
    assert next_out(test) == pytest.approx({"Ann": 0.5, "Bo": 0.5, "Cy": 0, "Di": 0})
    assert next_out(test, clue("Cy", 2), entry("note", 2, note="Hm")) == pytest.approx(next_out(test))
    assert all(next_out(test, clue("Cy", 2, 2)).values())
    assert next_out(test, entry("test", 2, out="Bo", settles=True))["Cy"] > 0


def test_two_red_screens_against_counting_every_pair(next_out):
    unseen, jokers = ["Ann", "Bo", "Cy", "Di"], {"Ann": 1, "Bo": 3}
    test, cast = entry("test", unseen=unseen, reds=2, jokers=jokers), [*unseen, "Ed"]
    season = timeline(test, candidates=cast)
    expected, both = dict.fromkeys(season.odds, 0), 0
    for mole, chance in season.odds.items():
        pairs = combinations([name for name in unseen if name != mole], 2)
        weights = {pair: math.prod(risk_with(jokers.get(name, 0)) for name in pair) for pair in pairs}
        both += chance * weights.get(("Ann", "Cy"), 0) / sum(weights.values())
        for pair, weight in weights.items():
            for name in pair:
                expected[name] += chance * weight / sum(weights.values())
    assert next_out(test, candidates=cast) == pytest.approx(expected)
    assert staking(season).chance_of_losing_all({"Ann": 50, "Cy": 50}) == pytest.approx(both)


def test_with_everyone_exempt_or_all_but_one(next_out, said):
    nobody = entry("prize", exempt=list(PRIORS))
    assert not any(next_out(nobody).values())
    assert said(nobody).endswith("Nobody can go home in the next test.")
    assert next_out(entry("prize", exempt=["Ann", "Bo", "Cy"]))["Di"] == pytest.approx(0.75)


async def test_the_page_tells_of_jokers_and_of_a_final_that_may_come_first(write):
    path = write(toml(entry("prize", jokers={"Bo": 2}), entry("test", 2, out="Di")))
    async with watching(path, episode=2) as viewer:
        assert "final" in await viewer.press("xg")
        screen = await viewer.press(ESCAPE, LEFT, "xg", pace=2)
        assert "2 jokers" in screen and "final" not in screen


@pytest.mark.parametrize(
    "over", [toml(entry("reveal", who="Bo")), toml(about="question")], ids=["revealed", "question"]
)
def test_nobody_goes_home_if_no_test_is_to_come(as_json, as_words, write, over):
    assert not any(as_json("odds", write(over))["next_out"].values())
    assert "go home" not in as_words("odds", write(over))
