"""Everything can be clicked."""

from driving import ENTER, watching
from made_up import clue, toml


async def test_a_clue_is_logged_edited_and_undone_with_the_mouse_alone(write):
    async with watching(write(toml())) as viewer:
        await viewer.click("■ Cy")
        await viewer.click("suspicious")
        await viewer.click("strong")
        await viewer.click("Enter save")
        assert [(each.who, each.ratio) for each in viewer.log] == [(("Cy",), 4)]
        assert "Edit: Clue" in await viewer.click("1 Cy ×4", times=2)
        await viewer.click("Note")
        await viewer.press("Fell", ENTER)
        assert viewer.log[0].note == "Fell"
        await viewer.click("■ Cy")
        await viewer.click("u undo")
        assert viewer.log[0].note == ""


async def test_the_episode_the_chart_menus_and_tabs(write):
    async with watching(write(toml(clue("Bo", 2), clue("Cy", 1.5, 2))), episode=1) as viewer:
        await viewer.pilot.click(offset=(viewer.screen.index("▸"), 0))
        await viewer.wait_for("Episode 2 of 2")
        assert "chart 2/" in await viewer.click("v chart")
        await viewer.click("x menu")
        await viewer.click("surprises")
        assert "as likely as" in await viewer.click("Head to head")
        await viewer.click("Bo ×2")
        assert viewer.app.screen.log_pane.step.entry.who == ("Bo",)
        assert viewer.app.focused.id == "log"


async def test_a_click_beside_a_form_leaves_it_the_keys(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("s")
        await viewer.click("■ Di")
        await viewer.press("b", ENTER)
        assert viewer.log[0].who == ("Bo",)


async def test_a_season_is_picked_and_the_line_is_opened_by_clicking():
    async with watching() as viewer:
        await viewer.click("The Lighthouse")
        await viewer.click("type what you see")
        await viewer.press("ines failed", ENTER)
        assert [each for each in viewer.log if each.episode == 1][-1].failed == {"Ines": 1}
