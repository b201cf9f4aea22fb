"""Nothing shows past where the viewer has watched, whoever logged it."""

import json
from pathlib import Path

import pytest
from driving import CLEAR, DOWN, ENTER, ESCAPE, LEFT, RIGHT, watching
from faces import SeasonFile, edits
from made_up import FOUR, TWELVE, clue, entry, toml

from molehill import load
from molehill.system import folders

CAST = TWELVE[:6]
FIRST = [clue("Ann", 2), entry("test", out="Finn")]
AHEAD = [
    *FIRST,
    clue("Bo", 7, 2),
    entry("test", 2, out="Eva"),
    clue("Ann", 2, 3),
    entry("test", 3, out="Dirk"),
]
MORE = "goes on past where you stopped"


def save(path, *log):
    path.with_suffix(".new").write_text(toml(*log, candidates=CAST), "utf-8")
    path.with_suffix(".new").replace(path)
    return path


@pytest.fixture
def path(tmp_path):
    return save(tmp_path / "shared.toml", *FIRST)


def leavers(viewer):
    return viewer.screen.count("out in")


@pytest.mark.parametrize("ending", [[], [entry("reveal", 3, who="Bo")]])
async def test_a_file_that_a_partner_logged_ahead_opens_where_you_stopped(path, ending):
    async with watching(path) as viewer:
        assert "Episode 2" in viewer.screen
    save(path, *AHEAD, *ending)
    async with watching(path) as viewer:
        assert ("Episode 1" in viewer.screen, leavers(viewer), MORE in viewer.said) == (True, 1, True)
        await viewer.press(RIGHT)
        assert leavers(viewer) == 2
    async with watching(path) as viewer:
        assert ("Episode 2" in viewer.screen, leavers(viewer)) == (True, 2)


async def test_an_example_to_watch_along_with_does_not_say_that_you_stopped():
    async with watching() as viewer:
        viewer.app.open_season(folders.examples_folder() / "de-mol-2023.toml", is_example=True)
        for keys in ([], [ENTER]):
            await viewer.press(*keys)
            assert "→ shows how this episode ends" in viewer.said and MORE not in viewer.said
        await viewer.press(RIGHT)
        assert leavers(viewer) == 1


async def test_an_episode_that_arrives_while_you_wait_in_it_shows_only_when_asked(path):
    async with watching(path) as viewer:
        save(path, *AHEAD)
        await viewer.wait_for("goes on past")
        assert ("Episode 2" in viewer.screen, leavers(viewer), "×7" in viewer.screen) == (True, 1, False)
        assert "Eva" not in (await viewer.press("xv")).partition("what was new")[2]
        await viewer.press(ESCAPE, RIGHT)
        assert ("Episode 2" in viewer.screen, leavers(viewer), MORE in viewer.said) == (True, 2, False)


async def test_halfway_through_an_episode_you_go_on_logging_before_a_test_that_you_have_not_seen(path):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        mine = clue("Ann", 1.25, 2)
        save(path, *FIRST, mine, entry("test", 2, out="Eva"))
        await viewer.wait_for("goes on past")
        await viewer.press("sb", ENTER, LEFT, RIGHT)
        assert [each.kind for each in viewer.log[2:]] == ["clue", "clue", "test"]
        assert leavers(viewer) == 1
        await viewer.press("te", ENTER)
        assert "more of this episode than you have seen" in viewer.said
    async with watching(path) as viewer:
        assert ("Episode 2" in viewer.screen, leavers(viewer), MORE in viewer.said) == (True, 1, True)
        await viewer.press(RIGHT)
        assert leavers(viewer) == 2


async def test_a_clue_by_hand_shows_at_once_and_a_later_episode_is_only_mentioned(path):
    async with watching(path) as viewer:
        save(path, *FIRST, clue("Bo", 7, 2))
        await viewer.wait_for("Bo ×7")
        save(path, *FIRST, clue("Bo", 7, 2), entry("test", 3, out="Eva"))
        await viewer.wait_for("goes on past")
        assert leavers(viewer) == 1


async def test_a_result_that_is_filled_in_for_last_weeks_cliffhanger_stays_hidden(path):
    save(path, FIRST[0], entry("test", unseen=["Eva", "Finn"]))
    async with watching(path):
        pass
    save(path, *FIRST)
    async with watching(path) as viewer:
        assert (leavers(viewer), MORE in viewer.said) == (0, True)


