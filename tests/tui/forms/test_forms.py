import gc
import tomllib
from random import Random

import pytest
from driving import CLEAR, DOWN, ENTER, ESCAPE, RIGHT, TAB, UP, watching
from faces import KINDS
from faces import keys as registry
from made_up import AWKWARD, TWELVE, any_season, clue, entry, toml, toml_of
from places import ROOT
from textual.widget import Widget

TEN = TWELVE[:10]
THIRDS = [TEN[:3], TEN[3:6], TEN[6:]]


def written(viewer):
    return tomllib.loads(viewer.path.read_text("utf-8")).get("log", [])


def groups(*chances):
    return [{"who": who, "chance": chance} for who, chance in zip(THIRDS, chances, strict=True)]


TYPED = {
    "a clue": (["sb", ENTER], [clue("Bo", 1.25)]),
    "the highlighted": ([DOWN, "c", UP, ENTER], [clue("Bo", "2/3")]),
    "the marked": ([" ", DOWN, " s", UP, UP, ENTER], [clue(["Ann", "Bo"], 2)]),
    "tag and note": (
        ["schloe,j", TAB, "sab", TAB, "Fell", ENTER],
        [clue(["Chloé", "Jan Willem"], 1.25, tag="sabotage", note="Fell")],
    ),
    "a tag of one's own": (["sb", TAB, "sab ", ENTER], [clue("Bo", 1.25, tag="sab")]),
    "a ratio": (["sb", TAB, TAB, TAB, "1,7", ENTER], [clue("Bo", 1.7)]),
    "three groups": (
        ["ga b c", TAB, "d e f", ENTER],
        [entry("split", groups=groups("3/10", "3/10", "4/10"))],
    ),
    "a shifted group": (
        ["ga b c", TAB, "d e f", UP, UP, UP, UP, ENTER],
        [entry("split", groups=groups("21.4%", "50%", "28.6%"))],
    ),
    "a named group": (
        ["gBoat: a b 60%", TAB, TAB, "e f g h i j", ENTER],
        [
            entry(
                "split",
                groups=[
                    {"name": "Boat", "who": TEN[:2], "chance": "60%"},
                    {"who": TEN[2:4], "chance": "40%"},
                ],
            )
        ],
    ),
    "a test": (
        ["ta b", TAB, "c", TAB, "d 2 e", ENTER],
        [entry("test", out=["Ann", "Bo"], exempt=["Chloé"], jokers={"Dirk": 2, "Eva": 1})],
    ),
    "a survivor": (
        ["tb", DOWN, ENTER],
        [entry("test", out=["Bo"]), entry("return", who=["Bo"], note="Survived a red screen")],
    ),
    "no screens": (["t", UP, ENTER], [entry("test")]),
    "a cliffhanger": (
        ["t", TAB, TAB, TAB, "a b c", ENTER, RIGHT, "tb", ENTER, "y", ENTER],
        [entry("test", unseen=TEN[:3]), entry("test", 2, out=["Bo"], settles=True)],
    ),
    "an exit and a return": (
        ["axb", ENTER, "ac", ENTER],
        [entry("exit", who="Bo"), entry("return", who="Bo")],
    ),
    "the mole leaves": (["axb", DOWN, ENTER], [entry("new-mole", who="Bo")]),
    "a new mole": (["aw", ENTER], [entry("new-mole")]),
    "a newcomer": (["ajKees van Dam", TAB, "5", ENTER], [entry("join", who="Kees van Dam", chance="5%")]),
    "answers repeat": (
        ["aab c d", ENTER, "a", TAB, "a e", TAB, "0", ENTER, ESCAPE],
        [
            entry("answer", by="Bo", who=["Chloé", "Dirk"]),
            entry("answer", by="Ann", who=["Ann", "Eva"], given_in=0),
        ],
    ),
    "money repeats": (
        ["kBoats", ENTER, "amb", TAB, "1.500,-", DOWN, ENTER, "a", TAB, "20", TAB, "rest", ENTER, ESCAPE],
        [
            entry("money", task="Boats", amount=-1500, who="Bo"),
            entry("money", task="Boats", amount=20, who="Ann", helpers=TEN[1:]),
        ],
    ),
    "attempts": (
        ["afa failed 2, b failed, b c passed", ENTER],
        [entry("attempts", failed={"Ann": 2, "Bo": 1}, passed={"Bo": 1, "Chloé": 1})],
    ),
    "an observation": (
        ["ao90", TAB, "0,2", ENTER],
        [entry("observation", likelihoods={"Ann": "90%", "Bo": 0.2}, others="50%")],
    ),
    "a friend's pick": (["apMum", TAB, "b", ENTER], [entry("poll", source="Mum", shares={"Bo": "50%"})]),
    "a forum": (
        ["apf", TAB, "a 40% b 25,5%", ENTER],
        [entry("poll", source="forum", shares={"Ann": "40%", "Bo": "25,5%"})],
    ),
    "votes": (["apf", TAB, "a 12, b 5", ENTER], [entry("poll", source="forum", votes={"Ann": 12, "Bo": 5})]),
    "a gut pick": (["agb", UP, ENTER], [entry("poll", source="gut", shares={"Bo": "55%"})]),
    "a belief": (
        ["aba", DOWN, TAB, TAB, "a b", ENTER],
        [entry("belief", who="Ann", chance="45%", given=["Ann", "Bo"])],
    ),
    "how sure": (["agw", TAB, "80", ENTER], [entry("poll", source="gut", shares={"Jan Willem": "80%"})]),
    "a clue follows a red screen that was survived": (
        ["tb", DOWN, ENTER, "sb", ENTER],
        [
            entry("test", out=["Bo"]),
            entry("return", who=["Bo"], note="Survived a red screen"),
            clue("Bo", 1.25),
        ],
    ),
    "a clue on a newcomer follows their join": (
        ["tb", ENTER, "ajZed", ENTER, "sz", ENTER],
        [entry("test", out=["Bo"]), entry("join", who="Zed"), clue("Zed", 1.25)],
    ),
    "a note": (["nOdd", ENTER], [entry("note", note="Odd")]),
    "a clue follows the test": (
        ["tb", ENTER, "sa", ENTER],
        [entry("test", out=["Bo"]), clue("Ann", 1.25)],
    ),
}


