"""No entry disappears: not by a stale save, a closed terminal, a rename or a damaged state file."""

import errno
import json
import os
import time
from pathlib import Path
from random import Random

import pytest
from filelock import FileLock
from made_up import any_season, clue, entry, toml, toml_of

from molehill import SeasonError, load
from molehill.errors import Conflict, MolehillError
from molehill.store import edits, library, preferences, versions
from molehill.store.changes import Remove
from molehill.store.new_season import create_season
from molehill.store.season_file import SeasonFile, change_once, put_back

FIRST = clue("Ann", 2, note="first")
OUTSIDE = '\n# by hand\n[[log]]\nepisode = 1\nkind = "note"\nnote = "outside"\n'


def add(file, *notes, who="Bo"):
    for note in notes:
        file.apply(note, lambda now, note=note: edits.add(now, [clue(who, 2, note=note)]))


def notes(path):
    return [each.note for each in load(path).log]


def save_outside(file, text):
    file.path.write_bytes(text.encode())
    file.refresh()


def is_kept(file, text):
    return any(text.encode() in each.path.read_bytes() for each in file.versions.newest_first())


@pytest.fixture
def file(write):
    return SeasonFile(write(toml(FIRST)))


def test_undo_puts_removed_entries_back_on_top_of_the_outside_edit(file):
    add(file, "one", "two")
    save_outside(file, toml(FIRST) + OUTSIDE)
    assert file.lost == 2
    assert file.undo() == "An outside save removed 2 entries"
    assert (notes(file.path), file.lost) == (["first", "one", "two", "outside"], 0)
    assert "# by hand" in file.path.read_text()
    file.redo()
    assert (notes(file.path), file.lost) == (["first", "outside"], 0)
    file.undo()
    assert file.undo() == "two"
    assert notes(file.path) == ["first", "one", "outside"]


def test_a_loss_outlasts_further_changes_and_restarts_until_it_is_answered(file):
    add(file, "one")
    file.path.write_text(toml(FIRST))
    add(file, "later", who="Cy")
    assert (file.lost, SeasonFile(file.path).lost) == (1, 1)
    file.accept_loss()
    assert (file.lost, SeasonFile(file.path).lost) == (0, 0)
    assert file.undo() == "later"


def test_the_last_copy_of_removed_entries_is_never_pruned(file, monkeypatch):
    monkeypatch.setattr(versions, "LATEST_KEPT", 3)
    monkeypatch.setattr(versions, "DAYS_KEPT", 1)
    add(file, "precious")
    save_outside(file, toml(FIRST))
    file.accept_loss()
    add(file, *"abcdefgh")
    assert is_kept(file, "precious")
    assert len(file.versions.newest_first()) == 5


def test_a_stale_save_while_the_app_is_closed(file):
    add(file, "one", "two")
    file.path.write_text(toml(FIRST) + OUTSIDE)
    again = SeasonFile(file.path)
    assert again.lost == 2
    again.undo()
    assert notes(file.path) == ["first", "one", "two", "outside"]


def test_stale_saves_add_up_and_go_back_in_order(file):
    for note in ("one", "two", "three"):
        add(file, note)
        save_outside(file, toml(FIRST) + f"# saved after {note}\n")
    save_outside(file, "broken")
    save_outside(file, toml())
    assert file.lost == 4
    file.undo()
    assert notes(file.path) == ["first", "one", "two", "three"]


def test_equal_entries_are_counted(file):
    add(file, "same")
    stale = file.path.read_text()
    add(file, "same", "same")
    save_outside(file, stale)
    assert file.lost == 2
    file.undo()
    assert notes(file.path) == ["first", "same", "same", "same"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ratio = 3", "ratio = 4"),
        ("ratio = 3", 'if_mole = "60%"\nif_not = "20%"'),
        ('who = "Cy"', 'who = "Ann"'),
        ('who = "Cy"', 'who = ["cy"]\ntag = "lies"\noff = true'),
        ("episode = 2", "episode = 3"),
        ("dropped the key", "let it fall"),
        ("saw a van", "Saw a white van"),
        ('who = "Di"', 'who = "Ann"'),
        ('ratio = 3\nnote = "dropped the key"', 'ratio = 5\nnote = "let it fall"'),
        ("Cy", "Cyril"),
    ],
)
def test_an_entry_that_was_edited_is_not_lost(write, old, new):
    log = [FIRST, clue("Cy", 3, 2, note="dropped the key"), entry("note", 2, note="saw a van")]
    text = toml(*log, entry("exit", 2, who="Di"))
    file = SeasonFile(write(text))
    assert old in text
    save_outside(file, text.replace(old, new))
    assert (file.problems, file.lost) == ((), 0)