async def test_what_version_2_3_noted_of_where_you_stopped_still_counts(path, private_home):
    record = {"episode": 1, "cast": CAST, "before_the_reveal": True}
    (private_home / "state").mkdir()
    (private_home / "state" / "memory.json").write_text(
        json.dumps({"watched": {str(path.resolve()): record}})
    )
    async with watching(save(path, *AHEAD)) as viewer:
        assert ("Episode 1" in viewer.screen, leavers(viewer)) == (True, 1)


MINE = [*FIRST, clue("Ann", 1.25, 2)]
HIDDEN = entry("test", 2, out="Eva")
ANOTHER = toml(clue("Xia", 2), entry("test", 4, out="Yves"), candidates=["Xia", "Yves", "Zoe"])


async def hide(viewer, *hidden):
    """Logs a clue in episode 2, after which an outside save adds to that episode."""
    await viewer.press("sa", ENTER)
    save(viewer.path, *MINE, *(hidden or [HIDDEN]))
    await viewer.wait_for("goes on past")


def is_hidden(viewer):
    return (leavers(viewer), "Eva out" in viewer.screen, MORE in viewer.said) == (1, False, True)


@pytest.mark.parametrize("text", [toml(*MINE, candidates=CAST), ANOTHER], ids=["stale", "another"])
async def test_what_undo_puts_back_after_an_outside_save_stays_hidden(path, text):
    async with watching(path) as viewer:
        await hide(viewer)
        path.write_text(text, "utf-8")
        await viewer.wait_for("ENTRIES GONE")
        assert "Eva" not in await viewer.press("xv")
        await viewer.press(ESCAPE, "u")
        assert viewer.log[-1].kind == "test" and is_hidden(viewer)
    async with watching(path) as viewer:
        assert is_hidden(viewer)


async def test_where_you_stopped_outlasts_another_season_that_the_app_opened_with(path):
    async with watching(path) as viewer:
        await hide(viewer)
    path.write_text(ANOTHER)
    async with watching(path) as viewer:
        assert "Episode 2" in await viewer.press("u") and is_hidden(viewer)


async def test_undoing_a_restored_version_shows_nothing_that_was_hidden(path):
    async with watching(path) as viewer:
        await hide(viewer)
        await viewer.press("xv")
        await viewer.press(DOWN, ENTER)
        assert len(viewer.log) == 3
        await viewer.press("u")
        assert len(viewer.log) == 4 and is_hidden(viewer)


@pytest.mark.parametrize("name", ["Eva", "Finn"])
async def test_a_new_name_changes_nothing_about_what_is_hidden(path, name):
    async with watching(path) as viewer:
        await hide(viewer)
        viewer.app.session.apply("", lambda now: edits.rename(now, name, "Zed", 2))
        await viewer.press(ESCAPE)
        assert "Zed" in viewer.screen and is_hidden(viewer)


@pytest.mark.parametrize("name", ["eva", "dirk"])
async def test_a_refusal_is_the_same_whoever_left_in_the_hidden_part(path, name):
    async with watching(path) as viewer:
        await hide(viewer)
        before = path.read_bytes()
        await viewer.press("t", name, ENTER)
        assert "more of this episode than you have seen" in viewer.said
        await viewer.press(ESCAPE, "xcd", name, ENTER)
        assert "past what is on view" in viewer.said and path.read_bytes() == before


BROKEN = [
    '[[log]]\nepisode = 2\nkind = "test"\nout = "Evva"\n',
    '[[log]]\nepisode = 2\nkind = "test"\nout = Eva\n',
    '[[log]]\nepisode = 2\nkind = "test"\nout = "Eva"\n[[log]]\nepisode = 2\nkind = "exit"\nwho = "Eva"\n',
]


@pytest.mark.parametrize("broken", BROKEN)
async def test_a_problem_in_an_unwatched_event_gives_only_its_line_until_you_ask(path, broken):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        path.write_text(path.read_text("utf-8") + broken, "utf-8")
        await viewer.wait_for("PROBLEM ON LINE")
        assert "Ev" not in viewer.said and "may not have watched" in viewer.said
        assert "Ev" not in await viewer.press("xp")
        assert "Episode 2" in await viewer.press(ESCAPE, RIGHT)
        assert "Line" in viewer.said and "may not have watched" not in viewer.said
    async with watching(path) as viewer:
        assert "Ev" not in await viewer.wait_for("may not have watched")
        assert "may not have watched" not in await viewer.press("E")


async def test_a_problem_in_a_clue_is_told_in_full(path):
    async with watching(path) as viewer:
        await viewer.press("sa", ENTER)
        save(path, *MINE, clue("Evva", 2, 2))
        await viewer.wait_for("PROBLEM ON LINE")
        assert '"Eva"' in viewer.said


