"""An editor's stale copy loses nothing that Molehill changed since, whatever else that save brings."""

import tomllib
from contextlib import suppress
from random import Random

import pytest
from faces import MolehillError, SeasonFile, edits
from made_up import TWELVE, any_season, block, clue, entry, toml, toml_of
from store.layouts import LAYOUTS, any_plan
from store.outside_saves import is_kept, nothing_to_put_back, save_outside

from molehill import load

START = toml(clue("Ann", 2), clue("Bo", 3), clue("Cy", 5), entry("note", note="saw a van"))


@pytest.fixture
def file(write):
    return SeasonFile(write(START))


def written(file):
    return tomllib.loads(file.path.read_text("utf-8"))


def log(file, raw):
    file.apply("log", lambda now: edits.add(now, [raw]))


def edit(file, index, **values):
    file.apply(
        "edit",
        lambda now: edits.rewrite(now, edits.target_at(now, index), [now.document.log[index] | values]),
    )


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
    file.path.write_text(START + "\n" + block(theirs))
    file = SeasonFile(file.path) if is_closed else file
    file.refresh()
    assert file.undo() == "An outside save replaced 1 entry"
    assert written(file)["log"][4:] == [ours, theirs] and nothing_to_put_back(file)


def test_adding_to_the_latest_entry_by_hand_loses_nothing(file):
    log(file, clue("Di", 4))
    save_outside(file, START, clue("Di", 4, note="by hand"))
    assert nothing_to_put_back(file)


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
    assert nothing_to_put_back(file)


CHANGES = {
    "note": lambda now: edits.rewrite(now, edits.target_at(now, 1), [clue("Bo", 3, note="why")]),
    "other": lambda now: edits.rewrite(now, edits.target_at(now, 1), [clue("Di", 9)]),
    "mute": lambda now: edits.toggle_mute(now, edits.target_at(now, 0)),
    "delete": lambda now: edits.remove(now, edits.target_at(now, 2)),
    "move": lambda now: edits.move_within_episode(now, edits.target_at(now, 0), later=True),
    "episode": lambda now: edits.move_to_episode(now, edits.target_at(now, 1), 2),
    "title": lambda now: edits.set_title(now, "Ours"),
    "prior": lambda now: edits.set_priors(now, {"Di": "10%"}),
    "set": lambda now: edits.set_sets(now, {"dog": ["Bo"]}),
    "rename": lambda now: edits.rename(now, "Cy", "Cyril"),
    "newcomer": lambda now: edits.add_candidate(now, "Eva"),
    "leaver": lambda now: edits.remove_candidate(now, "Di"),
}


@pytest.mark.parametrize("name", CHANGES)
@pytest.mark.parametrize("is_closed", [False, True])
def test_any_other_change_that_a_stale_save_undid_is_put_back(file, name, is_closed):
    file.apply(name, CHANGES[name])
    ours = written(file)
    save_outside(file, "# theirs\n" + START)
    file = SeasonFile(file.path) if is_closed else file
    assert file.undo() == "An outside save undid your latest changes"
    assert written(file) == ours and nothing_to_put_back(file)
    assert file.path.read_text().startswith("# theirs")


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_comes_back_by_itself_is_no_longer_lost(file, name):
    file.apply(name, CHANGES[name])
    ours = file.path.read_text()
    save_outside(file, START)
    save_outside(file, ours)
    assert nothing_to_put_back(file)


def test_edits_of_one_entry_on_both_sides_are_both_kept(file):
    edit(file, 1, note="why")
    save_outside(file, START.replace("ratio = 3", "ratio = 4"))
    file.undo()
    assert written(file)["log"][1] == clue("Bo", 4, note="why")


def test_a_change_that_no_longer_fits_holds_up_no_other(file):
    file.apply("leaver", CHANGES["leaver"])
    edit(file, 1, note="why")
    save_outside(file, START, clue("Di", 7))
    file.undo()
    season = load(file.path)
    assert (season.log[1].note, "Di" in season.names) == ("why", True)
    assert file.left_behind == 1


@pytest.mark.parametrize("seed", range(150))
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
    ours = written(file)
    save_outside(file, START, theirs)
    if file.damage:
        file.undo()
    now = written(file)
    assert theirs in now["log"]
    assert now | {"log": [raw for raw in now["log"] if raw != theirs]} == ours
    assert nothing_to_put_back(file)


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
    assert nothing_to_put_back(file)