def test_an_entry_typed_into_a_stale_copy_is_no_edit_of_those_that_went(write):
    file = SeasonFile(write(toml(FIRST, clue("Bo", 2), clue("Di", 2))))
    save_outside(file, toml(FIRST, clue("Cy", 2)))
    assert file.lost == 2


def test_what_may_have_been_an_edit_is_held_all_the_same(write, monkeypatch):
    monkeypatch.setattr(versions, "LATEST_KEPT", 2)
    file = SeasonFile(write(toml(FIRST, clue("Di", 7))))
    save_outside(file, toml(FIRST, clue("Cy", 7)))
    add(file, *"abcde")
    assert (file.lost, is_kept(file, 'who = "Di"')) == (0, True)


def test_entries_that_come_back_by_themselves_are_no_longer_lost(file):
    add(file, "one")
    whole = file.path.read_text()
    save_outside(file, toml(FIRST))
    save_outside(file, whole)
    assert file.lost == 0
    save_outside(file, toml(FIRST))
    put_back(file.path, whole.encode())
    assert SeasonFile(file.path).lost == 0


def test_what_molehill_itself_removes_is_not_lost(file):
    other, start = SeasonFile(file.path), file.path.read_bytes()
    add(other, "one", "two")
    file.refresh()
    other.apply("", lambda now: Remove(edits.target_at(now, 1)))
    file.refresh()
    assert (len(file.snapshot.season.log), file.lost) == (2, 0)
    file.restore("", start)
    other.refresh()
    assert (file.lost, other.lost, SeasonFile(file.path).lost) == (0, 0, 0)


def test_another_season_in_the_same_file_is_no_loss(file):
    save_outside(file, toml(candidates=["Eva", "Finn", "Gitte"]))
    assert file.lost == 0


def test_the_names_that_went_with_an_entry_come_back_with_it(file):
    file.apply("", lambda now: edits.add_candidate(now, "Eva"))
    add(file, "one", "two", who="Eva")
    save_outside(file, toml(FIRST))
    file.undo()
    assert [each.who for each in load(file.path).log] == [("Ann",), ("Eva",), ("Eva",)]


def test_a_set_that_went_with_an_entry_comes_back_with_it(write):
    file = SeasonFile(write(toml(FIRST, clue("not man", 2), sets={"man": ["Bo", "Cy"]})))
    save_outside(file, toml(FIRST))
    file.undo()
    assert load(file.path).log[1].who == ("Ann", "Di")


def test_an_entry_goes_back_with_the_renaming_before_it(file):
    file.apply("", lambda now: edits.rename_candidate(now, "Ann", "Anna"))
    add(file, "one", who="Anna")
    save_outside(file, toml(FIRST))
    assert file.losses == (1, 0, 1)
    file.undo()
    assert [each.who for each in load(file.path).log] == [("Anna",), ("Anna",)]


def test_an_entry_goes_back_under_the_name_that_the_outside_save_gave(file):
    add(file, "one", who="Ann")
    save_outside(file, toml(FIRST).replace("Ann", "Anna"))
    assert file.lost == 1
    file.undo()
    assert [each.who for each in load(file.path).log] == [("Anna",), ("Anna",)]


