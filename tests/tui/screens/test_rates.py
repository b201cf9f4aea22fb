from driving import CLEAR, DOWN, ENTER, RIGHT, TAB, watching
from places import SEASONS


async def choose_table(viewer, write):
    rows = (f"P{number},{'AB'[number % 2]},{number % 7},8\n" for number in range(700))
    await viewer.press("o", CLEAR)
    await viewer.paste(str(write("name,team,hits,trials\n[/],A,8,8\n" + "".join(rows), "table.csv")))
    return await viewer.press(ENTER)


async def test_scrolling_searching_and_comparing(write):
    async with watching() as viewer:
        assert "Chloé" in await viewer.press("h")
        assert "[/]" in await choose_table(viewer, write)
        assert "701 of 701" in await viewer.press("c", "<end>")
        assert "1 of 1" in await viewer.press("/p693", ENTER)
        await viewer.press("c")
        assert "[/] is truly better than P693 is >99%" in viewer.said


async def test_models_subsets_and_export(write, private_home):
    async with watching() as viewer:
        await viewer.press("h")
        await choose_table(viewer, write)
        await viewer.press("o", TAB, "te", TAB, TAB, "team=B", TAB, "3", ENTER)
        assert "Of 2 groups by team" in viewer.text_in("PageView")
        assert "against raw rate" in await viewer.press(RIGHT)
        await viewer.press("e", ENTER)
        assert len((private_home / "seasons" / "table-ranked.csv").read_bytes().splitlines()) == 4
        await viewer.press("o", TAB, CLEAR, "nothing", ENTER, DOWN)
        assert "choose otherwise" in viewer.text_in("PageView")


async def test_a_seasons_answers_wait_for_the_reveal():
    async with watching(SEASONS / "lighthouse.toml") as viewer:
        assert "Attempts passed" in await viewer.press("xh")
        assert "Answers" not in await viewer.press("a")
    async with watching(SEASONS / "lighthouse.toml", episode=8) as viewer:
        await viewer.press("xh")
        assert "Answers that turned out right" in await viewer.press("a")
