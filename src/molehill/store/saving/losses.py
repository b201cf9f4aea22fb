"""What a save from outside removed or undid, as an editor's stale copy does, until the viewer answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from molehill.errors import MolehillError
from molehill.season.reading import Raw, roster_of
from molehill.store.loading import Snapshot
from molehill.store.saving.versions import Version, Versions
from molehill.store.text.differences import (
    as_list,
    differences,
    find_renames,
    is_another_entry,
    spelt_as,
    trace_origins,
)
from molehill.store.text.document import Document, parse
from molehill.store.text.merge import Merge
from molehill.store.text.rewriting import renamed, rows_of, with_log, with_settings
from molehill.system.disk import read_state, write_state

# Going back through the versions ends once so many in a row are farther from a save than the nearest.
_MOST_FARTHER_IN_A_ROW = 30


class Loss(NamedTuple):
    """An outside save, `saved`, that started from `base` while the file had come to be `ours`.

    What is not in the version `shared`, which the outside is known to have had, was logged here.
    `pointer` has the stamps of those four kept versions. It `is_unsure` if the real base is no longer kept.
    """

    base: Document
    ours: Document
    saved: Document
    shared: Document
    pointer: tuple[int, ...]
    is_unsure: bool = False

    @property
    def is_another_season(self) -> bool:
        return has_another_cast(self.ours, self.saved) and has_another_cast(self.base, self.saved)

    def merge_into(self, now: Document) -> Merge:
        """The merge that puts back in `now` what this save lost."""
        if self.is_another_season:
            return Merge(now, self.ours, now)
        return Merge(_without_removed(self.base, self.saved, self.shared), self.ours, now)


class Damage(NamedTuple):
    """What putting back the losses would change. It is false if that is nothing.

    So many `entries` would return. They `are_replaced` if the save put others in their place.
    """

    entries: int = 0
    are_replaced: bool = False
    undoes_more: bool = False
    is_another_season: bool = False

    def __bool__(self) -> bool:
        return bool(self.entries or self.undoes_more or self.is_another_season)


class Losses:
    """A season's losses that await an answer. They outlive the app, as pointers to versions kept for good."""

    def __init__(self, versions: Versions) -> None:
        self._versions, self._path = versions, versions.folder / "lost"
        self.pending: list[Loss] = []
        # The list as its file last had it, or None if it could not be written there.
        self._written: bytes | None = b""

    def reload(self, like: Document) -> None:
        """Reads the list afresh, as another Molehill may have added to it or answered for it."""
        if self._written is None or self._written == (written := read_state(self._path) or b""):
            return
        self._written, self.pending = written, []
        kept = {version.stamp: version for version in self._versions.newest_first()}
        for line in written.splitlines():
            with suppress(ValueError, KeyError):
                *pointer, is_unsure = map(int, line.split())
                # A pointer to three versions has its base for the fourth.
                pointer = (pointer + pointer[:1])[:4]
                documents = _documents([kept[stamp] for stamp in pointer], like)
                base, ours, saved, shared = (document for _, document in documents)
                self.pending.append(Loss(base, ours, saved, shared, tuple(pointer), bool(is_unsure)))

    def set_to(self, pending: list[Loss]) -> None:
        """Replaces the list, also on disk."""
        if pending == self.pending:
            return
        self.pending, self._written = pending, None
        lines = (" ".join(map(str, [*loss.pointer, int(loss.is_unsure)])) + "\n" for loss in pending)
        with suppress(OSError):
            write_state(self._path, written := "".join(lines).encode())
            self._written = written

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def record_outside_save(self, ours: Document, saved: Document, content: bytes) -> int:
        """Keeps an outside save with this `content`, and notes what it lacks of the version before it.

        If there is nothing to put back, gives how many things both sides changed, each in its own way.
        """
        versions, direct = self._versions, differences(ours, saved)
        history = [] if versions.keep_error else versions.history()
        # Whoever saves from outside has seen the last outside save, unless entries are gone.
        seen = versions.seen_outside()
        since = 0 if direct.removed else seen
        older = _documents([version for version in history[1:] if version.stamp >= since], ours)
        # The save started from the version that is nearest to it.
        base, stamp, distance, farther = ours, history[0].stamp if history else 0, direct.distance, 0
        for version, document in older:
            if (its_distance := differences(document, saved).distance) <= distance:
                base, stamp, distance, farther = document, version.stamp, its_distance, 0
            elif (farther := farther + 1) == _MOST_FARTHER_IN_A_ROW:
                break
        oldest_first = _documents([each for each in history[::-1] if seen <= each.stamp < stamp], ours)
        first, shared = next(((each.stamp, document) for each, document in oldest_first), (stamp, base))
        versions.keep(content)
        pointer = (stamp, history[0].stamp, versions.history()[0].stamp, first) if history else ()
        loss = Loss(base, ours, saved, shared, pointer, bool(distance) and versions.has_gap_near(stamp))
        if (ours.log or not loss.is_another_season) and _damage([loss], saved):
            versions.hold(*pointer)
            self.set_to([*self.pending, loss])
            return 0
        if (conflicts := loss.merge_into(saved).conflicts) or direct.is_doubtful:
            versions.hold(*pointer[1:2])
        return conflicts

    def replacement_of(self, season: Document, now: Document) -> Loss | None:
        """The loss by which the file holds another season `now`, in the place of this one."""
        own = (each for each in self.pending if not has_another_cast(season, each.ours))
        return next((each for each in own if each.is_another_season and has_another_cast(season, now)), None)

    def amend(self, loss: Loss, ours: Document) -> bool:
        """Makes `ours` the season that a loss puts back. False if it could not be kept."""
        if version := loss.pointer and self._versions.hold_draft(ours.text.encode()):
            amended = loss._replace(ours=ours, pointer=(loss.pointer[0], version.stamp, *loss.pointer[2:]))
            self.set_to([amended if each is loss else each for each in self.pending])
        return bool(version)

    def damage_to(self, now: Document) -> Damage:
        return _damage(self.pending, now)

    def put_back(self, now: Snapshot) -> tuple[Snapshot, int]:
        """The season with all that was lost and still fits, and how many changes stay behind."""
        left_behind = 0
        for loss in reversed(self.pending):
            now, left_out = loss.merge_into(now.document).as_far_as_it_fits(now)
            left_behind += left_out
        return now, left_behind


