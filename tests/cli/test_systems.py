"""What differs on Windows and macOS, and in a Dutch spreadsheet."""

import json
import os
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from made_up import clue, toml

from molehill import load
from molehill.cli.commands.new import command_to_open
from molehill.errors import MolehillError
from molehill.sheets.writing import csv_file, csv_text
from molehill.system import region
from molehill.system.folders import typed_path, unused_path
from molehill.tui.external_editor import command_of

windows_only = pytest.mark.skipif(os.name != "nt", reason="as Windows does it")
posix_only = pytest.mark.skipif(os.name != "posix", reason="as a Unix shell does it")
ROWS = [["name", "chance"], ["St. Jan; Jr.", 0.25], ["Zoë", None], ["=1", -3]]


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


@pytest.mark.parametrize(
    ("variables", "mac", "is_dutch"),
    [
        ({"LANG": "nl_BE.UTF-8"}, {}, True),
        ({"LANG": "en_US.UTF-8", "LC_NUMERIC": "nl_NL.UTF-8"}, {}, True),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "nl"}, {}, False),
        ({"LANG": "en_US.UTF-8"}, {"AppleLocale": "en_NL"}, True),
        ({}, {"AppleLocale": "en_US@rg=bezzzz"}, True),
        ({}, {"AppleLocale": "nl_NL", "AppleICUNumberSymbols": {"0": "."}}, False),
        ({}, {}, False),
    ],
)
def test_a_csv_file_follows_the_region_and_a_pipe_does_not(monkeypatch, variables, mac, is_dutch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(region, "_mac_settings", lambda: mac)
    plain = "name,chance\nSt. Jan; Jr.,0.25\nZoë,\n'=1,-3\n"
    dutch = 'name;chance\n"St. Jan; Jr.";0,25\nZoë;\n\'=1;-3\n'
    assert (csv_text(ROWS), csv_file(ROWS)) == (plain, (dutch if is_dutch else plain).encode("utf-8-sig"))


def test_a_system_with_no_region_goes_by_the_language(in_dutch):
    assert csv_file([[1, 0.5]]) == b"1;0,5\n"


@pytest.mark.parametrize("title", ["nul", "CON", "Aux!", "com1", "lpt9"])
def test_a_title_that_windows_reserves_gets_another_file_name(tmp_path, title):
    assert unused_path(tmp_path, title).name == f"{title.lower().strip('!')}-2.toml"


@windows_only
@pytest.mark.parametrize("name", ["nul", "con.toml", "who?.toml"])
def test_a_name_that_windows_does_not_allow_is_refused(molehill, tmp_path, name):
    assert "Windows does not allow" in molehill("new", tmp_path / name, "Ann", "Bo")[2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (' "De Mol/my season.toml" ', "De Mol/my season.toml"),
        ("'Ann'\\''s season.toml' ", "Ann's season.toml"),
        ("& 'Ann''s season.toml'", "Ann's season.toml"),
        ("Ann's 100%20.toml", "Ann's 100%20.toml"),
        ("C:\\Users\\Émile\\a.toml", "C:\\Users\\Émile\\a.toml"),
        ("~nobody at all/a.toml", os.path.expanduser("~nobody at all/a.toml")),  # noqa: PTH111
        pytest.param("/De\\ Mol\\ \\(2026\\)/Ann\\'s.toml ", "/De Mol (2026)/Ann's.toml", marks=posix_only),
        pytest.param("file://localhost/De%20Mol/Zo%C3%AB.toml", "/De Mol/Zoë.toml", marks=posix_only),
        pytest.param("file:///C:/De%20Mol/a.toml", "C:\\De Mol\\a.toml", marks=windows_only),
        pytest.param("file://nas/mol/a.toml", "\\\\nas\\mol\\a.toml", marks=windows_only),
        pytest.param("C:\\(old)\\a.toml", "C:\\(old)\\a.toml", marks=windows_only),
    ],
)
def test_a_dragged_or_pasted_path(typed, meant):
    assert typed_path(typed) == Path(meant)


def test_an_editor_whose_path_has_spaces_backslashes_or_an_apostrophe(tmp_path):
    folder = tmp_path / ("O'Brien" if os.name == "nt" else "C:\\O'Brien") / "Program Files"
    folder.mkdir(parents=True)
    (editor := folder / "edit.exe").touch(mode=0o755)
    assert command_of(str(editor)) == [str(editor)]
    for setting in (str(editor), f'"{editor}"'):
        assert command_of(f'{setting} -u C:\\rc --title="a b"') == [
            str(editor),
            "-u",
            "C:\\rc",
            "--title=a b",
        ]
    with pytest.raises(MolehillError, match=r"C:\\nowhere\\edit\.exe was not found"):
        command_of("C:\\nowhere\\edit.exe -w")


@posix_only
@pytest.mark.parametrize("name", ["a.toml", "De Mol.toml", "Ann's $5 & more.toml", "-a.toml", "odds"])
def test_the_command_that_new_prints_opens_the_file(name):
    _, word = shlex.split(command_to_open(Path(name)))
    assert Path(word) == Path(name)
    assert word not in ("-a.toml", "odds")


@windows_only
def test_the_command_that_new_prints_suits_windows_shells():
    names = ["C:\\Mol\\a.toml", "Ann's & Bo's.toml", "Ann's $5.toml"]
    quoted = ["C:\\Mol\\a.toml", "\"Ann's & Bo's.toml\"", "'Ann''s $5.toml'"]
    assert [command_to_open(Path(name)) for name in names] == [f"molehill {each}" for each in quoted]


def test_a_question_is_started_and_checked_without_the_shows_words(molehill, tmp_path):
    path = tmp_path / "keys.toml"
    said = molehill("new", path, "coat", "car", "--question")[1] + molehill("check", path)[1]
    assert load(path).is_question
    assert "2 possibilities" in said
    assert "candidate" not in said
