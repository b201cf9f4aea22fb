"""The seasons that the user has, and the examples."""

from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from molehill.errors import SeasonError
from molehill.season.model import Season
from molehill.store.loading import load
from molehill.store.places import examples_folder, seasons_folder
from molehill.store.preferences import recent_seasons

_FIRST_EXAMPLES = (
    "lighthouse",
    "de-mol-2022",
    "de-mol-2023",
    "football",
    "split",
    "monty-hall",
    "cliffhanger",
)


class Shelved(NamedTuple):
    """`season` is None if the file cannot be used."""

    path: Path
    season: Season | None

    @property
    def title(self) -> str:
        return self.season.title if self.season else self.path.stem


def _shelved(path: Path) -> Shelved:
    try:
        return Shelved(path, load(path))
    except SeasonError:
        return Shelved(path, None)


def own_seasons() -> list[Shelved]:
    """Those opened lately, latest first, and then the rest of the seasons folder."""
    paths = (*recent_seasons(), *sorted(seasons_folder().glob("*.toml")))
    return [_shelved(path) for path in dict.fromkeys(path.resolve() for path in paths) if path.is_file()]


def examples() -> list[Shelved]:
    order = {stem: at for at, stem in enumerate(_FIRST_EXAMPLES)}
    paths = sorted(
        examples_folder().glob("*.toml"), key=lambda path: (order.get(path.stem, len(order)), path.stem)
    )
    return list(map(_shelved, paths))


def opening_comment(text: str) -> str:
    """The comment at the top of a season's text, as one paragraph."""
    return " ".join(
        line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), text.splitlines())
    )
