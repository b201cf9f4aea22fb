"""An open season, with undo for every change to it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.errors import Conflict, MolehillError, SeasonError
from molehill.language import tr, trn
from molehill.store.loading import Snapshot, snapshot_from_bytes
from molehill.store.saving.followed_file import FileState, FollowedFile
from molehill.store.saving.losses import Damage, Loss
from molehill.store.saving.versions import Versions
from molehill.store.text.document import Document, parse
from molehill.store.text.edits import Edit, changed_outside
from molehill.store.text.merge import Merge
from molehill.system.disk import not_written, replace_file


class TextChange(NamedTuple):
    """The season before and after a change, each in the pieces that it shares with the others."""

    before: list[str]
    after: list[str]

    def taken_back(self, now: Snapshot) -> Document:
        """The season without this change. Raises Conflict if an outside edit has changed the same since."""
        before = parse("".join(self.before), now.document)
        if now.document.pieces == self.after:
            return before
        merge = Merge(parse("".join(self.after), now.document), before, now.document)
        if merge.conflicts:
            raise changed_outside()
        return merge.document()


class Restore(NamedTuple):
    """The way back from the version `restored`: the bytes that it replaced, even if broken, and the view."""

    content: bytes | None
    view: FileState
    restored: bytes | None


class UndoStep(NamedTuple):
    """A change, with the words that say what it was."""

    label: str
    change: TextChange | Restore


class Checkpoint(NamedTuple):
    """A moment to return to: how many changes had been made, the undo and redo stacks, and the losses."""

    changes: int
    done: list[UndoStep]
    undone: list[UndoStep]
    losses: list[Loss]


class SeasonFile(FollowedFile):
    """An open season with undo and redo. It `has_recovered` if changes from an earlier run were put back."""

    def __init__(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        super().__init__(path, is_example, episode)
        recovered = TextChange(*self._take_over_waiting())
        self.has_recovered = recovered.before != recovered.after
        self.done = [UndoStep(tr("what waited since last time"), recovered)] if self.has_recovered else []
        self.undone: list[UndoStep] = []
        # After putting back a loss: how many changes no longer fitted, and whether older ones may be missing.
        self.left_behind, self.may_lack_more = 0, False
        # Everything so far, every undo and redo included.
        self._history: list[TextChange | Restore] = []
        # What could not be undone or redone, and the file as it was then.
        self._refused: tuple[UndoStep, bytes | None] | None = None

    def apply(self, label: str, edit: Edit) -> None:
        """Makes a change that can be undone. If the season would not be usable, it raises MolehillError."""
        self._record(self.done, label, TextChange(*self.commit(edit)))
        self.undone.clear()

    def join_last_two(self) -> None:
        """Makes the last two applied changes one step of undo, with the later one's label."""
        (_, first), (label, second) = self.done[-2:]
        if isinstance(first, TextChange) and isinstance(second, TextChange) and first.after == second.before:
            self.done[-2:] = [UndoStep(label, TextChange(first.before, second.after))]

    def restore(self, label: str, content: bytes) -> None:
        """Puts back a kept version, also over a broken or missing file."""
        nothing_waiting = FileState(self.snapshot, self.snapshot.document, 0)
        self._record(self.done, label, self._restore(Restore(content, nothing_waiting, None)))
        self.undone.clear()

    def undo(self) -> str:
        """Undoes the last change, and gives its label. While there is `damage`, it undoes that instead."""
        self.refresh()
        self.left_behind, self.may_lack_more = 0, False
        return self._undo_losses() if self.damage else self._reverse(self.done, self.undone)

    def redo(self) -> str:
        self.refresh()
        return self._reverse(self.undone, self.done)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(len(self._history), list(self.done), list(self.undone), self._losses.pending)

    def return_to(self, checkpoint: Checkpoint) -> bool:
        """Takes back, without a trace, all that was done, undone or answered since. False if nothing was."""
        answered = [loss for loss in checkpoint.losses if loss not in self._losses.pending]
        if len(self._history) == checkpoint.changes and not answered:
            return False
        while len(self._history) > checkpoint.changes:
            self._take_back(self._history[-1])
            self._history.pop()
        self.done, self.undone, self._refused = list(checkpoint.done), list(checkpoint.undone), None
        self._set_losses(answered + self._losses.pending)
        return True

    @property
    def is_stuck(self) -> bool:
        """Whether an undo or redo was just refused. Asking again passes over it, to those behind it."""
        return self._refused is not None

    def _undo_losses(self) -> str:
        def mended(now: Snapshot) -> Document:
            now, self.left_behind = self._losses.put_back(now)
            return now.document

        label, self._refused = _label_of(self.damage), None
        self.may_lack_more = any(loss.is_unsure for loss in self._losses.pending)
        self._record(self.undone, label, TextChange(*self.commit(mended)))
        self._set_losses([])
        return label

    def _reverse(self, source: list[UndoStep], destination: list[UndoStep]) -> str:
        """Takes back the last step of one stack, and puts the way back on the other."""
        if source and self._refused == (source[-1], self._on_disk):
            source.pop()
        self._refused = None
        if not source:
            raise MolehillError(tr("Nothing to undo.") if source is self.done else tr("Nothing to redo."))
        label, change = source[-1]
        try:
            self._record(destination, label, self._take_back(change))
        except MolehillError:
            self._refused = (source[-1], self._on_disk)
            raise
        source.pop()
        return label

    def _record(self, steps: list[UndoStep], label: str, change: TextChange | Restore) -> None:
        steps.append(UndoStep(label, change))
        self._history.append(change)

    def _take_back(self, change: TextChange | Restore) -> TextChange | Restore:
        if isinstance(change, Restore):
            return self._restore(change)
        return TextChange(*self.commit(change.taken_back))

    def _restore(self, wanted: Restore) -> Restore:
        """Replaces the whole file, and gives the way back."""
        with self.versions.lock():
            self._read()
            if wanted.content is None:
                raise Conflict(tr("There was no file before that version was restored."))
            if wanted.restored not in (None, self._on_disk):
                raise Conflict(tr("The file has been changed since."), tr("Restore a kept version instead."))
            view = FileState(self.snapshot, self._base, self.unsaved)
            way_back = Restore(self._on_disk, view, wanted.content)
            put_back(self.path, wanted.content)
            self.snapshot, self._base, self.unsaved = wanted.view
            self._on_disk, self._last_good = None, wanted.content
            self._read()
            self._write()
        return way_back


