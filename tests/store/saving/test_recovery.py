"""No entry disappears: not by a stale save, a closed terminal, a rename or a damaged state file."""

import errno
import json
import os
import time
from pathlib import Path
from random import Random

import pytest
from driving import watching
from faces import MolehillError, SeasonFile, change_once, edits, library, progress_in, versions
from filelock import FileLock
from made_up import FOUR, any_season, clue, entry, toml, toml_of, watch_until
from store.outside_saves import add, is_kept, notes, nothing_to_put_back, save_outside

from molehill import SeasonError, load
from molehill.store.saving.season_file import put_back

FIRST = clue("Ann", 2, note="first")
OUTSIDE = '\n# by hand\n[[log]]\nepisode = 1\nkind = "note"\nnote = "outside"\n'


@pytest.fixture
def file(write):
    return SeasonFile(write(toml(FIRST)))


def test_undo_puts_removed_entries_back_on_top_of_the_outside_edit(file):
    add(file, "one", "two")
    save_outside(file, toml(FIRST) + OUTSIDE)
    assert file.undo() == "An outside save removed 2 entries"
    assert notes(file.path) == ["first", "one", "two", "outside"]
    assert "# by hand" in file.path.read_text()
    file.redo()
    assert notes(file.path) == ["first", "outside"]
    file.undo()
    assert file.undo() == "two"
    assert notes(file.path) == ["first", "one", "outside"]


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_loss_outlasts_further_changes_and_restarts_until_it_is_answered(file, is_accepted):
    add(file, "one")
    file.path.write_text(toml(FIRST))
    add(file, "later", who="Cy")
    again = SeasonFile(file.path)
    again.accept_loss() if is_accepted else again.undo()
    assert notes(file.path) == (["first", "later"] if is_accepted else ["first", "one", "later"])
    assert nothing_to_put_back(again)


def test_the_last_copy_of_removed_entries_is_never_pruned(file, monkeypatch):
    monkeypatch.setattr(versions, "LATEST_KEPT", 3)
    monkeypatch.setattr(versions, "DAYS_KEPT", 1)
    add(file, "precious")
    save_outside(file, toml(FIRST))
    file.accept_loss()
    add(file, *"abcdefgh")
    assert is_kept(file, "precious")
    assert len(file.versions.newest_first()) == 7


def test_a_stale_save_while_the_app_is_closed(file):
    add(file, "one", "two")
    file.path.write_text(toml(FIRST) + OUTSIDE)
    again = SeasonFile(file.path)
    assert again.undo() == "An outside save removed 2 entries"
    assert notes(file.path) == ["first", "one", "two", "outside"]


def test_stale_saves_add_up_and_go_back_in_order(file):
    for note in ("one", "two", "three"):
        add(file, note)
        save_outside(file, toml(FIRST) + f"# saved after {note}\n")
    save_outside(file, "broken")
    save_outside(file, toml())
    assert file.undo() == "An outside save removed 4 entries"
    assert notes(file.path) == ["first", "one", "two", "three"]


def test_equal_entries_are_counted(file):
    add(file, "same")
    stale = file.path.read_text()
    add(file, "same", "same")
    save_outside(file, stale)
    assert file.undo() == "An outside save removed 2 entries"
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
    assert nothing_to_put_back(file)


def test_an_entry_typed_into_a_stale_copy_is_no_edit_of_those_that_went(write):
    file = SeasonFile(write(toml(FIRST, clue("Bo", 2), clue("Di", 2))))
    save_outside(file, toml(FIRST, clue("Cy", 2)))
    file.undo()
    assert [each.who[0] for each in load(file.path).log] == ["Ann", "Bo", "Di", "Cy"]


def test_what_may_have_been_an_edit_is_held_all_the_same(write, monkeypatch):
    monkeypatch.setattr(versions, "LATEST_KEPT", 2)
    file = SeasonFile(write(toml(FIRST, clue("Di", 7))))
    save_outside(file, toml(FIRST, clue("Cy", 7)))
    add(file, *"abcde")
    assert nothing_to_put_back(file) and is_kept(file, 'who = "Di"')


def test_entries_that_come_back_by_themselves_are_no_longer_lost(file):
    add(file, "one")
    whole = file.path.read_text()
    save_outside(file, toml(FIRST))
    save_outside(file, whole)
    assert nothing_to_put_back(file)
    save_outside(file, toml(FIRST))
    put_back(file.path, whole.encode())
    assert nothing_to_put_back(SeasonFile(file.path))


def test_what_molehill_itself_removes_is_not_lost(file):
    other, start = SeasonFile(file.path), file.path.read_bytes()
    add(other, "one", "two")
    file.refresh()
    other.apply("", lambda now: edits.remove(now, edits.target_at(now, 1)))
    file.refresh()
    assert notes(file.path) == ["first", "two"] and nothing_to_put_back(file)
    file.restore("", start)
    other.refresh()
    assert nothing_to_put_back(file) and nothing_to_put_back(other)


