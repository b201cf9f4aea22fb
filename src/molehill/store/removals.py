"""Finding what a save from outside removed or undid."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from molehill.season.names import bare, holds_word
from molehill.season.reading import Raw, roster_of
from molehill.store.changes import Cast, Gap, Rename, Set
from molehill.store.comparing import Differences, comparable, differences
from molehill.store.loading import Snapshot
from molehill.store.lost_entries import Loss, LostEntry, Replaced, Undone
from molehill.store.stale_saves import copy_behind, entries_undone, settings_undone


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
    cast_then = roster_of((stale or before.document).data).names
    if set(cast_then) <= set(old_cast):
        # Each side may have added a name of its own, in the same place.
        renames = [each for each in renames if each.new in cast_then or _is_carried_over(each, before, after)]
    renamed = {bare(rename.new): rename.old for rename in renames}
    latest, copy = (
        _with_names(document.data, renamed) if renamed else document.data
        for document in (before.document, stale or before.document)
    )
    log, saved, now = latest.get("log", []), after.document.log, time.time_ns()
    found = differences(saved, log, copy.get("log", []))
    lost = list[Loss](_lost_entries(found, log, before, after, now))
    if stale:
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


def _is_carried_over(rename: Rename, before: Snapshot, after: Snapshot) -> bool:
    """Whether an entry about the one name is there with the other."""
    saved, renamed = set(map(comparable, after.document.log)), {bare(rename.new): rename.old}
    pairs = ((raw, _with_names(raw, renamed)) for raw in before.document.log)
    return any(other != raw and comparable(other) in saved for raw, other in pairs)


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
