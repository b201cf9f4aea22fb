"""A season kept in step with its file: outside edits come in, and changes go out as soon as they can."""

from codecs import BOM_UTF8
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.language import tr
from molehill.season.model import Season
from molehill.store.loading import Snapshot, checked, decode, read_bytes, snapshot_of, sound_part_of
from molehill.store.saving.losses import Damage, Loss, Losses
from molehill.store.saving.versions import Versions
from molehill.store.saving.waiting import Backlog, Backlogs
from molehill.store.text.differences import differences
from molehill.store.text.document import Document, parse
from molehill.store.text.edits import Edit
from molehill.store.text.merge import Merge
from molehill.system.disk import (
    ChangedMeanwhile,
    clear_drafts,
    create_file,
    drafts_of,
    reason_of,
    replace_file,
)
from molehill.system.folders import seasons_folder, unused_path

_TRIES_TO_SAVE = 5
_BYTES_WORTH_A_STAMP = 500_000


class Clash(NamedTuple):
    """How many changes an outside edit overruled, and a copy that has them if no kept version does."""

    changes: int
    copy: Path | None


class FileState(NamedTuple):
    """The season on view, the file as it was last read, and how many changes lie between the two."""

    snapshot: Snapshot
    base: Document
    unsaved: int


class FollowedFile:
    """Every change goes on top of the file as it is now, and is written at once if it can be.

    With `problems` in the file or a `save_error`, so many changes are `unsaved`, and show in `snapshot`. So a
    broken file opens if changes were left waiting for it, and also if its problems all lie after `episode`.
    An example is never written: its first change makes a copy in the user's own folder.
    """

    def __init__(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        self.path = path
        self.is_example = is_example
        self.versions = Versions(path)
        self.problems: tuple[Problem, ...] = ()
        self.save_error: str | None = None
        self.unsaved = 0
        # False while waiting changes are only in memory.
        self.waiting_is_kept = True
        self.clash: Clash | None = None
        # What saves from outside have removed or undone, for which the viewer has not answered.
        self.damage = Damage()
        # Whether an earlier run left changes that only a kept version has.
        self.has_leftovers = False
        # The season as it was last seen, if the file changed while it was closed.
        self.season_last_time: Season | None = None
        self._episode = episode
        self._backlogs, self._losses = Backlogs(self.versions), Losses(self.versions)
        self._on_disk: bytes | None = None
        self._last_good: bytes | None = None
        self._stamp = (0, 0, 0, 0)
        try:
            self._on_disk = read_bytes(path)
            self.snapshot = snapshot_of(decode(self._on_disk, path), path)
        except SeasonError as error:
            if not (snapshot := self._sound_part() or self._last_read_before_waiting()):
                raise
            self.snapshot, self.problems = snapshot, error.problems
        self._base = self.snapshot.document
        self._bom = BOM_UTF8 if (self._on_disk or b"").startswith(BOM_UTF8) else b""
        if self._on_disk and not is_example:
            self.versions.follow_rename(self._on_disk)
        if not (is_example or self.problems):
            self._catch_up()

    def _sound_part(self) -> Snapshot | None:
        if self._on_disk is not None and self._episode is not None:
            with suppress(SeasonError):
                return sound_part_of(decode(self._on_disk, self.path), self.path, self._episode)
        return None

    def _last_read_before_waiting(self) -> Snapshot | None:
        for backlog in self._backlogs.left():
            with suppress(SeasonError):
                return sound_part_of(backlog.base, self.path, 0)
        return None

    def _catch_up(self) -> None:
        """Takes in what happened to the file while it was closed. Mostly nothing did: that needs no lock."""
        if self.versions.last_seen() in (None, self._on_disk) and not drafts_of(self.path):
            self._losses.reload(self._base)
            self._seen(self._content())
            self._assess()
            return
        with self.versions.lock():
            clear_drafts(self.path)
            with suppress(SeasonError):
                text = decode(self.versions.last_seen() or b"", self.path)
                self.season_last_time = snapshot_of(text, self.path, self.snapshot).season
            self._on_disk = None
            self._read()

    def _resume(self) -> tuple[list[str], list[str]]:
        """Takes over the changes that earlier runs left waiting. Gives the text before and after."""
        self.has_leftovers = self._backlogs.hold_unreadable()
        if not self._backlogs.left():
            return [], []
        with self.versions.lock():
            self._read()
            before = self.snapshot.document
            for backlog in self._backlogs.take_over():
                base, ours = (parse(text, before) for text in backlog)
                self.snapshot = self._merged(base, ours, self.snapshot)
            after = self.snapshot.document
            self.unsaved = ceil(differences(before, after).size)
            self._write()
        return before.pieces, after.pieces

    def accept_loss(self) -> None:
        """What was lost or left over stays in a kept version."""
        self._answer([])
        self._backlogs.forget_unreadable()
        self.has_leftovers = False

    def _answer(self, pending: list[Loss]) -> None:
        self._losses.set_to(pending)
        self._assess()

    def _assess(self) -> None:
        """What has come back, in whatever way, is no longer lost."""
        self.damage = self._losses.damage_to(self.snapshot.document)
        if not self.damage:
            self._losses.set_to([])

    @property
    def content_on_disk(self) -> bytes:
        """As it was last read, also if it is broken."""
        return self._on_disk or b""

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
        shown, troubles = self.snapshot, self._troubles
        with self.versions.lock():
            self._read()
            self._write()
        return shown is not self.snapshot or troubles != self._troubles

    @property
    def _troubles(self) -> object:
        return self.problems, self.save_error, self.warnings, self.waiting_is_kept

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

    def commit(self, edit: Edit) -> tuple[list[str], list[str]]:
        """Makes a change, and gives the text before and after it, in pieces. Raises MolehillError."""
        self.clash = None
        with self.versions.lock():
            self._read()
            before = self.snapshot
            after = edit(before)
            self.snapshot = checked(after, self.path, before, before.sound_until)
            self.unsaved += 1
            self._write()
            if self.unsaved:
                self.versions.keep(self._content(), is_draft=True)
            self._assess()
        return before.document.pieces, after.pieces

    def give_up_waiting(self) -> None:
        self.unsaved = 0
        self._keep_waiting()

    def _read(self) -> None:
        content = None
        try:
            content = read_bytes(self.path)
            if content == self._on_disk:
                return
            fresh = snapshot_of(decode(content, self.path), self.path, self.snapshot)
        except SeasonError as error:
            self._on_disk, self.problems = content, error.problems
            if self.snapshot.sound_until is not None and (part := self._sound_part()):
                self._go_on_from(part)
            return
        self._on_disk, self.problems = content, ()
        self._bom = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
        if not self.is_example:
            self._look_for_loss(content, fresh.document)
            self._seen(content)
        self._go_on_from(fresh)

    def _look_for_loss(self, content: bytes, saved: Document) -> None:
        self._losses.reload(saved)
        # By the kept versions, what another Molehill deleted is not lost, and what it added can be.
        earlier = (None if self.versions.keep_error else self.versions.last_seen()) or self._last_good
        if earlier not in (None, content):
            with suppress(MolehillError):
                ours = snapshot_of(decode(earlier or b"", self.path), self.path, self.snapshot).document
                if overruled := self._losses.look_for(ours, saved, content):
                    self.clash = Clash(overruled, None)
            self.versions.keep(content)
            self.versions.note_seen_outside()

    def _seen(self, content: bytes) -> None:
        self._last_good = content
        self.versions.keep(content)

    def _go_on_from(self, fresh: Snapshot) -> None:
        """Puts the waiting changes on the file as it is now."""
        self.snapshot = self._merged(self._base, self.snapshot.document, fresh) if self.unsaved else fresh
        self._base = fresh.document
        self._assess()

    def _merged(self, base: Document, ours: Document, theirs: Snapshot) -> Snapshot:
        """Where that leaves changes of ours out, our side is written to a copy.

        If another season has taken the file, they go with their own, and come back when that is put back.
        """
        if loss := self._losses.displacing(base, theirs.document):
            own = self._merged(base, ours, checked(loss.ours, self.path, self.snapshot))
            if self._losses.amend(loss, own.document):
                self.unsaved = 0
                return theirs
        try:
            merged, left_out = Merge(base, ours, theirs.document).as_far_as_it_fits(theirs)
        except MolehillError:
            merged, left_out = theirs, max(1, self.unsaved)
        if left_out:
            self.clash, content = Clash(left_out, None), self._bom + ours.text.encode()
            try:
                create_file(copy := unused_path(seasons_folder(), f"{self.path.stem} clash"), content)
                self.clash = Clash(left_out, copy)
            except MolehillError:
                self.versions.hold_draft(content)
        return merged

    def _content(self) -> bytes:
        return self._bom + self.snapshot.document.text.encode()

    def _write(self) -> None:
        self.save_error = self._try_to_write()
        self._keep_waiting()

    def _keep_waiting(self) -> None:
        backlog = Backlog(self._base.text, self.snapshot.document.text)
        self.waiting_is_kept = self._backlogs.keep(backlog if self.unsaved else None)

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
        self._base, self.unsaved, self.problems, self.save_error = self.snapshot.document, 0, (), None
        self._keep_waiting()
        self._seen(self._on_disk)

    def save_own_copy(self) -> None:
        self.save_as(unused_path(seasons_folder(), self.path.stem))

    def save_as(self, path: Path) -> None:
        """Goes on in a new file, with what is on view. The old file stays as it is."""
        create_file(path, self._content())
        self.give_up_waiting()
        losses = self._losses.pending
        self.path, self.is_example, self.versions = path, False, Versions(path)
        self._backlogs, self._losses = Backlogs(self.versions), Losses(self.versions)
        self._losses.set_to(losses)
        self.snapshot = checked(self.snapshot.document, path, self.snapshot, self.snapshot.sound_until)
        self._saved()
        if self.snapshot.sound_until is not None:
            # The copy has the later episodes too, with their problems.
            self._on_disk = None
            self._read()
