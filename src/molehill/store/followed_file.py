"""A season kept in step with its file: outside edits come in, and changes go out as soon as they can."""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.language import tr
from molehill.store.changes import Change
from molehill.store.disk import (
    ChangedMeanwhile,
    clear_drafts,
    create_file,
    drafts_of,
    reason_of,
    replace_file,
)
from molehill.store.loading import Snapshot, checked, decode, read_bytes, snapshot_of, sound_part_of
from molehill.store.lost_entries import without_deleted
from molehill.store.lost_list import LostEntries, Tally
from molehill.store.places import seasons_folder, unused_path
from molehill.store.removals import removal_between
from molehill.store.state_files import keep_spare_room
from molehill.store.undo import Reversal
from molehill.store.versions import Versions
from molehill.store.waiting import Backlog, BacklogFile, WaitingChange

Plan = Callable[[Snapshot], Change]
_TRIES_TO_SAVE = 5
_BYTES_WORTH_A_STAMP = 500_000


class Clash(NamedTuple):
    """Waiting changes that an outside edit made impossible, and a copy of the season that has them."""

    labels: list[str]
    copy: Path | None


class FollowedFile:
    """Every change goes on top of the file as it is now, and is written at once if it can be.

    With `problems` in the file or a `save_error`, changes wait in `unsaved` and show in `snapshot`. So a
    broken file opens if changes were left waiting for it, and also if its problems all lie after `episode`.
    An example is never written: its first change makes a copy in the user's own folder.
    """

    def __init__(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        self.path = path
        self.is_example = is_example
        self.versions = Versions(path)
        self.problems: tuple[Problem, ...] = ()
        self.save_error: str | None = None
        self.unsaved: list[WaitingChange] = []
        self.waiting_is_kept = True
        self.clash: Clash | None = None
        self._episode = episode
        self._backlog = BacklogFile(self.versions.folder)
        self._on_disk: bytes | None = None
        self._last_good: bytes | None = None
        self._stamp = (0, 0, 0, 0)
        try:
            self._on_disk = read_bytes(path)
            self.snapshot = snapshot_of(decode(self._on_disk, path), path)
        except SeasonError as error:
            if not (snapshot := self._sound_part() or self._left_waiting()):
                raise
            self.snapshot, self.problems = snapshot, error.problems
        self._bom = BOM_UTF8 if (self._on_disk or b"").startswith(BOM_UTF8) else b""
        if self._on_disk and not is_example:
            self.versions.follow_rename(self._on_disk)
        self._lost = LostEntries(self.versions.folder)
        if not (is_example or self.problems):
            self._catch_up()

    def _sound_part(self) -> Snapshot | None:
        if self._on_disk is not None and self._episode is not None:
            with suppress(SeasonError):
                return sound_part_of(decode(self._on_disk, self.path), self.path, self._episode)
        return None

    def _left_waiting(self) -> Snapshot | None:
        for backlog in self._backlog.left_by_others().values():
            with suppress(SeasonError):
                return snapshot_of(backlog.text, self.path, until=backlog.sound_until)
        return None

    def _catch_up(self) -> None:
        """With what happened to the file while it was closed. Mostly nothing did, and no lock is loaded."""
        keep_spare_room()
        if self.versions.last_seen() in (None, self._on_disk) and not drafts_of(self.path):
            self._seen(self._content(), self.snapshot)
            return
        with self.versions.turn_to_write():
            clear_drafts(self.path)
            self._on_disk = None
            self._read()

    def _resume(self) -> list[WaitingChange]:
        """Takes over the changes that an earlier run left waiting, and gives those that still fit."""
        if not self._backlog.left_by_others():
            return []
        with self.versions.turn_to_write():
            self._read()
            for text, sound_until, changes in self._backlog.take_over():
                now, earlier = self.snapshot, self.unsaved
                if text == now.document.text:
                    # The season on view has them: it is this backlog's, or they were saved after all.
                    self.unsaved = earlier + changes if self.problems else earlier
                    continue
                with suppress(SeasonError):
                    self.snapshot, self.unsaved = snapshot_of(text, self.path, now, sound_until), changes
                    self._put_unsaved_on(now)
                    self.unsaved = earlier + self.unsaved
            resumed = self.unsaved
            self._write()
        return resumed

    @property
    def lost(self) -> int:
        """How much saves from outside have removed or undone, for which the viewer has not answered."""
        return len(self._lost.entries)

    @property
    def losses(self) -> Tally:
        return self._lost.tally()

    def accept_loss(self) -> None:
        """They stay in a kept version."""
        self._lost.set_to([])

    @property
    def warnings(self) -> list[str]:
        """What went wrong around the latest save, without stopping it."""
        if reason := self.versions.keep_error:
            return [tr("No earlier version of this file could be kept: {reason}.", reason=reason)]
        if reason := self.versions.lock_error:
            return [tr("The file was used without its lock: {reason}.", reason=reason)]
        return []

    def refresh(self) -> bool:
        """Takes in an outside edit, and saves what was waiting if it can. True if anything changed."""
        if not self.unsaved and self._is_as_read():
            return False
        shown, troubles = self.snapshot, (self.problems, self.save_error, self.warnings)
        with self.versions.turn_to_write():
            self._read()
            self._write()
        return shown is not self.snapshot or troubles != (self.problems, self.save_error, self.warnings)

    def _is_as_read(self) -> bool:
        try:
            status = self.path.stat()
            earlier, self._stamp = (
                self._stamp,
                (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino),
            )
            # Some file systems keep time in whole seconds, so a small file is read every time.
            is_untouched = earlier == self._stamp and len(self._on_disk or b"") > _BYTES_WORTH_A_STAMP
            return is_untouched or read_bytes(self.path) == self._on_disk
        except (OSError, SeasonError):
            return self._on_disk is None

    def commit(self, label: str, plan: Plan) -> Reversal:
        """Makes a change, and gives the way back. Raises MolehillError."""
        self.clash = None
        with self.versions.turn_to_write():
            self._read()
            before = self.snapshot
            change = plan(before)
            document, inverse = change.apply(before.document)
            self.snapshot = checked(document, self.path, before, before.sound_until)
            self.unsaved = [*self.unsaved, WaitingChange(label, change, inverse)]
            self._write()
            if self.unsaved:
                self.versions.keep(self._content(), "draft")
                self._lost.drop_those_in(document)
        return Reversal.of(before.document.text, document.text, inverse)

    def give_up_waiting(self) -> None:
        self.unsaved = []
        self._keep_waiting()

    def _read(self) -> None:
        if self.unsaved and self._backlog.was_taken_over():
            self.unsaved, self._on_disk = [], None
        content = None
        try:
            content = read_bytes(self.path)
            if content == self._on_disk:
                return
            fresh = snapshot_of(decode(content, self.path), self.path, self.snapshot)
        except SeasonError as error:
            self._on_disk, self.problems = content, error.problems
            if self.snapshot.sound_until is not None and (part := self._sound_part()):
                self._put_unsaved_on(part)
            return
        self._on_disk, self.problems = content, ()
        self._bom = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
        if not self.is_example:
            is_from_outside = self._look_for_loss(content, fresh)
            self._seen(content, fresh)
            if is_from_outside:
                self.versions.note_seen_outside()
        self._put_unsaved_on(fresh)

    def _look_for_loss(self, content: bytes, fresh: Snapshot) -> bool:
        """True if no Molehill wrote `content`."""
        self._lost.reload()
        # By the kept versions, what another Molehill deleted is not lost, and what it added can be.
        earlier = (None if self.versions.keep_error else self.versions.last_seen()) or self._last_good
        if earlier is None or earlier == content:
            return False
        with suppress(SeasonError):
            before = snapshot_of(decode(earlier, self.path), self.path, self.snapshot)
            lost, is_doubtful = removal_between(before, fresh, self.versions.unseen_outside())
            if lost or is_doubtful:
                self.versions.keep(earlier, "held")
            self._lost.set_to(without_deleted(lost, self._lost.entries) + self._lost.entries)
        return True

    def _seen(self, content: bytes, snapshot: Snapshot) -> None:
        self._last_good = content
        self.versions.keep(content)
        self._lost.drop_those_in(snapshot.document)

    def _put_unsaved_on(self, fresh: Snapshot) -> None:
        fitting, clashing = [], []
        for waiting in self.unsaved:
            try:
                document, inverse = waiting.change.apply(fresh.document)
                fresh = checked(document, self.path, fresh, fresh.sound_until)
                fitting.append(waiting._replace(inverse=inverse))
            except MolehillError:
                clashing.append(waiting.label)
        if clashing:
            self.clash = Clash(clashing, None)
            try:
                create_file(copy := unused_path(seasons_folder(), f"{self.path.stem} clash"), self._content())
                self.clash = Clash(clashing, copy)
            except MolehillError:
                self.versions.keep(self._content(), "held")
        self.snapshot, self.unsaved = fresh, fitting

    def _content(self) -> bytes:
        return self._bom + self.snapshot.document.text.encode()

    def _write(self) -> None:
        self.save_error = self._try_to_write()
        self._keep_waiting()

    def _keep_waiting(self) -> None:
        backlog = Backlog(self.snapshot.document.text, self.snapshot.sound_until, self.unsaved)
        self.waiting_is_kept = self._backlog.keep(backlog)

    def _try_to_write(self) -> str | None:
        """The reason, if changes go on waiting."""
        for _ in range(_TRIES_TO_SAVE):
            if self.problems or not self.unsaved:
                return tr("the file has a problem") if self.unsaved else None
            try:
                if self.is_example:
                    self.save_own_copy()
                else:
                    replace_file(self.path, self._content(), lambda: read_bytes(self.path) == self._on_disk)
                    self._saved()
                    clear_drafts(self.path)
                return None
            except (ChangedMeanwhile, SeasonError):
                self._read()
            except (OSError, MolehillError) as error:
                return reason_of(error)
        return tr("the file keeps changing")

    def _saved(self) -> None:
        self._on_disk = self._content()
        self.unsaved, self.problems, self.save_error = [], (), None
        self._keep_waiting()
        self._seen(self._on_disk, self.snapshot)

    def save_own_copy(self) -> None:
        self.save_as(unused_path(seasons_folder(), self.path.stem))

    def save_as(self, path: Path) -> None:
        """Goes on in a new file, with what is on view. The old file stays as it is."""
        create_file(path, self._content())
        self.give_up_waiting()
        lost = self._lost.entries
        self.path, self.is_example, self.versions = path, False, Versions(path)
        self._backlog, self._lost = BacklogFile(self.versions.folder), LostEntries(self.versions.folder)
        self._lost.set_to(lost)
        self.snapshot = checked(self.snapshot.document, path, self.snapshot, self.snapshot.sound_until)
        self._saved()
        if self.snapshot.sound_until is not None:
            # The copy has the later episodes too, with their problems.
            self._on_disk = None
            self._read()
