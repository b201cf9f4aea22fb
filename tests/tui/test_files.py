import errno
import os
import shlex
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from driving import CLEAR, DOWN, ENTER, ESCAPE, TAB, watching
from made_up import clue, entry, toml

from molehill import load


@pytest.fixture
def path(write):
    return write(toml(clue("Ann", 2)))


def replace(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


async def test_a_half_typed_form_survives_a_broken_file_and_its_repair(path):
    async with watching(path) as viewer:
        await viewer.press("fsb", TAB, TAB, "half a tho")
        replace(path, broken := toml(clue("Ann", 2)).replace("2", "2%"))
        screen = await viewer.wait_for("LINE 7")
        assert "40%" in screen
        assert "half a tho" in screen
        assert "NOT SAVED" in await viewer.press("ught", ENTER)
        assert path.read_text() == broken
        replace(path, toml(clue("Ann", 7)))
        await viewer.wait_for("Saved what was waiting")
        assert [(each.ratio, each.note) for each in viewer.log] == [(7, ""), (1.25, "half a thought")]


async def test_an_entry_changed_outside_while_it_is_being_edited(path):
    async with watching(path) as viewer:
        await viewer.press(TAB, "e", TAB, TAB, "mine")
        replace(path, toml(clue("Ann", 2, note="theirs")))
        await viewer.press(ENTER)
        assert "as a new entry" in viewer.said
        await viewer.press(ENTER)
        assert [each.note for each in viewer.log] == ["theirs", "mine"]


async def test_the_logs_cursor_stays_on_its_entry_through_an_outside_save(path):
    async with watching(path) as viewer:
        await viewer.press(TAB)
        replace(path, toml(clue("Ann", 2), clue("Bo", 3)))
        await viewer.wait_for("Bo ×3")
        await viewer.press("d", ENTER)
        assert [each.who for each in viewer.log] == [("Bo",)]


async def test_a_full_disk_asks_before_quitting_and_offers_another_place(path, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with watching(path) as viewer:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            assert "no space left" in await viewer.press("sb", ENTER)
            assert "1 change is not saved" in await viewer.press("q")
            await viewer.press("w", CLEAR)
            await viewer.paste(str(tmp_path / "other.toml"))
        assert "NOT SAVED" not in await viewer.press(ENTER)
        assert len(load(tmp_path / "other.toml").log) == 2


async def test_a_version_can_be_restored_and_that_undone(path):
    async with watching(path) as viewer:
        await viewer.press("sb", ENTER, "sc", ENTER, "xv")
        assert "Restored" in await viewer.press(DOWN, DOWN, ENTER)
        assert len(viewer.log) == 1
        await viewer.press("u")
        assert len(viewer.log) == 3


async def test_a_broken_file_opens_on_its_problems_and_goes_on_once_mended(write):
    path = write(toml(clue("Anne", 2), clue("Bo", -1)))
    async with watching(path) as viewer:
        assert "line 6" in viewer.screen
        assert "line 13" in viewer.screen
        replace(path, toml())
        await viewer.wait_for("Who is the mole?")


async def test_a_wiped_file_comes_back_from_its_versions(path):
    async with watching(path):
        path.write_text("")
    async with watching(path) as viewer:
        await viewer.press("v")
        await viewer.press(ENTER)
        assert len(viewer.log) == 1


async def test_a_redraw_that_comes_after_closing_does_nothing(path):
    async with watching(path) as viewer:
        screen = viewer.app.screen
    screen.redraw()
    assert not screen.log_pane.is_attached


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.skipif(os.name != "posix", reason="the commands are quoted for a POSIX shell")
@pytest.mark.parametrize(
    ("editor", "words"),
    [
        (
            python(
                "import sys; t = open(sys.argv[1]).read(); open(sys.argv[1], 'w').write(t.replace('2', '7'))"
            ),
            "70%",
        ),
        ("", "No editor is set"),
        ("no-such-editor --wait", "was not found"),
        ("'unclosed", "closing quote"),
        (python("raise SystemExit(3)"), "status 3"),
    ],
    ids=["saves", "unset", "missing", "misquoted", "fails"],
)
async def test_the_editor(path, monkeypatch, editor, words):
    monkeypatch.setenv("EDITOR", editor)
    async with watching(path, size=(200, 40)) as viewer:
        monkeypatch.setattr(viewer.app, "suspend", nullcontext)
        screen = await viewer.press("E")
        assert all(word in screen for word in words.split())


async def test_entries_that_a_stale_save_removed_are_counted_until_they_are_put_back(path):
    async with watching(path) as viewer:
        await viewer.press("sb", ENTER, "sc", ENTER)
        replace(path, toml(clue("Ann", 2), clue("Di", 3)))
        await viewer.wait_for("ENTRIES GONE")
        await viewer.press(TAB, TAB, "v", "sa", ENTER)
        assert "removed 2 entries" in viewer.said
    async with watching(path) as viewer:
        await viewer.press(TAB, "dit is raar", ESCAPE)
        assert "removed 2 entries" in viewer.said
        assert "ENTRIES GONE" not in await viewer.press("u")
        assert sorted(each.who[0] for each in viewer.log) == ["Ann", "Ann", "Bo", "Cy", "Di"]


async def test_the_loss_can_be_accepted(path):
    async with watching(path) as viewer:
        replace(path, toml())
        await viewer.wait_for("ENTRIES GONE")
        assert "ENTRIES GONE" not in await viewer.press("<escape>")
        assert viewer.log == ()


async def test_what_waited_for_a_broken_file_is_put_back_at_the_next_start(path):
    async with watching(path) as viewer:
        replace(path, toml(clue("Ann", 2)).replace("2", "2%"))
        await viewer.wait_for("LINE 7")
        await viewer.press("sb", ENTER)
    replace(path, toml(clue("Ann", 7)))
    async with watching(path) as viewer:
        assert "Put back what waited" in viewer.said
        assert [each.ratio for each in viewer.log] == [7, 1.25]


async def test_a_slip_in_a_later_episode_spoils_nothing(write):
    path = write(toml(clue("Ann", 2), entry("test", 5, out="Bo"), entry("test", 6, out="Bo")))
    async with watching(path, episode=1) as viewer:
        for screen in (viewer.screen, await viewer.press("xp")):
            assert "later" in screen
            assert "already left" not in screen
        await viewer.press("<escape>", *["<right>"] * 5)
        assert "Bo already left in episode 5" in viewer.said


async def test_seasons_that_were_not_watched_to_the_end_are_not_pooled_unasked(write, private_home):
    (private_home / "seasons").mkdir()
    unseen = toml(clue("Di", 2), entry("reveal", 3, who="Di"), title="Unseen")
    (private_home / "seasons" / "unseen.toml").write_text(unseen)
    async with watching(write(toml(clue("Bo", 2), entry("reveal", who="Bo")))) as viewer:
        await viewer.press("xr")
        assert "Have you watched it" in await viewer.press("a")
        assert "2 finished seasons" not in await viewer.press("n")
        assert "Have you watched it" not in await viewer.press("l")
        await viewer.press("<escape>")
        assert "2 finished seasons" in await viewer.press("aay", pace=2)


@pytest.mark.parametrize(
    "memory", ['{"recent": null}', '{"recent": [1], "theme": []}', "[", '{"watched": 3}']
)
async def test_a_damaged_state_file_never_stops_the_app(path, private_home, memory):
    (private_home / "state").mkdir()
    (private_home / "state" / "memory.json").write_text(memory)
    async with watching() as viewer:
        assert "New season" in viewer.screen
    async with watching(path) as viewer:
        assert "Logged" in await viewer.press("sb", ENTER)


@pytest.mark.parametrize("slip", ['"Cyy"', "Cy"])
async def test_a_finished_season_with_a_slip_in_its_reveal_opens_at_its_start(write, slip):
    log = toml(clue("Ann", 2), entry("exit", 2, who="Bo"), entry("exit", 3, who="Di"))
    async with watching(write(f'{log}\n[[log]]\nepisode = 4\nkind = "reveal"\nwho = {slip}\n')) as viewer:
        assert "Episode 1" in viewer.screen and "out in" not in viewer.screen
        assert "later episode" in viewer.said and "Cy" not in viewer.said


async def test_a_change_that_is_only_in_memory_is_said_to_be(path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with watching(path) as viewer:
        monkeypatch.setattr(os, "fsync", full)
        await viewer.press("sb", ENTER)
        assert "1 change is kept here" in viewer.said
        monkeypatch.setattr(Path, "write_bytes", full)
        await viewer.press("sc", ENTER)
        assert "only in memory: closing loses them" in viewer.said


async def test_another_cast_in_the_open_file_raises_the_alarm(path):
    async with watching(path) as viewer:
        replace(path, toml(entry("test", out="Eva"), candidates=["Eva", "Finn", "Gus"]))
        await viewer.wait_for("ENTRIES GONE")
        assert "another cast" in viewer.said and "out in" not in viewer.screen
        await viewer.press("u")
        assert [each.who for each in viewer.log] == [("Ann",)]


async def test_an_editor_whose_path_has_spaces_backslashes_or_an_apostrophe(write, tmp_path, monkeypatch):
    folder = tmp_path / ("O'Brien" if os.name == "nt" else "C:\\O'Brien") / "Program Files"
    folder.mkdir(parents=True)
    (editor := folder / "edit.exe").touch(mode=0o755)
    path, started = write(toml()), []
    options = '-u C:\\rc --title="a b"'
    async with watching(path, size=(200, 40)) as viewer:
        monkeypatch.setattr(viewer.app, "suspend", nullcontext)
        monkeypatch.setattr(
            subprocess, "run", lambda words, **_: started.append(words) or SimpleNamespace(returncode=0)
        )
        for setting in (
            str(editor),
            f"{editor} {options}",
            f'"{editor}" {options}',
            "C:\\nowhere\\edit.exe -w",
        ):
            monkeypatch.setenv("EDITOR", setting)
            await viewer.press("E")
        assert "C:\\nowhere\\edit.exe was not found" in viewer.said
    with_options = [str(editor), "-u", "C:\\rc", "--title=a b", str(path)]
    assert started == [[str(editor), str(path)], with_options, with_options]
