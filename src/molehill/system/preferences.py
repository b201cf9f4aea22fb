"""The user's config file, and what the app remembers between runs."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import tomli

from molehill.errors import MolehillError
from molehill.language import LANGUAGES, either, tr
from molehill.season.names import suggestion
from molehill.season.values import quoted
from molehill.system.disk import reason_of, replace_file
from molehill.system.folders import config_file, state_folder
from molehill.system.region import system_language

_MOST_RECENT = 20
_Value = TypeVar("_Value")


class Config(NamedTuple):
    """The settings in config.toml. `keys` maps each action to its keys, and `language` may be empty."""

    ascii: bool
    keys: dict[str, str]
    language: str


def read_config() -> Config:
    """Reads and checks config.toml, which may be absent. Raises MolehillError."""
    path, data = config_file(), _written_config()
    for key in data.keys() - set(Config._fields):
        cause = tr("{path}: {key} is not a setting.", path=path, key=quoted(key))
        raise MolehillError(cause, suggestion(key, Config._fields))
    config = Config(data.get("ascii", False), data.get("keys", {}), _language_in(data))
    if not isinstance(config.ascii, bool):
        raise MolehillError(tr("{path}: write ascii = true or ascii = false, above [keys].", path=path))
    if not isinstance(config.keys, dict) or not all(isinstance(key, str) for key in config.keys.values()):
        raise MolehillError(tr('{path}: under [keys], write lines such as suspicious = "k".', path=path))
    if ("language" in data and not config.language) or "language" in config.keys:
        settings = either([f'language = "{code}"' for code in LANGUAGES])
        raise MolehillError(tr("{path}: write {settings}, above [keys].", path=path, settings=settings))
    return config


def preferred_language() -> str:
    """The language that was set last, in the palette or the config file, or else the system's."""
    configured, choice = _configured_language(), remembered("language", dict[str, Any]())
    if choice.get("instead_of") == configured and str(choice.get("code")) in LANGUAGES:
        return str(choice["code"])
    return configured or system_language()


def remember_language(code: str) -> None:
    remember(language={"code": code, "instead_of": _configured_language()})


def remembered_theme() -> str:
    return remembered("theme", "")


def remember_theme(theme: str) -> None:
    remember(theme=theme)


def recent_seasons() -> list[Path]:
    """The seasons that were opened lately and still exist, the latest first."""
    written = remembered("recent", list[Any]())
    # Unlike Path's, this takes any text for a name.
    return [Path(path) for path in written if isinstance(path, str) and os.path.isfile(path)]  # noqa: PTH113


def remember_season(path: Path) -> None:
    # Those on a drive that is not plugged in stay in the list.
    written = (each for each in remembered("recent", list[Any]()) if isinstance(each, str))
    remember(recent=list(dict.fromkeys([str(path.absolute()), *written]))[:_MOST_RECENT])


def remembered(key: str, default: _Value) -> _Value:
    """What was stored under `key`, or `default` if that is absent or of another type."""
    value = _memory().get(key)
    return value if isinstance(value, type(default)) else default


def remember(**values: object) -> None:
    """Stores values for later runs. A failure to write them is passed over."""
    memory = _memory()
    if memory | values != memory:
        with suppress(OSError):
            state_folder().mkdir(parents=True, exist_ok=True)
            replace_file(state_folder() / "memory.json", json.dumps(memory | values).encode())


def _written_config() -> dict[str, Any]:
    path = config_file()
    try:
        return tomli.loads(path.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        cause = tr("{path}: the file cannot be read: {reason}.", path=path, reason=reason_of(error))
        raise MolehillError(cause) from None
    except UnicodeDecodeError:
        cause = tr("{path}: this is not UTF-8 text.", path=path)
        raise MolehillError(cause, tr("In your editor, save it as UTF-8.")) from None
    except (ValueError, RecursionError) as error:
        raise MolehillError(f"{path}: {error}.", tr('Write lines such as suspicious = "k".')) from None


def _language_in(config: dict[str, Any]) -> str:
    written = str(config.get("language", "")).strip().lower().replace("-", "_").partition("_")[0]
    return next((code for code, name in LANGUAGES.items() if written in (code, name.lower())), "")


def _configured_language() -> str:
    """The config file's language, if any. A slip in that file stops no command: the app reports it."""
    with suppress(MolehillError):
        return _language_in(_written_config())
    return ""


def _memory() -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        memory = json.loads((state_folder() / "memory.json").read_bytes())
        if isinstance(memory, dict):
            return memory
    return {}
