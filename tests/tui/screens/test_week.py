"""Friends, points, sharing and importing, in the app."""

from driving import ENTER, ESCAPE, RIGHT, watching
from made_up import clue, entry, toml

from molehill import load


async def test_a_friends_file_is_added_compared_without_spoilers_and_removed(write):
    theirs = write(toml(clue("Cy", 9), entry("test", 2, out="Di"), clue("Ann", 99, 2)), "Sam.toml")
    path, before = write(toml(clue("Bo", 4))), theirs.read_bytes()
    async with watching(path) as viewer:
        await viewer.press("xfa")
        await viewer.paste(f"'{theirs}'")
        await viewer.press(ENTER)
        assert load(path).friends == ("Sam.toml",)
        assert "Sam" in (page := viewer.text_in("PageView"))
        assert "Di" in page
        assert "Sam" not in (await viewer.press("r", "a", pace=2)).partition("Removed")[0]
    assert (load(path).friends, theirs.read_bytes()) == ((), before)


async def test_the_stake_starts_from_the_advice_and_is_settled_by_the_test(write):
    async with watching(write(toml(clue("Bo", 9)))) as viewer:
        assert "This is the advice" in await viewer.press("xtt")
        await viewer.press(ENTER)
        points = viewer.log[-1].points
        assert (sum(points.values()), max(points, key=points.get)) == (100, "Bo")
        await viewer.press(ESCAPE, "td", ENTER, RIGHT, "atb 999", ENTER)
        assert str(2 * (100 - points.get("Di", 0))) in viewer.said
        assert len(viewer.log) == 3


async def test_who_goes_home_leaves_out_the_exempt(write):
    async with watching(write(toml(entry("prize", exempt="Bo")))) as viewer:
        await viewer.press("xg")
        assert "33%" in viewer.text_in("PageView")


async def test_text_goes_to_the_clipboard_and_a_picture_to_a_file(write, clipboard):
    async with watching(path := write(toml(clue("Bo", 4)))) as viewer:
        assert "Copied" in await viewer.press("xk")
        assert clipboard == [viewer.app.clipboard]
        assert clipboard[0].startswith("Episode 1")
        await viewer.press("xep", ENTER)
        assert path.with_name("season-episode-1.png").read_bytes().startswith(b"\x89PNG")


async def test_a_spreadsheet_is_imported_after_saying_what_was_understood(write, private_home):
    sheet = write("Name;Task1;Task2;Task3;Task4\nAnn;m;k;o;m\nBo;k;m;o;k\nCy;k;k;o;x\n", "Last year.csv")
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(sheet))
        assert "3 candidates" in await viewer.press(ENTER, "2", ENTER)
        assert not list(private_home.glob("seasons/*"))
        await viewer.press(ENTER)
        assert viewer.path == private_home / "seasons" / "last-year.toml"
        assert [each.kind for each in viewer.log].count("clue") == 3


async def test_after_the_reveal_the_points_game_opens_on_the_standings(write):
    log = entry("stake", points={"Bo": 100}), entry("reveal", who="Bo")
    async with watching(write(toml(*log)), episode=1) as viewer:
        assert "no test is to come" not in await viewer.press("xt")
        assert viewer.app.screen.open_tab == "standings"
