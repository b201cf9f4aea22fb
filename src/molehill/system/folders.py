"""Where Molehill keeps things. MOLEHILL_HOME puts them all under one folder."""

import os
import re
from itertools import chain, count
from pathlib import Path

import platformdirs

from molehill.season.names import bare

_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$", re.IGNORECASE)


def seasons_folder() -> Path:
    return home / "seasons" if (home := _home()) else platformdirs.user_documents_path() / "Molehill"


def other_folder() -> Path:
    """A folder to offer if the seasons folder refuses, as Documents does under Controlled Folder Access."""
    return (_home() or Path.home()) / "Molehill"


def state_folder() -> Path:
    return home / "state" if (home := _home()) else platformdirs.user_state_path("molehill", appauthor=False)


def config_file() -> Path:
    return (_home() or platformdirs.user_config_path("molehill", appauthor=False)) / "config.toml"


def examples_folder() -> Path:
    """Where the examples are: inside the package once installed, and at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / "examples" if (package / "examples").is_dir() else package.parent.parent / "seasons"


def is_reserved(name: str) -> bool:
    """Whether Windows keeps this file name for a device, whatever its ending."""
    return bool(_RESERVED.fullmatch(name.partition(".")[0].rstrip()))


def unused_path(folder: Path, title: str, suffix: str = ".toml") -> Path:
    """A free name that works on every system, since seasons go from one viewer to another."""
    stem = re.sub(r"\W+", "-", bare(title))[:50].strip("-") or "season"
    names = chain([] if is_reserved(stem) else [stem], (f"{stem}-{number}" for number in count(2)))
    return next(path for name in names if not os.path.lexists(path := folder / f"{name}{suffix}"))


def shown_path(path: Path) -> str:
    """A path as a person would write it, with ~ for their home."""
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)


def typed_path(text: str) -> Path:
    """The path that someone typed, pasted or dragged in, without the quoting that their system added."""
    text = text.strip()
    if not os.path.lexists(text):
        text = _unquoted(text)
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname

        text = url2pathname(re.sub(r"(?i)^file:(?://(?:localhost)?(?=/))?", "", text))
    # Unlike Path's, this leaves a ~ that is nobody's home alone.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _unquoted(text: str) -> str:
    if quoted := re.fullmatch(r"""(?:& *)?(["'])(.*)\1""", text):
        # An apostrophe between apostrophes, as a Unix shell writes it and as PowerShell does.
        return re.sub(r"'\\''|''", "'", quoted[2]) if quoted[1] == "'" else quoted[2]
    return text if os.name == "nt" else re.sub(r"\\(\W)", r"\1", text)


def _home() -> Path | None:
    return Path(home).expanduser() if (home := os.environ.get("MOLEHILL_HOME")) else None
