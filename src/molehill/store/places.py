"""Where Molehill keeps things. MOLEHILL_HOME puts them all under one folder."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs

from molehill.season.names import bare


def _home() -> Path | None:
    return Path(home).expanduser() if (home := os.environ.get("MOLEHILL_HOME")) else None


def seasons_folder() -> Path:
    return home / "seasons" if (home := _home()) else platformdirs.user_documents_path() / "Molehill"


def state_folder() -> Path:
    return home / "state" if (home := _home()) else platformdirs.user_state_path("molehill", appauthor=False)


def config_file() -> Path:
    return (_home() or platformdirs.user_config_path("molehill", appauthor=False)) / "config.toml"


def examples_folder() -> Path:
    """Inside the package once installed, and at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / "examples" if (package / "examples").is_dir() else package.parent.parent / "seasons"


def unused_path(folder: Path, title: str, suffix: str = ".toml") -> Path:
    stem = re.sub(r"\W+", "-", bare(title))[:50].strip("-") or "season"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def shown_path(path: Path) -> str:
    """As a person would write it."""
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)
