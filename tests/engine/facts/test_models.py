"""Answers, suspicions, money and jokers under round weights, against values worked out by hand."""

import math
import random
from itertools import combinations

import pytest
from faces import FITTED, Weights
from made_up import FOUR, TWELVE, alike, any_season, entry, season

from molehill import read_season, replay

TWICE = math.log(2)
NO_CEILING = 1e6
# Among four, failing a test has the trait 1 − 2/4, so this turns an answer's ×2 into ×1/2.
ANSWERS = Weights(answer=TWICE, answer_failed=-4 * TWICE, ceiling=NO_CEILING)
MONEY = Weights(money_won=-TWICE, money_lost=TWICE, money_lost_helping=TWICE, ceiling=NO_CEILING)
# A suspicion has half a voice, so these too give ×2 and ×1/2.
OPINIONS = ANSWERS._replace(suspicion=2 * TWICE, suspicion_failed=-8 * TWICE)
JOKERS = Weights(joker=TWICE)
FIVE = [*FOUR, "Ed"]


def replayed(weights, *log, **settings):
    return replay(season(*log, **settings), weights)


def odds(weights, *log, **settings):
    return list(replayed(weights, *log, **settings).odds.values())


def shares(*parts):
    return pytest.approx([part / sum(parts) for part in parts])


def sources(timeline):
    return [[effect.source for effect in step.effects if effect.role == "fact"] for step in timeline.steps]


def answer(by, who, episode=1, **keys):
    return entry("answer", episode, by=by, who=who, **keys)


def suspicion(by, who, episode=1):
    return entry("suspicion", episode, by=by, who=who)


def test_an_answer_shifts_odds_among_the_others_and_leaves_its_giver_alone():
    # Bo gets 2 parts of 4 where chance gives 1 of 3.
    assert odds(ANSWERS, answer("Ann", "Bo")) == shares(1, 3 / 2, 3 / 4, 3 / 4)
    assert odds(ANSWERS, answer("Ann", ["Ann", "Bo", "Cy"])) == shares(1, 6 / 5, 6 / 5, 3 / 5)


def test_an_answer_counts_for_more_as_the_cast_thins_out():
    # From five to four, lateness is 2/4 − 2/5.
    late = Weights(answer_late=10 * TWICE, ceiling=NO_CEILING)
    log = answer("Ann", "Cy"), entry("exit", who="Ed"), answer("Ann", "Bo", 2)
    assert odds(late, *log, candidates=FIVE) == shares(1, 3 / 2, 3 / 4, 3 / 4, 0)


def test_failing_a_test_turns_an_answer_round_and_the_change_is_owed_to_the_answer():
    timeline = replayed(ANSWERS, answer("Ann", "Bo"), entry("test", 2, out="Ann"))
    assert list(timeline.by_episode[1].values()) == shares(1, 3 / 2, 3 / 4, 3 / 4)
    assert list(timeline.odds.values()) == shares(0, 1 / 2, 1, 1)
    assert sources(timeline) == [[0], [0]]


def test_leaving_without_a_test_changes_no_answer():
    assert odds(ANSWERS, answer("Ann", "Bo"), entry("exit", who="Ann")) == shares(0, 2, 1, 1)


@pytest.mark.parametrize("shown", [{"episode": 1}, {"episode": 3}, {"episode": 3, "given_in": 1}])
def test_an_answer_shown_after_its_giver_left_counts_as_if_shown_before(shown):
    assert odds(ANSWERS, entry("test", out="Ann"), answer("Ann", "Bo", **shown)) == shares(0, 1 / 2, 1, 1)


def test_an_earlier_answer_is_weighed_among_those_who_played_then():
    changes = entry("exit", who="Di"), entry("join", 2, who="Ed")
    timeline = replayed(ANSWERS, *changes, answer("Ann", ["Bo", "Di"], 3, given_in=1))
    assert list(timeline.odds.values()) == shares(1, 6 / 5, 3 / 5, 0, 1)


def test_both_leavers_answers_are_weighed_anew():
    log = answer("Ann", "Cy"), answer("Bo", "Cy"), entry("test", out=["Ann", "Bo"])
    assert odds(ANSWERS, *log) == shares(0, 0, 1 / 4, 1)


def test_a_second_exit_weighs_only_the_answers_since_the_return():
    first = answer("Ann", "Bo"), entry("test", out="Ann"), entry("return", 2, who="Ann")
    timeline = replayed(ANSWERS, *first, answer("Ann", "Cy", 2), entry("test", 2, out="Ann"))
    assert sources(timeline) == [[0], [0], [], [3], [3]]
    assert list(timeline.odds.values()) == shares(0, 1 / 2, 1 / 2, 1)


