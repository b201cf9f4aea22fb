import pytest
from made_up import clue, entry, timeline

from molehill import SeasonError, read_season, replay
from molehill.engine.kinds import ARITHMETIC
from molehill.season.entries import KINDS
from molehill.store.text.edits import entry_of

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]


def test_every_kind_has_the_arithmetic_that_its_role_needs():
    assert ARITHMETIC.keys() == KINDS.keys()
    for kind, model in KINDS.items():
        arithmetic = ARITHMETIC[kind]
        assert bool(arithmetic.judge) == bool(arithmetic.blocks) == (model.role == "judgement"), kind
        assert bool(arithmetic.play) == (model.role == "rule"), kind


def logged(*raws, candidates=SIX):
    """The odds after entries that are put where the app puts them."""
    season = read_season({"candidates": candidates})
    for raw in raws:
        new = entry_of(raw, season)
        season = season.with_entries(season.new_place(new.episode), [new])
    return replay(season).odds


def test_a_new_entry_applies_to_the_odds_on_screen():
    assert logged(entry("new-mole"), clue("Bo", 4))["Bo"] == pytest.approx(4 / 9)
    back = [entry("test", out="Bo"), entry("return", who="Bo", chance="10%")]
    assert logged(*back, clue("Bo", 4))["Bo"] == pytest.approx(4 / 13)
    groups = [{"who": ["Ann", "Cy"], "chance": "60%"}, {"who": ["Dirk", "Eva"], "chance": "40%"}]
    odds = logged(entry("exit", who="Bo"), entry("split", groups=groups), candidates=SIX[:5])
    assert list(odds.values()) == pytest.approx([0.3, 0, 0.3, 0.2, 0.2])


def test_prizes_stakes_group_money_and_entries_that_wait_move_nothing():
    played = timeline(
        entry("prize", jokers={"Ann": 2}, exempt="Bo"),
        entry("stake", points={"Ann": 60}),
        entry("money", amount=-500),
        entry("answer", by="Ann", who=[]),
        clue("has a dog", 4),
        sets={"has a dog": []},
    )
    assert [step.effects for step in played.steps] == [()] * 5
    assert list(played.odds.values()) == pytest.approx([0.25] * 4)


def problem_of(*log, **settings):
    with pytest.raises(SeasonError) as caught:
        timeline(*log, **settings)
    return caught.value.problems[0]


def test_someone_exempt_who_leaves_is_told_how_to_log_a_black_exemption():
    problem = problem_of(entry("test", out="Bo", exempt="Bo"))
    assert problem.cause == "Bo cannot be both exempt and out."
    assert "black exemption" in problem.hint and "leave them out of exempt" in problem.hint


@pytest.mark.parametrize("kind", ["exit", "reveal"])
def test_a_question_hears_of_no_moles_or_episodes(kind):
    message = problem_of(entry(kind, who="Bo"), entry(kind, who="Bo"), about="question").message
    assert "already" in message and "mole" not in message and "episode" not in message