@pytest.mark.parametrize("name", TYPED)
async def test_what_is_typed_in_one_burst_is_saved(name, write):
    keys, log = TYPED[name]
    async with watching(write(toml(candidates=TEN))) as viewer:
        await viewer.press(*keys)
        assert "u undoes it" in viewer.said
        assert written(viewer) == log


@pytest.mark.parametrize("source", ["every kind", "awkward names"])
async def test_saving_an_entry_unchanged_changes_no_byte(source, write):
    frozen = (ROOT / "tests" / "formats" / "format-1.toml").read_bytes()
    path = write(frozen if source == "every kind" else toml_of(any_season(Random(4), candidates=AWKWARD)))
    before = path.read_bytes()
    async with watching(path, episode=9) as viewer:
        await viewer.press(TAB)
        for _ in viewer.log:
            assert "Edit: " in (screen := await viewer.press("e"))
            assert "\x1b" not in screen
            assert "Changed to" in await viewer.press(ENTER, DOWN)
            assert path.read_bytes() == before


async def test_the_preview_shows_the_new_odds_and_warns(write):
    async with watching(write(toml(entry("money", amount=-5, who="Bo"), trust={"money": 0.001}))) as viewer:
        screen = await viewer.press("fsb", UP, UP)
        assert all(words in screen for words in ("Bo 25% → 40%", "×2 clear", "Of ten moles", "are one event"))
        assert "rules out Bo" in await viewer.press(TAB, TAB, TAB, TAB, "0", TAB, "50")
        assert "rules out Ann, Cy and Di" in await viewer.press(CLEAR, "0", "<shift+tab>", CLEAR, "50")
        assert len(viewer.log) == 1


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["syv"], "could be Yvon or Yvonne"),
        (["szed"], "is not a candidate"),
        (["sbo", TAB, TAB, TAB, TAB, "750", TAB, "50"], "is not a chance"),
        (["tbo", TAB, "bo"], "black exemption"),
        (["gbo 70%", TAB, "yvon yvonne 20%"], "add up to 90%"),
        (["ambo", TAB, "1,5"], "not a whole number"),
    ],
)
async def test_bad_input_saves_nothing_and_keeps_what_was_typed(write, keys, words):
    async with watching(write(toml(candidates=["Yvon", "Yvonne", "Bo"]))) as viewer:
        screen = await viewer.press(*keys, ENTER)
        assert words in screen
        assert keys[-1][-2:] in screen
        assert viewer.log == ()


async def test_a_gut_pick_hides_the_odds(write):
    async with watching(write(toml(clue("Bo", 5)))) as viewer:
        assert "62%" in await viewer.press("f")
        screen = await viewer.press("ag")
        assert "62%" not in screen
        assert "hidden" in screen
        assert "62%" in await viewer.press(ESCAPE)


async def test_closed_forms_are_let_go_of(write):
    def widgets():
        gc.collect()
        return sum(isinstance(each, Widget) for each in gc.get_objects())

    async with watching(write(toml(clue("Bo", 2)))) as viewer:
        keys = ["s", ENTER, "t", ESCAPE, "g", ESCAPE]
        await viewer.press(*keys * 2)
        before = widgets()
        await viewer.press(*keys * 5)
        assert widgets() < before + 20


async def test_every_kind_of_entry_has_a_form_and_a_key(write):
    actions = [binding.action for binding in registry.ALL.values()]
    logging = {action.split("'")[1] for action in actions if action.startswith("enter(")}
    # A balance is only ever typed in the line.
    assert set(KINDS) - logging == {"clue", "balance"}
    async with watching(write(toml(entry("exit", who="Di")))) as viewer:
        for name in sorted(logging | set(KINDS)):
            assert not viewer.app.screen.panel
            await viewer.app.screen.run_action(f"enter('{name}')")
            await viewer.settle()
            assert viewer.app.screen.panel, name
            await viewer.press(ESCAPE)
