"""Sets, tasks, money, prizes and suspicions, as they are typed."""

import tomllib

import pytest
from driving import BACK_TAB, CLEAR, DOWN, ENTER, ESCAPE, RIGHT, TAB, UP, watching
from made_up import clue, entry, toml

from molehill import load

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]
SETS = {"man": ["Bo", "Dirk"], "over 40": ["Ann", "Dirk"], "has a dog": []}
BOATS = ["gBoat: a c", ENTER]
SPLIT = entry(
    "split",
    groups=[
        {"name": "Boat", "who": ["Ann", "Cy"], "chance": "2/6"},
        {"who": ["Bo", *SIX[3:]], "chance": "4/6"},
    ],
)


def written(viewer):
    return tomllib.loads(viewer.path.read_text("utf-8")).get("log", [])


def money(amount, **keys):
    return entry("money", amount=amount, **keys)


TYPED = {
    "an answer that fits a set": (["aaann man", ENTER], [entry("answer", by="Ann", who=["man"])]),
    "not a set, in Dutch": (["aaa niet man", ENTER], [entry("answer", by="Ann", who=["not man"])]),
    "an answer that fits nobody": (["aaa niemand", ENTER], [entry("answer", by="Ann", who=[])]),
    "suspicions repeat": (
        ["asa b", ENTER, "c d e", ENTER],
        [entry("suspicion", by="Ann", who="Bo"), entry("suspicion", by="Cy", who=["Dirk", "Eva"])],
    ),
    "a clue on a set": (["sover 40", ENTER], [clue("over 40", 1.25)]),
    "a split by a set": (
        ["gman 60%", ENTER],
        [entry("split", groups=[{"who": ["man"], "chance": "60%"}, {"who": ["not man"], "chance": "40%"}])],
    ),
    "a split by a set that is still empty": (
        ["ghas a dog", ENTER, " 60%", ENTER],
        [
            entry(
                "split",
                groups=[{"who": ["has a dog"], "chance": "60%"}, {"who": ["not has a dog"], "chance": "40%"}],
            )
        ],
    ),
    "an amount after a set with a number": (["amover 40 300", ENTER], [money(300, who="over 40")]),
    "a group loses money": ([*BOATS, "amboat lost 500", ENTER], [SPLIT, money(-500, who=["Ann", "Cy"])]),
    "a group in an answer": (
        [*BOATS, "aab boat", ENTER],
        [SPLIT, entry("answer", by="Bo", who=["Ann", "Cy"])],
    ),
    "the whole group": (["amall 1.000", ENTER], [money(1000)]),
    "a set with a number": (["amover 40", TAB, "5", ENTER], [money(5, who="over 40")]),
    "rest in the first list": (
        ["amrest", TAB, "5", TAB, "a b c d", ENTER],
        [money(5, who=SIX[4:], helpers=SIX[:4])],
    ),
    "the next amount": (
        ["amb 10", ENTER, "-20", ENTER, "c", TAB, "30", ENTER],
        [money(10, who="Bo"), money(-20, who="Ann"), money(30, who="Cy")],
    ),
    "a joker": (["azb", ENTER], [entry("prize", jokers={"Bo": 1})]),
    "an exemption": (["az", TAB, "c", ENTER], [entry("prize", exempt=["Cy"])]),
    "a joker from the pot": (
        ["aeb 500", UP, ENTER],
        [money(-500, who="Bo"), entry("prize", jokers={"Bo": 2})],
    ),
    "a stake": (["atb 60 c", ENTER], [entry("stake", points={"Bo": 60, "Cy": 40})]),
    "a friend's stake": (["atb", TAB, "Sam", ENTER], [entry("stake", by="Sam", points={"Bo": 100})]),
    "votes with thousands": (
        ["apf", TAB, "ann 12 bo 30 cy 1.204", ENTER],
        [entry("poll", source="forum", votes={"Ann": 12, "Bo": 30, "Cy": 1204})],
    ),
    "one in ten": (
        ["ao1 op 10", TAB, "1 in 5", ENTER],
        [entry("observation", likelihoods={"Ann": "1 op 10", "Bo": "1 in 5"}, others="50%")],
    ),
}


@pytest.fixture
def path(write):
    return write(toml(candidates=SIX, sets=SETS))


