"""The three-way merge, on cases that are small enough to check by hand."""

import pytest
from faces import load_snapshot
from made_up import clue, toml

from molehill.store.text.merge import Merge

ANN, BO, CY, DI = (clue(name, 2) for name in ("Ann", "Bo", "Cy", "Di"))


@pytest.fixture
def merged(write):
    """The merged season as data, and the number of conflicts."""

    def merge(*texts):
        result = Merge(*(load_snapshot(write(text)).document for text in texts))
        return result.document().data, result.conflicts

    return merge


def test_an_entry_that_we_add_and_they_reach_by_an_edit_stands_once(merged):
    stronger = clue("Ann", 4)
    data, conflicts = merged(toml(ANN, BO), toml(ANN, BO, stronger), toml(stronger, BO))
    assert (data["log"], conflicts) == ([stronger, BO], 0)


def test_a_member_for_a_set_that_they_removed_does_not_bring_it_back(merged):
    data, conflicts = merged(toml(sets={"tall": ["Ann"]}), toml(sets={"tall": ["Ann", "Bo"]}), toml())
    assert (data.get("sets", {}), conflicts) == ({}, 1)


def test_where_both_moved_an_entry_it_stays_where_they_put_it(merged):
    last = clue("Ann", 3)
    base, ours, theirs = [ANN, BO, CY, DI, last], [BO, CY, ANN, DI, last], [BO, CY, DI, last, ANN]
    assert merged(toml(*base), toml(*ours), toml(*theirs))[0]["log"] == theirs
