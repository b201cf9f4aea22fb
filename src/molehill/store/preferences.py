"""The user's config file, and what the app remembers between runs."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from molehill.errors import MolehillError
from molehill.season.names import suggestion
from molehill.season.values import quoted
from molehill.store.disk import replace_file
from molehill.store.loading import decode, read_bytes
from molehill.store.places import config_file, state_folder

_MOST_RECENT = 20


class Config(NamedTuple):
    """`keys` maps the name of an action to its keys."""

    ascii: bool
    keys: dict[str, str]


def read_config() -> Config:
    """Raises MolehillError."""
    path = config_file()
    try:
        data = tomllib.loads(decode(read_bytes(path), path)) if path.exists() else {}
    except (ValueError, RecursionError) as error:
        raise MolehillError(f'{path}: {error}. Write lines such as suspicious = "k".') from None
    for key in data.keys() - set(Config._fields):
        raise MolehillError(f"{path}: {quoted(key)} is not a setting. {suggestion(key, Config._fields)}")
    config = Config(data.get("ascii", False), data.get("keys", {}))
    if not isinstance(config.ascii, bool):
        raise MolehillError(f"{path}: write ascii = true or ascii = false, above [keys].")
    if not isinstance(config.keys, dict) or not all(isinstance(key, str) for key in config.keys.values()):
        raise MolehillError(f'{path}: under [keys], write lines such as suspicious = "k".')
    return config


def _memory() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        memory = json.loads((state_folder() / "memory.json").read_bytes())
        if isinstance(memory, dict):
            return memory
    return {}


def _remember(**news: object) -> None:
    memory = _memory()
    if memory | news != memory:
        with suppress(OSError):
            state_folder().mkdir(parents=True, exist_ok=True)
            replace_file(state_folder() / "memory.json", json.dumps(memory | news).encode())


def remembered_theme() -> str:
    return str(_memory().get("theme", ""))


def remember_theme(theme: str) -> None:
    _remember(theme=theme)


def recent_seasons() -> list[Path]:
    return [Path(path) for path in _memory().get("recent", [])]


def remember_season(path: Path) -> None:
    paths = dict.fromkeys(map(str, (path.absolute(), *recent_seasons())))
    _remember(recent=list(paths)[:_MOST_RECENT])
