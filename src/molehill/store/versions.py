"""Earlier versions of each season, kept outside the user's folder."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from molehill.store.places import state_folder

LATEST_KEPT = 30
DAYS_KEPT = 60
_NANOSECONDS_A_DAY = 86_400 * 10**9
_SECONDS_TO_WAIT_FOR_LOCK = 3


class Version(NamedTuple):
    path: Path

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(int(self.path.stem) / 10**9)


class Versions:
    def __init__(self, season: Path) -> None:
        real = os.path.realpath(season)
        name = f"{Path(real).stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"
        self.folder = state_folder() / "versions" / name

    def newest_first(self) -> list[Version]:
        paths = (path for path in self.folder.glob("*.toml") if path.stem.isdecimal())
        return [Version(path) for path in sorted(paths, key=lambda path: path.name, reverse=True)]

    def keep(self, content: bytes) -> None:
        """Keeps the latest versions, and the last of each day before. A failure here stops no save."""
        with suppress(OSError):
            kept = self.newest_first()
            if kept and kept[0].path.read_bytes() == content:
                return
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            stamp = max(time.time_ns(), int(kept[0].path.stem) + 1 if kept else 0)
            draft = self.folder / "draft"
            draft.write_bytes(content)
            draft.replace(self.folder / f"{stamp}.toml")
            days: set[int] = set()
            for version in kept[LATEST_KEPT - 1 :]:
                day = int(version.path.stem) // _NANOSECONDS_A_DAY
                if day in days or len(days) >= DAYS_KEPT:
                    version.path.unlink()
                days.add(day)

    @contextmanager
    def turn_to_write(self) -> Iterator[None]:
        """Makes two copies of the app take turns. Failing that, a save still checks before it replaces."""
        from filelock import FileLock

        with ExitStack() as stack:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                stack.enter_context(FileLock(self.folder / "lock", timeout=_SECONDS_TO_WAIT_FOR_LOCK))
            yield
