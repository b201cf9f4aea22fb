"""The line in the app. The cast is invented."""

import tomllib

import pyperclip
import pytest
from driving import CLEAR, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, watching
from made_up import clue, entry, toml
from textual import events

from molehill import load

CAST = ["Ann", "Bo", "Cy", "Dirk", "Kim-Lian", "Laetitia", "Minne", "Splinter"]
UNDO = "<ctrl+z>"


@pytest.fixture
def path(write):
    return write(toml(candidates=CAST))


def written(viewer):
    return tomllib.loads(viewer.path.read_text("utf-8")).get("log", [])


TYPED = {
    "a whole episode": (
        [ENTER, "task Boats", ENTER, "bo lost 5", ENTER, "dirk out", ENTER, RIGHT, "ann suspects bo", ENTER],
        [
            entry("money", task="Boats", amount=-5, who="Bo"),
            entry("test", out=["Dirk"]),
            entry("suspicion", 2, by="Ann", who="Bo"),
        ],
    ),
    "a hunch": ([ENTER, "bo was odd", UP, UP, ENTER], [clue("Bo", 1.5, note="bo was odd")]),
    "a hunch on the highlighted": ([ENTER, DOWN, "so calm", DOWN, ENTER], [clue("Bo", 0.8, note="so calm")]),
    "a suggested word": ([ENTER, "a suspe", TAB, "b", ENTER], [entry("suspicion", by="Ann", who="Bo")]),
    "the highlighted suspects the marked": (
        [DOWN, " ", UP, "as", ENTER],
        [entry("suspicion", by="Ann", who="Bo")],
    ),
    "a name like a word": (["ammin 500", ENTER], [entry("money", amount=500, who="Minne")]),
    "one who failed": (["afsp", ENTER], [entry("attempts", failed={"Splinter": 1})]),
    "one who passed": (["afsp", DOWN, ENTER], [entry("attempts", passed={"Splinter": 1})]),
    "an exemption that is given up": (
        ["azbo exempt", ENTER, "azbo -1 vrijstelling", ENTER, "td", ENTER],
        [entry("prize", exempt=["Bo"]), entry("prize", not_exempt=["Bo"]), entry("test", out=["Dirk"])],
    ),
    "a space for a hyphen": (["skim l", ENTER], [clue("Kim-Lian", 1.25)]),
    "words after a clue's names": (
        ["sbo laat de kist vallen", ENTER],
        [clue("Bo", 1.25, note="laat de kist vallen")],
    ),
    "everyone exempt": (["t", UP, TAB, "all", ENTER], [entry("test", exempt=CAST)]),
    "answers from an earlier episode": (
        ["aaa b in 0", ENTER, "c b", ENTER, "d b in 1", ENTER, "m b", ENTER],
        [
            entry("answer", by=by, who=["Bo"], **({"given_in": 0} if by in ("Ann", "Cy") else {}))
            for by in ("Ann", "Cy", "Dirk", "Minne")
        ],
    ),
    "a second test": (
        [ENTER, "bo out", ENTER, "cy out", ENTER, ENTER, "ann won 5", ENTER],
        [entry("test", out=["Bo"]), entry("test", 2, out=["Cy"]), entry("money", 2, amount=5, who="Ann")],
    ),
    "an undone task": (
        [
            ENTER,
            "task Boats",
            ENTER,
            "bo lost 5",
            ENTER,
            UNDO,
            "bo lost 6",
            ENTER,
            "task X",
            ENTER,
            UNDO,
            "b won 1",
            ENTER,
        ],
        [entry("money", amount=-6, who="Bo"), entry("money", amount=1, who="Bo")],
    ),
    "an edit keeps what was not typed": (
        ["kBoats", ENTER, ENTER, "bo lost 5: fell #odd", ENTER, ESCAPE, TAB, "e", "0 with ann", ENTER],
        [entry("money", task="Boats", amount=-50, who="Bo", tag="odd", note="fell", helpers=["Ann"])],
    ),
    "a note is weighed later": (["nBo hid", ENTER, TAB, "e", UP, ENTER], [clue("Bo", 1.25, note="Bo hid")]),
}


