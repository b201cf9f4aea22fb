"""A season kept in step with its file: outside edits come in, and changes go out as soon as they can."""

from codecs import BOM_UTF8
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from molehill.errors import MolehillError, Problem, SeasonError
from molehill.language import tr
from molehill.season.model import Season
from molehill.store.loading import (
    Snapshot,
    checked_snapshot,
    decode,
    read_bytes,
    snapshot_from_bytes,
    sound_part_of,
)
from molehill.store.saving.losses import Damage, Loss, Losses
from molehill.store.saving.versions import Versions
from molehill.store.saving.waiting import Backlog, Backlogs
from molehill.store.text.differences import differences
from molehill.store.text.document import Document, parse
from molehill.store.text.edits import Edit
from molehill.store.text.merge import Merge
from molehill.system.disk import (
    ChangedMeanwhile,
    clear_temporaries,
    create_file,
    reason_of,
    replace_file,
    temporaries_of,
)
from molehill.system.folders import seasons_folder, unused_path

_TRIES_TO_SAVE = 5
_MOST_BYTES_TO_REREAD = 500_000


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
    """An open season file. Every change goes on top of it as it is now, and is written at once if it can be.

    With `problems` in the file or a `save_error`, changes wait: `unsaved` counts them, and `snapshot` has
    them. A broken file opens if changes were left waiting for it, or if all its problems lie after `episode`.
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
        self._status = (0, 0, 0, 0)
        try:
            self._on_disk = read_bytes(path)
            self.snapshot = snapshot_from_bytes(self._on_disk, path)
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

    @property
    def content_on_disk(self) -> bytes:
        """The file as it was last read, also if it is broken."""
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
        if not self.unsaved and self._is_unchanged_on_disk():
            return False
        before, troubles = self.snapshot, self._troubles
        with self.versions.lock():
            self._read()
            self._write()
        return before is not self.snapshot or troubles != self._troubles

    def commit(self, edit: Edit) -> tuple[list[str], list[str]]:
        """Makes a change, and gives the text before and after it, in pieces. Raises MolehillError."""
        self.clash = None
        with self.versions.lock():
            self._read()
            before = self.snapshot
            after = edit(before)
            self.snapshot = checked_snapshot(after, self.path, before, before.sound_until)
            self.unsaved += 1
            self._write()
            if self.unsaved:
                self.versions.keep(self._content(), is_draft=True)
            self._update_damage()
        return before.document.pieces, after.pieces

    def accept_loss(self) -> None:
        """Stops offering to put back what was lost or left over. It stays in a kept version."""
        self._set_losses([])
        self._backlogs.forget_unreadable()
        self.has_leftovers = False

    def give_up_waiting(self) -> None:
        """Stops trying to save the changes that are waiting."""
        self.unsaved = 0
        self._keep_waiting()

    def save_own_copy(self) -> None:
        """Goes on in a new file in the user's own folder."""
        self.save_as(unused_path(seasons_folder(), self.path.stem))

    def save_as(self, path: Path) -> None:
        """Goes on in a new file, with what is on view. The old file stays as it is."""
        create_file(path, self._content())
        self.give_up_waiting()
        losses = self._losses.pending
        self.path, self.is_example, self.versions = path, False, Versions(path)
        self._backlogs, self._losses = Backlogs(self.versions), Losses(self.versions)
        self._losses.set_to(losses)
        self.snapshot = checked_snapshot(
            self.snapshot.document, path, self.snapshot, self.snapshot.sound_until
        )
        self._note_saved()
        if self.snapshot.sound_until is not None:
            # The copy has the later episodes too, with their problems.
            self._on_disk = None
            self._read()

    def _sound_part(self) -> Snapshot | None:
        """The episodes of a broken file before its problems, if the one to open is among them."""
        if self._on_disk is not None and self._episode is not None:
            with suppress(SeasonError):
                return sound_part_of(decode(self._on_disk, self.path), self.path, self._episode)
        return None

    def _last_read_before_waiting(self) -> Snapshot | None:
        """The season as an earlier run last read it, if that run left changes waiting."""
        for backlog in self._backlogs.left():
            with suppress(SeasonError):
                return sound_part_of(backlog.base, self.path, 0)
        return None

    def _catch_up(self) -> None:
        """Takes in what happened to the file while it was closed. Mostly nothing did: that needs no lock."""
        if self.versions.last_seen() in (None, self._on_disk) and not temporaries_of(self.path):
            self._losses.reload(self._base)
            self._keep_as_seen(self._content())
            self._update_damage()
            return
        with self.versions.lock():
            clear_temporaries(self.path)
            with suppress(SeasonError):
                last_seen = self.versions.last_seen() or b""
                self.season_last_time = snapshot_from_bytes(last_seen, self.path, self.snapshot).season
            self._on_disk = None
            self._read()

    def _take_over_waiting(self) -> tuple[list[str], list[str]]:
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

    @property
    def _troubles(self) -> object:
        return self.problems, self.save_error, self.warnings, self.waiting_is_kept

    def _is_unchanged_on_disk(self) -> bool:
        try:
            status = self.path.stat()
            earlier = self._status
            self._status = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
            # Some file systems keep time in whole seconds, so a small file is read every time.
            is_untouched = earlier == self._status and len(self._on_disk or b"") > _MOST_BYTES_TO_REREAD
            return is_untouched or read_bytes(self.path) == self._on_disk
        except (OSError, SeasonError):
            return self._on_disk is None

    def _read(self) -> None:
        """Takes in the file as it is now, or else its problems."""
        content = None
        try:
            content = read_bytes(self.path)
            if content == self._on_disk:
                return
            fresh = snapshot_from_bytes(content, self.path, self.snapshot)
        except SeasonError as error:
            self._on_disk, self.problems = content, error.problems
            if self.snapshot.sound_until is not None and (part := self._sound_part()):
                self._rebase_on(part)
            return
        self._on_disk, self.problems = content, ()
        self._bom = BOM_UTF8 if content.startswith(BOM_UTF8) else b""
        if not self.is_example:
            self._look_for_loss(content, fresh.document)
            self._keep_as_seen(content)
        self._rebase_on(fresh)

    def _look_for_loss(self, content: bytes, saved: Document) -> None:
        """Compares an outside save with the version before it, and notes what it lost or overruled."""
        self._losses.reload(saved)
        # By the kept versions, what another Molehill deleted is not lost, and what it added can be.
        earlier = (None if self.versions.keep_error else self.versions.last_seen()) or self._last_good
        if earlier is not None and earlier != content:
            with suppress(MolehillError):
                ours = snapshot_from_bytes(earlier, self.path, self.snapshot).document
                if overruled := self._losses.record_outside_save(ours, saved, content):
                    self.clash = Clash(overruled, None)
            self.versions.keep(content)
            self.versions.note_seen_outside()

    def _keep_as_seen(self, content: bytes) -> None:
        self._last_good = content
        self.versions.keep(content)

    def _rebase_on(self, fresh: Snapshot) -> None:
        """Puts the waiting changes on the file as it is now."""
        self.snapshot = self._merged(self._base, self.snapshot.document, fresh) if self.unsaved else fresh
        self._base = fresh.document
        self._update_damage()

    def _merged(self, base: Document, ours: Document, theirs: Snapshot) -> Snapshot:
        """Our changes since `base`, on top of theirs. If any are left out, our side is written to a copy.

        If another season has taken the file, they go with their own, and come back when that is put back.
        """
        if loss := self._losses.replacement_of(base, theirs.document):
            own = self._merged(base, ours, checked_snapshot(loss.ours, self.path, self.snapshot))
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

    def _set_losses(self, pending: list[Loss]) -> None:
        self._losses.set_to(pending)
        self._update_damage()

    def _update_damage(self) -> None:
        """Works out what is still lost. What has come back, in whatever way, no longer is."""
        self.damage = self._losses.damage_to(self.snapshot.document)
        if not self.damage:
            self._losses.set_to([])

    def _write(self) -> None:
        """Saves the waiting changes, or else keeps them for a later try."""
        self.save_error = self._try_to_write()
        self._keep_waiting()

    def _try_to_write(self) -> str | None:
        """Writes the waiting changes to the file. Gives the reason if they have to go on waiting."""
        for _ in range(_TRIES_TO_SAVE):
            if not self.unsaved:
                return None
            if self.problems:
                return tr("the file has a problem")
            try:
                if self.is_example:
                    self.save_own_copy()
                else:
                    replace_file(self.path, self._content(), lambda: read_bytes(self.path) == self._on_disk)
                    self._note_saved()
                    clear_temporaries(self.path)
                return None
            except (ChangedMeanwhile, SeasonError):
                self._read()
            except (OSError, MolehillError) as error:
                return reason_of(error)
        return tr("the file keeps changing")

    def _note_saved(self) -> None:
        self._on_disk = self._content()
        self._base, self.unsaved, self.problems, self.save_error = self.snapshot.document, 0, (), None
        self._keep_waiting()
        self._keep_as_seen(self._on_disk)

    def _keep_waiting(self) -> None:
        backlog = Backlog(self._base.text, self.snapshot.document.text)
        self.waiting_is_kept = self._backlogs.keep(backlog if self.unsaved else None)

    def _content(self) -> bytes:
        return self._bom + self.snapshot.document.text.encode()