def test_a_set_that_both_sides_changed_has_both_changes(write):
    file = SeasonFile(write(stale := toml(sets={"man": ["Bo", "Di"]})))
    file.apply("", lambda now: edits.set_sets(now, {"man": ["Bo", "Ann"]}))
    save_outside(file, stale.replace('["Bo", "Di"]', '["Bo", "Di", "Cy"]'))
    file.undo()
    assert set(load(file.path).sets["man"]) == {"Ann", "Bo", "Cy"}


def test_a_deleted_entry_that_is_back_with_a_note_stays_and_that_is_said(file):
    file.apply("", CHANGES["delete"])
    save_outside(file, START.replace("ratio = 5", 'ratio = 5\nnote = "by hand"'))
    assert [each.note for each in load(file.path).log] == ["", "", "by hand", "saw a van"]
    assert file.clash == (1, None) and nothing_to_put_back(file)


def test_a_deleted_entry_may_be_typed_anew_with_another_strength(file):
    file.apply("", CHANGES["delete"])
    save_outside(file, file.path.read_text(), clue("Cy", 6))
    assert nothing_to_put_back(file)


def test_edits_on_both_sides_of_the_entry_that_was_just_logged_are_both_kept(file):
    log(file, clue("Di", 7))
    stale = file.path.read_text()
    edit(file, 4, ratio=8)
    save_outside(file, stale.replace("ratio = 7", 'ratio = 7\nnote = "by hand"'))
    file.undo()
    assert written(file)["log"][4:] == [clue("Di", 8, note="by hand")]


@pytest.mark.parametrize("earlier", [0, 5])
def test_an_edit_and_a_deletion_come_back_from_behind_many_later_entries(file, earlier):
    for number in range(earlier):
        log(file, clue("Di", 20 + number))
    copy = file.path.read_text()
    edit(file, 1 + earlier, note="edited")
    file.apply("", lambda now: edits.remove(now, edits.target_at(now, 3 + earlier)))
    for number in range(70):
        log(file, clue("Ann", 30 + number))
    ours = written(file)
    save_outside(file, copy)
    again = SeasonFile(file.path)
    again.undo()
    assert (written(file), again.left_behind, again.may_lack_more) == (ours, 0, False)


def test_a_copy_from_before_all_that_is_kept_says_that_changes_may_stay_undone(file, monkeypatch):
    monkeypatch.setattr("molehill.store.saving.versions._MOST_SET_ASIDE", 2)
    edit(file, 1, note="edited")
    for number in range(40):
        log(file, clue("Ann", 30 + number))
    save_outside(file, START)
    file.undo()
    assert len(written(file)["log"]) == 44 and file.may_lack_more and is_kept(file, "edited")


def test_a_copy_from_before_another_outside_save_is_put_right_too(file):
    edit(file, 1, note="edited")
    log(file, clue("Di", 7))
    save_outside(file, file.path.read_text(), clue("Di", 8))
    ours = written(file)
    save_outside(file, START)
    file.undo()
    assert written(file) == ours


def test_where_both_sides_changed_one_thing_the_save_stays_and_that_is_said(file):
    file.apply("", CHANGES["title"])
    edit(file, 1, ratio=8)
    log(file, clue("Di", 7))
    save_outside(file, 'title = "Theirs"\n' + START)
    file.undo()
    season = load(file.path)
    assert (season.title, season.log[1].ratio, len(season.log), file.left_behind) == ("Theirs", 8, 5, 1)
    assert is_kept(file, "Ours")


def test_a_name_in_the_place_of_a_removed_one_does_not_get_their_entries(file):
    file.apply("", CHANGES["leaver"])
    file.apply("", CHANGES["newcomer"])
    save_outside(file, START, clue("Di", 7))
    file.undo()
    season = load(file.path)
    assert (season.log[-1].who, set(season.names[3:])) == (("Di",), {"Di", "Eva"})


@pytest.mark.parametrize("setting", ['title = "Theirs"', 'priors = { Di = "20%" }'])
def test_one_setting_that_both_sides_changed_is_said_and_our_version_kept(file, setting):
    file.apply("", CHANGES["title" if "title" in setting else "prior"])
    ours = file.path.read_text()
    save_outside(file, f"{setting}\n{START}")
    assert file.clash == (1, None) and nothing_to_put_back(file)
    assert [each.path.read_text() for each in file.versions.newest_first() if each.mark == "held"] == [ours]


