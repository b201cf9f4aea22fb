import shutil

import pytest
from driving import CLEAR, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, watching
from faces import Molehill, MolehillError, keymap_with, keys
from made_up import AWKWARD, TWELVE, clue, entry, toml
from places import SEASONS, SHARED_DATA, needs_real_data

from molehill import load

BOTCH = ["<shift+tab>", "50", "<shift+tab>", "75", ENTER]


@pytest.fixture
def example(tmp_path):
    return tmp_path / shutil.copy(SEASONS / "lighthouse.toml", tmp_path)


async def test_a_season_from_a_new_cast_to_next_years_trust(private_home):
    async with watching() as viewer:
        await viewer.press(ENTER)
        await viewer.paste("Ann\r\nBo\r\nCy\r\nDi\r\nEd\r\nFlo\r\n")
        await viewer.press(TAB, "Autumn", ENTER, "te", ENTER, RIGHT, "tf", ENTER, RIGHT)
        assert viewer.path == private_home / "seasons" / "autumn.toml"
        screen = await viewer.press("sb", *BOTCH, "sc", *BOTCH, "f")
        assert list(viewer.odds.values()) == pytest.approx([0.2, 0.3, 0.3, 0.2, 0, 0])
        assert [row.split()[2] for row in screen.replace("▸", " ").replace("│", " ").splitlines()[3:7]] == [
            "20%",
            "30%",
            "30%",
            "20%",
        ]
        assert "The mole was Bo" in await viewer.press("tc", ENTER, RIGHT, "arb", ENTER, "xr")
        assert "untagged clues" in await viewer.press("l")
        await viewer.press("wn", "Gus, Hal", ENTER)
        assert load(viewer.path).candidates == ("Gus", "Hal")
        assert set(load(viewer.path).trust) == {"clue"}
    async with watching() as viewer:
        assert (
            viewer.screen.index("My season")
            < viewer.screen.index("Autumn")
            < viewer.screen.index("New season")
        )


async def test_a_cast_typed_a_name_to_a_line():
    async with watching() as viewer:
        await viewer.press("n", "Jan Willem", ENTER, "Bo", ENTER, "Cy", ENTER, ENTER)
        assert list(viewer.odds) == ["Jan Willem", "Bo", "Cy"]


async def test_changing_an_example_makes_a_copy(private_home):
    async with watching() as viewer:
        await viewer.press(DOWN, ENTER)
        original, before = viewer.path, viewer.path.read_bytes()
        assert "Your copy" in await viewer.press("sb", ENTER)
        assert viewer.path == private_home / "seasons" / "lighthouse.toml"
        assert len(viewer.log) == len(load(original).log) + 1
        assert original.read_bytes() == before


async def test_every_change_in_the_log_can_be_undone_and_redone(write):
    path = write(toml(clue("Ann", 2), clue("Bo", 2), clue("Cy", 2)))
    states = [path.read_bytes()]
    async with watching(path) as viewer:
        await viewer.press(TAB)
        for change in (["-"], ["e", UP, ENTER], ["m", ENTER], [DOWN, "o", UP, ENTER], ["<home>", "d", ENTER]):
            await viewer.press(*change)
            states.append(path.read_bytes())
        assert [(each.who, each.ratio, each.off, each.episode) for each in viewer.log] == [
            (("Cy",), 4, True, 1),
            (("Ann",), 2, False, 2),
        ]
        for state in reversed(states[:-1]):
            await viewer.press("u")
            assert path.read_bytes() == state
        assert "Nothing to undo" in await viewer.press("u")
        await viewer.press("UUUUU")
        assert path.read_bytes() == states[-1]


async def test_deleting_what_a_later_entry_needs_says_which(write):
    async with watching(write(toml(entry("exit", who="Bo"), entry("return", who="Bo")))) as viewer:
        await viewer.press(TAB, DOWN, "d", ENTER)
        assert "another entry (return, episode 1)" in viewer.said
        assert len(viewer.log) == 2


async def test_the_cast_and_settings(write):
    async with watching(write(toml(clue("Bo", 4, tag="odd")))) as viewer:
        await viewer.press(
            "xcrb", TAB, "Bö", ENTER, "xcaEd", ENTER, "xcdc", ENTER, "xct", CLEAR, "Mine", ENTER
        )
        await viewer.press("xcp40", ENTER, "xcu0,5", ENTER)
        season = load(viewer.path)
        assert (season.title, season.candidates) == ("Mine", ("Ann", "Bö", "Di", "Ed"))
        assert (season.priors, season.trust, season.log[0].who) == ({"Ann": 0.4}, {"odd": 0.5}, ("Bö",))
        assert "named in entry 1" in await viewer.press("xcdb", ENTER)


async def test_no_screen_shows_anything_from_a_later_episode(write):
    later = [
        entry("join", 2, who="Zelda"),
        clue("Bo", 9, 2, tag="secret", note="secret"),
        entry("test", 2, out="Di"),
    ]
    path = write(toml(clue("Ann", 2), *later, entry("reveal", 3, who="Zelda", note="It was Zelda")))
    async with watching(path, size=(120, 40)) as viewer:
        for each in (
            "",
            "v",
            "v",
            "v",
            ["s", TAB, "se"],
            "xcu",
            "w",
            ["w", RIGHT],
            "xn",
            "xs",
            "xb",
            "xr",
            "xl",
            "xp",
            "xv",
        ):
            screen = await viewer.press(*each)
            assert not any(words in screen for words in ("Zelda", "secret", "out in"))
            await viewer.press(ESCAPE)
        await viewer.press("td", ENTER)
        assert "an entry in a later episode" in viewer.said
        assert "episode 2" not in viewer.said
        await viewer.press(ESCAPE)
        assert "Reveal of the mole" in (screen := await viewer.press(RIGHT, RIGHT, TAB))
        assert "was Zelda" not in screen
        assert "Episode 4" in await viewer.press(RIGHT, RIGHT, RIGHT)
        assert "Before the show" in await viewer.press(*[LEFT] * 9)