def test_what_no_longer_fits_stays_lost_and_the_rest_goes_back(write):
    file = SeasonFile(write(toml(FIRST, entry("exit", who="Di"), clue("Bo", 2, 2, note="fits"))))
    save_outside(file, toml(FIRST, entry("test", 2, out="Di", note="outside")))
    file.undo()
    assert "fits" in notes(file.path)
    assert file.lost == 1
    with pytest.raises(Conflict, match="no longer fits"):
        file.undo()
    with pytest.raises(MolehillError, match="Nothing to undo"):
        file.undo()
    assert file.lost == 0


@pytest.mark.parametrize("seed", range(8))
def test_any_stale_save_is_undone_to_the_same_season(write, seed):
    random = Random(seed)
    data = any_season(random, reveal=False)
    file = SeasonFile(write(toml_of(data)))
    kept = random.randrange(len(data["log"]))
    save_outside(file, toml_of(data | {"log": data["log"][:kept]}))
    assert file.lost == len(data["log"]) - kept
    file.undo()
    assert file.snapshot.document.log == data["log"]


def test_entries_go_back_into_an_inline_log(write):
    start = 'candidates = ["Ann", "Bo"]\nlog = [\n  { episode = 1, kind = "note", note = "first" },\n]\n'
    add(file := SeasonFile(write(start)), "one", "two")
    whole = file.path.read_bytes()
    save_outside(file, start)
    file.undo()
    assert file.path.read_bytes() == whole


def test_returning_to_a_checkpoint_leaves_no_trace(file):
    add(file, "one", "two", "three")
    file.undo()
    save_outside(file, file.path.read_text().replace("first", "first!").rpartition("[[log]]")[0])
    before, checkpoint = file.path.read_bytes(), file.checkpoint()
    assert not file.return_to(checkpoint)
    file.undo()
    file.undo()
    add(file, "stray")
    assert file.return_to(checkpoint)
    assert (file.path.read_bytes(), file.lost, file.checkpoint()) == (before, 1, checkpoint)
    file.accept_loss()
    assert file.return_to(checkpoint)
    file.undo()
    assert notes(file.path) == ["first!", "one", "two"]


def test_waiting_changes_are_put_back_once_at_the_next_start(file):
    file.path.write_text("broken")
    add(file, "one", "two")
    file.path.write_text(toml(FIRST) + OUTSIDE)
    again = SeasonFile(file.path)
    assert (again.recovered, again.unsaved, again.lost) == (["one", "two"], [], 0)
    assert notes(file.path) == ["first", "one", "two", "outside"]
    # The first app was still running after all.
    file.refresh()
    assert SeasonFile(file.path).recovered == []
    assert notes(file.path) == ["first", "one", "two", "outside"]
    assert again.undo() == "two"
    assert notes(file.path) == ["first", "one", "outside"]


@pytest.mark.parametrize("broken", ["candidates = [", None])
def test_waiting_changes_go_on_waiting_for_a_file_that_is_still_broken(file, broken):
    file.path.write_text(broken) if broken else file.path.unlink()
    add(file, "one")
    add(second := SeasonFile(file.path), "two")
    third = SeasonFile(file.path)
    assert (second.recovered, third.recovered) == (["one"], ["one", "two"])
    assert third.problems
    assert len(third.snapshot.season.log) == 3
    save_outside(third, toml(FIRST))
    assert notes(file.path) == ["first", "one", "two"]
    assert SeasonFile(file.path).recovered == []


def test_a_waiting_undo_and_a_waiting_rename_survive_too(file):
    add(file, "one")
    good = file.path.read_text()
    file.path.write_text("broken")
    file.undo()
    file.apply("rename", lambda now: edits.rename_candidate(now, "Ann", "Anna"))
    file.path.write_text(good)
    SeasonFile(file.path)
    assert [(each.who, each.note) for each in load(file.path).log] == [(("Anna",), "first")]


def test_a_waiting_change_that_clashes_at_the_next_start_goes_to_a_copy(file):
    file.path.write_text("broken")
    file.apply("muting", lambda now: edits.toggle_mute(edits.target_at(now, 0)))
    file.path.write_text(toml(clue("Ann", 3, note="first")))
    again = SeasonFile(file.path)
    assert (again.clash.labels, load(again.clash.copy).log[0].off) == (["muting"], True)
    assert SeasonFile(file.path).clash is None


