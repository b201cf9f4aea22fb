import json

import pytest
from driving import ENTER, watching
from faces import staking
from made_up import clue, entry, timeline, toml

SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay"]


def stake(episode=1, by=None, **points):
    return entry("stake", episode, points=points, **({"by": by} if by else {}))


def out(names, episode=1):
    return entry("test", episode, out=names)


@pytest.fixture
def held(as_json, write):
    return lambda *log: as_json("points", write(toml(*log, candidates=SIX)))["standings"]


@pytest.mark.parametrize(
    ("log", "points"),
    [
        ([], 100),
        ([stake(Ann=60, Bo=40)], 100),
        ([stake(Ann=60, Bo=40), out("Cy")], 200),
        ([stake(Ann=60, Bo=40), out("Cy"), stake(2, Ann=60, Bo=140), out("Ann", 2)], 280),
        ([stake(Ann=30, Bo=10), out("Bo")], 120),
        ([stake(Ann=100), out("Cy"), out("Ann", 2)], 200),
        ([stake(Cy=100), stake(Ann=50), out("Cy")], 150),
        ([stake(Ann=50), stake(Cy=100) | {"off": True}, out("Cy")], 150),
        ([stake(Ann=100), out("Ann") | {"off": True}], 100),
        ([out("Cy"), stake(Ann=100)], 100),
        ([stake(Ann=100), entry("test", unseen=["Bo", "Cy"]), entry("test", 2)], 100),
        ([stake(Ann=70, Bo=30), entry("test", unseen=["Bo", "Cy"]), out("Bo", 2) | {"settles": True}], 140),
        ([stake(Ann=50, Bo=30, Cy=20), out(["Bo", "Cy"])], 100),
        ([stake(Ann=70, Bo=30), entry("exit", who="Bo")], 100),
        ([stake(Ann=70, Bo=30), entry("exit", who="Bo"), out("Cy")], 140),
        ([stake(Ann=70, Bo=30), entry("exit", who="Bo"), stake(Ann=100), out("Cy")], 200),
        ([stake(Ann=70, Bo=30), entry("exit", who="Bo"), entry("return", who="Bo"), out("Cy")], 200),
        ([stake(Ann=70, Bo=30), entry("new-mole", who="Bo"), out("Cy", 2)], 140),
        ([stake(Ann=50, Bo=30), entry("reveal", who="Ann")], 120),
        ([stake(Ann=100), out("Cy"), entry("reveal", who="Bo")], 200),
        ([stake(Ann=150, Bo=50), out("Bo")], 150),
        ([stake(Ann=100), out("Ann"), stake(2, Bo=100), out("Cy", 2)], 0),
    ],
)
def test_settlement(held, log, points):
    assert held(*log) == {"me": points}


def test_players_are_matched_like_names_and_replace_only_their_own_stakes(held):
    log = stake(Ann=100), stake(by="Sam", Bo=100), stake(by=" sam", Cy=10), stake(by="Kim", Bo=100), out("Bo")
    assert held(*log) == {"me": 200, "Sam": 110, "Kim": 0}
    assert held(stake(Ann=100), stake(by="Me", Ann=10), out("Bo")) == {"me": 110}


def test_a_stake_never_moves_the_odds():
    assert timeline(clue("Bo", 2), stake(Ann=100)).odds == timeline(clue("Bo", 2)).odds


def test_check_lists_stakes_that_do_not_count_as_written(molehill, write):
    log = stake(Ann=100), out("Di"), stake(2, Ann=201), stake(2, by="Sam", Di=5), stake(2, Ann=200)
    _, output, errors = molehill("check", write(toml(*log)))
    said = " ".join((output + errors).split())
    assert said.count("scaled down") == 1
    assert "201 points of the 200" in said
    assert "Di has left" in said


