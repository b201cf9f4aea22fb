"""CSV for a program, and for a spreadsheet in the viewer's region."""

import pytest
from faces import region
from made_up import entry, toml


@pytest.fixture
def exported(molehill, write, tmp_path):
    """A season's CSV: in a pipe, and in a file."""

    def export(*log, **settings):
        path, table = write(toml(*log, **settings)), tmp_path / "odds.csv"
        assert molehill("export", path, "--face-value", "-o", table)[0] == 0
        return molehill("export", path, "--face-value")[1], table.read_bytes()

    return export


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
def test_a_csv_file_follows_the_region_and_a_pipe_does_not(exported, monkeypatch, variables, mac, is_dutch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(region, "_mac_settings", lambda: mac)
    plain = "episode,St. Jan; Jr.,'=1,Zoë\n0,0.5,0.5,\n1,0.25,0.25,0.5\n"
    dutch = 'episode;"St. Jan; Jr.";\'=1;Zoë\n0;0,5;0,5;\n1;0,25;0,25;0,5\n'
    piped, saved = exported(entry("join", who="Zoë", chance=0.5), candidates=["St. Jan; Jr.", "=1"])
    assert (piped, saved) == (plain, (dutch if is_dutch else plain).encode("utf-8-sig"))


def test_a_system_with_no_region_goes_by_the_language(exported, in_dutch):
    assert exported(candidates=["Ann", "Bo"])[1].startswith(b"episode;Ann;Bo\n0;0,5;0,5\n")
