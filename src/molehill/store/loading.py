import tomllib
from pathlib import Path

from molehill.season.model import Season
from molehill.season.reading import read_season


def load(path: str | Path) -> Season:
    return read_season(tomllib.loads(Path(path).read_text("utf-8-sig")), Path(path).stem)