def test_the_command_at_each_episode(molehill, write):
    log = (
        stake(Ann=60, Bo=40),
        stake(by="Sam", Cy=80),
        out("Di"),
        stake(2, Ann=60, Bo=140),
        stake(2, by="Kim", Cy=9),
    )
    path = write(toml(*log, out("Ann", 3), priors={"Ann": "40%", "Bo": "30%", "Cy": "20%"}))

    def at(episode):
        return json.loads(molehill("points", path, "--json", "--episode", episode)[1])

    assert at(0)["advice"] == {"Ann": 40, "Bo": 30, "Cy": 20, "Di": 10}
    assert at(1)["standings"] == {"me": 200, "Sam": 180}
    assert at(2)["if_mole"]["Bo"] == {"me": 280, "Sam": 180, "Kim": 91}
    assert at(3)["by_episode"]["me"] == [100, 200, 200, 280]
    # With two left it is for the reveal: a fifth of the points, on someone at 60%.
    assert sum(at(3)["advice"].values()) == 56
    rows = [row.split() for row in molehill("points", path, "--episode", 2)[1].splitlines()]
    assert ["1", "you", "200", "Bo", "140,", "Ann", "60"] in rows
    assert ["Cy", "22%", "Sam", "180", "0"] in rows


def test_a_friends_own_stakes_are_settled_by_my_log(molehill, write):
    mine = write(toml(stake(by="SAM", Bo=50), out("Di"), out("Cy", 2), candidates=SIX, friends=["sam.toml"]))
    theirs = out("di"), stake(ann=100, cy=50), stake(by="Kim", ann=1), stake(3, ann=1)
    write(toml(*theirs, candidates=[name.lower() for name in SIX]), "sam.toml")
    result = json.loads(molehill("points", mine, "--json")[1])
    assert result["by_episode"] == {"me": [100, 100, 100], "sam": [100, 150, 200]}
    assert result["open_stakes"]["sam"] == {}


def test_what_a_form_needs():
    season = timeline(stake(Ann=100), out("Fay"), stake(2, Bo=200), out("Ed", 2), candidates=SIX)
    desk = staking(season)
    assert (desk.held, staking(season, by="Sam").held, staking(season, place=2).held) == (400, 100, 200)
    assert "Ed" in staking(season, place=2).advice()
    assert desk.advice() == {"Ann": 100, "Bo": 100, "Cy": 100, "Di": 100}
    assert desk.chance_of_losing_all({"Ann": 399}) == desk.chance_of_losing_all({"Ann": 399, "Bo": 1}) == 0
    assert desk.chance_of_losing_all({"Ann": 399, "Ed": 1}) == pytest.approx(0.25)
    assert desk.chance_of_losing_all({"Ed": 400}) == 1
    assert desk._replace(is_for_the_reveal=True).chance_of_losing_all({"Ann": 399, "Bo": 1}) == pytest.approx(
        0.5
    )


async def test_a_stake_that_is_typed_says_what_it_risks_and_stays_within_what_is_held(write):
    log = stake(Ann=100), out("Fay"), stake(2, Bo=200), out("Ed", 2)
    async with watching(write(toml(*log, candidates=SIX))) as viewer:
        await viewer.press("at", "ann 400")
        assert "400 of 400 points. Chance of losing everything: 25%." in viewer.said
        await viewer.press(" bo 1", ENTER)
        assert "only 400" in viewer.said and len(viewer.log) == len(log)


def test_before_the_final_it_says_what_to_stake_for_the_reveal(molehill, write):
    path = write(toml(out("Di"), priors={"Ann": "75%", "Bo": "15%", "Cy": "10%", "Di": "0%"}))
    assert "Then stake Ann 50, and keep the rest." in " ".join(molehill("points", path)[1].split())


@pytest.mark.parametrize("me", ["Me", "ik", "you"])
def test_a_stake_by_the_viewer_in_so_many_words(held, me):
    assert held(stake(by=me, Ann=100), out("Bo")) == {"me": 200}
