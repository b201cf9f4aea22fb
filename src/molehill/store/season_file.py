"""An open season, with undo for every change to it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.errors import Conflict, MolehillError, SeasonError
from molehill.language import tr, trn
from molehill.store.changes import Change, Several
from molehill.store.disk import not_written, replace_file
from molehill.store.followed_file import FollowedFile
from molehill.store.followed_file import Plan as Plan
from molehill.store.loading import Snapshot, decode, snapshot_of
from molehill.store.lost_entries import Loss, left_out, putting_back
from molehill.store.versions import Versions
from molehill.store.waiting import WaitingChange


class BeforeRestoring(NamedTuple):
    """The file's bytes, even if broken, and what was on view, before the version `restored` replaced them."""

    content: bytes | None
    snapshot: Snapshot
    unsaved: list[WaitingChange]
    restored: bytes | None


class UndoStep(NamedTuple):
    label: str
    way_back: Change | BeforeRestoring


class Checkpoint(NamedTuple):
    changes: int
    done: list[UndoStep]
    undone: list[UndoStep]
    lost: list[Loss]


class SeasonFile(FollowedFile):
    """`recovered` names the changes that an earlier run left waiting, and that were put back at opening."""

    def __init__(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        super().__init__(path, is_example, episode)
        self.done = [UndoStep(waiting.label, waiting.inverse) for waiting in self._resume()]
        self.has_damaged_backlog = self._backlog.drop_damaged()
        if self.has_damaged_backlog:
            self.versions.hold_latest_draft()
        self.undone: list[UndoStep] = []
        self.recovered = [step.label for step in self.done]
        # How many of the changes that the last undo was to put back no longer fitted.
        self.left_behind = 0
        # The way back from everything so far, every undo and redo included.
        self._trail: list[Change | BeforeRestoring] = []
        # What could not be undone or put back, and the file as it was then.
        self._refused: tuple[object, bytes | None] | None = None

    def apply(self, label: str, plan: Plan) -> None:
        """Raises MolehillError, and changes nothing, if the season would not be usable."""
        self._note(self.done, label, self.commit(label, plan))
        self.undone.clear()

    def join_last_two(self) -> None:
        """Makes the last two applied changes one step of undo, with the later one's label."""
        (_, first), (label, second) = self.done[-2:]
        assert not isinstance(first, BeforeRestoring) and not isinstance(second, BeforeRestoring)
        self.done[-2:] = [UndoStep(label, Several((second, first)))]

    def restore(self, label: str, content: bytes) -> None:
        """Puts back a kept version, also over a broken or missing file."""
        self._note(self.done, label, self._go_back_to(BeforeRestoring(content, self.snapshot, [], None)))
        self.undone.clear()

    def undo(self) -> str:
        """Gives the label of what it undid. While entries are `lost`, that is their removal."""
        self.refresh()
        self.left_behind = 0
        if self.lost and self._was_refused(self._lost.entries):
            self.accept_loss()
        if self.lost and self.done and self._refused and self._refused[0] is self.done[-1]:
            # What stood in the way of a refused undo was probably removed to let it through.
            with suppress(MolehillError):
                return self._reverse(self.done, self.undone)
        if self.lost:
            return self._put_lost_back()
        return self._reverse(self.done, self.undone)

    def redo(self) -> str:
        self.refresh()
        return self._reverse(self.undone, self.done)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(len(self._trail), list(self.done), list(self.undone), self._lost.entries)

    def return_to(self, checkpoint: Checkpoint) -> bool:
        """Takes back, without a trace, all that was done, undone or answered since. False if nothing was."""
        if len(self._trail) == checkpoint.changes and self.lost >= len(checkpoint.lost):
            return False
        while len(self._trail) > checkpoint.changes:
            self._take(self._trail[-1], tr("taking back what stray keys did"))
            self._trail.pop()
        self.done, self.undone, self._refused = list(checkpoint.done), list(checkpoint.undone), None
        known = {entry.lost_at for entry in checkpoint.lost}
        self._lost.set_to(
            [each for each in self._lost.entries if each.lost_at not in known] + checkpoint.lost
        )
        return True

    @property
    def is_stuck(self) -> bool:
        """True after a refused undo or redo. Asking again passes over it, to reach those behind it."""
        return self._refused is not None

    def _was_refused(self, step: object) -> bool:
        return self._refused is not None and self._refused[0] is step and self._refused[1] == self._on_disk

    def _put_lost_back(self) -> str:
        before, self._refused = self.losses, None
        way_back = self.commit(tr("putting back what an outside save removed"), self._lost_that_fit)
        self._lost.set_to([each for each in self._lost.entries if each.kind != "undone"])
        count = before.removed + before.replaced - self.lost
        if not count:
            label = tr("An outside save undid your latest changes")
        elif before.removed:
            label = trn(
                "An outside save removed {count} entry", "An outside save removed {count} entries", count
            )
        else:
            label = trn(
                "An outside save replaced {count} entry", "An outside save replaced {count} entries", count
            )
        self._note(self.undone, label, way_back)
        return label

    def _lost_that_fit(self, snapshot: Snapshot) -> Several:
        change = putting_back(self._lost.entries, snapshot)
        if not change.changes:
            self._refused = (self._lost.entries, self._on_disk)
            raise Conflict(tr("What was removed no longer fits the file."))
        self.left_behind = left_out(change, self._lost.entries)
        return change

    def _reverse(self, source: list[UndoStep], destination: list[UndoStep]) -> str:
        is_undo = source is self.done
        if source and self._was_refused(source[-1]):
            source.pop()
        self._refused = None
        if not source:
            raise MolehillError(tr("Nothing to undo.") if is_undo else tr("Nothing to redo."))
        label, way_back = source[-1]
        waits_as = (
            tr("the undo of {change}", change=label) if is_undo else tr("the redo of {change}", change=label)
        )
        try:
            self._note(destination, label, self._take(way_back, waits_as))
        except MolehillError:
            self._refused = (source[-1], self._on_disk)
            raise
        source.pop()
        return label

    def _note(self, steps: list[UndoStep], label: str, way_back: Change | BeforeRestoring) -> None:
        steps.append(UndoStep(label, way_back))
        self._trail.append(way_back)

    def _take(self, way_back: Change | BeforeRestoring, label: str) -> Change | BeforeRestoring:
        if isinstance(way_back, BeforeRestoring):
            return self._go_back_to(way_back)
        return self.commit(label, lambda _: way_back)

    def _go_back_to(self, wanted: BeforeRestoring) -> BeforeRestoring:
        with self.versions.turn_to_write():
            self._read()
            if wanted.content is None:
                raise Conflict(tr("There was no file before that version was restored."))
            if wanted.restored not in (None, self._on_disk):
                raise Conflict(tr("The file has been changed since."), tr("Restore a kept version instead."))
            way_back = BeforeRestoring(self._on_disk, self.snapshot, self.unsaved, wanted.content)
            put_back(self.path, wanted.content)
            self.snapshot, self.unsaved = wanted.snapshot, wanted.unsaved
            self._on_disk, self._last_good = None, wanted.content
            self._read()
            self._write()
        return way_back


def change_once(path: Path, plan: Plan) -> None:
    """Changes a season that is not open, now or not at all. Raises MolehillError."""
    file = FollowedFile(path)
    if file.problems:
        raise SeasonError(file.problems)
    file.commit("", plan)
    if reason := file.save_error or (file.clash and tr("the file was changed meanwhile")):
        file.give_up_waiting()
        raise MolehillError(tr("{path}: not saved: {reason}.", path=path, reason=reason))


def put_back(path: Path, content: bytes) -> None:
    """Writes a kept version over a file, which is kept as a version in its turn."""
    versions = Versions(path)
    try:
        if path.is_file():
            versions.keep(path.read_bytes(), "draft")
        replace_file(path, content)
    except OSError as error:
        raise not_written(path, error) from None
    # What a restored version lacks is not lost.
    with suppress(SeasonError):
        snapshot_of(decode(content, path), path)
        versions.keep(content)