def change_once(path: Path, edit: Edit) -> None:
    """Changes a season that is not open, now or not at all. Raises MolehillError."""
    file = FollowedFile(path)
    if file.problems:
        raise SeasonError(file.problems)
    file.commit(edit)
    if reason := file.save_error or (file.clash and tr("the file was changed meanwhile")):
        file.give_up_waiting()
        raise MolehillError(tr("{path}: not saved: {reason}.", path=path, reason=reason))


def put_back(path: Path, content: bytes) -> None:
    """Writes a kept version over a file, which is kept as a version in its turn."""
    versions = Versions(path)
    try:
        if path.is_file():
            versions.keep(path.read_bytes(), is_draft=True)
        replace_file(path, content)
    except OSError as error:
        raise not_written(path, error) from None
    # What a restored version lacks is not lost.
    with suppress(SeasonError):
        snapshot_from_bytes(content, path)
        versions.keep(content)


def _label_of(damage: Damage) -> str:
    if damage.is_another_season:
        return tr("An outside save put another season in this file")
    if not (count := damage.entries):
        return tr("An outside save undid your latest changes")
    if damage.are_replaced:
        return trn(
            "An outside save replaced {count} entry", "An outside save replaced {count} entries", count
        )
    return trn("An outside save removed {count} entry", "An outside save removed {count} entries", count)