@pytest.mark.parametrize("seed", range(40))
def test_any_edits_in_any_layout_are_put_back_under_an_entry_by_hand(write, seed):
    random, theirs = Random(seed), entry("note", 9, note="by hand")
    start = random.choice(
        [*LAYOUTS.values(), *[toml_of(any_season(random, 24, twists=False, reveal=False))] * 5]
    )
    file, copy = SeasonFile(write(start)), SeasonFile(write(start, "copy.toml"))
    for _ in range(random.randint(1, 12)):
        with suppress(MolehillError):
            file.apply("", any_plan(random, file.snapshot))
    ours = load(file.path)
    log(copy, theirs)
    file.path.write_bytes(copy.path.read_bytes())
    if file.refresh() and file.damage:
        file.undo()
    now = load(file.path)
    assert [each.as_written for each in now.log if each.note != "by hand"] == [
        each.as_written for each in ours.log
    ]
    assert (now.names, now.priors, now.trust, now.title) == (ours.names, ours.priors, ours.trust, ours.title)
    assert len(now.log) == len(ours.log) + 1


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("ratio", [1.25, 2])
@pytest.mark.parametrize("tests", [0, 1, 3])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_partners_entries_in_the_place_of_yours_are_no_edits(write, count, tests, ratio, is_closed):
    file = SeasonFile(write(start := toml(clue("Bo", 3), candidates=TWELVE)))
    ours = [clue(name, 1.25) for name in TWELVE[:count]]
    theirs = [clue(name, ratio) for name in TWELVE[3 : 3 + count]]
    alike = [entry("test", 1 + at, out=TWELVE[~at]) for at in range(tests)]
    for raw in ours + alike:
        log(file, raw)
    file.path.write_text("\n".join([start, *(block(raw) for raw in theirs + alike)]), "utf-8")
    file = SeasonFile(file.path) if is_closed else file
    file.refresh()
    assert f"replaced {count} entr" in SeasonFile(file.path).undo()
    assert written(file)["log"][1:] == ours + theirs + alike


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (entry("attempts", failed={"Ann": 1}), entry("attempts", failed={"Bo": 1})),
        (entry("attempts", failed={"Ann": 1}), entry("attempts", passed={"Bo": 1})),
        (
            entry(
                "split", groups=[{"who": ["Ann", "Bo"], "chance": 0.6}, {"who": ["Cy", "Di"], "chance": 0.4}]
            ),
            entry(
                "split", groups=[{"who": ["Ann", "Cy"], "chance": 0.6}, {"who": ["Bo", "Di"], "chance": 0.4}]
            ),
        ),
    ],
)
def test_any_kind_of_entry_is_told_by_its_people(file, ours, theirs):
    for raw in (ours, *(alike := [entry("test", out="Di"), clue("Bo", 2, 2), clue("Cy", 2, 2)])):
        log(file, raw)
    save_outside(file, START, theirs, *alike)
    file.undo()
    assert written(file)["log"][4:] == [ours, theirs, *alike]


@pytest.mark.parametrize("later", [[], [entry("test", out="Di")]])
@pytest.mark.parametrize("count", [2, 3])
def test_a_value_that_is_changed_in_every_entry_is_an_edit(file, count, later):
    for name in ["Cy", "Di", "Ann"][:count]:
        log(file, clue(name, 1.25))
    save_outside(file, file.path.read_text().replace("1.25", "1.5"), *later)
    assert nothing_to_put_back(file)


@pytest.mark.parametrize("later", [[], [entry("test", 2, out="Cy")]])
@pytest.mark.parametrize("out", ["Di", ["di"]])
def test_another_spelling_of_the_latest_entry_is_no_loss(file, out, later):
    log(file, entry("test", out=["Di"]))
    save_outside(file, START, entry("test", out=out), *later)
    assert nothing_to_put_back(file)


def test_a_cliffhanger_may_be_filled_in_by_hand(file):
    log(file, entry("test", unseen=["Cy", "Di"]))
    log(file, clue("Bo", 2, 2))
    save_outside(file, START, entry("test", out="Di"), clue("Bo", 2, 2))
    assert nothing_to_put_back(file)
