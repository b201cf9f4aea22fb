"""Which seasons count as the viewer's own, and as watched."""

import json
import os

import pytest
from faces import library, load_snapshot, progress_in
from made_up import clue, entry, toml, watch_until

from molehill.system.folders import seasons_folder

LOG = [clue("Ann", 2, tag="lies"), clue("Bo", 3, 2, tag="lies"), entry("exit", 2, who="Di")]
REVEAL = entry("reveal", 3, who="Ann")
COPIES = [
    "autumn (Ann's conflicted copy 2026-01-05)",
    "autumn (Conflicterende kopie van Ann 2026-01-05)",
    "autumn (exemplaar met conflict van Ann 2026-01-05)",
    "autumn (conflicted copy 2026-01-05 201500)",
    "autumn_conflict-20260105-201500",
    "autumn.sync-conflict-20260105-201500-ABCDEF7",
    "autumn[Conflict]",
    "autumn-DESKTOP-4F7KQ2",
    "autumn-Werk-pc van Ann-2",
    "autumn 2",
    "autumn (1)",
    "autumn - kopie",
    "Kopie van autumn",
    "autumn-clash-2",
]


def shelve(name, *log, watched=9, **settings):
    seasons_folder().mkdir(exist_ok=True)
    path = seasons_folder() / f"{name}.toml"
    path.write_text(toml(*log, **settings))
    if watched:
        watch_until(path, watched)
    return path


def stems(listed):
    return sorted(each.path.stem for each in listed)


@pytest.mark.parametrize("name", COPIES)
def test_a_conflicted_copy_is_no_second_season(molehill, name):
    original = shelve("autumn", *LOG, clue("Cy", 2, 3), REVEAL)
    copy = shelve(name, *LOG, clue("Bo", 9, 3, tag="lies"), REVEAL)
    assert stems(library.finished_seasons()) == ["autumn"]
    assert [library.finished_seasons(apart_from=load_snapshot(path)) for path in (copy, original)] == [[], []]
    for command in ("learn", "review"):
        _, output, errors = molehill(command, seasons_folder() / "*.toml", "--json")
        assert json.loads(output) == json.loads(molehill(command, original, "--json")[1])
        assert "is a copy of" in errors


def test_of_two_copies_the_finished_one_counts():
    shelve("autumn", *LOG)
    shelve("autumn-LAPTOP-1", *LOG, REVEAL)
    shelve("autumn-DESKTOP-22", *LOG, REVEAL)
    assert stems(library.finished_seasons()) == ["autumn-LAPTOP-1"]


def test_a_second_season_with_a_like_name_is_no_copy():
    shelve("autumn", *LOG, REVEAL)
    shelve("autumn 2", clue("Cy", 2), clue("Di", 2), REVEAL)
    shelve("autumn 3", *LOG, entry("reveal", 3, who="Bo"))
    shelve("autumn (conflict)", entry("reveal", who="Eva"), candidates=["Eva", "Finn"])
    shelve("spring", *LOG, REVEAL)
    assert len(library.finished_seasons()) == 5


def test_only_seasons_watched_to_their_reveal_are_pooled():
    shelve("seen", *LOG, REVEAL, watched=3)
    shelve("halfway", *LOG, REVEAL, watched=2)
    shelve("never opened", *LOG, REVEAL, watched=0)
    shelve("running", *LOG)
    assert stems(library.finished_seasons()) == ["seen"]
    unwatched = library.unwatched_seasons()
    assert stems(unwatched) == ["halfway", "never opened"]
    library.mark_watched(unwatched[0])
    assert stems(library.finished_seasons()) == ["halfway", "seen"]


def test_progress_stays_at_the_furthest_and_belongs_to_one_season():
    path = shelve("autumn", *LOG, watched=3)
    watch_until(path, 1)
    assert progress_in(path).episode == 2
    shelve("autumn", *LOG, REVEAL, watched=0)
    assert library.finished_seasons() == []
    shelve("autumn", entry("reveal", who="Eva"), candidates=["Eva", "Finn"], watched=0)
    assert library.finished_seasons() == []


def test_a_friends_file_is_not_the_viewers_own():
    shelve("eva", *LOG, REVEAL, friends=["mine.toml"], watched=1)
    shelve("finn", *LOG, REVEAL, watched=0)
    shelve("mine", *LOG, REVEAL, friends=["eva.toml", "finn.toml", "missing.toml"])
    assert (stems(library.finished_seasons()), library.unwatched_seasons()) == (["mine"], [])


def test_a_reveal_that_someone_else_adds_to_a_viewed_episode_is_not_watched():
    before_the_finale = [*LOG, entry("note", REVEAL["episode"], note="tonight")]
    shelve("autumn", *before_the_finale)
    path = shelve("autumn", *before_the_finale, REVEAL, watched=0)
    watch_until(path, 1)
    assert (library.finished_seasons(), stems(library.unwatched_seasons())) == ([], ["autumn"])
    for episode in (REVEAL["episode"], 1):
        watch_until(path, episode)
        assert stems(library.finished_seasons()) == ["autumn"]


SEASON = toml(clue("Ann", 2), entry("attempts", failed={"Bo": 1}), entry("reveal", who="Ann"))


@pytest.mark.parametrize("command", ["learn", "review"])
def test_a_hard_link_counts_once(molehill, write, command):
    path = write(SEASON, "widm.toml")
    os.link(path, link := path.with_name("vuurtoren.toml"))
    status, output, errors = molehill(command, path, link)
    assert (status, output) == molehill(command, path)[:2]
    assert f"{link}: left out" in errors


@pytest.mark.parametrize("command", ["learn", "review", "rates"])
@pytest.mark.parametrize("name", ["widm (Jan's conflicted copy 2026-01-03)", "widm-DESKTOP-1A2B", "widm (1)"])
def test_a_copy_that_was_cut_off_is_left_out(molehill, write, command, name):
    path, copy = write(SEASON, "widm.toml"), write(SEASON[:-9], f"{name}.toml")
    assert molehill(command, copy, path)[:2] == molehill(command, path)[:2]
    assert molehill(command, path, write(SEASON[:-9], "widm 2027.toml"))[0] == 1