def test_answers_to_one_test_share_one_answers_weight_in_any_order():
    log = [answer("Ann", "Bo"), answer("Ann", "Cy"), answer("Ann", ["Bo", "Cy"])]
    for order in (log, log[::-1]):
        assert odds(ANSWERS, *order, entry("test", out="Ann")) == shares(0, *[2 ** (-2 / 3)] * 2, 1)


def test_an_answer_that_fits_nobody_takes_no_share_from_the_others():
    assert odds(ANSWERS, answer("Ann", []), answer("Ann", "Bo")) == shares(1, 3 / 2, 3 / 4, 3 / 4)


def test_a_suspicion_has_half_a_voice_and_turns_round_when_its_giver_fails():
    # In full, Bo would get 4 parts of 6 where chance gives 1 of 3, and the others 1 each.
    assert odds(OPINIONS, suspicion("Ann", "Bo")) == shares(1, 2**0.5, 0.5**0.5, 0.5**0.5)
    timeline = replayed(OPINIONS, suspicion("Ann", "Bo"), entry("test", 2, out="Ann"))
    assert list(timeline.odds.values()) == shares(0, 1 / 2, 1, 1)
    assert sources(timeline) == [[0], [0]]


def test_a_suspicion_said_twice_in_an_episode_counts_once():
    assert odds(OPINIONS, *[suspicion("Ann", "Bo")] * 2) == pytest.approx(
        odds(OPINIONS, suspicion("Ann", "Bo"))
    )


def test_someones_suspicion_and_answer_are_one_opinion_in_any_order():
    # The answer's ×1/2 has two thirds of the say, and the suspicion's ×1/4 a third.
    log = [answer("Ann", "Bo"), suspicion("Ann", "Cy")]
    for order in (log, log[::-1]):
        assert odds(OPINIONS, *order, entry("test", out="Ann")) == shares(0, 2 ** (-2 / 3), 4 ** (-1 / 3), 1)


def test_opinions_of_other_people_or_episodes_add_up():
    for other in (suspicion("Ann", "Bo", 2), suspicion("Cy", "Bo")):
        _, bo, _, di = odds(OPINIONS, answer("Ann", "Bo"), other)
        assert bo / di == pytest.approx(4)


def test_with_the_shipped_numbers_a_suspicion_tells_late_and_a_leavers_counts_against():
    def factor(gone, *then):
        log = [entry("exit", who=TWELVE[10 - gone : 10])] if gone else []
        _, bo, chloe, *_ = odds(FITTED, *log, suspicion("Ann", "Bo", 2), *then, candidates=TWELVE[:10])
        return bo / chloe

    assert factor(0, entry("test", 2, out="Ann")) < factor(0) < 1 < factor(5) < factor(7)
    assert factor(0) > 0.8
    assert factor(7) > 2


def test_the_same_answer_many_times_counts_once_and_is_not_all_kept():
    timeline = replayed(ANSWERS, *[answer("Ann", "Bo")] * 500, entry("test", out="Ann"))
    assert list(timeline.odds.values()) == shares(0, 1 / 2, 1, 1)
    assert sum(map(len, sources(timeline))) == 1 + 40


@pytest.mark.parametrize(
    "log",
    [
        [answer("Ann", FOUR), entry("test", out="Ann")],
        [answer("Ann", "Ann")],
        [answer("Ann", []), entry("test", out="Ann")],
        [suspicion("Ann", FOUR[1:]), entry("test", out="Ann")],
        [entry("money", amount=-500)],
        [entry("exit", who="Di"), answer("Ann", "Di", 2)],
        [entry("exit", who=["Cy", "Di"]), answer("Ann", "Bo", 2)],
        [entry("money", amount=0, who="Ann")],
        [entry("money", amount=-500, who=FOUR)],
        [entry("exit", who="Di"), entry("money", 2, amount=500, who="Di")],
        [entry("test", out="Ann"), entry("test", 2, unseen=["Bo", "Cy"])],
        [entry("test", jokers={"Bo": 2})],
        [entry("test", out="Ann", exempt="Bo", jokers={"Bo": 2})],
        [entry("test", out="Ann", jokers=dict.fromkeys(FOUR, 1))],
    ],
)
def test_a_fact_that_tells_nobody_apart_yields_no_finding(log):
    assert not any(sources(replayed(FITTED, *log)))


def test_a_new_mole_starts_the_answers_afresh():
    log = answer("Ann", "Bo"), entry("new-mole", who="Di"), entry("test", 2, out="Ann")
    assert odds(ANSWERS, *log) == shares(0, 1, 1, 0)


@pytest.mark.parametrize("amount", [1, 10**12])
def test_money_counts_by_its_sign_and_by_who_helped(amount):
    people = {"who": "Ann", "helpers": ["Ann", "Bo"]}
    assert odds(MONEY, entry("money", amount=-amount, **people)) == shares(2, 4, 1, 1)
    assert odds(MONEY, entry("money", amount=amount, **people)) == shares(1, 1, 2, 2)