@pytest.mark.parametrize("is_closed", [False, True])
def test_another_season_that_is_saved_over_the_file_can_be_taken_back(file, is_closed):
    add(file, "one")
    ours, theirs = (
        file.path.read_text(),
        toml(clue("Eva", 2, note="first"), candidates=["Eva", "Finn", "Gitte"]),
    )
    file.path.write_text(theirs)
    file = SeasonFile(file.path) if is_closed else file
    assert file.undo() == "An outside save put another season in this file"
    assert file.path.read_text() == ours and is_kept(file, "Gitte")
    file.redo()
    assert file.path.read_text() == theirs


def test_a_cast_that_got_its_surnames_by_hand_is_the_same_season(file):
    text = file.path.read_text()
    for name in FOUR:
        text = text.replace(name, f"{name} van den Heuvel")
    save_outside(file, text)
    assert nothing_to_put_back(file)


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
    file.apply("", lambda now: edits.rename(now, "Ann", "Anna"))
    add(file, "one", who="Anna")
    save_outside(file, toml(FIRST))
    file.undo()
    assert [each.who for each in load(file.path).log] == [("Anna",), ("Anna",)]


def test_an_entry_goes_back_under_the_name_that_the_outside_save_gave(file):
    add(file, "one", who="Ann")
    save_outside(file, toml(FIRST).replace("Ann", "Anna"))
    assert file.undo() == "An outside save removed 1 entry"
    assert [each.who for each in load(file.path).log] == [("Anna",), ("Anna",)]


def test_what_no_longer_fits_stays_among_the_versions_and_the_rest_goes_back(write):
    file = SeasonFile(write(toml(FIRST, entry("exit", who="Di"), clue("Bo", 2, 2, note="fits"))))
    save_outside(file, toml(FIRST, entry("test", 2, out="Di", note="outside")))
    file.undo()
    assert (notes(file.path), file.left_behind) == (["first", "fits", "outside"], 1)
    assert nothing_to_put_back(file) and is_kept(file, '"exit"')


@pytest.mark.parametrize("seed", range(8))
def test_any_stale_save_is_undone_to_the_same_season(write, seed):
    random = Random(seed)
    data = any_season(random, reveal=False)
    file = SeasonFile(write(toml_of(data)))
    kept = random.randrange(len(data["log"]))
    save_outside(file, toml_of(data | {"log": data["log"][:kept]}))
    assert f"removed {len(data['log']) - kept} entr" in file.undo()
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
    assert (file.path.read_bytes(), file.checkpoint()) == (before, checkpoint)
    file.accept_loss()
    assert file.return_to(checkpoint)
    file.undo()
    assert notes(file.path) == ["first!", "one", "two"]


def test_waiting_changes_are_put_back_once_at_the_next_start(file):
    file.path.write_text("broken")
    add(file, "one", "two")
    file.path.write_text(toml(FIRST) + OUTSIDE)
    again = SeasonFile(file.path)
    assert again.has_recovered and nothing_to_put_back(again)
    assert notes(file.path) == ["first", "one", "two", "outside"]
    # The first app was still running after all.
    file.refresh()
    assert not SeasonFile(file.path).has_recovered
    assert notes(file.path) == ["first", "one", "two", "outside"]
    assert again.undo() == "what waited since last time"
    assert notes(file.path) == ["first", "outside"]


@pytest.mark.parametrize("broken", ["candidates = [", None])
def test_waiting_changes_go_on_waiting_for_a_file_that_is_still_broken(file, broken):
    file.path.write_text(broken) if broken else file.path.unlink()
    add(file, "one")
    add(SeasonFile(file.path), "two")
    third = SeasonFile(file.path)
    assert third.problems
    assert len(third.snapshot.season.log) == 3
    save_outside(third, toml(FIRST))
    assert notes(file.path) == ["first", "one", "two"]
    assert not SeasonFile(file.path).has_recovered


def test_a_waiting_undo_and_a_waiting_rename_survive_too(file):
    add(file, "one")
    good = file.path.read_text()
    file.path.write_text("broken")
    file.undo()
    file.apply("rename", lambda now: edits.rename(now, "Ann", "Anna"))
    file.path.write_text(good)
    SeasonFile(file.path)
    assert [(each.who, each.note) for each in load(file.path).log] == [(("Anna",), "first")]


def test_a_waiting_change_that_clashes_at_the_next_start_goes_to_a_copy(file):
    file.path.write_text("broken")
    file.apply("", lambda now: edits.rewrite(now, edits.target_at(now, 0), [FIRST | {"ratio": 9}]))
    file.path.write_text(toml(clue("Ann", 3, note="first")))
    again = SeasonFile(file.path)
    assert [load(path).log[0].ratio for path in (file.path, again.clash.copy)] == [3, 9]
    assert SeasonFile(file.path).clash is None


