"""The one number on screen, questions, and the charts."""

import re

import pytest
from driving import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, watching
from faces import keys
from made_up import clue, entry, toml
from places import SEASONS
from textual.screen import Screen

from molehill import cautious_odds, load, replay

PILE = [clue("Bo", 2)] * 5


async def test_the_chance_is_the_headline_and_face_value_is_one_key_away(write):
    path = write(toml(*PILE))
    chance = f"Bo {cautious_odds(replay(load(path))).odds['Bo']:.0%}"
    async with watching(path) as viewer:
        assert chance in viewer.text_in("#candidates")
        assert chance in viewer.text_in("#chart")
        assert "5 clues about Bo: this may simply be how Bo is" in viewer.said
        await viewer.press("sb")
        preview = re.search(rf"{chance} → (\d+%)", viewer.said)[1]
        assert f"→{preview}" in viewer.text_in("#candidates")
        await viewer.press(ENTER)
        assert f"Bo {preview}" in viewer.text_in("#candidates")
        await viewer.press("u")
        assert "At face value" in await viewer.press("f")
        assert "Bo 91%" in viewer.text_in("#candidates")
        await viewer.press("f")
        assert chance in viewer.text_in("#candidates")


async def test_a_question_has_no_words_or_keys_of_the_show(write):
    log = [clue("Sofa", 4, note="Sat there"), clue("Car", 2, 2), entry("reveal", 2, who="Sofa")]
    path = write(toml(*log, candidates=["Sofa", "Car", "Bag"], about="question"), "keys.toml")
    visits = [
        "",
        "s",
        "c",
        "n",
        "a",
        "ao",
        "ap",
        "ag",
        "ab",
        "ar",
        "x",
        "xc",
        "xe",
        "xec",
        "xcp",
        "xcu",
        "xca",
        "?",
    ]
    visits += [
        "w",
        "xs",
        "xn",
        "xb",
        "xr",
        "xf",
        "xv",
        "xp",
        "z",
        "xcs",
        [TAB, "o"],
        "e",
        *["v"] * 4,
    ]
    async with watching(path, size=(100, 30), episode=2) as viewer:
        assert viewer.chances == viewer.odds
        for visit in visits:
            screen = await viewer.press(*visit, pace=2)
            assert not re.findall(r"(?i)\bmoles?\b|candidate|episode", screen), (visit, screen)
            await viewer.press(ESCAPE)
        for key in "tgk":
            # It is no key here, so it starts a line.
            await viewer.press(key)
            assert viewer.app.screen.panel.field.value == key
            await viewer.press(ESCAPE)
        await viewer.press("?")
        help_text = " ".join(text.plain for text in viewer.app.screen.body.page.lines)
        assert not re.findall(r"(?i)\bmoles?\b|candidate|episode|red screen", help_text)


async def test_a_question_can_be_started():
    async with watching() as viewer:
        await viewer.press("aSofa, Car and Bag", ENTER)
        assert load(viewer.path).is_question
        assert list(viewer.odds) == ["Sofa", "Car", "Bag"]


async def test_the_chart_takes_the_whole_screen_and_a_cursor_reads_it(write):
    async with watching(write(toml(clue("Bo", 3), clue("Bo", 3, 2)))) as viewer:
        await viewer.press("f")
        assert "Who is the mole?" not in await viewer.press("z")
        assert "Bo 50%" not in await viewer.press(LEFT)
        assert "Bo 50%" in await viewer.press(LEFT)
        assert "chart 2/" in await viewer.press("v")
        assert "Log" in await viewer.press("z")


async def test_playing_back_shows_each_episode_without_the_next(monkeypatch):
    every = Screen.set_interval
    monkeypatch.setattr(Screen, "set_interval", lambda self, _, *tick, **how: every(self, 0.05, *tick, **how))
    async with watching(SEASONS / "lighthouse.toml", episode=2) as viewer:
        await viewer.press("xy")
        await viewer.wait_for("Episode 2 of 8")
        await viewer.pilot.pause(0.3)
        assert "Episode 2 of 8" in viewer.screen
        assert "Episode 3 of 8" in await viewer.press(ENTER)
        assert viewer.app.session.timeline.episode == 3
        await viewer.press(" ")
        await viewer.wait_for("Episode 8 of 8")
        assert "Episode 2 of 8" in await viewer.press(ESCAPE)


@pytest.mark.parametrize("names", [["👨‍👩‍👧 Fam", "❤️ Bo", "🇧🇪 Cy"], ["अर्जुन", "प्रिया", "王小明"]])
async def test_borders_stay_in_line_with_any_names(write, names):
    async with watching(write(toml(clue(names[0], 2), clue(names[1], 3), candidates=names))) as viewer:
        for keys_pressed in ("", "v", "v", "v", "v", ["s", DOWN], [ESCAPE, "w", RIGHT]):
            await viewer.press(*keys_pressed)
            assert {row.cell_length for row in viewer.app.screen._compositor.render_strips()} == {80}
            assert all(row[-1] in "│╮╯" for row in viewer.screen.splitlines()[1:-1])


def test_what_a_question_leaves_out_or_rewords_exists():
    assert set(keys.ALL) >= keys.ONLY_FOR_THE_SHOW


async def test_a_question_has_no_face_value_to_switch_to(write):
    async with watching(write(toml(clue("Ann", 2), about="question"))) as viewer:
        assert "face value" not in (await viewer.press("f")).lower()
