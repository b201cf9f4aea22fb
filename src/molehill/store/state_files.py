"""Molehill's own small files, and changes as JSON in them. A damaged one counts as absent."""

import errno
import json
import zlib
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from molehill.store.places import state_folder

_SPARE_BYTES = 128_000


def write_state(path: Path, content: bytes) -> None:
    """Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = path.with_name("draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_spare_room() -> None:
    """Sets some of the disk aside, for `write_record` to use once the rest is full."""
    with suppress(OSError):
        if not (spare := state_folder() / "spare-room").exists():
            write_state(spare, bytes(_SPARE_BYTES))


def write_record(path: Path, record: object) -> None:
    """`record` is made of TOML's values, tuples and this package's NamedTuples. Raises OSError."""
    content = _with_checksum(json.dumps(_plain(record), default=str).encode())
    try:
        write_state(path, content)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        (state_folder() / "spare-room").unlink(missing_ok=True)
        write_state(path, content)


def read_record(path: Path) -> Any:
    """None if there is none that this Molehill can read."""
    with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, ImportError, RecursionError):
        content = path.read_bytes()
        if content == _with_checksum(content.partition(b" ")[2][:-1]):
            return json.loads(content, object_hook=_rebuilt)[1]
    return None


def _with_checksum(written: bytes) -> bytes:
    """A change that was damaged into another must not reach a season."""
    return b"[%d, %b]" % (zlib.crc32(written), written)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return {"type": f"{type(value).__module__}:{type(value).__name__}", "of": _plain(list(value))}
    if isinstance(value, dict):
        return {"type": "table", "of": [[key, _plain(item)] for key, item in value.items()]}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _rebuilt(written: dict[str, Any]) -> Any:
    if written["type"] == "table":
        return dict(written["of"])
    if written["type"] == "builtins:tuple":
        return tuple(written["of"])
    module, name = written["type"].split(":")
    if not module.startswith(f"{__package__}."):
        raise ValueError(module)
    return getattr(import_module(module), name)._make(written["of"])