def test_waiting_changes_are_kept_on_a_disk_that_is_full(file, monkeypatch, private_home):
    spare, write_bytes = private_home / "state" / "spare-room", Path.write_bytes

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        patch.setattr(Path, "write_bytes", lambda *given: full() if spare.exists() else write_bytes(*given))
        add(file, "one")
        assert file.waiting_is_kept
        patch.setattr(Path, "write_bytes", full)
        add(file, "two")
        assert not file.waiting_is_kept
    assert SeasonFile(file.path).recovered == ["one"]
    assert notes(file.path) == ["first", "one"]


def test_changes_that_were_saved_elsewhere_or_refused_wait_no_more(file, tmp_path):
    path = file.path
    path.write_text("broken")
    add(file, "one")
    with pytest.raises(SeasonError):
        change_once(path, lambda now: edits.set_title(now, "Refused"))
    file.save_as(tmp_path / "elsewhere.toml")
    path.write_text(toml(FIRST))
    path.chmod(0o444)
    with pytest.raises(MolehillError, match="read-only"):
        change_once(path, lambda now: edits.set_title(now, "Refused"))
    path.chmod(0o644)
    assert (SeasonFile(path).recovered, path.read_text()) == ([], toml(FIRST))


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_the_rename(file, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda each: synced.append((os.fstat(each).st_ino, notes(file.path))))
    add(file, "one")
    assert synced[-1] == (file.path.parent.stat().st_ino, ["first", "one"])


def test_leftover_temporary_files_are_cleared(file):
    ours, theirs = (file.path.with_name(name) for name in (".season.toml.0badf00d.tmp", ".season.toml.x.tmp"))
    theirs.touch()
    ours.touch()
    SeasonFile(file.path)
    assert (ours.exists(), theirs.exists()) == (False, True)
    ours.touch()
    add(file, "one")
    assert (ours.exists(), theirs.exists()) == (False, True)


def test_a_hard_link_stays(file, tmp_path):
    start = file.path.read_bytes()
    os.link(file.path, link := tmp_path / "link.toml")
    add(file, "one")
    assert (notes(link), link.samefile(file.path)) == (["first", "one"], True)
    file.undo()
    assert link.read_bytes() == start


@pytest.mark.parametrize("edit", ["", OUTSIDE])
def test_versions_and_progress_follow_a_renamed_file_but_not_a_copy(file, tmp_path, edit):
    add(file, "one", "two")
    preferences.remember_watched(file.path, file.snapshot.season, 1)
    (copy := tmp_path / "copy.toml").write_bytes(file.path.read_bytes())
    assert len(SeasonFile(copy).versions.newest_first()) == 1
    renamed = file.path.rename(tmp_path / "renamed.toml")
    renamed.write_bytes(renamed.read_bytes() + edit.encode())
    assert notes(SeasonFile(renamed).versions.newest_first()[-1].path) == ["first"]
    assert preferences.watched_until(renamed) == 1


def test_a_lock_that_times_out_is_said(file, monkeypatch):
    monkeypatch.setattr(versions, "_SECONDS_TO_WAIT_FOR_LOCK", 0.01)
    with FileLock(file.versions.folder / "lock"):
        add(file, "one")
    assert "another Molehill" in file.warnings[0]
    add(file, "two")
    assert (file.warnings, notes(file.path)) == ([], ["first", "one", "two"])


def test_a_version_that_cannot_be_kept_is_said_and_a_loss_still_noticed(write, private_home):
    (private_home / "state").write_text("a file where the folder should be")
    file = SeasonFile(write(toml(FIRST)))
    add(file, "one")
    assert "No earlier version" in file.warnings[0]
    save_outside(file, toml(FIRST))
    file.undo()
    assert notes(file.path) == ["first", "one"]


