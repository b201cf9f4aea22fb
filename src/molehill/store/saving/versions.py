"""Earlier versions of each season, kept outside the user's folder."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from molehill.language import tr
from molehill.store import spoilers
from molehill.store.text.document import cut_into_pieces
from molehill.system.disk import read_state, reason_of, write_state
from molehill.system.folders import state_folder

LATEST_KEPT = 30
DAYS_KEPT = 60
_MOST_SET_ASIDE, _BYTES_SET_ASIDE = 1000, 20_000_000
_NANOSECONDS_A_DAY = 86_400 * 10**9
_SECONDS_TO_WAIT_FOR_LOCK = 3
_VERSION_NAME = re.compile(r"[0-9]{1,19}(?:-draft|-held)?\.toml")
_stamp = attrgetter("stamp")
# What else is in a season's folder of versions.
_PATH_FILE = "path"
_SEEN_OUTSIDE_FILE = "seen-outside"
_SET_ASIDE_FOLDER = "earlier"
_DROPPED_UNTIL_FILE = "dropped-until"


class Version(NamedTuple):
    """A kept copy of a season. Its name has its `stamp`, in nanoseconds, and may have a `mark`.

    The mark is "draft" if it is broken or was never in the file, and "held" if it is kept for good.
    """

    path: Path

    @property
    def stamp(self) -> int:
        return int(self.path.stem.partition("-")[0])

    @property
    def mark(self) -> str:
        return self.path.stem.partition("-")[2]

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(max(self.stamp, _NANOSECONDS_A_DAY) / 10**9)


class Versions:
    """One season's kept versions, and the lock on its file.

    A failure here stops no save. `keep_error` and `lock_error` give the reason for the latest.
    """

    def __init__(self, season: Path) -> None:
        self._real = os.path.realpath(season)
        name = f"{Path(self._real).stem[:40]}-{hashlib.sha256(os.fsencode(self._real)).hexdigest()[:12]}"
        self.folder = state_folder() / "versions" / name
        self.keep_error: str | None = None
        self.lock_error: str | None = None

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Makes two copies of the app take turns. Failing that, a save still checks before it replaces."""
        with ExitStack() as stack:
            try:
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                stack.enter_context(FileLock(self.folder / "lock", timeout=_SECONDS_TO_WAIT_FOR_LOCK))
                self.lock_error = None
            except Timeout:
                self.lock_error = tr("another Molehill did not let go of it")
            except OSError as error:
                self.lock_error = reason_of(error)
            except NotImplementedError:
                self.lock_error = tr("this file system has no locks")
            yield

    def keep(self, content: bytes, is_draft: bool = False) -> None:
        """Adds a version, unless it is the latest already."""
        kept = self.newest_first()
        stamp = max(time.time_ns(), kept[0].stamp + 1 if kept else 0)
        is_new = not kept or _content_of(kept[0]) != content
        path = self.folder / f"{stamp if is_new else kept[0].stamp}{'-draft' if is_draft else ''}.toml"
        try:
            if is_new:
                write_state(path, content)
                self._prune([Version(path), *kept], len(content))
            elif kept[0].mark == "draft":
                kept[0].path.replace(path)
            if not (self.folder / _PATH_FILE).exists():
                write_state(self.folder / _PATH_FILE, os.fsencode(self._real))
            self.keep_error = None
        except OSError as error:
            self.keep_error = reason_of(error)

    def hold(self, *stamps: int) -> None:
        """Keeps these versions for good."""
        for version in self.history():
            if version.stamp in stamps:
                with suppress(OSError):
                    version.path.replace(self.folder / f"{version.stamp}-held.toml")

    def hold_draft(self, content: bytes | None = None) -> Version | None:
        """Keeps for good a season that was never in the file: by default, the latest of those."""
        kept = self.newest_first()
        content = content or _content_of(next((each for each in kept if each.mark == "draft"), None))
        if content and not self._held(content):
            self.keep(content)
            self.hold(*(version.stamp for version in self.newest_first()[:1]))
            # A held version passes for one that the file had, so the real last one is kept again.
            if last_seen := _content_of(_last_in_file(kept)):
                self.keep(last_seen)
        return self._held(content) if content else None

    def newest_first(self) -> list[Version]:
        return _versions_in(self.folder)

    def history(self) -> list[Version]:
        """All that the file has held and that is still kept, newest first."""
        kept = [*self.newest_first(), *_versions_in(self.folder / _SET_ASIDE_FOLDER)]
        return sorted((each for each in kept if each.mark != "draft"), key=_stamp, reverse=True)

    def last_seen(self) -> bytes | None:
        """The file as any Molehill last read or wrote it."""
        return _content_of(_last_in_file(self.newest_first()))

    def has_gap_near(self, stamp: int) -> bool:
        """Whether versions just before or after this one have been dropped."""
        return stamp <= self._stamp_in(_DROPPED_UNTIL_FILE)

    def seen_outside(self) -> int:
        """The stamp of the last version that an editor is known to have had."""
        return self._stamp_in(_SEEN_OUTSIDE_FILE)

    def note_seen_outside(self) -> None:
        """Notes that an editor has the latest version, so a change to that is no sign of a stale copy."""
        if latest := _last_in_file(self.newest_first()):
            with suppress(OSError):
                write_state(self.folder / _SEEN_OUTSIDE_FILE, b"%d" % latest.stamp)

    def follow_rename(self, content: bytes) -> None:
        """Takes over all that was kept for this season under a name that no longer exists."""
        last_seen = self.last_seen()
        if last_seen == content:
            return
        with suppress(OSError):
            for folder in sorted(self.folder.parent.iterdir(), key=os.path.getmtime, reverse=True):
                former = _season_of(folder)
                if folder == self.folder or (former and os.path.lexists(former)):
                    continue
                theirs = _content_of(latest := _last_in_file(_versions_in(folder)))
                is_edited = former and theirs and last_seen is None and _shares_most_entries(theirs, content)
                if theirs != content and not is_edited:
                    continue
                if not (former and latest and self._has_likelier_successor(former, latest)):
                    self._take_over(folder, former)
                    return

    def _prune(self, newest_first: list[Version], size: int) -> None:
        """Leaves the latest versions, the last of each day before, and those that are held.

        Any other may be what an editor's stale copy started from, so it is set aside while there is room.
        """
        days: set[int] = set()
        last_seen, earlier = _last_in_file(newest_first), self.folder / _SET_ASIDE_FOLDER
        for version in newest_first[LATEST_KEPT:]:
            if version.mark != "held" and version != last_seen:
                day = version.stamp // _NANOSECONDS_A_DAY
                if day in days or len(days) >= DAYS_KEPT:
                    earlier.mkdir(exist_ok=True)
                    version.path.replace(earlier / version.path.name)
                days.add(day)
        names = sorted(os.listdir(earlier), reverse=True) if earlier.is_dir() else []  # noqa: PTH208
        room = min(_MOST_SET_ASIDE, _BYTES_SET_ASIDE // (size + 1))
        if dropped := names[room:]:
            write_state(self.folder / _DROPPED_UNTIL_FILE, re.split(r"\D", names[room - 1])[0].encode())
            for name in dropped:
                (earlier / name).unlink()

    def _held(self, content: bytes) -> Version | None:
        held = (version for version in self.newest_first() if version.mark == "held")
        return next((version for version in held if _content_of(version) == content), None)

    def _stamp_in(self, name: str) -> int:
        with suppress(OSError, ValueError):
            return int((self.folder / name).read_bytes())
        return -1

    def _has_likelier_successor(self, former: str, latest: Version) -> bool:
        """Whether an unopened file beside the `former` is that version too, and nearer to it in time."""

        def distance(path: Path) -> int:
            return abs(path.stat().st_mtime_ns - latest.stamp)

        size, own = latest.path.stat().st_size, distance(Path(self._real))
        twins = (
            path
            for path in Path(former).parent.glob("*.toml")
            if path.is_file() and path.stat().st_size == size
        )
        return any(
            distance(path) < own
            and path.read_bytes() == _content_of(latest)
            and not Versions(path).last_seen()
            for path in twins
        )

    def _take_over(self, folder: Path, former: str | None) -> None:
        """Moves here what is kept in `folder` for the season that was at `former`."""
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if former is None:
            # Molehill 1.0.0 did not note whose versions these are, so this file may be a mere copy.
            for version in _versions_in(folder):
                shutil.copy(version.path, self.folder)
            return
        for path in folder.iterdir():
            if path.name not in (_PATH_FILE, "lock"):
                with suppress(OSError):
                    path.replace(self.folder / path.name)
        shutil.rmtree(folder, ignore_errors=True)
        spoilers.follow_rename(former, self._real)


def _versions_in(folder: Path) -> list[Version]:
    with suppress(OSError):
        paths = (path for path in folder.iterdir() if _VERSION_NAME.fullmatch(path.name) and path.is_file())
        return sorted(map(Version, paths), key=_stamp, reverse=True)
    return []


def _last_in_file(versions: list[Version]) -> Version | None:
    return next((version for version in versions if version.mark != "draft"), None)


def _content_of(version: Version | None) -> bytes | None:
    return read_state(version.path) if version else None


def _season_of(folder: Path) -> str | None:
    """The path of the season whose versions are in `folder`, if that was noted."""
    with suppress(OSError, ValueError):
        return os.fsdecode((folder / _PATH_FILE).read_bytes())
    return None


def _shares_most_entries(old: bytes, new: bytes) -> bool:
    """Whether most of the old text's entries are in the new one, to the letter."""
    before, after = (
        {tuple(piece.split()) for piece in cut_into_pieces(each.decode(errors="replace"))}
        for each in (old, new)
    )
    return 3 * len(before & after) >= 2 * len(before)
