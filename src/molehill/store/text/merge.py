"""The three-way merge of a season's texts: what we changed since a base, put on top of their version.

Undo after an outside edit, changes that had to wait, and putting back what a stale save undid are all this.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from molehill.errors import MolehillError
from molehill.season.reading import Raw, roster_of
from molehill.store.loading import Snapshot, checked_snapshot
from molehill.store.text.differences import (
    Setting,
    as_list,
    find_renames,
    fingerprint,
    normalised,
    settings_of,
    subject_of,
    trace_origins,
)
from molehill.store.text.document import Document
from molehill.store.text.rewriting import LogRow, renamed, rows_of, with_log, with_settings

# Each try replays the season.
_MOST_TRIES = 200


class _Change(NamedTuple):
    """One of our changes. `where` is a setting, or an index in their log: for "place", the one to follow."""

    kind: Literal["set", "remove", "rewrite", "place"]
    where: Any
    value: Any = None


class Merge:
    """Our changes since `base`, on top of `theirs`. In a conflict theirs stays, and `conflicts` counts it."""

    def __init__(self, base: Document, ours: Document, theirs: Document) -> None:
        self.conflicts = 0
        self._exact = ours if base.text == theirs.text else None
        self._base, self._ours, self._theirs = self._with_the_same_names(base, ours, theirs)
        settings = list(self._setting_changes())
        # A name has to be there before the entries that use it, and can only go after them.
        self._changes = [
            *(change for change in settings if change.value is not None),
            *self._log_changes(),
            *(change for change in reversed(settings) if change.value is None),
        ]

    def document(self) -> Document:
        """Their text with all our changes that are in no conflict. It may not be a usable season."""
        return self._exact or self._applied(self._changes)

    def as_far_as_it_fits(self, theirs: Snapshot) -> tuple[Snapshot, int]:
        """The season with as many of our changes as fit it, and how many were left out."""
        accepted: list[_Change] = []
        groups, result = [self._changes], None
        for _ in range(_MOST_TRIES):
            if not groups:
                break
            group = groups.pop()
            try:
                document = self.document() if group is self._changes else self._applied(accepted + group)
                result = checked_snapshot(document, theirs.path, result or theirs, theirs.sound_until)
                accepted += group
            except MolehillError:
                if half := len(group) // 2:
                    groups += [group[half:], group[:half]]
        result = result or checked_snapshot(self._theirs, theirs.path, theirs, theirs.sound_until)
        return result, self.conflicts + len(self._changes) - len(accepted)

    def _with_the_same_names(self, base: Document, ours: Document, theirs: Document) -> Iterator[Document]:
        """The three versions, each with the renames of both sides."""
        our_names, their_names = find_renames(base, ours), find_renames(base, theirs)
        roster = roster_of(theirs.data)
        taken = {*roster.names, *roster.sets}
        names = {old: old if new in taken else new for old, new in our_names.items()} | their_names
        self.conflicts += sum(names[old] != new for old, new in our_names.items())
        for document, own in ((base, {}), (ours, our_names), (theirs, their_names)):
            yield renamed(document, {own.get(old, old): new for old, new in names.items()})

    def _setting_changes(self) -> Iterator[_Change]:
        base, ours, theirs = (settings_of(each.data) for each in (self._base, self._ours, self._theirs))
        for setting in ours | base:
            if ours.get(setting) in (base.get(setting), theirs.get(setting)):
                continue
            is_orphaned = ours.get(setting) is True and setting[:-1] in base.keys() - theirs.keys()
            if theirs.get(setting) == base.get(setting) and not is_orphaned:
                yield _Change("set", setting, ours.get(setting))
            else:
                self.conflicts += 1

    def _log_changes(self) -> Iterator[_Change]:
        """What we added, edited, moved and removed, in terms of their log."""
        base, ours = self._base.log, trace_origins(self._base.log, self._ours.log)
        theirs = trace_origins(base, self._theirs.log)
        # Their entries' places by origin. Those that are left at the end are the ones that we removed.
        unmatched = {row.origin: at for at, row in enumerate(theirs) if row.origin is not None}
        their_new: dict[str, list[int]] = {}
        for index, row in enumerate(theirs):
            if row.origin is None or row.raw != base[row.origin]:
                their_new.setdefault(fingerprint(normalised(row.raw)), []).append(index)
        # `above` is the place in their log after which our next entry goes.
        above = -1
        for raw, origin, is_moved in ours:
            at = None if origin is None else unmatched.pop(origin, None)
            if origin is not None and raw != base[origin]:
                if at is not None and (both := _with_both_edits(base[origin], raw, theirs[at].raw)):
                    if both != theirs[at].raw:
                        yield _Change("rewrite", at, both)
                elif subject_of(raw) != subject_of(base[origin]):
                    # Ours may be no edit, but a new entry in the place of one that we deleted.
                    origin, above = None, above if at is None else at
                    self.conflicts += at is not None
                else:
                    self.conflicts += 1
            if origin is None and (same := their_new.get(fingerprint(normalised(raw)))):
                above = same.pop(0)
            elif origin is None:
                yield _Change("place", above, LogRow(raw))
            elif at is not None and not theirs[at].is_moved:
                if is_moved:
                    yield _Change("place", above, LogRow(raw, at, is_moved=True))
                else:
                    above = at
        for was, index in unmatched.items():
            if theirs[index].raw == base[was]:
                yield _Change("remove", index)
            else:
                self.conflicts += 1

    def _applied(self, changes: Sequence[_Change]) -> Document:
        """Their document with these changes."""
        settings = deepcopy({key: value for key, value in self._theirs.data.items() if key != "log"})
        rows = rows_of(self._theirs)
        leaving: set[int | None] = set()
        following: dict[int, list[LogRow]] = {}
        for kind, where, value in changes:
            if kind == "set":
                self._apply_setting(settings, where, value)
            elif kind == "rewrite":
                rows[where] = LogRow(value, where)
            elif kind == "remove":
                leaving.add(where)
            else:
                placed = value if value.origin is None else value._replace(raw=rows[value.origin].raw)
                following.setdefault(where, []).append(placed)
                leaving.add(value.origin)
        log = following.get(-1, [])
        for at, row in enumerate(rows):
            if at not in leaving:
                log.append(row)
            log += following.get(at, [])
        return with_log(with_settings(self._theirs, settings), log)

    def _apply_setting(self, settings: Raw, setting: Setting, value: Any) -> None:
        """Changes one setting in `settings`. None removes it, and then its table if that is empty."""
        is_item = (settings_of(self._base.data) | settings_of(self._ours.data))[setting] is True
        *tables, key = setting[:-1] if is_item else setting
        holder, ours = settings, self._ours.data
        for table in tables:
            holder[table] = holder.get(table) or {}
            holder, ours = holder[table], ours.get(table, {})
        if is_item:
            holder[key] = [item for item in as_list(holder.get(key) or []) if item != setting[-1]]
            if value:
                ahead = takewhile(lambda item: item != setting[-1], as_list(ours[key]))
                place = max((holder[key].index(item) + 1 for item in ahead if item in holder[key]), default=0)
                holder[key].insert(place, setting[-1])
        elif value is not None:
            holder[key] = deepcopy(value)
        elif not (isinstance(holder.get(key), list) and holder[key]):
            holder.pop(key, None)
            if not (tables and holder):
                settings[setting[0]] = None


def _with_both_edits(base: Raw, ours: Raw, theirs: Raw) -> Raw | None:
    """An entry with the edits of both sides. None if both changed one value, or either its subject."""
    if theirs in (base, ours):
        return ours
    sides = {key: ours if theirs.get(key) == base.get(key) else theirs for key in theirs | ours | base}
    is_contested = any(ours.get(key) not in (base.get(key), side.get(key)) for key, side in sides.items())
    if is_contested or not subject_of(base) == subject_of(ours) == subject_of(theirs):
        return None
    return {key: side[key] for key, side in sides.items() if key in side}
