"""An editor's stale copy loses nothing that Molehill changed since, whatever else that save brings."""

from random import Random

import pytest
from made_up import clue, entry, toml

from molehill import load
from molehill.errors import MolehillError
from molehill.store import edits
from molehill.store.changes import Remove
from molehill.store.season_file import SeasonFile
from molehill.store.toml.writing import table_text

START = toml(clue("Ann", 2), clue("Bo", 3), clue("Cy", 5), entry("note", note="saw a van"))


@pytest.fixture
def file(write):
    return SeasonFile(write(START))


def log(file, raw):
    file.apply("log", lambda now: edits.add(now, [raw]))


def edit(file, index, **values):
    file.apply(
        "edit",
        lambda now: edits.rewrite(now, edits.target_at(now, index), [now.document.log[index] | values]),
    )


def save_outside(file, text, *added):
    file.path.write_bytes("\n".join([text, *(table_text("[[log]]", raw) for raw in added)]).encode())
    file.refresh()
    assert not file.problems


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (entry("suspicion", by="Ann", who="Bo"), entry("suspicion", by="Cy", who="Bo")),
        (clue("Di", 4), clue("Di", 3)),
        (clue("Di", 4), clue("Cy", 4)),
        (clue("Di", 4, note="dropped the key"), clue("Di", 4)),
        (entry("exit", who="Di"), entry("exit", who="Cy")),
    ],
)
@pytest.mark.parametrize("is_closed", [False, True])
def test_an_entry_like_the_one_that_went_does_not_hide_its_loss(file, ours, theirs, is_closed):
    log(file, ours)
    file.path.write_text(START + "\n" + table_text("[[log]]", theirs))
    file = SeasonFile(file.path) if is_closed else file
    file.refresh()
    assert file.losses == SeasonFile(file.path).losses == (0, 1, 0)
    file.undo()
    assert (file.snapshot.document.log[4:], file.lost) == ([ours, theirs], 0)


def test_adding_to_the_latest_entry_by_hand_loses_nothing(file):
    log(file, clue("Di", 4))
    save_outside(file, START, clue("Di", 4, note="by hand"))
    assert file.lost == 0


def test_an_edit_of_an_entry_is_no_loss_if_the_editor_plainly_had_it(file):
    log(file, clue("Di", 4))
    log(file, clue("Ann", 7))
    save_outside(file, file.path.read_text().replace("ratio = 4", "ratio = 6"))
    save_outside(file, file.path.read_text().replace("ratio = 7", "ratio = 8"))
    save_outside(file, file.path.read_text(), clue("Bo", 9))
    save_outside(file, file.path.read_text().replace("ratio = 9", "ratio = 10"))
    log(file, clue("Cy", 11))
    file.versions.note_seen_outside()
    save_outside(file, file.path.read_text().replace("ratio = 11", "ratio = 12"))
    assert file.lost == 0


