import pytest
from faces import KINDS, edits
from made_up import clue, entry, timeline, toml

from molehill import SeasonError, read_season, replay

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]


KEYS_OF = {
    "clue": {"who": "Bo", "ratio": 2},
    "split": {"groups": [{"who": "Bo", "chance": 0.8}, {"who": "Cy", "chance": 0.2}]},
    "observation": {"likelihoods": {"Bo": 0.9}, "others": 0.5},
    "test": {"out": "Cy"},
    "exit": {"who": "Cy"},
    "return": {"who": "Di"},
    "join": {"who": "Ed"},
    "new-mole": {"who": "Cy"},
    "reveal": {"who": "Bo"},
    "answer": {"by": "Ann", "who": "Bo"},
    "suspicion": {"by": "Ann", "who": "Bo"},
    "money": {"amount": -500, "who": "Bo"},
    "attempts": {"failed": {"Bo": 2}},
    "poll": {"source": "forum", "votes": {"Bo": 3}},
    "belief": {"who": "Bo", "chance": 0.5},
    "note": {"note": "Hm"},
    "prize": {"jokers": {"Bo": 1}},
    "stake": {"points": {"Bo": 10}},
    "balance": {"by": "Sam", "amount": 10},
}


def test_every_kind_has_the_arithmetic_that_its_role_needs(as_json, write):
    """Only a judgement has a number that may be off, and only a rule changes the game."""
    assert KEYS_OF.keys() == KINDS.keys()
    for kind, model in KINDS.items():
        log = entry("exit", who="Di"), entry(kind, **KEYS_OF[kind])
        step, found = timeline(*log).steps[-1], as_json("why", write(toml(*log)))["ranges"]["Bo"]
        assert bool(step.stated) == (found["high"] - found["low"] > 0.01) == (model.role == "judgement"), kind
        is_changed = (step.before.playing, step.before.revealed) != (step.after.playing, step.after.revealed)
        assert is_changed == (model.role == "rule"), kind


def logged(*raws, candidates=SIX):
    """The odds after entries that are put where the app puts them."""
    season = read_season({"candidates": candidates})
    for raw in raws:
        new = edits.entry_of(raw, season)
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
