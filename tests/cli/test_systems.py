"""What differs between the shells of Windows, macOS and Linux."""

import json
import os
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from made_up import clue, toml
from places import posix_only, windows_only

from molehill import load


@pytest.fixture
def command_to_open(molehill, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name: molehill("new", f"./{name}", "Ann", "Bo")[1].partition("Open it with: ")[2].strip()


def test_wildcards_are_expanded_where_the_shell_does_not(molehill, write, tmp_path):
    (tmp_path / "De Mol [2026]").mkdir()
    first, second = (write(toml(clue("Ann", 2)), f"De Mol [2026]/{name}.toml") for name in ("a", "bb"))
    folder = first.parent
    assert molehill("check", folder / "*.toml") == molehill("check", first, second)
    assert molehill("odds", folder / "?.toml") == molehill("odds", first)
    assert "2 files match" in molehill("odds", folder / "*.toml")[2]
    assert "no such file" in molehill("check", folder / "*.tml")[2]


def test_a_tilde_is_the_home_folder(molehill, write, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert molehill("odds", write(toml())) == molehill("odds", "~/season.toml")


def test_the_schema_is_written_as_utf8_and_overwrites_only_by_force(molehill, tmp_path):
    path = tmp_path / "season.schema.json"
    assert molehill("schema", "--output", path) == (0, "", "")
    assert json.loads(path.read_bytes().decode()) == json.loads(molehill("schema")[1])
    path.write_text("mine")
    assert "--force" in molehill("schema", "-o", path)[2]
    assert path.read_text() == "mine"
    assert molehill("schema", "-o", path, "--force")[0] == 0


def test_an_empty_no_color_means_colour(molehill, write, monkeypatch):
    path, seen = write(toml(clue("Ann", 2))), []
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    assert "\x1b[3" in molehill("odds", path)[1]
    app = SimpleNamespace(run=lambda: seen.append(os.environ.get("NO_COLOR")), return_code=0)
    monkeypatch.setitem(sys.modules, "molehill.tui.app", SimpleNamespace(Molehill=lambda *_, **__: app))
    molehill(path)
    monkeypatch.setenv("NO_COLOR", "1")
    molehill(path)
    assert seen == [None, "1"]


@windows_only
@pytest.mark.parametrize("name", ["nul", "con.toml", "who?.toml"])
def test_a_name_that_windows_does_not_allow_is_refused(molehill, tmp_path, name):
    assert "Windows does not allow" in molehill("new", tmp_path / name, "Ann", "Bo")[2]


@posix_only
@pytest.mark.parametrize("name", ["a.toml", "De Mol.toml", "Ann's $5 & more.toml", "-a.toml", "odds"])
def test_the_command_that_new_prints_opens_the_file(command_to_open, name):
    _, word = shlex.split(command_to_open(name))
    assert Path(word) == Path(name)
    assert word not in ("-a.toml", "odds")


@windows_only
def test_the_command_that_new_prints_suits_windows_shells(command_to_open):
    Path("Mol").mkdir()
    names = ["Mol\\a.toml", "Ann's & Bo's.toml", "Ann's $5.toml"]
    quoted = ["Mol\\a.toml", "\"Ann's & Bo's.toml\"", "'Ann''s $5.toml'"]
    assert [command_to_open(name) for name in names] == [f"molehill {each}" for each in quoted]


def test_a_question_is_started_and_checked_without_the_shows_words(molehill, tmp_path):
    path = tmp_path / "keys.toml"
    said = molehill("new", path, "coat", "car", "--question")[1] + molehill("check", path)[1]
    assert load(path).is_question
    assert "2 possibilities" in said
    assert "candidate" not in said