def has_another_cast(old: Document, new: Document) -> bool:
    """Whether two versions share fewer than half of the smaller cast, renames aside."""
    before, after = (roster_of(each.data).names for each in (spelt_as(old, new), new))
    return 2 * len(set(before).intersection(after)) < min(len(before), len(after))


def _without_removed(base: Document, saved: Document, shared: Document) -> Document:
    """A base against which the entries that a save removed are ours to add, with their names and sets.

    So are those that were logged here, and have another in their place.
    """
    names = find_renames(base, saved)
    log = renamed(base, names).log
    earlier = trace_origins(spelt_as(shared, base).log, base.log)

    def is_kept(raw: Raw, origin: int) -> bool:
        was_shared = earlier[origin].origin is not None
        return raw == log[origin] or was_shared or not is_another_entry(log[origin], raw)

    kept = {at for raw, at, _ in trace_origins(log, saved.log) if at is not None and is_kept(raw, at)}
    if not (rows := rows_of(base)) or kept.issuperset(range(len(rows))):
        return base
    roster = roster_of(saved.data)
    cast = [name for name in as_list(base.data["candidates"]) if name in names or name in roster.names]
    sets: Raw = {
        name: members if name in names or roster.sets.get(name) else []
        for name, members in base.data.get("sets", {}).items()
        if name in names or name in roster.sets
    }
    base = with_log(base, [row for row in rows if row.origin in kept])
    return with_settings(base, {"candidates": cast, "sets": sets or None})


def _damage(losses: Sequence[Loss], now: Document) -> Damage:
    mended = now
    for loss in reversed(losses):
        if loss.is_another_season:
            return Damage(is_another_season=has_another_cast(loss.ours, now))
        try:
            mended = loss.merge_into(mended).document()
        except MolehillError:
            # Only putting it back tells which part the file's layout cannot take.
            return Damage(undoes_more=True)
    if mended is now:
        return Damage()
    missing = differences(now, mended)
    are_replaced = not any(differences(loss.ours, loss.saved).removed for loss in losses)
    return Damage(missing.added, are_replaced, bool(missing.removed or missing.other))


def _documents(versions: Sequence[Version], like: Document) -> Iterator[tuple[Version, Document]]:
    """Each of these versions that can be read as a season's, with its document."""
    for version in versions:
        with suppress(OSError, ValueError, MolehillError):
            like = parse(version.path.read_bytes().decode("utf-8-sig"), like)
            if "candidates" in like.data:
                yield version, like
