"""A pool that is run from a chat, and logging together. The cast and the players are invented."""

import json

import pytest
from driving import DOWN, ENTER, ESCAPE, TAB, UP, watching
from made_up import TWELVE, clue, entry, toml

from molehill import load

FIVE = ["Ann", "Bo", "Cy", "Dirk", "Eva"]
THREE_LEFT = [entry("test", out="Eva"), clue("Bo", 2, 2), entry("test", 2, out="Dirk")]
CHAT = """[02-01-2027, 20:41:05] Sam: 60 bo 40 ann
[02-01-2027, 20:42:00] Kim: dirk eruit
[02-01-2027, 20:43:00] Kim: inzet
70 op cy
30 op eva
[02-01-2027, 20:44:00] Lou: bo is zo verdacht haha
"""


def stake(by, episode=1, **points):
    return entry("stake", episode, by=by, points=points)


def stakes_in(viewer):
    return [(each.by, each.points) for each in viewer.log if each.kind == "stake"]


@pytest.mark.parametrize("keys", [[], ["xt"], ["at"]], ids=["main screen", "points screen", "stake's line"])
async def test_of_a_chat_only_the_stakes_are_saved_unless_more_is_ticked(write, keys):
    async with watching(write(toml(candidates=FIVE))) as viewer:
        await viewer.press(*keys)
        screen = await viewer.paste(CHAT)
        assert "Sam: stake 60 on Bo, 40 on Ann" in screen and "· Kim: dirk eruit" in screen
        await viewer.press(DOWN, DOWN, DOWN, TAB, ENTER)
        assert stakes_in(viewer) == [("Sam", {"Bo": 60, "Ann": 40}), ("Kim", {"Cy": 70, "Eva": 30})]
        assert [each.kind for each in viewer.log] == ["stake", "stake", "note"]


async def test_last_weeks_messages_are_left_out_and_one_message_can_be_late(write):
    log = [stake("Sam de Wit", Bo=60), entry("test", out="Eva")]
    async with watching(write(toml(*log, candidates=FIVE))) as viewer:
        await viewer.paste("[20:40] Kim: 5 bo\n[20:41] Sam de Wit: 60 bo\n[20:42] Lou: 9 cy")
        await viewer.press(ENTER)
        assert "Eva has left already" in await viewer.paste("[20:43] Kim: 30 eva")
        await viewer.press("<ctrl+t>", ENTER, "balance sam 7", ENTER)
        assert [getattr(each, "by", "") for each in viewer.log] == [
            "Sam de Wit",
            "Kim",
            "",
            "Lou",
            "Sam de Wit",
        ]


def test_a_friend_with_another_spelling_is_told_about(molehill, write):
    theirs = write(toml(entry("test", out="Eefa"), candidates=[*FIVE[:4], "Eefa"]), "sam.toml")
    assert "sam's file has Eefa" in molehill("log", mine(write), "--from", theirs)[2]


def test_the_points_screen_says_who_has_not_staked(molehill, write):
    log = [stake("Sam", Bo=5), stake("Kim", Bo=5), entry("test", out="Eva"), stake("Kim", 2, Bo=5)]
    assert "No stake yet: you and Sam." in molehill("points", write(toml(*log, candidates=FIVE)))[1]


@pytest.mark.parametrize("how", ["typed", "pasted", "command"])
async def test_a_late_stake_can_be_given_to_the_test_just_logged(molehill, write, how):
    path = write(toml(stake("Sam", Bo=10), entry("test", out="Ann"), candidates=TWELVE))
    if how == "command":
        assert "episode 1, which is logged" in molehill("log", path, "--last-test", "Sam: all on bo")[1]
    else:
        async with watching(path) as viewer:
            if how == "typed":
                assert "For the test of episode 2." in await viewer.press("at")
                await viewer.press(DOWN, "Sam: all on bo")
            else:
                await viewer.paste("[20:41] Sam: all on bo\n[20:42] Kim: ha")
                await viewer.press("<ctrl+t>")
            assert "episode 1, which is logged" in viewer.said
            await viewer.press(ENTER)
            assert viewer.app.session.episode == 2
    assert json.loads(molehill("points", path, "--json")[1])["standings"]["Sam"] == 200


async def test_with_three_left_the_advice_keeps_the_points(molehill, write):
    path = write(toml(*THREE_LEFT, candidates=FIVE))
    assert json.loads(molehill("points", path, "--json")[1])["advice"] == {"Ann": 0, "Bo": 0, "Cy": 0}
    assert sum(json.loads(molehill("points", path, "--json", "--next", "test")[1])["advice"].values()) == 100
    async with watching(path) as viewer:
        await viewer.press("at")
        assert "For the reveal" in viewer.said and "keep your points" in viewer.said
        await viewer.press(ENTER, "arb", ENTER)
    assert json.loads(molehill("points", path, "--json")[1])["standings"] == {"me": 100}


async def test_with_four_left_the_viewer_says_what_comes_next(write):
    async with watching(write(toml(entry("test", out="Eva"), clue("Bo", 50, 2), candidates=FIVE))) as viewer:
        await viewer.press("fat")
        assert "For the test of episode 2" in viewer.said
        await viewer.press(UP)
        assert "For the reveal" in viewer.said
        await viewer.press(ENTER)
        assert stakes_in(viewer) == [("", {"Bo": 89})]


async def test_all_of_the_advice_is_on_screen_with_its_reason(write):
    async with watching(write(toml(entry("prize", jokers={"Bo": 2}), candidates=TWELVE))) as viewer:
        await viewer.press("at")
        said = viewer.said
        await viewer.press(ENTER)
        assert all(f"{count} on {name}" in said for name, count in viewer.log[-1].points.items())
        assert "Bo is safer with 2 jokers" in said