DAMAGE = [
    b"",
    b"\xff\x00",
    b"null",
    b"[1, null]",
    b"[" * 100_000,
    lambda content: content[: len(content) // 2],
    lambda content: content.replace(b"1", b"null"),
    *(
        json.dumps(dict.fromkeys(["recent", "theme", "watched", "language"], value)).encode()
        for value in (None, 7, "text", [None, 7, "\0", "x" * 9999, "\ud800"], {"code": [], "instead_of": ""})
    ),
    None,
]


@pytest.mark.parametrize("damage", DAMAGE, ids=range(len(DAMAGE)))
def test_no_damaged_state_file_stops_anything(file, private_home, damage):
    add(file, "one")
    save_outside(file, toml(FIRST))
    file.path.write_text("broken")
    add(file, "two")
    preferences.remember_season(file.path)
    file.path.write_text(toml(FIRST))
    for path in [path for path in (private_home / "state").rglob("*") if path.is_file()]:
        content = damage(path.read_bytes()) if callable(damage) else damage
        path.unlink()
        path.mkdir() if damage is None else path.write_bytes(content)
    again = SeasonFile(file.path)
    add(again, "three")
    preferences.remember_season(file.path)
    preferences.remember_watched(file.path, again.snapshot.season, 1)
    assert (preferences.preferred_language(), library.finished_seasons()) == ("en", [])
    assert isinstance(preferences.remembered_theme(), str)
    assert all(each.time.timestamp() <= time.time() + 1 for each in again.versions.newest_first())
    assert notes(file.path) == ["first", "three"]


def test_equal_entries_are_each_lost_and_put_back(file):
    add(file, "first", "first", who="Ann")
    save_outside(file, toml(FIRST))
    assert file.lost == 2
    file.undo()
    assert notes(file.path) == ["first"] * 3


def test_a_set_that_was_filled_comes_back_with_its_entries(write):
    file = SeasonFile(write(stale := toml(FIRST, sets={"dog": []})))
    file.apply("set", lambda now: edits.set_sets(now, {"dog": ["Bo", "Cy"]}))
    add(file, "barks", who="dog")
    save_outside(file, stale)
    file.undo()
    assert load(file.path).log[1].who == ("Bo", "Cy")


def test_undoing_a_deletion_that_a_stale_save_undid_adds_no_second_copy(file):
    file.apply("delete", lambda now: Remove(edits.target_at(now, 0)))
    save_outside(file, toml(FIRST) + OUTSIDE)
    file.accept_loss()
    file.undo()
    assert notes(file.path) == ["first", "outside"]


def test_the_last_copy_of_a_set_is_never_pruned(file):
    file.apply("set", lambda now: edits.set_sets(now, {"has a dog": ["Bo"]}))
    save_outside(file, toml(FIRST))
    add(file, *map(str, range(versions.LATEST_KEPT + 5)))
    assert any(
        each.mark == "held" and b"has a dog" in each.path.read_bytes()
        for each in file.versions.newest_first()
    )


def test_a_damaged_backlog_is_said_once_and_its_version_is_held(file, monkeypatch):
    file.path.write_text("broken")
    add(file, "precious")
    file.path.write_text(toml(FIRST))
    for path in file.versions.folder.glob("waiting-*.json"):
        path.write_bytes(path.read_bytes()[:50])
    monkeypatch.setattr(versions, "LATEST_KEPT", 2)
    assert [SeasonFile(file.path).has_damaged_backlog for _ in range(2)] == [True, False]
    add(again := SeasonFile(file.path), *"abcde")
    assert (is_kept(again, "precious"), again.lost) == (True, 0)


def test_a_new_season_in_the_place_of_a_deleted_one_has_lost_nothing(file):
    add(file, "precious")
    file.path.unlink()
    create_season(file.path, file.snapshot.season.candidates)
    again = SeasonFile(file.path)
    assert (again.lost, is_kept(again, "precious")) == (0, True)


def test_what_waits_follows_the_renamed_file_and_not_an_equal_one(file, tmp_path):
    add(file, "one")
    (twin := tmp_path / "twin.toml").write_bytes(file.path.read_bytes())
    os.utime(twin, (10**9, 10**9))
    renamed = file.path.rename(tmp_path / "renamed.toml")
    add(file, "two")
    assert (SeasonFile(twin).recovered, SeasonFile(renamed).recovered) == ([], ["two"])
