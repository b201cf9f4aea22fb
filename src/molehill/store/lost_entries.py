"""What a save from outside removed or undid, as when an editor writes its stale copy over newer entries."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from molehill.errors import Conflict, MolehillError
from molehill.language import tr
from molehill.season.names import bare, holds_word
from molehill.season.reading import Raw, roster_of
from molehill.store import log_text
from molehill.store.changes import Add, Cast, Change, Gap, Remove, Rename, Set, Several, Target
from molehill.store.comparing import Differences, comparable, differences
from molehill.store.document import Document, parse
from molehill.store.loading import Snapshot, checked
from molehill.store.stale_saves import copy_behind, entries_undone, settings_undone
from molehill.store.toml.patching import Written
from molehill.store.toml.writing import table_text

# Each try replays the season.
_MOST_TRIED_ALONE = 100


class LostEntry(NamedTuple):
    """It is back once the log has `copies` equal entries. It `needs` the names and sets that went with it.

    Neighbours that were lost together share their `gap` and `lost_at`.
    """

    raw: Raw
    gap: Gap
    lost_at: int
    copies: int
    needs: tuple[Cast | Set, ...]

    @property
    def kind(self) -> str:
        return "removed"

    def is_back_in(self, _document: Document, copies: Counter[str]) -> bool:
        return copies[comparable(self.raw)] >= self.copies

    def wants(self, _later: "Loss") -> bool:
        return False


class Replaced(LostEntry):
    """The save has an entry like it, which may be its edited self or a new one."""

    @property
    def kind(self) -> str:
        return "replaced"


class Undone(NamedTuple):
    """The other changes that one save undid: edits, deletions, moves, settings and names."""

    needs: tuple[Cast, ...]
    changes: tuple[Change, ...]
    lost_at: int

    @property
    def kind(self) -> str:
        return "undone"

    def is_back_in(self, document: Document, _copies: Counter[str]) -> bool:
        if any(need.name not in document.data["candidates"] for need in self.needs):
            return False
        for change in self.changes:
            with suppress(MolehillError):
                if change.apply(document)[0].text != document.text:
                    return False
        return True

    def wants(self, later: "Loss") -> bool:
        """True for the loss of an entry that was deleted anyway."""
        deleted = (change.target.raw for change in self.changes if isinstance(change, Remove))
        return isinstance(later, LostEntry) and later.raw in deleted


Loss = LostEntry | Undone


class Removal(NamedTuple):
    """With `is_doubtful`, more may have gone than is `lost`: another entry, or who is in a set."""

    lost: list[Loss]
    is_doubtful: bool


def removal_between(before: Snapshot, after: Snapshot, earlier: Iterable[bytes]) -> Removal:
    """What `after` lacks of `before`. It may have been made from one of the `earlier` versions."""
    old_cast, new_cast = before.season.candidates, after.season.candidates
    renames = [
        Rename(new, old)
        for old, new in zip(old_cast, new_cast, strict=False)
        if len(old_cast) == len(new_cast) and old not in new_cast and new not in old_cast
    ]
    if 2 * len(renames) > len(old_cast) or set(old_cast).isdisjoint(new_cast):
        # The file holds another season now.
        return Removal([], is_doubtful=bool(before.document.log))
    stale = copy_behind(after.document, before.document, earlier)
    renamed = {bare(rename.new): rename.old for rename in renames}
    latest, copy = (
        _with_names(document.data, renamed) if renamed else document.data
        for document in (before.document, stale or before.document)
    )
    log, saved, now = latest.get("log", []), after.document.log, time.time_ns()
    found = differences(saved, log, copy.get("log", []))
    lost = list[Loss](_lost_entries(found, log, before, after, now))
    if stale:
        cast_then = roster_of(stale.data).names
        meant = roster_of(latest).names
        leavers = [name for name in new_cast if name in cast_then and name not in meant]
        needs = [
            Cast(name, at + sum(new_cast.index(leaver) <= at for leaver in leavers))
            for at, name in enumerate(old_cast)
            if name in meant and name not in (*cast_then, *after.season.names)
        ]
        changes = [
            *settings_undone(copy, latest, after.document.data),
            *entries_undone(copy.get("log", []), log, saved, found),
            *(Cast(name, None) for name in leavers),
            *(rename for rename in renames if rename.old in cast_then and rename.new not in cast_then),
        ]
        lost += [Undone(tuple(needs), tuple(changes), now)] if needs or changes else []
    is_emptied = any(
        members and not after.season.sets.get(name) for name, members in before.season.sets.items()
    )
    return Removal(lost, found.is_doubtful or is_emptied)


def _lost_entries(
    found: Differences, log: list[Raw], before: Snapshot, after: Snapshot, now: int
) -> Iterator[LostEntry]:
    copies = Counter(map(comparable, after.document.log if found.gone else ()))
    for _, neighbours in groupby(enumerate(found.gone), key=lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in neighbours]
        gap = Gap.at(indexes[0], log[: indexes[0]] + log[indexes[-1] + 1 :])
        for index in indexes:
            copies[written := comparable(log[index])] += 1
            kind = Replaced if index in found.replaced else LostEntry
            yield kind(log[index], gap, now, copies[written], _needs(written, before, after))


def _with_names(value: Any, renamed: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {_with_names(key, renamed): _with_names(item, renamed) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_names(item, renamed) for item in value]
    return renamed.get(bare(value), value) if isinstance(value, str) else value


def _needs(text: str, before: Snapshot, after: Snapshot) -> tuple[Cast | Set, ...]:
    sets, sets_now = (each.document.data.get("sets", {}) for each in (before, after))
    tables = {
        name: members for name, members in sets.items() if not sets_now.get(name) and holds_word(text, name)
    }
    text += comparable(tables)
    cast = enumerate(before.season.candidates)
    return (
        *(Cast(name, at) for at, name in cast if name not in after.season.names and holds_word(text, name)),
        *(Set("sets", name, None, members) for name, members in tables.items()),
    )


class AddAll(NamedTuple):
    """As an `Add` for each, in the time of one."""

    raws: list[Raw]
    gap: Gap

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.gap.index_in(document.log)
        log = [*document.log[:index], *self.raws, *document.log[index:]]
        if document.has_piece_per_entry:
            blocks = "\n".join(table_text("[[log]]", raw) for raw in self.raws).replace(
                "\n", document.newline
            )
            written = Written(blocks, len(self.raws))
            changed = parse(log_text.with_entry(document, index, self.raws[0], written), document)
        else:
            changed = document
            for at, raw in enumerate(self.raws, index):
                changed, _ = Add(raw, Gap(None, None, at)).apply(changed)
        if changed.data != document.data | {"log": log}:
            raise Conflict(tr("This change does not fit the way the file is laid out."))
        return changed, RemoveAll(self.raws, Target.at(index, log))


class RemoveAll(NamedTuple):
    raws: list[Raw]
    first: Target

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.first.find(document)
        if document.log[index : index + len(self.raws)] != self.raws:
            raise Conflict(tr("That entry has been changed or removed in the file."))
        for _raw in self.raws:
            document, _ = Remove(Target.at(index, document.log)).apply(document)
        return document, AddAll(self.raws, Gap.at(index, document.log))


def putting_back(lost: list[Loss], snapshot: Snapshot) -> Several:
    """The change that puts back those that still fit the season."""
    with suppress(MolehillError):
        together = Several(tuple(_changes_for(lost, snapshot)))
        checked(together.apply(snapshot.document)[0], snapshot.path, snapshot, snapshot.sound_until)
        return together
    fitting: list[Loss] = []
    latest = snapshot
    for loss in islice(chain.from_iterable(map(_one_by_one, lost)), _MOST_TRIED_ALONE):
        with suppress(MolehillError):
            document, _ = Several(tuple(_changes_for([*fitting, loss], snapshot))).apply(snapshot.document)
            latest = checked(document, snapshot.path, latest, snapshot.sound_until)
            fitting.append(loss)
    return Several(tuple(_changes_for(fitting, snapshot)))


def _one_by_one(loss: Loss) -> list[Loss]:
    if isinstance(loss, LostEntry):
        return [loss]
    return [loss._replace(changes=()), *(loss._replace(changes=(change,)) for change in loss.changes)]


def _changes_for(lost: list[Loss], snapshot: Snapshot) -> Iterator[Change]:
    needs = {repr(need): need for loss in lost for need in loss.needs}.values()
    newcomers = {need.name: need for need in needs if isinstance(need, Cast)}
    yield from (need for name, need in newcomers.items() if name not in snapshot.season.names)
    sets = snapshot.document.data.get("sets", {})
    wanted = {need.key: need for need in needs if isinstance(need, Set) and not sets.get(need.key)}
    yield from (need._replace(old=sets.get(name)) for name, need in wanted.items())
    # Two stale saves of one copy undo the same changes.
    changes = {repr(change): change for loss in lost if isinstance(loss, Undone) for change in loss.changes}
    yield from (change for change in changes.values() if not isinstance(change, Rename))
    entries = (loss for loss in lost if isinstance(loss, LostEntry))
    for (_, gap), neighbours in groupby(entries, key=lambda entry: (entry.lost_at, entry.gap)):
        yield AddAll([entry.raw for entry in neighbours], gap)
    # The lost entries have the names that the file has now.
    yield from (change for change in changes.values() if isinstance(change, Rename))
