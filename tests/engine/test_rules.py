import pytest
from made_up import FOUR, clue, entry, season, timeline

from molehill import SeasonError


def odds(*log, **settings):
    return list(timeline(*log, **settings).odds.values())


def shares(*parts):
    return pytest.approx([part / sum(parts) for part in parts])


def test_two_leavers_with_an_exemption():
    # Ann is exempt: 1 ÷ C(4, 2). The others survived a real risk: 1 ÷ C(3, 2).
    assert odds(entry("test", out=["Di", "Ed"], exempt="Ann"), candidates=[*FOUR, "Ed"]) == shares(
        1, 2, 2, 0, 0
    )


def test_two_reds_among_three_unseen():
    assert odds(entry("test", unseen=["Ann", "Bo", "Cy"], reds=2)) == shares(1, 1, 1, 3)


def test_the_only_unseen_screen_is_red():
    assert odds(entry("test", unseen="Ann")) == shares(0, 1, 1, 1)


def test_a_test_without_screens_says_nothing():
    assert odds(entry("test", exempt="Ann")) == shares(1, 1, 1, 1)


def test_an_exempt_screen_is_not_among_the_unseen_at_risk():
    halves = [
        entry("test", unseen=["Ann", "Bo", "Cy"], exempt="Ann"),
        entry("test", 2, out="Bo", settles=True),
    ]
    assert odds(*halves) == pytest.approx(odds(entry("test", out="Bo", exempt="Ann")))


def test_a_returner_gets_a_third_of_what_they_held():
    assert odds(clue("Ann", 3), entry("exit", who="Ann"), entry("return", who="Ann"))[0] == pytest.approx(
        0.5 / 3
    )


@pytest.mark.parametrize("between", [[entry("new-mole")], []])
def test_a_returner_who_held_nothing_gets_a_third_of_an_even_share(between):
    log = [clue("Ann", 5 if between else 0), entry("exit", who="Ann"), *between, entry("return", who="Ann")]
    assert odds(*log)[0] == pytest.approx(1 / 12)


def test_newcomers_are_not_listed_before_they_join():
    by_episode = timeline(entry("join", 2, who=["Ed", "Flo"])).by_episode
    assert list(by_episode[1]) == FOUR
    assert by_episode[2] == pytest.approx(dict.fromkeys([*FOUR, "Ed", "Flo"], 1 / 6))


def test_a_new_mole_forgets_earlier_evidence():
    log = [clue("Bo", 0), entry("attempts", failed={"Cy": 5}), entry("new-mole", who="Ann")]
    assert odds(*log) == shares(0, 1, 1, 1)


def test_entries_apply_by_episode_and_then_in_file_order():
    assert odds(clue("Bo", 2, episode=2), clue("Cy", 9), entry("new-mole")) == shares(1, 2, 1, 1)


def test_trust_is_a_power_under_the_tag_or_else_the_kind():
    log = [clue("Ann", 4, tag="Sabotage "), clue("Bo", 3), clue("Cy", 0, tag="hunch")]
    assert odds(*log, trust={"sabotage": 0.5, "CLUE": 2, "hunch": 0}) == shares(2, 9, 1, 1)


def test_the_rules_are_never_scaled():
    assert odds(entry("test", out="Di", exempt="Ann", tag="x"), trust={"test": 0, "x": 0}) == shares(
        2, 3, 3, 0
    )


def test_a_muted_entry_is_checked_for_spelling_only_and_its_names_stay_known():
    groups = [{"who": "Ann", "chance": 0.1}]
    log = [entry("join", who="Ed", off=True), clue("Ed", 9), entry("split", groups=groups, off=True)]
    assert timeline(*log).odds == pytest.approx(dict.fromkeys(FOUR, 0.25))
    with pytest.raises(SeasonError, match="Did you mean"):
        season(clue("Anne", 2, off=True))


def test_chances_that_nearly_make_a_whole_are_rescaled():
    groups = [{"who": ["Ann"], "chance": "49%"}, {"who": ["Bo", "Cy"], "chance": "49%"}]
    assert odds(entry("split", groups=groups)) == shares(1.5, 0.75, 0.75, 1)
    assert odds(priors=dict.fromkeys(FOUR, "25.5%")) == shares(1, 1, 1, 1)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ([entry("exit", who="Bo"), entry("test", out="Bo")], "already left in episode 1"),
        ([entry("return", who="Bo")], "without having left"),
        ([entry("test", out="Bo", exempt="Bo")], "exempt"),
        ([entry("test", unseen=["Ann", "Bo"]), entry("test", out="Cy", settles=True)], "unseen screens"),
        ([entry("join", who=["Ed", "Flo"], chance="50%")], "reach 100%"),
        ([entry("join", who="Bo")], "not new"),
        ([clue("Ed", 2), entry("join", who="Ed")], "has not joined yet"),
        ([entry("reveal", who="Bo"), entry("reveal", who="Bo")], "already revealed"),
        ([entry("reveal", who="Bo"), entry("new-mole", 2)], "after the reveal"),
        ([entry("exit", who="Bo"), entry("reveal", who="Bo")], "add a return"),
        ([entry("reveal", 0, who="Bo")], "before the show"),
        ([clue(["Ann", "Bo"], 0), clue(["Cy", "Di"], 0)], "rules out everyone"),
        ([entry("exit", who=FOUR)], "rules out everyone"),
        ([entry("observation", likelihoods={"Ann": 0.5})], "Bo, Cy and Di"),
        ([entry("test", out="Ann", unseen="Bo")], "both out and unseen"),
    ],
)
def test_what_cannot_be_is_refused(log, words):
    with pytest.raises(SeasonError, match=words):
        timeline(*log)


@pytest.mark.parametrize(
    ("log", "episode"),
    [
        ([], 1),
        ([clue("Bo", 2, episode=3)], 3),
        ([entry("test", 3, out="Bo"), entry("poll", 3, source="forum", votes={"Ann": 1})], 4),
        ([entry("test", 3, unseen=["Ann", "Bo"])], 3),
        ([entry("test", 3, unseen=["Ann", "Bo"]), entry("test", 4, out="Bo", settles=True)], 4),
        ([entry("test", 3, out="Bo"), entry("reveal", 4, who="Ann")], 1),
    ],
)
def test_where_a_season_opens(log, episode):
    assert season(*log).opening_episode == episode
