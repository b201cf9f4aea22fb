"""Changes that cannot be saved yet, as two season files that outlive the app: without them, and with them."""

import json
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.store.saving.versions import Versions
from molehill.system.disk import write_state


class Backlog(NamedTuple):
    """The text of the file as it was last read, and that text with the waiting changes."""

    base: str
    ours: str

    @property
    def checksum(self) -> str:
        """A checksum for the files' names, as a text that was cut short would read as deleted entries."""
        return f"{zlib.crc32((self.base + self.ours).encode()):08x}"


class Backlogs:
    """One season's waiting changes. Each open app keeps its own, and takes over those left at its start."""

    def __init__(self, versions: Versions) -> None:
        self._versions, self._folder = versions, versions.folder
        self._kept: Backlog | None = None
        self._own: list[Path] = []

    def left(self) -> list[Backlog]:
        """The backlogs on disk that can be read."""
        return list(filter(None, self._all().values()))

    def take_over(self) -> list[Backlog]:
        """Makes those on disk this app's own. Their files stay until the next `keep`, in case of a crash."""
        sound = {path: backlog for path, backlog in self._all().items() if backlog}
        self._own += sound
        return list(sound.values())

    def keep(self, backlog: Backlog | None) -> bool:
        """Puts this in the place of what was kept before. False if it could not be written."""
        own = self._own[-1:] if backlog else []
        if backlog and not (backlog == self._kept and own[0].exists()):
            own = [self._folder / f"waiting-{time.time_ns()}-{backlog.checksum}.toml"]
            try:
                write_state(_base_path_of(own[0]), backlog.base.encode())
                write_state(own[0], backlog.ours.encode())
            except OSError:
                _remove(own)
                return False
        _remove([path for path in self._own if path not in own])
        self._kept, self._own = backlog, own
        return True

    def hold_unreadable(self) -> bool:
        """Keeps for good the season of any changes that cannot be put back. True if there are such."""
        unreadable = self._unreadable()
        for path in unreadable:
            match _json_in(path):
                case {"of": [str(text), *_]}:
                    self._versions.hold_draft(text.encode(errors="replace"))
                case None:
                    self._versions.hold_draft()
        return bool(unreadable)

    def forget_unreadable(self) -> None:
        _remove(self._unreadable())

    def _all(self) -> dict[Path, Backlog | None]:
        """Every backlog on disk by its path, the oldest first. A damaged one is None."""
        found: dict[Path, Backlog | None] = {}
        for path in self._files_matching("waiting-*[0-9a-f].toml"):
            if not path.stem.endswith(".base"):
                found[path] = None
                with suppress(OSError, ValueError):
                    backlog = Backlog(_base_path_of(path).read_bytes().decode(), path.read_bytes().decode())
                    found[path] = backlog if path.stem.endswith(backlog.checksum) else None
        return found

    def _unreadable(self) -> list[Path]:
        """Damaged backlogs, and the JSON in which version 2.3 noted waiting changes and losses."""
        damaged = [path for path, backlog in self._all().items() if not backlog]
        losses = [path for path in self._files_matching("lost.json") if _json_in(path) != []]
        return [*damaged, *self._files_matching("waiting-*.json"), *losses]

    def _files_matching(self, pattern: str) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob(pattern))
        return []


def _base_path_of(path: Path) -> Path:
    return path.with_suffix(".base.toml")


def _json_in(path: Path) -> object:
    """What version 2.3 noted in a file, or None if that cannot be read."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        return json.loads(path.read_bytes())[1]
    return None


def _remove(backlogs: list[Path]) -> None:
    for path in backlogs:
        with suppress(OSError):
            path.unlink(missing_ok=True)
            _base_path_of(path).unlink(missing_ok=True)
