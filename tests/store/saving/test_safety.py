"""Outside edits, faults and kills lose nothing."""

import errno
import os
import subprocess
import sys
import time
from random import Random

import pytest
from faces import SeasonFile, edits, versions
from made_up import any_season, clue, entry, toml, toml_of

from molehill import SeasonError, load
from molehill.errors import Conflict

OUTSIDE = '\n# by hand\n[[log]]\nepisode = 1\nkind = "note"\nnote = "outside"\n'
LOGGER = """
import sys
from pathlib import Path
from molehill.store.text import edits
from molehill.store.saving.season_file import SeasonFile
file = SeasonFile(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    note = {"episode": 9, "kind": "note", "note": f"{sys.argv[2]}{number}"}
    file.apply("", lambda now: edits.add(now, [note]))
    assert not file.unsaved
    print(flush=True)
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symlinks and modes")


def add(file, note):
    file.apply(note, lambda now: edits.add(now, [clue("Bo", 2, note=note)]))


def append(path, text):
    with path.open("a") as opened:
        opened.write(text)


def notes(path):
    return [each.note for each in load(path).log]


@pytest.fixture
def file(write):
    return SeasonFile(write(toml(clue("Ann", 2, note="first"))))


def test_an_outside_edit_just_before_a_save(file):
    append(file.path, OUTSIDE)
    add(file, "mine")
    assert notes(file.path) == ["first", "outside", "mine"]


def test_an_outside_edit_in_the_middle_of_a_save(file, monkeypatch):
    edits_to_come = [OUTSIDE]
    monkeypatch.setattr(os, "fsync", lambda _: edits_to_come and append(file.path, edits_to_come.pop()))
    add(file, "mine")
    assert sorted(notes(file.path)) == ["first", "mine", "outside"]
    file.undo()
    assert notes(file.path) == ["first", "outside"]


def test_undo_and_redo_across_an_outside_edit(file):
    before = file.path.read_text()
    add(file, "mine")
    append(file.path, OUTSIDE)
    file.undo()
    assert file.path.read_text() == before + OUTSIDE
    file.redo()
    assert notes(file.path) == ["first", "mine", "outside"]


def test_an_entry_is_found_by_content_after_others_moved(file):
    target = edits.target_at(file.snapshot, 0)
    file.path.write_text(toml(clue("Cy", 2, note="outside"), clue("Ann", 2, note="first")))
    file.apply("", lambda now: edits.remove(now, target))
    assert notes(file.path) == ["outside"]


def test_undo_does_not_take_away_an_entry_that_was_edited_outside(file):
    add(file, "mine")
    file.path.write_text(file.path.read_text().replace("mine", "mine, improved"))
    with pytest.raises(Conflict):
        file.undo()
    assert notes(file.path) == ["first", "mine, improved"]


@pytest.mark.parametrize("broken", ["", "candidates = [", None])
def test_nothing_is_written_over_a_broken_file_and_the_change_waits(file, broken):
    good = file.path.read_text()
    file.path.unlink() if broken is None else file.path.write_text(broken)
    add(file, "mine")
    assert (file.path.read_text() if file.path.exists() else None) == broken
    assert file.problems
    assert len(file.snapshot.season.log) == 2
    file.path.write_text(good + OUTSIDE)
    assert file.refresh()
    assert sorted(notes(file.path)) == ["first", "mine", "outside"]
    assert not (file.unsaved or file.problems or file.refresh())


def test_a_waiting_change_that_clashes_is_set_aside_and_the_others_are_saved(file):
    file.path.write_text("broken")
    file.apply("deleting", lambda now: edits.remove(now, edits.target_at(now, 0)))
    add(file, "mine")
    file.path.write_text(toml(clue("Ann", 3, note="mended")))
    file.refresh()
    assert notes(file.path) == ["mended", "mine"]
    assert [each.note for each in load(file.clash.copy).log] == ["mine"]


def test_an_equal_entry_does_not_stand_in_for_one_that_was_edited_outside(write):
    file = SeasonFile(write(toml(clue("Bo", 2, note="x"), clue("Ann", 2))))
    add(file, "x")
    file.versions.note_seen_outside()
    file.path.write_text("y".join(file.path.read_text().rsplit("x", 1)))
    with pytest.raises(Conflict):
        file.undo()
    assert notes(file.path) == ["x", "", "y"]


def test_a_refused_undo_stays_until_it_is_asked_for_twice(file):
    add(file, "mine")
    file.apply("exit", lambda now: edits.add(now, [entry("exit", who="Cy")]))
    good = file.path.read_text()
    for outside, undone in ((good, "exit"), (None, "mine")):
        append(file.path, '[[log]]\nepisode = 2\nkind = "return"\nwho = "Cy"\n')
        with pytest.raises(SeasonError):
            file.undo()
        if outside:
            file.path.write_text(outside)
            file.refresh()
            file.accept_loss()
        assert file.undo() == undone
        file.redo()


def test_a_full_disk_keeps_the_change_until_there_is_room(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        add(file, "mine")
    assert (file.save_error, notes(file.path)) == ("no space left on device", ["first"])
    assert list(file.path.parent.iterdir()) == [file.path]
    assert file.refresh()
    assert notes(file.path) == ["first", "mine"]


@posix_only
def test_a_symlink_and_the_permissions_stay(file, tmp_path):
    file.path.chmod(0o640)
    (link := tmp_path / "link.toml").symlink_to(file.path)
    add(SeasonFile(link), "mine")
    assert link.is_symlink()
    assert (notes(file.path), file.path.stat().st_mode & 0o777) == (["first", "mine"], 0o640)


def test_a_read_only_file_is_not_replaced(file):
    file.path.chmod(0o444)
    add(file, "mine")
    assert (file.save_error, notes(file.path)) == ("the file is read-only", ["first"])


def test_versions_are_kept_elsewhere_and_bounded(file, monkeypatch, private_home):
    monkeypatch.setattr(versions, "LATEST_KEPT", 3)
    for number in range(8):
        add(file, str(number))
    kept = file.versions.newest_first()
    assert [notes(version.path)[-1] for version in kept] == ["7", "6", "5", "4"]
    assert kept[0].path.is_relative_to(private_home)


def test_restoring_over_a_broken_file_can_be_undone_with_what_was_waiting(file):
    good = file.path.read_bytes()
    file.path.write_text("half a thought")
    add(file, "mine")
    file.restore("", good)
    assert (file.path.read_bytes(), file.problems, file.unsaved) == (good, (), 0)
    assert b"half a thought" in [version.path.read_bytes() for version in file.versions.newest_first()]
    file.undo()
    assert file.path.read_text() == "half a thought"
    file.path.write_bytes(good)
    file.refresh()
    assert notes(file.path) == ["first", "mine"]


def logger(path, name, count):
    return subprocess.Popen([sys.executable, "-c", LOGGER, path, name, str(count)], stdout=subprocess.PIPE)


def test_two_processes_on_one_file_lose_nothing(file):
    loggers = [logger(file.path, name, 40) for name in "ab"]
    for each in loggers:
        each.communicate()
        assert each.returncode == 0
    assert sorted(notes(file.path)[1:]) == sorted(f"{name}{number}" for name in "ab" for number in range(40))


def test_a_kill_at_any_moment_leaves_a_whole_file(write):
    random = Random(1)
    start = toml_of(any_season(random, reveal=False)) + "# padding, so that writing takes a while\n" * 5000
    for _ in range(10):
        path = write(start)
        with logger(path, "n", 10_000) as process:
            process.stdout.readline()
            time.sleep(random.uniform(0, 0.08))
            process.kill()
            reported = 1 + len(process.stdout.readlines())
        added = notes(path)[40:]
        assert path.read_text("utf-8").startswith(start)
        assert added == [f"n{number}" for number in range(len(added))]
        assert len(added) in (reported, reported + 1)