def test_on_a_disk_that_fills_up_what_was_kept_before_stays(file, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        add(file, "one")
        assert file.waiting_is_kept
        patch.setattr(Path, "write_bytes", full)
        add(file, "two")
        assert not file.waiting_is_kept
    assert notes(SeasonFile(file.path).path) == ["first", "one"]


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
    assert (SeasonFile(path).has_recovered, path.read_text()) == (False, toml(FIRST))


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
    watch_until(file.path, 1)
    (copy := tmp_path / "copy.toml").write_bytes(file.path.read_bytes())
    assert len(SeasonFile(copy).versions.newest_first()) == 1
    renamed = file.path.rename(tmp_path / "renamed.toml")
    renamed.write_bytes(renamed.read_bytes() + edit.encode())
    assert notes(SeasonFile(renamed).versions.newest_first()[-1].path) == ["first"]
    assert progress_in(renamed).episode == 1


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
async def test_no_damaged_state_file_stops_anything(molehill, file, private_home, damage):
    add(file, "one")
    save_outside(file, toml(FIRST))
    file.path.write_text("broken")
    add(file, "two")
    (private_home / "state" / "memory.json").write_text(json.dumps({"recent": [str(file.path)]}))
    file.path.write_text(toml(FIRST))
    for path in [path for path in (private_home / "state").rglob("*") if path.is_file()]:
        content = damage(path.read_bytes()) if callable(damage) else damage
        path.unlink()
        path.mkdir() if damage is None else path.write_bytes(content)
    again = SeasonFile(file.path)
    add(again, "three")
    watch_until(file.path, 1)
    assert (molehill("--help")[1].split()[0], library.finished_seasons()) == ("usage:", [])
    async with watching(file.path) as viewer:
        assert "Who is the mole?" in viewer.screen
    assert all(each.time.timestamp() <= time.time() + 1 for each in again.versions.newest_first())
    assert notes(file.path) == ["first", "three"]


def test_equal_entries_are_each_lost_and_put_back(file):
    add(file, "first", "first", who="Ann")
    save_outside(file, toml(FIRST))
    assert file.undo() == "An outside save removed 2 entries"
    assert notes(file.path) == ["first"] * 3


def test_a_set_that_was_filled_comes_back_with_its_entries(write):
    file = SeasonFile(write(stale := toml(FIRST, sets={"dog": []})))
    file.apply("set", lambda now: edits.set_sets(now, {"dog": ["Bo", "Cy"]}))
    add(file, "barks", who="dog")
    save_outside(file, stale)
    file.undo()
    assert load(file.path).log[1].who == ("Bo", "Cy")


def test_undoing_a_deletion_that_a_stale_save_undid_adds_no_second_copy(file):
    file.apply("delete", lambda now: edits.remove(now, edits.target_at(now, 0)))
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


def test_a_damaged_backlog_is_said_until_it_is_answered_and_its_version_is_held(file, monkeypatch):
    file.path.write_text("broken")
    add(file, "precious")
    file.path.write_text(toml(FIRST))
    for path in file.versions.folder.glob("waiting-*"):
        # What is left is a sound season, which would read as a deletion.
        path.write_bytes(path.read_bytes().partition(b"[[log]]")[0])
    monkeypatch.setattr(versions, "LATEST_KEPT", 2)
    assert [SeasonFile(file.path).has_leftovers for _ in range(2)] == [True, True]
    SeasonFile(file.path).accept_loss()
    add(again := SeasonFile(file.path), *"abcde")
    assert notes(file.path) == ["first", *"abcde"]
    assert is_kept(again, "precious") and nothing_to_put_back(again) and not again.has_leftovers


def test_a_new_season_in_the_place_of_a_deleted_one_has_lost_nothing(molehill, file):
    add(file, "precious")
    file.path.unlink()
    assert molehill("new", file.path, *FOUR)[0] == 0
    again = SeasonFile(file.path)
    assert nothing_to_put_back(again) and is_kept(again, "precious")


def test_what_waits_follows_the_renamed_file_and_not_an_equal_one(file, tmp_path):
    add(file, "one")
    (twin := tmp_path / "twin.toml").write_bytes(file.path.read_bytes())
    os.utime(twin, (10**9, 10**9))
    renamed = file.path.rename(tmp_path / "renamed.toml")
    add(file, "two")
    assert [notes(SeasonFile(path).path)[-1] for path in (twin, renamed)] == ["one", "two"]


@pytest.mark.parametrize("restarts", [0, 1, 2])
@pytest.mark.parametrize("waiting", [clue("Bo", 2, note="waits"), entry("note", note="waits")])
def test_waiting_changes_come_back_with_the_season_that_another_displaced(file, waiting, restarts):
    add(file, "one")
    file.path.write_text(file.path.read_text() + "x=")
    file.apply("", lambda now: edits.add(now, [waiting]))
    file.path.write_text(theirs := toml(clue("Eva", 2), candidates=["Eva", "Finn", "Gitte"]))
    for _ in range(restarts):
        file = SeasonFile(file.path)
    file.refresh()
    assert (file.path.read_text(), file.clash, file.unsaved) == (theirs, None, 0)
    file.undo()
    assert notes(file.path) == ["first", "one", "waits"] and nothing_to_put_back(file)
