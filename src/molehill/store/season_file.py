"""An open season: its last good text, the changes not yet on disk, and undo."""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.store.changes import Change, Conflict
from molehill.store.disk import ChangedMeanwhile, create_file, reason_of, replace_file
from molehill.store.loading import Snapshot, checked, decode, read_bytes, snapshot_of
from molehill.store.places import seasons_folder, unused_path
from molehill.store.undo import Reversal
from molehill.store.versions import Versions

Plan = Callable[[Snapshot], Change]
_TRIES_TO_SAVE = 5
_BYTES_WORTH_A_STAMP = 500_000


class Waiting(NamedTuple):
    label: str
    change: Change


class Swap(NamedTuple):
    """Takes back a restored version: the file's bytes before it, even if broken, and what was on view."""

    content: bytes | None
    snapshot: Snapshot
    unsaved: list[Waiting]
    expected: bytes


class Deed(NamedTuple):
    label: str
    way_back: Reversal | Swap


class Clash(NamedTuple):
    """Waiting changes that an outside edit made impossible, and a copy of the season that has them."""

    labels: list[str]
    copy: Path | None


class SeasonFile:
    """Every change goes on top of the file as it is now, and is written at once if it can be.

    With `problems` in the file or a `save_error`, changes wait in `unsaved` and show in `snapshot`.
    An example is never written: its first change makes a copy in the user's own folder.
    """

    def __init__(self, path: Path, is_example: bool = False) -> None:
        self.path = path
        self.is_example = is_example
        self.versions = Versions(path)
        self._on_disk: bytes | None = read_bytes(path)
        self._bom = BOM_UTF8 if self._on_disk.startswith(BOM_UTF8) else b""
        self.snapshot = snapshot_of(decode(self._on_disk, path), path)
        self.problems: tuple[Problem, ...] = ()
        self.save_error: str | None = None
        self.unsaved: list[Waiting] = []
        self.clash: Clash | None = None
        self.done: list[Deed] = []
        self.undone: list[Deed] = []
        self._refused: tuple[Deed, bytes | None] | None = None
        self._stamp = (0, 0, 0, 0)
        if not is_example:
            self.versions.keep(self._on_disk)

    def apply(self, label: str, plan: Plan) -> None:
        """Raises MolehillError, and changes nothing, if the season would not be usable."""
        self.done.append(Deed(label, self._commit(label, plan)))
        self.undone.clear()

    def restore(self, label: str, content: bytes) -> None:
        """Puts back a kept version, also over a broken or missing file."""
        self.done.append(Deed(label, self._swap(content, self.snapshot, [], expected=None)))
        self.undone.clear()

    def undo(self) -> str:
        return self._reverse(self.done, self.undone, "undo")

    def redo(self) -> str:
        return self._reverse(self.undone, self.done, "redo")

    @property
    def is_stuck(self) -> bool:
        """True after a refused undo or redo. Asking again passes over it, to reach those behind it."""
        return self._refused is not None

    def _reverse(self, source: list[Deed], destination: list[Deed], verb: str) -> str:
        self.refresh()
        if source and self._refused and self._refused[0] is source[-1] and self._refused[1] == self._on_disk:
            source.pop()
        self._refused = None
        if not source:
            raise MolehillError(f"Nothing to {verb}.")
        label, way_back = source[-1]
        try:
            back = (
                self._swap(*way_back)
                if isinstance(way_back, Swap)
                else self._commit(f"the {verb} of {label}", lambda _: way_back)
            )
        except MolehillError:
            self._refused = (source[-1], self._on_disk)
            raise
        source.pop()
        destination.append(Deed(label, back))
        return label

    def _commit(self, label: str, plan: Plan) -> Reversal:
        self.clash = None
        with self.versions.turn_to_write():
            self._read()
            before = self.snapshot
            change = plan(before)
            document, inverse = change.apply(before.document)
            self.snapshot = checked(document, self.path, before)
            self.unsaved.append(Waiting(label, change))
            self._write()
            if self.unsaved:
                self.versions.keep(self._content())
        return Reversal.of(before.document.text, document.text, inverse)

    def _swap(
        self, content: bytes | None, snapshot: Snapshot, unsaved: list[Waiting], expected: bytes | None
    ) -> Swap:
        with self.versions.turn_to_write():
            self._read()
            if content is None:
                raise Conflict("There was no file before that version was restored.")
            if expected not in (None, self._on_disk):
                raise Conflict("The file has been changed since. Restore a kept version instead.")
            way_back = Swap(self._on_disk, self.snapshot, self.unsaved, content)
            put_back(self.path, content)
            self.snapshot, self.unsaved, self.save_error, self._on_disk = snapshot, list(unsaved), None, None
            self._read()
            if self.unsaved:
                self._write()
        return way_back

    def refresh(self) -> bool:
        """Takes in an outside edit, and saves what was waiting if it can. True if anything changed."""
        try:
            status = self.path.stat()
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        except OSError:
            stamp = (0, 0, 0, 0)
        # Some file systems keep time in whole seconds, so a small file is read every time.
        if stamp == self._stamp and len(self._on_disk or b"") > _BYTES_WORTH_A_STAMP and not self.unsaved:
            return False
        self._stamp = stamp
        shown, troubles = self.snapshot, (self.problems, self.save_error)
        if self.unsaved:
            with self.versions.turn_to_write():
                self._read()
                self._write()
        else:
            self._read()
        return shown is not self.snapshot or troubles != (self.problems, self.save_error)

    def _read(self) -> None:
        content = None
        try:
            content = read_bytes(self.path)
            if content == self._on_disk:
                return
            fresh = snapshot_of(decode(content, self.path), self.path, self.snapshot)
        except SeasonError as error:
            self._on_disk, self.problems = content, error.problems
            return
        self._on_disk, self.problems = content, ()
        self._bom = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
        self.versions.keep(content)
        self._put_unsaved_on(fresh)

    def _put_unsaved_on(self, fresh: Snapshot) -> None:
        fitting, clashing = [], []
        for waiting in self.unsaved:
            try:
                fresh = checked(waiting.change.apply(fresh.document)[0], self.path, fresh)
                fitting.append(waiting)
            except MolehillError:
                clashing.append(waiting.label)
        if clashing:
            self.clash = Clash(clashing, None)
            with suppress(MolehillError):
                create_file(copy := unused_path(seasons_folder(), f"{self.path.stem} clash"), self._content())
                self.clash = Clash(clashing, copy)
        self.snapshot, self.unsaved = fresh, fitting

    def _content(self) -> bytes:
        return self._bom + self.snapshot.document.text.encode()

    def _write(self) -> None:
        self.save_error = "the file keeps changing"
        for _ in range(_TRIES_TO_SAVE):
            if self.problems or not self.unsaved:
                self.save_error = "the file has a problem" if self.unsaved else None
                return
            try:
                if self.is_example:
                    self.save_own_copy()
                else:
                    replace_file(self.path, self._content(), lambda: read_bytes(self.path) == self._on_disk)
                    self._saved()
                return
            except (ChangedMeanwhile, SeasonError):
                self._read()
            except (OSError, MolehillError) as error:
                self.save_error = reason_of(error)
                return

    def _saved(self) -> None:
        self._on_disk = self._content()
        self.unsaved, self.problems, self.save_error = [], (), None
        self.versions.keep(self._on_disk)

    def save_own_copy(self) -> None:
        self.save_as(unused_path(seasons_folder(), self.path.stem))

    def save_as(self, path: Path) -> None:
        """Goes on in a new file, with what is on view. The old file stays as it is."""
        create_file(path, self._content())
        self.path, self.is_example, self.versions = path, False, Versions(path)
        self.snapshot = checked(self.snapshot.document, path, self.snapshot)
        self._saved()


def change_once(path: Path, plan: Plan) -> None:
    """Changes a season that is not open. Raises MolehillError."""
    file = SeasonFile(path)
    file.apply("", plan)
    if file.save_error or file.clash:
        raise MolehillError(f"{path}: not saved: {file.save_error or 'the file was changed meanwhile'}.")


def put_back(path: Path, content: bytes) -> None:
    """Writes a kept version over a file, which is kept as a version in its turn."""
    try:
        if path.is_file():
            Versions(path).keep(path.read_bytes())
        replace_file(path, content)
    except OSError as error:
        raise MolehillError(f"{path}: cannot be written: {reason_of(error)}.") from None
