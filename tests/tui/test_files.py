import errno
import os
import shlex
import sys
from contextlib import nullcontext

import pytest
from driving import CLEAR, DOWN, ENTER, TAB, watching
from made_up import clue, toml

from molehill import load


@pytest.fixture
def path(write):
    return write(toml(clue("Ann", 2)))


def replace(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


async def test_a_half_typed_form_survives_a_broken_file_and_its_repair(path):
    async with watching(path) as viewer:
        await viewer.press("sb", TAB, TAB, "half a tho")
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
        await viewer.press("d")
        assert [each.who for each in viewer.log] == [("Bo",)]


async def test_a_full_disk_asks_before_quitting_and_offers_another_place(path, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with watching(path) as viewer:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            assert "no space left" in await viewer.press("sb", ENTER)
            assert "1 change is not saved" in await viewer.press("q")
            await viewer.press("w", CLEAR, str(tmp_path / "other.toml"))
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
        await viewer.wait_for("Candidates")


async def test_a_wiped_file_comes_back_from_its_versions(path):
    async with watching(path):
        path.write_text("")
    async with watching(path) as viewer:
        await viewer.press("v")
        await viewer.press(ENTER)
        assert len(viewer.log) == 1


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