async def test_why_leads_to_the_entry(write):
    async with watching(write(toml(clue("Ann", 4, note="Big"), clue("Ann", 1.5), clue("Bo", 2)))) as viewer:
        assert "Ann's lead rests on one entry" in await viewer.press("fw")
        assert "Ann is ×3 as likely as Bo" in await viewer.press("r")
        assert "Ann is ×0.75 as likely as Bo" in await viewer.press("m")
        assert viewer.log[0].off
        await viewer.press("u")
        assert "Edit: Clue" in (screen := await viewer.press("<home>", "e"))
        assert "Big" in screen


async def test_all_of_twelve_fits_80_by_24_and_any_size_is_survived(write):
    async with watching(write(toml(clue("Bo", 2), candidates=TWELVE))) as viewer:
        for pressed in ("", "s"):
            await viewer.press(pressed)
            assert all(name[:5] in viewer.text_in("#candidates") for name in TWELVE)
        for size in [(1, 1), (10, 5), (30, 8), (59, 20), (250, 9), (20, 70), (200, 60), (80, 24)]:
            await viewer.pilot.resize_terminal(*size)
            await viewer.press(ESCAPE, "v", "w", ESCAPE, "af", ESCAPE, "s")
        assert "Suspicious, episode 1" in viewer.screen


async def test_awkward_text_stays_text_on_every_screen(write):
    log = [clue(name, 2, note=name, tag=name) for name in AWKWARD[:5]]
    log += [entry("poll", source=AWKWARD[0], votes={AWKWARD[0]: 1}), entry("reveal", who=AWKWARD[0])]
    async with watching(write(toml(*log, candidates=AWKWARD, title=AWKWARD[1])), size=(160, 40)) as viewer:
        assert all(name.replace("\x1b", "\ufffd") in viewer.screen for name in AWKWARD)
        for each in ("vvvv", "s", "w", "xn", "xr", "xl", "xcp", [TAB, DOWN, "d"]):
            screen = await viewer.press(*each)
            assert "[/]" in screen
            assert "\x1b" not in screen
            await viewer.press(ESCAPE)
        assert AWKWARD[1] in await viewer.press("xa")


async def test_help_and_the_palette_come_from_the_bindings(example):
    async with watching(example, size=(140, 120)) as viewer:
        screen = await viewer.press("?")
        assert all(
            binding.tooltip in screen
            for binding in (*keys.SEASON, *keys.LOG, *keys.flat(keys.MORE), *keys.flat(keys.TOOLS))
        )
        await viewer.press(ESCAPE, "<ctrl+p>")
        await viewer.press("export svg")
        await viewer.wait_for("as a picture")
        await viewer.press(ENTER)
        await viewer.wait_for("Export up to episode 1")
        await viewer.press(ENTER)
        assert example.with_name("lighthouse-episode-1.svg").read_text("utf-8").startswith("<svg")


async def test_every_theme_works_and_is_remembered(example):
    async with watching(example) as viewer:
        pictures = set()
        for theme in (*viewer.app.available_themes, "textual-light"):
            viewer.app.theme = theme
            await viewer.settle()
            pictures.add(viewer.app.export_screenshot())
        assert len(pictures) > 10
        assert "#0072b2" in viewer.app.export_screenshot()
    assert Molehill(example).theme == "textual-light"


async def test_keys_can_be_remapped_and_ascii_mode_is_ascii(write, private_home):
    (private_home / "config.toml").write_text(
        'ascii = true\n[keys]\nsuspicious = "k"\nmore = "!"\nreveal = "z"\nundo = "ctrl+z"\n'
    )
    async with watching(write(toml())) as viewer:
        assert "k suspicious" in viewer.screen
        await viewer.press("kb", ENTER)
        await viewer.pilot.press("!", "z", "enter")
        assert [each.kind for each in viewer.log] == ["clue", "reveal"]
        for each in ("", "v", "v", "w", [ESCAPE, "xn"], [ESCAPE, "xr", RIGHT], "?", [ESCAPE, ESCAPE, "g"]):
            assert (await viewer.press(*each)).isascii()


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ('[keys]\nsuspicous = "k"', "Did you mean"),
        ('[keys]\nundo = "s"\nredo = "s"', "both on s"),
        ('[keys]\nundo = "oops"', "not a key"),
        ("asci = true", "Did you mean"),
        ("keys = [", "Write"),
    ],
)
def test_a_config_that_cannot_work_says_why(private_home, config, words):
    (private_home / "config.toml").write_text(config)
    with pytest.raises(MolehillError, match=words):
        Molehill()


def test_no_two_default_keys_clash():
    assert keymap_with({"help": "?"}).keys_for("help") == "?"


@needs_real_data
async def test_the_real_seasons_open():
    for path in sorted((SHARED_DATA / "widm" / "facts").glob("*.toml")):
        async with watching(path) as viewer:
            assert "Episode 1 of" in viewer.screen
            assert "The reveal is logged" in await viewer.press(*[RIGHT] * 12)
