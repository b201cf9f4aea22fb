"""File names and paths, as each system has them."""

import os
from pathlib import Path

import pytest
from places import posix_only, windows_only

from molehill.system.folders import typed_path, unused_path


@pytest.mark.parametrize("title", ["nul", "CON", "Aux!", "com1", "lpt9"])
def test_a_title_that_windows_reserves_gets_another_file_name(tmp_path, title):
    assert unused_path(tmp_path, title).name == f"{title.lower().strip('!')}-2.toml"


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
