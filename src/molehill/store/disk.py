"""Writing files so that a crash at any moment leaves the old one or the new one."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from molehill.errors import MolehillError


class Overtaken(Exception):
    """The file changed while its replacement was being written."""


def replace_file(path: Path, content: bytes, is_unchanged: Callable[[], bool] = lambda: True) -> None:
    """Follows a symlink, and keeps the permissions. `is_unchanged` is asked at the last moment."""
    real = Path(os.path.realpath(path))
    # The owner may replace a read-only file, but made it read-only for a reason.
    if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    draft = real.with_name(f".{real.name[:60]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if real.exists():
                _match_access(real, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not is_unchanged():
            raise Overtaken
        draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()


def _match_access(original: Path, draft: Path) -> None:
    # Some file systems have no owners or modes, and only root may give a file away.
    with suppress(OSError):
        shutil.copymode(original, draft)
        if hasattr(os, "chown"):
            os.chown(draft, original.stat().st_uid, original.stat().st_gid)


def create_file(path: Path, content: bytes) -> None:
    """Never overwrites. Raises MolehillError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content, is_unchanged=lambda: not os.path.lexists(path))
    except (Overtaken, OSError) as error:
        reason = "this file exists already. Choose another name." if os.path.lexists(path) else None
        raise MolehillError(f"{path}: {reason or f'cannot be written: {reason_of(error)}.'}") from None


def reason_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
