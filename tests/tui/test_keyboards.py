"""Keys as keyboards and terminals really send them, and the keys of a field."""

import pytest
from driving import ENTER, LEFT, RIGHT, TAB, UP, Viewer, watching
from faces import Molehill, MolehillError, keymap_with, keys
from made_up import clue, toml
from places import ROOT
from textual import events


async def test_caps_lock_on(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("SB", ENTER, "AXC", ENTER, "TD", ENTER)
        assert [each.kind for each in viewer.log] == ["clue", "exit", "test"]
        await viewer.press("U")
        assert len(viewer.log) == 2
        assert "Edit: " in await viewer.press(TAB, "E")
        await viewer.press("<escape>", "u")
        await viewer.press("U")
        assert len(viewer.log) == 2


async def test_an_enter_that_was_pressed_before_the_terminal_was_the_app_s(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("sb\n")
        assert [each.who for each in viewer.log] == [("Bo",)]


async def test_keys_that_come_before_the_first_screen_wait_for_it(write):
    class Hurried(Molehill):
        CSS_PATH = ROOT / "src/molehill/tui/molehill.tcss"

        def on_load(self):
            for key in ("s", "b", "enter"):
                self.post_message(events.Key(key, key if len(key) == 1 else None))

    async with Hurried(write(toml())).run_test() as pilot:
        viewer = Viewer(pilot)
        await viewer.settle()
        assert [each.who for each in viewer.log] == [("Bo",)]


async def test_the_keypad_under_kittys_protocol(write):
    async with watching(write(toml(clue("Ann", 2), clue("Bo", 2)))) as viewer:
        await viewer.press(TAB, "\x1b[57412;129;45u")
        assert [each.who for each in viewer.log] == [("Bo",), ("Ann",)]
        await viewer.press("\x1b[57413u")
        assert [each.who for each in viewer.log] == [("Ann",), ("Bo",)]
        await viewer.press(TAB, "amb", TAB, "\x1b[57412;129;45u", "\x1b[57404;129;53u", ENTER)
        assert viewer.log[-1].amount == -5
        for mark in ("\x1b[57409u", "\x1b[57416u"):
            await viewer.press("<escape>", "sb", TAB, TAB, TAB, "\x1b[57400u", mark, "\x1b[57404u", ENTER)
            assert viewer.log[-1].ratio == 1.5


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("ctrl+i", "send it as tab"),
        ("ctrl+m", "send it as enter"),
        ("Ctrl+H", "send it as backspace"),
        ("ctrl+[", "send it as escape"),
        ("shift+1", "do not send it"),
        ("ctrl+shift+k", "do not send it"),
        ("ctrl+1", "do not send it"),
        ("ctrl+enter", "not send"),
        ("ctrl+q", "both on ctrl\\+q"),
    ],
)
def test_a_key_that_cannot_arrive_is_refused_with_the_reason(key, words):
    with pytest.raises(MolehillError, match=words):
        keymap_with({"suspicious": key})


def test_a_menu_keeps_its_own_keys():
    with pytest.raises(MolehillError, match="the menu and reveal are both on enter"):
        keymap_with({"reveal": "enter"})


async def test_shift_and_a_letter_is_its_capital(write, private_home):
    (private_home / "config.toml").write_text('[keys]\nsuspicious = "shift+k"\nreveal = "shift+z"')
    async with watching(write(toml())) as viewer:
        assert "K suspicious" in viewer.screen
        await viewer.press("Kb", ENTER, "aZb", ENTER)
        assert [each.kind for each in viewer.log] == ["clue", "reveal"]


def test_a_viewers_own_key_wins_over_any_default():
    usual = keymap_with({})
    for together in keys.TOGETHER:
        *others, own = keys.ids(together)
        for name in others:
            key = usual.of(name)[0]
            if key.isalpha() and len(key) == 1:
                keymap = keymap_with({own: key})
                assert keymap.of(own) == [key] and key not in keymap.of(name)
    assert keymap_with({"clears": "f"}).keys_for("face_value") == "ctrl+p"


async def test_the_cursor_and_the_selection_in_a_field(write):
    async with watching(write(toml())) as viewer:
        await viewer.press(
            "nbd", LEFT, "c", "<home>", "a", "<end>", "ef", "<backspace>", LEFT, LEFT, RIGHT, "-"
        )
        await viewer.press("<end>", " gone", "<ctrl+w>", "xyz", "<shift+left>", "<shift+left>", "!", ENTER)
        assert viewer.log[0].note == "abcd-e x!"


async def test_names_and_tags_are_suggested_and_the_arrow_takes_that(write):
    async with watching(write(toml(candidates=["Annemie", "Bo"]))) as viewer:
        assert "annemie" in await viewer.press("san")
        assert "sabotage" in await viewer.press(RIGHT, " b", TAB, "sa")
        await viewer.press(RIGHT)
        await viewer.press("!", ENTER)
        assert (viewer.log[0].who, viewer.log[0].tag) == (("Annemie", "Bo"), "sabotage!")


async def test_no_key_of_fifty_bursts_is_lost(write):
    async with watching(write(toml())) as viewer:
        await viewer.press(*["sbx", "<backspace>", UP, TAB, TAB, "Fell", ENTER] * 50)
        assert [(each.who, each.ratio, each.note) for each in viewer.log] == [(("Bo",), 1.5, "Fell")] * 50


async def test_with_caps_lock_on_the_notice_names_a_key_that_redoes(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("SB", ENTER)
        await viewer.press("U")
        assert "ctrl+y redoes it" in viewer.said
        await viewer.press("<ctrl+y>")
        assert len(viewer.log) == 1


async def test_ctrl_space_works_as_terminals_send_it(write, private_home):
    (private_home / "config.toml").write_text('[keys]\nsuspicious = "ctrl+space"\n')
    async with watching(write(toml())) as viewer:
        await viewer.press("\0b", ENTER)
        assert len(viewer.log) == 1
