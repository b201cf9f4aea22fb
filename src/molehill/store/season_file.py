"""An open season: its last good text, the changes not yet on disk, and undo."""

from codecs import BOM_UTF8
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.store.changes import Change, Replace
from molehill.store.disk import Overtaken, create_file, reason_of, replace_file
from molehill.store.loading import Snapshot, checked, decode, read_bytes, snapshot_of
from molehill.store.places import seasons_folder, unused_path
from molehill.store.undo import Reversal
from molehill.store.versions import Versions

Plan = Callable[[Snapshot], Change]
_TRIES_TO_SAVE = 5


class Deed(NamedTuple):
    label: str
    reversal: Reversal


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
        self.unsaved: list[Change] = []
        self.done: list[Deed] = []
        self.undone: list[Deed] = []
        self._at_odds = False
        self._stamp = (0, 0, 0, 0)
        if not is_example:
            self.versions.keep(self._on_disk)

    def apply(self, label: str, plan: Plan) -> None:
        """Raises MolehillError, and changes nothing, if the season would not be usable."""
        self.done.append(Deed(label, self._commit(plan)))
        self.undone.clear()

    def undo(self) -> str:
        return self._reverse(self.done, self.undone, "undo")

    def redo(self) -> str:
        return self._reverse(self.undone, self.done, "redo")

    def _reverse(self, source: list[Deed], destination: list[Deed], verb: str) -> str:
        if not source:
            raise MolehillError(f"Nothing to {verb}.")
        # One that no longer applies is dropped, so that those before it stay within reach.
        label, reversal = source.pop()
        destination.append(Deed(label, self._commit(lambda _: reversal)))
        return label

    def _commit(self, plan: Plan) -> Reversal:
        with self.versions.turn_to_write():
            self._read()
            before = self.snapshot
            change = plan(before)
            document, inverse = change.apply(before.document)
            self.snapshot = checked(document, self.path, before)
            self.unsaved.append(change)
            self._write()
            if self.unsaved:
                self.versions.keep(self._content())
        return Reversal.of(before.document.text, document.text, inverse)

    def refresh(self) -> bool:
        """Takes in an outside edit, and saves what was waiting if it can. True if anything changed."""
        try:
            status = self.path.stat()
            stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        except OSError:
            stamp = (0, 0, 0, 0)
        # Some file systems keep time in whole seconds, so a small file is read every time.
        if stamp == self._stamp and len(self._on_disk or b"") > 500_000 and not self.unsaved:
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
        try:
            document = fresh.document
            for change in self.unsaved:
                document, _ = change.apply(document)
            self.snapshot = checked(document, self.path, fresh) if self.unsaved else fresh
            self._at_odds = False
        except MolehillError:
            self._at_odds = True

    def _content(self) -> bytes:
        return self._bom + self.snapshot.document.text.encode()

    def _write(self) -> None:
        self.save_error = "the file keeps changing"
        for _ in range(_TRIES_TO_SAVE):
            if self.problems or self._at_odds:
                self.save_error = (
                    "the file has a problem" if self.problems else "it clashes with an edit to the file"
                )
                return
            try:
                if self.is_example:
                    self.save_as(unused_path(seasons_folder(), self.path.stem))
                else:
                    replace_file(self.path, self._content(), lambda: read_bytes(self.path) == self._on_disk)
                    self._saved()
                return
            except (Overtaken, SeasonError):
                self._read()
            except (OSError, MolehillError) as error:
                self.save_error = reason_of(error)
                return

    def _saved(self) -> None:
        self._on_disk = self._content()
        self.unsaved, self.problems, self.save_error, self._at_odds = [], (), None, False
        self.versions.keep(self._on_disk)

    def save_as(self, path: Path) -> None:
        """Goes on in a new file, with what is on view. The old file stays as it is."""
        create_file(path, self._content())
        self.path, self.is_example, self.versions = path, False, Versions(path)
        self.snapshot = checked(self.snapshot.document, path, self.snapshot)
        self._saved()

    def restoring(self, content: bytes) -> Plan:
        """The plan to put back a kept version. Clears the way for it, if the file is broken or missing."""
        text = decode(content, self.path)
        self.refresh()
        if self.problems:
            put_back(self.path, content)
        self.unsaved, self._at_odds = [], False
        return lambda _: Replace(text)


def change_once(path: Path, plan: Plan) -> None:
    """Changes a season that is not open. Raises MolehillError."""
    file = SeasonFile(path)
    file.apply("", plan)
    if file.save_error:
        raise MolehillError(f"{path}: not saved: {file.save_error}.")


def put_back(path: Path, content: bytes) -> None:
    """Writes a kept version over a file that cannot be used, which is kept as a version in its turn."""
    try:
        if path.is_file():
            Versions(path).keep(path.read_bytes())
        replace_file(path, content)
    except OSError as error:
        raise MolehillError(f"{path}: cannot be written: {reason_of(error)}.") from None