def test_the_standings_for_the_chat_give_nothing_of_the_viewer_away(molehill, write, tmp_path):
    log = [stake("Sam", Bo=60), stake("", Eva=10), *THREE_LEFT[:2], entry("balance", 2, by="Kim", amount=300)]
    log += [stake("Sam", 2, Ann=40), THREE_LEFT[2], stake("", 3, Cy=77), stake("Sam", 3, Bo=123)]
    path = write(toml(*log, candidates=FIVE, title="Autumn"))
    assert molehill("export", path, "--standings")[1].splitlines() == [
        "Episode 3 · Autumn",
        "Standings",
        "1 · Kim 300",
        "2 · Sam 200 (+40)",
        "3 · Me 90",
        "On top if Ann is the mole: Kim",
        "On top if Bo is the mole: Sam",
        "On top if Cy is the mole: Kim",
    ]
    assert molehill("export", path, "--standings", "-o", tmp_path / "pool.png")[0] == 0
    assert (tmp_path / "pool.png").read_bytes().startswith(b"\x89PNG")
    assert "text or png" in molehill("export", path, "--standings", "--format", "csv")[2]


async def test_the_standings_are_copied_and_drawn_from_the_points_screen(write, clipboard):
    path = write(toml(stake("Sam", Bo=60), candidates=FIVE))
    async with watching(path) as viewer:
        assert "Copied" in await viewer.press("xt", "k", pace=1)
        await viewer.press("e", ENTER)
    assert "Sam 100" in clipboard[0] and list(path.parent.glob("*standings*.png"))


def test_the_review_ranks_on_the_same_episodes_and_includes_who_only_staked(molehill, write):
    log = [clue("Bo", 4), stake("Sam", Bo=20, Ann=30), entry("test", out="Eva"), entry("test", 2, out="Dirk")]
    log += [entry("poll", 3, source="Lucky", shares={"Bo": "70%"}), entry("reveal", 3, who="Bo")]
    path = write(toml(*log, candidates=FIVE))
    page = molehill("review", path, "--face-value")[1].split("Who did best")[1].split("Lower is")[0]
    rows = [row.split() for row in page.splitlines()[2:] if row.strip()]
    assert [row[1] for row in rows] == ["you", "Lucky", "Sam", "an"]
    # With 150 points spread evenly, Bo has 50 of the 170 that are not on Eva. Then two guesses among three.
    assert json.loads(molehill("review", path, "--json")[1])["rivals"]["Sam"]["ranked_bits"] == pytest.approx(
        1.645, abs=1e-3
    )


def test_together_is_everyones_view_averaged(molehill, write):
    path = write(toml(entry("poll", source="Mum", shares={"Bo": "70%"})))
    result = json.loads(molehill("compare", path, "--json")[1])
    assert result["together"] == pytest.approx({"Ann": 0.175, "Bo": 0.475, "Cy": 0.175, "Di": 0.175})
    assert (result["sources"]["me"]["Bo"], "together" in molehill("compare", path)[1]) == (0.25, True)


THEIRS = [
    entry("suspicion", by="Ann", who="Bo", note="Hm"),
    clue("Bo", 3),
    entry("answer", by="Cy", who=["man"]),
    entry("answer", by="Bo", who=["tall"]),
    entry("test", out="Eva"),
    entry("money", 2, amount=-5, who="Bo", task="Boats"),
    entry("test", 2, out="Dirk"),
    entry("money", 3, amount=9),
    entry("reveal", 3, who="Bo"),
]


@pytest.fixture
def friend(write):
    return write(toml(*THEIRS, candidates=FIVE, sets={"man": ["Bo", "Dirk"], "tall": ["Cy"]}), "sam.toml")


def mine(write, out="Eva", **settings):
    log = [entry("suspicion", by="Ann", who=["Bo"]), entry("test", out=out)]
    return write(toml(*log, candidates=FIVE, sets={"man": ["Bo"]}, **settings))


def test_a_friends_facts_are_taken_over_up_to_where_the_viewer_is(molehill, write, friend):
    path = mine(write)
    status, said, _ = molehill("log", path, "--from", friend)
    season = load(path)
    assert [each.kind for each in season.log] == ["suspicion", "answer", "answer", "test", "money"]
    assert (season.log[1].who, season.sets) == (("Bo", "Dirk"), {"man": ("Bo",), "tall": ("Cy",)})
    assert (status, "Dirk out" in said) == (0, False)
    assert json.loads(molehill("log", path, "--from", friend, "--json")[1])["added"] == []
    molehill("log", path, "--from", friend, "--episode", 3)
    assert [each.kind for each in load(path).log[5:]] == ["test", "money"]


def test_nothing_is_taken_from_a_friend_with_another_leaver(molehill, write, friend):
    path = mine(write, out="Cy")
    before = path.read_bytes()
    status, _, error = molehill("log", path, "--from", friend)
    assert (status, path.read_bytes()) == (1, before)
    assert "disagree on who left in episode 1" in error and "Eva" not in error


async def test_one_key_takes_them_over_as_one_step_of_undo(write, friend):
    path = mine(write, friends=["sam.toml"])
    before = path.read_bytes()
    async with watching(path) as viewer:
        assert "Took over 3 facts" in await viewer.press("xf", "f", pace=1)
        await viewer.press(ESCAPE, "u")
        assert (path.read_bytes(), viewer.app.session.episode) == (before, 2)
