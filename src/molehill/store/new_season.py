"""Starting a season file."""

from collections.abc import Sequence
from pathlib import Path

from molehill.errors import MolehillError, SeasonError
from molehill.season.limits import FORMAT
from molehill.season.reading import read_season
from molehill.store.disk import create_file
from molehill.store.toml.writing import table_text

_PRIMER = """\
# A Molehill season. Edit it by hand whenever you like; "molehill check FILE" finds slips.
# Each thing that you saw is an entry at the end of this file, like this one without the # signs:
#
#   [[log]]
#   episode = 1
#   kind = "clue"       # or split, test, exit, answer, money, attempts, poll, note, reveal…
#   who = "Name"        # or several: ["Name", "Other"]
#   if_mole = "75%"     # how often this happens if they are the mole
#   if_not = "50%"      # and if not; or, in place of both: ratio = 1.5
"""


def create_season(path: Path, names: Sequence[str], title: str = "") -> None:
    """Never overwrites. Raises MolehillError."""
    if len(names) < 2:
        raise MolehillError("A season needs two candidates or more. Separate their names with commas.")
    settings = {
        "format": FORMAT,
        **({"title": title.strip()} if title.strip() else {}),
        "candidates": list(names),
    }
    try:
        read_season(settings)
    except SeasonError as error:
        raise MolehillError(error.problems[0].message) from None
    create_file(path, table_text(_PRIMER, settings).encode(errors="replace"))