async def test_a_test_that_came_after_version_2_3_last_saw_the_file_stays_hidden(path, private_home):
    SeasonFile(save(path, *MINE))
    record = {"episode": 2, "cast": CAST, "before_the_reveal": True}
    (private_home / "state" / "memory.json").write_text(
        json.dumps({"watched": {str(path.resolve()): record}})
    )
    save(path, *MINE, HIDDEN)
    for _ in range(2):
        async with watching(path) as viewer:
            assert "Episode 2" in viewer.screen and is_hidden(viewer)


def test_a_friend_who_numbers_episodes_differently_does_not_give_tonight_away(molehill, write):
    tests = [entry("test", episode, out=name) for episode, name in ((1, "Finn"), (2, "Eva"))]
    mine = write(toml(*tests, clue("Ann", 2, 3), candidates=CAST))
    theirs = [tests[0], tests[1] | {"episode": 1}, clue("Dirk", 2, 2), entry("test", 2, out="Dirk")]
    sources = json.loads(
        molehill("compare", mine, write(toml(*theirs, candidates=CAST), "sam.toml"), "--json")[1]
    )
    sam = sources["sources"]["sam"]
    assert max(sam, key=sam.get) == "Dirk"


def test_a_friend_does_not_say_who_left_in_a_week_for_which_you_logged_no_test(molehill, write):
    mine, sam = (
        write(toml(clue("Ann", 2), clue("Ann", 2, 2))),
        write(toml(entry("test", out="Di")), "sam.toml"),
    )
    assert json.loads(molehill("compare", mine, sam, "--json")[1])["sources"]["sam"]["Di"] > 0


SHEET = "name,ep 1,ep 2,ep 3\nAnn,m,k,m\nBo,k,m,k\nCy,k,k,x\nDi,k,x,x\nEd,m,k,k\n"


async def test_an_import_asks_how_far_you_have_watched_before_it_names_a_leaver(write):
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(write(SHEET, "fan.csv")))
        await viewer.press(ENTER)
        assert "last episode that you have watched" in viewer.said and "Di" not in viewer.said
        await viewer.press("1", ENTER)
        assert "Di in episode 1" in viewer.said and "Cy in" not in viewer.said
        await viewer.press(ENTER)
        assert ("Episode 1" in viewer.screen, leavers(viewer)) == (True, 1)


async def test_a_seasons_folder_that_refuses_leads_to_another(monkeypatch, tmp_path):
    mkdir = Path.mkdir

    def guarded(folder, *options, **more):
        if folder == folders.seasons_folder():
            raise PermissionError(13, "Permission denied")
        mkdir(folder, *options, **more)

    monkeypatch.setattr(Path, "mkdir", guarded)
    async with watching() as viewer:
        await viewer.press("n", "Ann, Bo", ENTER)
        assert "permission denied" in viewer.said and "Folder" in viewer.said
        await viewer.press(CLEAR)
        await viewer.paste(str(tmp_path / "elsewhere"))
        assert "Who is the mole?" in await viewer.press(ENTER)
        assert load(tmp_path / "elsewhere" / "my-season.toml").candidates == ("Ann", "Bo")
    async with watching() as viewer:
        assert "my-season.toml" in viewer.screen


async def test_a_seasons_folder_that_cannot_be_read_does_not_look_like_a_first_run(monkeypatch):
    iterdir = Path.iterdir

    def guarded(folder):
        if folder == folders.seasons_folder():
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", guarded)
    async with watching() as viewer:
        assert "cannot be read: permission denied" in viewer.said


async def test_the_pot_is_that_of_the_episode_on_view(write):
    log = [entry("money", 2, amount=500, who="Bo"), entry("money", 3, amount=250, who="Cy")]
    async with watching(write(toml(*log)), episode=1) as viewer:
        assert "€" not in viewer.screen
        assert "pot €500" in await viewer.press(RIGHT)
        assert "pot €750" in await viewer.press(RIGHT)


async def test_names_are_not_sorted_by_chances_that_are_hidden(write):
    async with watching(write(toml(clue("Di", 4), clue("Cy", 2)))) as viewer:

        async def order_after(*keys):
            await viewer.press(*keys, pace=2)
            return [word for word in viewer.text_in("#candidates").split() if word in FOUR]

        by_chance = ["Di", "Cy", "Ann", "Bo"]
        assert await order_after("xo") == by_chance
        assert await order_after("ag") == FOUR
        assert await order_after(ESCAPE) == by_chance
        assert await order_after("xi") == FOUR
