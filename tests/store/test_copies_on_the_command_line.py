"""A second name for a season, or a sync tool's copy of it, neither counts twice nor stops a command."""

import os

import pytest
from made_up import clue, entry, toml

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
