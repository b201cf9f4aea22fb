"""The app in Dutch: it shows all that it shows in English, and writes the same files."""

import re
import shutil
from pathlib import Path

import pytest
from driving import ENTER, ESCAPE, RIGHT, TAB, watching
from faces import keys
from places import SEASONS
from rich.cells import cell_len
from textual.widgets import Tab

from molehill import language

CAST = 'candidates = ["Ann", "Bo", "Cy"]\n[sets]\nman = ["Bo"]\n'


def in_menu(opener, menu):
    return [(*opener, binding.key) for binding in keys.flat(menu)]


# The keys that lead to each place from the main screen.
TOURS = {
    "lighthouse.toml": [
        *[(), (TAB,), (TAB, "o"), *"scgtnkaxwz?"],
        *["xc", "xcsn", "xe", "xw", "xv", "xp", "xf", "xh", "xho", "xd", "xj", "/", "xry"],
        *in_menu("a", keys.MORE),
        *in_menu("xc", keys.SETTINGS),
    ],
    "keys.toml": [(), *"scaxwz", "ab", "ao", "ar", (TAB,)],
    None: [(), *"naio"],
}


def labels_on(screen):
    """Every label that should be there, and whether its place has room for it."""
    for tab in screen.query(Tab):
        yield tab.label_text, True
    for menu in screen.query("Menu"):
        yield from ((item.label, True) for item in menu.items)
    choices, fields = set(screen.query("Choice")), set(screen.query("Field"))
    for each in screen.query("Labelled"):
        control = each.control
        if control.region.area:
            yield control.label, True
            if control in choices and control.name == "situation":
                yield control.options[control.chosen], True
            elif control in choices:
                yield from ((option, True) for option in control.options.values())
            elif control in fields and not control.value:
                yield control.placeholder, cell_len(control.placeholder) <= control.size.width


def faults_on(viewer):
    """The labels that do not show whole, and the footer's keys that only English has room for."""
    screen, text = viewer.app.screen, viewer.screen
    language.use("en")
    in_english = screen.active_bindings
    language.use("nl")
    footer = screen.active_bindings
    labels = [each.binding.description for each in footer.values()]
    return [
        *(label for label, fits in labels_on(screen) if not (fits and label in text)),
        *(label for label in labels if label not in text.splitlines()[-1]),
        *(each.binding.description for key, each in in_english.items() if key not in footer),
    ]


async def lasting_faults(viewer):
    """The footer is empty for a frame while it gains keys."""
    for _ in range(30):
        if not (found := faults_on(viewer)):
            break
        await viewer.pilot.pause(0.1)
    return found


@pytest.mark.parametrize("name", TOURS)
async def test_dutch_fits_in_80_by_24(name, tmp_path, in_dutch):
    path, faults = name and Path(shutil.copy(SEASONS / name, tmp_path)), {}
    async with watching(path, episode=2) as viewer:
        home = viewer.app.screen
        for place in TOURS[name]:
            for key in place:
                await viewer.press(key)
            assert viewer.app.screen is not home or home.panel or place in ((), (TAB,)), place
            found = await lasting_faults(viewer)
            for _ in viewer.app.screen.query(Tab)[1:]:
                await viewer.press(RIGHT)
                found += await lasting_faults(viewer)
            faults |= {place: set(found)} if found else {}
            while viewer.app.screen is not home or home.panel:
                await viewer.press(ESCAPE)
            if TAB in place:
                await viewer.press(TAB)
    assert not faults, str(faults)


async def test_the_tour_finds_the_labels_of_menus_fields_and_choices(write):
    async with watching(write(CAST)) as viewer:
        for key, selectors in (("s", ["Labelled", "Field", "Choice"]), ("a", ["Menu"])):
            await viewer.press(key)
            assert all(viewer.app.screen.query(selector) for selector in selectors)
            await viewer.press(ESCAPE)


async def test_the_palette_switches_the_language_and_it_is_remembered(molehill, write):
    async with watching(write(CAST)) as viewer:
        assert "Who is the mole?" in viewer.screen
        await viewer.press("<ctrl+p>")
        await viewer.press("Nederlands")
        await viewer.wait_for("Language · Taal")
        await viewer.press(ENTER)
        screen = await viewer.wait_for("Wie is de mol?")
        assert "suspicious" not in screen
        await viewer.wait_for("s verdacht")
    language.use("en")
    assert molehill("odds", "--help")[1].startswith("gebruik: ")


async def test_what_is_typed_in_dutch_is_english_in_the_file(write, in_dutch):
    async with watching(write(CAST)) as viewer:
        await viewer.press("s", "ann", TAB, "groepsk")
        assert "groepskeuze" in viewer.screen and "×1,25 zwak" in viewer.screen
        await viewer.press(ENTER)
        assert "Genoteerd: Ann ×1,25" in viewer.screen
        await viewer.press("s", "niet man", TAB, "egoïsme", TAB, TAB, TAB, "1 op 10", TAB, "1 op 20", ENTER)
        await viewer.press("a", "m", "ann en cy verloren 1.500", ENTER, "iedereen 2000", ENTER)
        screen = await viewer.press(ESCAPE)
        first, second, lost, won = viewer.log
        assert (first.tag, first.ratio, second.tag) == ("group choice", 1.25, "egoism")
        assert (list(second.who), second.if_mole, second.if_not) == (["Ann", "Cy"], 0.1, 0.05)
        assert (list(lost.who), lost.amount, list(won.who), won.amount) == (["Ann", "Cy"], -1500, [], 2000)
        assert "not man" in viewer.path.read_text("utf-8")
        assert "€1.500" in screen
        screen = await viewer.press("w")
        assert re.search(r"×\d,\d", screen) and not re.search(r"×\d\.\d", screen)


async def test_a_gut_pick_the_axis_and_the_sets_show_whole(write, in_dutch):
    async with watching(write(CAST)) as viewer:
        assert "1 aflevering" in viewer.text_in("#chart")
        assert "Gevoel Ann" in await viewer.press("a", "g", "ann", ENTER)
        assert viewer.log[0].source == "gut"
        screen = await viewer.press("x", "c", "s")
        assert all(name in screen for name in ("Ann", "Bo", "Cy"))


def test_a_command_gives_its_usage_in_dutch(molehill, in_dutch):
    assert molehill("odds", "--help")[1].startswith("gebruik: molehill odds [-h]")
