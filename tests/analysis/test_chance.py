import math
from dataclasses import replace
from random import Random

import pytest
from faces import chance_of, explain, learn, review, why_tab, words_of
from long_seasons import long_season
from made_up import (
    FOUR,
    TWELVE,
    any_judgement,
    any_season,
    clue,
    entry,
    season,
    timeline,
    toml,
    toml_of,
    viewers_season,
)

from molehill import cautious_odds, read_season, replay
from molehill.analysis.explaining.why import GapReason, effect_of, gap_of

TWO = ["Ann", "Bo"]


def logistic(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def chance(*log, **settings):
    return chance_of(timeline(*log, **settings))


def any_data(seed, entries=80):
    return any_season(Random(seed), entries) | {"trust": {"egoism": 0.7}}


def any_chance(seed, entries=80):
    return chance_of(replay(read_season(any_data(seed, entries))))


@pytest.fixture
def why(as_json, write):
    return lambda *log, **settings: as_json("why", write(toml(*log, **settings)))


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


@pytest.mark.parametrize("seed", range(6))
def test_a_preview_reuses_the_steps_before_it_and_gives_the_same_odds(seed):
    earlier = any_chance(seed, 200)
    at = Random(seed).choice([step.place for step in earlier.steps if step.entry.kind == "clue"])
    changed = earlier.season.with_entries(at, [], replacing=1)
    again, fresh = chance_of(replay(changed, earlier=earlier), earlier), chance_of(replay(changed))
    assert all(ours is theirs for ours, theirs in zip(again.steps[:at], earlier.steps, strict=False))
    assert again.by_episode == fresh.by_episode != earlier.by_episode
    assert chance_of(again) is again


def test_entries_that_are_equal_are_reused_too():
    log = [clue("Bo", 2), clue("Bo", 2)]
    earlier = timeline(*log)
    assert replay(season(*log, clue("Ann", 3)), earlier=earlier).steps[1] is earlier.steps[1]


def test_another_trust_is_not_served_from_an_earlier_timeline():
    earlier = chance(clue("Bo", 4))
    trusted = replace(earlier.season, trust={"clue": 1})
    assert chance_of(replay(trusted, earlier=earlier), earlier).odds == chance_of(replay(trusted)).odds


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
        if (step.place, name) in pushed and not step.turn:
            assert (after > before) == (pushed[step.place, name] > 0)


def test_an_answer_whose_giver_failed_points_one_way_in_the_log_and_in_why():
    exits = entry("exit", who=TWELVE[8:])
    played = chance(
        exits, entry("answer", 2, by="Ann", who="Bo"), entry("test", 2, out="Ann"), candidates=TWELVE
    )
    answer = played.steps[1]
    [push] = [push for push in explain(played, "Bo").pushes if push.place == 1]
    in_the_end = effect_of(played, answer)
    before, after = played.before(answer).odds, played.after(answer).odds
    assert max(after, key=lambda name: abs(after[name] - before[name])) == in_the_end.name == "Bo"
    assert in_the_end.after < in_the_end.before < after["Bo"]
    assert push.is_revised and push.log_ratio < 0


def test_a_tag_that_is_spelt_like_the_game_is_no_rule():
    pushes = explain(timeline(clue("Bo", 9, tag="the game"), entry("exit", who="Di")), "Bo").pushes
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