@pytest.mark.parametrize("name", TYPED)
async def test_what_is_typed_is_saved(path, name):
    keys, log = TYPED[name]
    async with watching(path) as viewer:
        await viewer.press(*keys)
        assert written(viewer) == log


@pytest.mark.parametrize("is_muted", [False, True])
async def test_the_line_warns_of_an_amount_in_another_currency(path, is_muted):
    path.write_text(toml(entry("money", amount=-500, off=is_muted)), "utf-8")
    async with watching(path) as viewer:
        await viewer.press(ENTER, "all won $20,000")
        assert "Money: All won €20,000" in viewer.said
        assert "one currency, so this is read as €20,000" in viewer.said


async def test_the_line_invites_previews_and_keeps_the_last_entries_in_sight(path):
    async with watching(path) as viewer:
        assert "type what you see" in viewer.said
        assert "bo lost 500" in await viewer.press(ENTER)
        await viewer.press("all won $20,000")
        assert "Money: All won $20,000" in viewer.said and "one currency" not in viewer.said
        await viewer.press(ENTER, "bo lost 5 with cy", ENTER, "bo lost his coat")
        assert all(
            words in viewer.said for words in ("Bo lost $5 with Cy", "Note on Bo", "“his” is in the way")
        )
        await viewer.press(CLEAR, UNDO, UNDO)
        assert (viewer.log, load(path).currency) == ((), "€")
        await viewer.press(LEFT)
        assert viewer.app.session.episode == 0


async def test_pasted_lines_take_the_chosen_word(path):
    async with watching(path) as viewer:
        await viewer.press("as")
        await viewer.paste("ann bo\r\ncy bo\r\ndirk ann\r\n")
        await viewer.press(ENTER)
        assert [(each.by, *each.who) for each in viewer.log] == [("Ann", "Bo"), ("Cy", "Bo"), ("Dirk", "Ann")]
        assert "Dirk suspects Ann" in viewer.said


async def test_pasted_lines_are_corrected_and_saved_as_one_step(path):
    before = path.read_bytes()
    async with watching(path) as viewer:
        await viewer.paste("man = bo dirk\nann answers not man\ndirk out\nafl 2\ndirk stopt\n")
        assert "already left" in await viewer.press(ENTER)
        assert viewer.log == ()
        await viewer.press(CLEAR, "cy stopt", ENTER)
        assert ([each.kind for each in viewer.log], viewer.app.session.episode) == (
            ["answer", "test", "exit"],
            2,
        )
        await viewer.press(UNDO)
        assert path.read_bytes() == before


async def test_a_paste_arrives_while_the_terminal_has_lost_the_focus(path):
    async with watching(path) as viewer:
        await viewer.press("xw", CLEAR)
        viewer.app.post_message(events.AppBlur())
        await viewer.settle()
        assert "dragged.toml" in await viewer.paste("dragged.toml")


async def test_the_systems_clipboard_is_used_and_a_failed_copy_does_not_say_copied(path, monkeypatch):
    monkeypatch.setattr("pyperclip.paste", lambda: "bo lost 5")
    copied = []
    no_clipboard, _ = pyperclip.init_no_clipboard()
    monkeypatch.setattr(pyperclip, "copy", lambda text: copied.append(text) or no_clipboard(text))
    async with watching(path) as viewer:
        await viewer.press(ENTER, "<ctrl+v>", ENTER, ESCAPE, "xel")
        assert (copied, "Copied" in viewer.said) == (["Episode 1\nBo lost €5\n"], False)


@pytest.mark.parametrize(
    ("typed", "after_tab"),
    [
        ("bo liet de sleutel vallen", "bo liet de sleutel vallen"),
        ("bo verloor 500: liet de sleutel vallen", "bo verloor 500: liet de sleutel vallen"),
        ("bo liet de sleutel bij laet", "bo liet de sleutel bij laetitia "),
        ("bo en cy vallen", "bo en cy vallen af "),
        ("Noah erb", "Noah erbij "),
        ("Sam: alles op bo, 50 punt", "Sam: alles op bo, 50 punten "),
    ],
)
async def test_a_note_is_offered_names_but_no_words_of_the_vocabulary(path, in_dutch, typed, after_tab):
    async with watching(path) as viewer:
        await viewer.press(ENTER, typed, TAB)
        assert viewer.app.screen.panel.field.value == after_tab