@pytest.mark.parametrize("name", TYPED)
async def test_what_is_typed_is_saved_and_saving_it_again_changes_nothing(name, path):
    keys, log = TYPED[name]
    async with watching(path) as viewer:
        await viewer.press(*keys, ESCAPE)
        assert written(viewer) == log
        before = path.read_bytes()
        assert "Changed to" in await viewer.press(TAB, "e", ENTER)
        assert path.read_bytes() == before


async def test_two_columns_pasted_into_a_poll(path):
    async with watching(path) as viewer:
        await viewer.press("apf", TAB)
        await viewer.paste("Name\tVotes\r\nAnn\t1.204\r\nBo\t30\r\nTotal\t1.234\r\n")
        assert "Left out: Total 1.234" in viewer.said
        await viewer.press(ENTER)
        assert viewer.log[0].votes == {"Ann": 1204, "Bo": 30}


async def test_a_set_is_made_without_leaving_the_form_waits_and_then_counts_from_its_episode(path):
    async with watching(path) as viewer:
        await viewer.press("stall ones", "<ctrl+l>")
        assert "Its name tall ones" in viewer.said
        await viewer.press(ENTER, UP, UP)
        assert "This waits" in viewer.said
        await viewer.press(ENTER, RIGHT)
        assert "Waiting for “tall ones”" in viewer.said
        assert viewer.odds["Bo"] == pytest.approx(1 / 6)
        await viewer.press("xcs", RIGHT, RIGHT, RIGHT, DOWN, " ", ESCAPE)
        assert load(path).sets["tall ones"] == ("Bo",)
        assert viewer.app.session.timeline.face_value.by_episode[1]["Bo"] == pytest.approx(2 / 7)
        assert "Waiting" not in viewer.said


async def test_a_set_is_corrected_in_the_form_and_renamed_in_the_grid(path):
    async with watching(path) as viewer:
        await viewer.press("aaa man", "<f2>", " c", ENTER)
        assert "man: Bo, Dirk and Cy" in viewer.said
        await viewer.press(
            ENTER, ESCAPE, "xcse", BACK_TAB, CLEAR, "male", ENTER, "nred hair", TAB, "f", ENTER
        )
        assert written(viewer)[0]["who"] == ["male"]
        assert load(path).sets["red hair"] == ("Fay",)
        await viewer.press("<delete>", "<left>", "<left>", "<left>", "<delete>")
        assert list(load(path).sets) == ["male", "over 40", "has a dog"]


async def test_entries_carry_the_task_until_it_changes_the_test_comes_or_the_episode_turns(path):
    async with watching(path, size=(120, 40)) as viewer:
        await viewer.press("kThe boats", ENTER, "sa", ENTER, "amb 5", ENTER, ESCAPE)
        assert "The boats ▸│ Bo won €5" in viewer.text_in("#log")
        assert viewer.text_in("#log").count("The boats") == 1
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER, "kKnots", ENTER, "sa", ENTER, "tf", ENTER, "sa", ENTER)
        await viewer.press("kLate", ENTER, RIGHT, "sa", ENTER)
        assert [each.task for each in viewer.log] == [*["The boats"] * 3, "Knots", "", "", ""]
        assert "pot €5" in viewer.screen


async def test_a_prize_at_the_pots_cost_counts_once_and_is_undone_as_one(path):
    before = path.read_bytes()
    async with watching(path) as viewer:
        await viewer.press("aeb", TAB, "750", DOWN, TAB, TAB, "2", ENTER)
        assert written(viewer) == [
            money(-750, who="Bo"),
            entry("prize", exempt=["Bo"]),
            clue("Bo", 2, tag="egoism"),
        ]
        assert viewer.odds["Bo"] == pytest.approx(2 / 7)
        await viewer.press("u")
        assert path.read_bytes() == before


async def test_the_test_starts_with_what_is_held_and_spends_it(path):
    async with watching(path) as viewer:
        await viewer.press("azb 2 c", TAB, "d", ENTER, RIGHT)
        assert "2♦" in viewer.screen
        await viewer.press("tf", TAB, TAB, "b 1", ENTER)
        assert (viewer.log[-1].exempt, viewer.log[-1].jokers) == (("Dirk",), {"Bo": 1})
        await viewer.press(RIGHT, "te", ENTER)
        assert (viewer.log[-1].exempt, viewer.log[-1].jokers) == ((), {"Bo": 1, "Cy": 1})
        assert "♦" not in viewer.text_in("#candidates")