def test_no_heap_of_facts_passes_the_ceiling():
    capped = MONEY._replace(ceiling=math.log(3))
    assert odds(capped, *[entry("money", amount=-1, who="Ann")] * 300) == shares(3, 1 / 3, 1 / 3, 1 / 3)


def test_surviving_with_a_joker_says_less():
    # Ann's share of the innocents' risk: 1 of 3 if Bo is the mole, and 1 of 2½ if Cy or Di is.
    timeline = replayed(JOKERS, entry("test", out="Ann", jokers={"Bo": 1}))
    assert list(timeline.odds.values()) == shares(0, 1 / 3, 2 / 5, 2 / 5)
    assert sources(timeline) == [[0]]


@pytest.mark.parametrize("screens", [{"out": ["Ann", "Bo"]}, {"unseen": ["Ann", "Bo", "Chloé"], "reds": 2}])
def test_jokers_agree_with_counting_every_set_of_red_screens(screens):
    cast, jokers = TWELVE[:7], {"Bo": 1, "Chloé": 3, "Eva": 1, "Gitte": 2}

    def risk(names, mole):
        pairs = combinations([name for name in names if name != mole], 2)
        return sum(0.5 ** (jokers.get(one, 0) + jokers.get(other, 0)) for one, other in pairs)

    shown = screens.get("out") or screens["unseen"]
    expected = [risk(shown, mole) / risk(cast[:-1], mole) for mole in cast]
    test = entry("test", exempt="Gitte", jokers=jokers, **screens)
    assert odds(JOKERS, test, candidates=cast) == shares(*expected)


def test_the_risk_with_jokers_is_the_one_that_weighs_a_test():
    risk = math.exp(-2 * FITTED.joker)
    expected = shares(0, 1 / 3, 1 / (2 + risk), 1 / (2 + risk))
    assert odds(FITTED, entry("test", out="Ann", jokers={"Bo": 2})) == expected
    none, two, five, many = (
        odds(JOKERS, entry("test", out="Ann", jokers={"Bo": n}))[1] for n in (0, 2, 5, 99)
    )
    assert pytest.approx(1 / 3) == none
    assert none > two > five == many


def test_jokers_carry_over_to_the_test_that_settles_a_cliffhanger():
    cliffhanger = entry("test", unseen=["Ann", "Bo", "Cy"], jokers={"Bo": 1})
    settled = replayed(JOKERS, cliffhanger, entry("test", 2, out="Ann", settles=True))
    assert list(settled.odds.values()) == shares(0, 1 / 3, 2 / 5, 2 / 5)
    assert sources(settled) == [[0], [0]]
    assert sources(replayed(JOKERS, cliffhanger, entry("test", 2, out="Ann"))) == [[0], []]


def test_a_hundred_candidates_with_heaps_of_jokers_stay_possible():
    cast = [f"N{number}" for number in range(100)]
    test = entry("test", out=cast[:60], jokers={name: at**5 for at, name in enumerate(cast)})
    assert all(0 < chance < 1 for chance in odds(FITTED, test, candidates=cast)[60:])


def test_trust_of_nothing_leaves_the_rules_alone():
    log = (
        answer("Ann", "Bo"),
        entry("money", amount=-1, who="Cy"),
        entry("test", out="Ann", jokers={"Di": 2}),
    )
    assert odds(OPINIONS, suspicion("Ann", "Cy"), *log, trust={"suspicion": 0}) == shares(0, 1 / 2, 1, 1)
    assert odds(FITTED, *log, trust={"answer": 0, "money": 0, "jokers": 0}) == shares(0, 1, 1, 1)
    assert odds(ANSWERS, *log, trust={"jokers": 0}) == shares(0, 1 / 2, 1, 1)


@pytest.mark.parametrize("seed", range(15))
def test_cutting_a_season_off_changes_no_earlier_odds(seed):
    data = any_season(random.Random(seed), entries=120)
    whole = replay(read_season(data))
    for episode in range(1, 8):
        cut = replay(read_season(data | {"log": [raw for raw in data["log"] if raw["episode"] <= episode]}))
        assert cut.by_episode == alike(whole.by_episode[: episode + 1])


def test_thousands_of_answers_yield_at_most_two_finite_findings_each():
    dice, log = random.Random(1), []
    for episode in range(1, 101):
        log += [answer(dice.choice(FIVE), dice.sample(FIVE, 2), episode) for _ in range(30)]
        out = dice.choice(FIVE)
        log += [entry("test", episode, out=out), entry("return", episode, who=out)]
    timeline = replayed(FITTED, *log, candidates=FIVE)
    facts = [effect for step in timeline.steps for effect in step.effects if effect.role == "fact"]
    assert 3000 < len(facts) <= 6000
    assert all(math.isfinite(value) for effect in facts for value in effect.logs)