CHANGES = {
    "note": lambda now: edits.rewrite(now, edits.target_at(now, 1), [clue("Bo", 3, note="why")]),
    "other": lambda now: edits.rewrite(now, edits.target_at(now, 1), [clue("Di", 9)]),
    "mute": lambda now: edits.toggle_mute(edits.target_at(now, 0)),
    "delete": lambda now: Remove(edits.target_at(now, 2)),
    "move": lambda now: edits.move_within_episode(now, edits.target_at(now, 0), later=True),
    "episode": lambda now: edits.move_to_episode(now, edits.target_at(now, 1), 2),
    "title": lambda now: edits.set_title(now, "Ours"),
    "prior": lambda now: edits.set_priors(now, {"Di": "10%"}),
    "set": lambda now: edits.set_sets(now, {"dog": ["Bo"]}),
    "rename": lambda now: edits.rename_candidate(now, "Cy", "Cyril"),
    "newcomer": lambda now: edits.add_candidate(now, "Eva"),
    "leaver": lambda now: edits.remove_candidate(now, "Di"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_any_other_change_that_a_stale_save_undid_is_put_back(file, name):
    file.apply(name, CHANGES[name])
    ours = file.snapshot.document.data
    save_outside(file, "# theirs\n" + START)
    # An entry that became quite another counts as one that went and one that came back.
    assert file.losses == SeasonFile(file.path).losses == (name == "other", 0, 1)
    assert file.undo().endswith("removed 1 entry" if name == "other" else "undid your latest changes")
    assert (file.snapshot.document.data, file.lost) == (ours, 0)
    assert file.path.read_text().startswith("# theirs")


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_comes_back_by_itself_is_no_longer_lost(file, name):
    file.apply(name, CHANGES[name])
    ours = file.path.read_text()
    save_outside(file, START)
    save_outside(file, ours)
    assert file.lost == 0


def test_edits_of_one_entry_on_both_sides_are_both_kept(file):
    edit(file, 1, note="why")
    save_outside(file, START.replace("ratio = 3", "ratio = 4"))
    file.undo()
    assert file.snapshot.document.log[1] == clue("Bo", 4, note="why")


def test_a_change_that_no_longer_fits_holds_up_no_other(file):
    file.apply("leaver", CHANGES["leaver"])
    edit(file, 1, note="why")
    save_outside(file, START, clue("Di", 7))
    file.undo()
    season = load(file.path)
    assert (season.log[1].note, "Di" in season.names, file.lost) == ("why", True, 0)
    assert file.left_behind == 1


@pytest.mark.parametrize("seed", range(31))
def test_any_changes_since_a_stale_copy_are_put_back_under_its_own_entry(file, seed):
    random, theirs = Random(seed), entry("note", 3, note="by hand")
    for number in range(random.randint(1, 6)):
        try:
            if random.random() < 0.3:
                log(file, clue(random.choice(["Ann", "Bo"]), 11 + number))
            else:
                file.apply("", random.choice(list(CHANGES.values())))
        except (MolehillError, IndexError):
            continue
    ours = file.snapshot.document.data
    save_outside(file, START, theirs)
    if file.lost:
        file.undo()
    now = file.snapshot.document.data
    assert theirs in now["log"]
    assert now | {"log": [raw for raw in now["log"] if raw != theirs]} == ours
    assert file.lost == 0


@pytest.mark.parametrize("clues", [0, 1])
def test_a_name_that_each_side_added_is_no_renaming(file, clues):
    file.apply("", lambda now: edits.add_candidate(now, "Gus"))
    for _ in range(clues):
        log(file, clue("Gus", 7))
    save_outside(file, START.replace('"Di"', '"Di", "Hal"'))
    file.undo()
    season = load(file.path)
    assert set(season.candidates[4:]) == {"Gus", "Hal"}
    assert [each.who for each in season.log[4:]] == [("Gus",)] * clues


def test_a_new_name_may_be_respelt_by_hand(file):
    file.apply("", lambda now: edits.add_candidate(now, "Gus"))
    log(file, clue("Gus", 7))
    save_outside(file, file.path.read_text().replace("Gus", "Guus"))
    assert file.lost == 0


def test_a_set_that_both_sides_changed_has_both_changes(write):
    file = SeasonFile(write(stale := toml(sets={"man": ["Bo", "Di"]})))
    file.apply("", lambda now: edits.set_sets(now, {"man": ["Bo", "Ann"]}))
    save_outside(file, stale.replace('["Bo", "Di"]', '["Bo", "Di", "Cy"]'))
    file.undo()
    assert set(load(file.path).sets["man"]) == {"Ann", "Bo", "Cy"}


def test_a_deleted_entry_that_is_back_with_a_note_is_not_doubled(file):
    file.apply("", CHANGES["delete"])
    save_outside(file, START.replace("ratio = 5", 'ratio = 5\nnote = "by hand"'))
    assert file.losses == (0, 0, 1)
    file.undo()
    assert [each.kind for each in load(file.path).log] == ["clue", "clue", "note"]


def test_a_deleted_entry_may_be_typed_anew_with_another_strength(file):
    file.apply("", CHANGES["delete"])
    save_outside(file, file.path.read_text(), clue("Cy", 6))
    assert file.lost == 0


def test_edits_on_both_sides_of_the_entry_that_was_just_logged_are_both_kept(file):
    log(file, clue("Di", 7))
    stale = file.path.read_text()
    edit(file, 4, ratio=8)
    save_outside(file, stale.replace("ratio = 7", 'ratio = 7\nnote = "by hand"'))
    file.undo()
    assert file.snapshot.document.log[4:] == [clue("Di", 8, note="by hand")]
