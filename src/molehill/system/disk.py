"""Writing files so that a crash at any moment leaves the old one or the new one."""

import errno
import glob
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.system.folders import is_reserved

_SECONDS_TO_WRITE = 60
_PAUSES_FOR_A_READER = (0.01, 0.05, 0.2)
# The system gives its reasons in English only.
_REASONS = {
    errno.ENOSPC: N_("no space left on device"),
    errno.EACCES: N_("permission denied"),
    errno.EROFS: N_("read-only file system"),
    errno.ENOENT: N_("no such file or directory"),
    errno.ENOTDIR: N_("not a directory"),
    errno.EISDIR: N_("is a directory"),
}


class NotWritten(MolehillError):
    """The system refused to write a file."""


class ChangedMeanwhile(Exception):
    """The file changed while its replacement was being written."""


def replace_file(path: Path, content: bytes, is_unchanged: Callable[[], bool] = lambda: True) -> None:
    """Writes a file through a temporary one, keeping its links and permissions. Raises OSError.

    `is_unchanged` is asked at the last moment. If it says no, this raises ChangedMeanwhile.
    """
    real = Path(os.path.realpath(path))
    # The owner may replace a read-only file, but made it read-only for a reason.
    if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
        raise PermissionError(None, tr("the file is read-only"), str(path))
    temporary = real.with_name(f".{real.name[:60]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if real.exists():
                _match_access(real, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not is_unchanged():
            raise ChangedMeanwhile
        if real.is_file() and real.stat().st_nlink > 1:
            _overwrite(real, content)
        else:
            _rename(temporary, real, is_unchanged)
            _sync_folder(real.parent)
    finally:
        with suppress(OSError):
            temporary.unlink()
    clear_temporaries(real, older_than=_SECONDS_TO_WRITE)


def create_file(path: Path, content: bytes) -> None:
    """Writes a new file, never over another. Raises MolehillError."""
    hint = tr("Choose another name.")
    if os.name == "nt" and (is_reserved(path.name) or set(path.name) & set('<>:"|?*')):
        raise MolehillError(tr("{path}: Windows does not allow this name for a file.", path=path), hint)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content, is_unchanged=lambda: not os.path.lexists(path))
    except (ChangedMeanwhile, OSError) as error:
        if os.path.lexists(path):
            raise MolehillError(tr("{path}: this file exists already.", path=path), hint) from None
        raise not_written(path, error) from None


def write_state(path: Path, content: bytes) -> None:
    """Writes one of Molehill's own small files, whole or not at all. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    temporary = path.with_name("draft")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def read_state(path: Path) -> bytes | None:
    """One of Molehill's own files, or None if it is missing or cannot be read."""
    with suppress(OSError):
        return path.read_bytes()
    return None


def temporaries_of(path: Path) -> list[Path]:
    real = Path(os.path.realpath(path))
    return list(real.parent.glob(f".{glob.escape(real.name[:60])}.{'[0-9a-f]' * 8}.tmp"))


def clear_temporaries(path: Path, older_than: float | None = None) -> None:
    """Removes the temporary files that a crash left beside `path`."""
    with suppress(OSError):
        for temporary in temporaries_of(path):
            if older_than is None or time.time() - temporary.stat().st_mtime > older_than:
                temporary.unlink()


def not_written(path: Path, error: Exception) -> MolehillError:
    return NotWritten(tr("{path}: cannot be written: {reason}.", path=path, reason=reason_of(error)))


def reason_of(error: Exception) -> str:
    """Why a file could not be read or written, in words that follow a colon."""
    if not isinstance(error, OSError):
        return str(error).rstrip(".")
    return tr(_REASONS[error.errno]) if error.errno in _REASONS else (error.strerror or str(error)).lower()


def _rename(temporary: Path, path: Path, is_unchanged: Callable[[], bool]) -> None:
    """Moves the temporary file into place, in several tries on Windows.

    Windows refuses while anyone has the file open, as a sync tool or a virus scanner does for a moment.
    """
    for pause in _PAUSES_FOR_A_READER if os.name == "nt" else ():
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
        if not is_unchanged():
            raise ChangedMeanwhile
    temporary.replace(path)


def _match_access(original: Path, temporary: Path) -> None:
    # Some file systems have no owners or modes, and only root may give a file away.
    with suppress(OSError):
        shutil.copymode(original, temporary)
        if hasattr(os, "chown"):
            os.chown(temporary, original.stat().st_uid, original.stat().st_gid)


def _overwrite(path: Path, content: bytes) -> None:
    """Writes a file in place, which is the only way to keep a hard link.

    The file grows first, so that a full disk leaves it as it was.
    """
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(b"\n" * (len(content) - size))
    except OSError:
        os.truncate(path, size)
        raise
    with path.open("r+b") as file:
        # Until it is cut, a file that shrinks ends in empty lines and not in the rest of the old text.
        file.write(content.ljust(size, b"\n"))
        file.truncate(len(content))
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows and some file systems cannot be asked to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
