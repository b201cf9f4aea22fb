"""Changes that cannot be saved yet, kept on disk so that they outlive the app."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.store.changes import Change
from molehill.store.state_files import read_record, write_record

_SECONDS_TO_KEEP_A_RECEIPT = 60 * 86_400


class WaitingChange(NamedTuple):
    label: str
    change: Change
    inverse: Change


class Backlog(NamedTuple):
    """`text` is the season with these `changes` in it. `sound_until` is its snapshot's."""

    text: str
    sound_until: int | None
    changes: list[WaitingChange]


class BacklogFile:
    """One open season's backlog.

    Whoever opens the season next takes it over, and leaves a receipt. So if the first app is still running
    after all, it does not save those changes a second time.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / f"waiting-{time.time_ns()}-{os.urandom(4).hex()}.json"
        self._kept: Backlog | None = None
        self._taken: list[Path] = []

    def left_by_others(self) -> dict[Path, Backlog]:
        """The oldest first."""
        return {path: backlog for path, backlog in self._all().items() if backlog}

    def _all(self) -> dict[Path, Backlog | None]:
        with suppress(OSError):
            return {path: read_record(path) for path in sorted(self._path.parent.glob("waiting-*.json"))}
        return {}

    def drop_damaged(self) -> bool:
        """True if there was a backlog that cannot be read. The versions have the season with its changes."""
        damaged = [path for path, backlog in self._all().items() if not backlog]
        with suppress(OSError):
            for path in damaged:
                path.replace(path.with_suffix(".damaged"))
        return bool(damaged)

    def take_over(self) -> list[Backlog]:
        """Their files stay until the next `keep`, so that a crash before it loses nothing."""
        left = self.left_by_others()
        self._taken = list(left)
        return list(left.values())

    def was_taken_over(self) -> bool:
        """True once for each time that it happened."""
        with suppress(OSError):
            self._path.with_suffix(".receipt").unlink()
            self._kept = None
            return True
        return False

    def keep(self, backlog: Backlog) -> bool:
        """False if there are changes, and they could not be written."""
        try:
            if not backlog.changes and self._kept:
                self._path.unlink(missing_ok=True)
            elif backlog.changes and backlog != self._kept:
                write_record(self._path, backlog)
            self._kept = backlog if backlog.changes else None
        except OSError:
            return not backlog.changes
        if self._taken:
            self._leave_receipts()
        return True

    def _leave_receipts(self) -> None:
        with suppress(OSError):
            while self._taken:
                path = self._taken.pop()
                path.replace(path.with_suffix(".receipt")).write_bytes(b"")
            for receipt in self._path.parent.glob("*.receipt"):
                if time.time() - receipt.stat().st_mtime > _SECONDS_TO_KEEP_A_RECEIPT:
                    receipt.unlink()
