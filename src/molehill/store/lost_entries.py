"""Entries that a save from outside removed, as when an editor writes its stale copy over newer ones."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from molehill.errors import Conflict, MolehillError
from molehill.language import tr
from molehill.season.names import bare, holds_word
from molehill.season.reading import Raw
from molehill.store import log_text
from molehill.store.changes import Add, Cast, Change, Gap, Remove, Set, Several, Target
from molehill.store.comparing import comparable, missing_from
from molehill.store.document import Document, parse
from molehill.store.loading import Snapshot, checked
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


class Removal(NamedTuple):
    """With `is_doubtful`, more may have gone than is `lost`: another entry, or who is in a set."""

    lost: list[LostEntry]
    is_doubtful: bool


def removal_between(before: Snapshot, after: Snapshot) -> Removal:
    """The entries of `before` that `after` has neither as they were nor edited."""
    old_cast, new_cast = before.season.candidates, after.season.candidates
    renamed = {
        bare(old): new
        for old, new in zip(old_cast, new_cast, strict=False)
        if len(old_cast) == len(new_cast) and old not in new_cast and new not in old_cast
    }
    if 2 * len(renamed) > len(old_cast) or set(old_cast).isdisjoint(new_cast):
        # The file holds another season now.
        return Removal([], is_doubtful=bool(before.document.log))
    log = [_with_names(raw, renamed) for raw in before.document.log] if renamed else before.document.log
    gone, is_doubtful = missing_from(after.document.log, log)
    is_doubtful |= any(
        members and not after.season.sets.get(name) for name, members in before.season.sets.items()
    )
    if not gone:
        return Removal([], is_doubtful)
    lost, now = [], time.time_ns()
    copies = Counter(map(comparable, after.document.log))
    for _, neighbours in groupby(enumerate(gone), key=lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in neighbours]
        gap = Gap.at(indexes[0], log[: indexes[0]] + log[indexes[-1] + 1 :])
        for raw in (log[index] for index in indexes):
            copies[written := comparable(raw)] += 1
            lost.append(LostEntry(raw, gap, now, copies[written], _needs(written, before, after)))
    return Removal(lost, is_doubtful)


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


def putting_back(lost: list[LostEntry], snapshot: Snapshot) -> Several:
    """The change that puts back those that still fit the season."""
    with suppress(MolehillError):
        together = Several(tuple(_changes_for(lost, snapshot)))
        checked(together.apply(snapshot.document)[0], snapshot.path, snapshot, snapshot.sound_until)
        return together
    fitting: list[LostEntry] = []
    latest = snapshot
    for entry in lost[:_MOST_TRIED_ALONE]:
        with suppress(MolehillError):
            document, _ = Several(tuple(_changes_for([*fitting, entry], snapshot))).apply(snapshot.document)
            latest = checked(document, snapshot.path, latest, snapshot.sound_until)
            fitting.append(entry)
    return Several(tuple(_changes_for(fitting, snapshot)))


def _changes_for(lost: list[LostEntry], snapshot: Snapshot) -> Iterator[Change]:
    needs = {repr(need): need for entry in lost for need in entry.needs}.values()
    newcomers = {need.name: need for need in needs if isinstance(need, Cast)}
    yield from (need for name, need in newcomers.items() if name not in snapshot.season.names)
    sets = snapshot.document.data.get("sets", {})
    wanted = {need.key: need for need in needs if isinstance(need, Set) and not sets.get(need.key)}
    yield from (need._replace(old=sets.get(name)) for name, need in wanted.items())
    for (_, gap), neighbours in groupby(lost, key=lambda entry: (entry.lost_at, entry.gap)):
        yield AddAll([entry.raw for entry in neighbours], gap)
