"""Entries that a save from outside removed, as when an editor writes its stale copy over newer ones."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from molehill.errors import MolehillError
from molehill.season.names import bare
from molehill.season.reading import Raw, kind_of
from molehill.store.changes import Add, Cast, Change, Gap, Set, Several
from molehill.store.loading import Snapshot, checked
from molehill.store.state_files import read_record, write_record

# How far apart, among the entries that differ, an entry and its edited self are looked for.
_REACH = 25


class LostEntry(NamedTuple):
    """It is back once the log has `copies` equal entries. It `needs` the names and sets that went with it."""

    add: Add
    copies: int
    needs: tuple[Cast | Set, ...]


class Removal(NamedTuple):
    """With `is_doubtful`, an entry was taken for edited that may have made way for another."""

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
    gone = _unmatched(log, after.document.log)
    arrived = _unmatched(after.document.log, log)
    _drop_pairs(gone, arrived, clearly=True)
    # Less alike counts as an edit too, but only in a save that lost nothing else.
    unexplained = dict(gone)
    _drop_pairs(unexplained, arrived, clearly=False)
    if not unexplained:
        return Removal([], is_doubtful=bool(gone))
    lost: list[LostEntry] = []
    copies = Counter(map(_comparable, after.document.log))
    for index in gone:
        copies[written := _comparable(log[index])] += 1
        place = Gap.at(index, log[:index] + log[index + 1 :])
        lost.append(LostEntry(Add(log[index], place), copies[written], _needs(log[index], before, after)))
    return Removal(lost, is_doubtful=False)


def _with_names(value: Any, renamed: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {_with_names(key, renamed): _with_names(item, renamed) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_names(item, renamed) for item in value]
    return renamed.get(bare(value), value) if isinstance(value, str) else value


def _comparable(value: Any) -> str:
    """The same for values that differ only in spelling or order."""
    if isinstance(value, dict):
        return repr(sorted((bare(key), _comparable(item)) for key, item in value.items()))
    if isinstance(value, list):
        return ", ".join(sorted(map(_comparable, value)))
    return bare(str(value)).removesuffix(".0")


def _unmatched(log: list[Raw], other: list[Raw]) -> dict[int, Raw]:
    """The entries of `log` that `other` lacks, by index. Of equal ones these are the last."""
    unchanged = set(map(id, log)) & set(map(id, other))
    available = Counter(_comparable(raw) for raw in other if id(raw) not in unchanged)
    lacking = {}
    for index, raw in enumerate(log):
        if id(raw) not in unchanged:
            available[written := _comparable(raw)] -= 1
            if available[written] < 0:
                lacking[index] = raw
    return lacking


def _drop_pairs(gone: dict[int, Raw], arrived: dict[int, Raw], clearly: bool) -> None:
    """Takes out of both the entries that are each other's edited selves, the most alike first."""
    old, new = (
        [(index, {key: _comparable(value) for key, value in raw.items()}) for index, raw in each.items()]
        for each in (gone, arrived)
    )
    pairs = [
        (-likeness, old_index, new_index)
        for rank, (old_index, old_values) in enumerate(old)
        for new_index, new_values in new[max(0, rank - _REACH) : rank + _REACH]
        if (likeness := _likeness(old_values, new_values, clearly))
    ]
    for _, old_index, new_index in sorted(pairs):
        if old_index in gone and new_index in arrived:
            del gone[old_index], arrived[new_index]


def _likeness(old: dict[str, str], new: dict[str, str], clearly: bool) -> float:
    """From 0, for what is no edit of `old`, to 1. A key that was only added makes no difference."""
    differing = {key for key, value in old.items() if not _is_same(value, new.get(key, ""), key == "note")}
    content = old.keys() - {"episode", "kind"}
    shared = len(content - differing) / len(content) if content else 1
    if "kind" in differing:
        is_edit = not clearly and shared >= 0.5 and "episode" not in differing and bool(content)
    elif clearly:
        is_edit = (
            shared >= 0.5 and not differing & {"who", "by"} and (shared == 1 or "episode" not in differing)
        )
    else:
        is_edit = shared >= 0.5 or (len(differing) == 1 and kind_of(old) != "note")
    return 1 - len(differing) / (len(old) + 1) if is_edit else 0


def _is_same(old: str, new: str, is_prose: bool) -> bool:
    if old == new or not (is_prose and old and new):
        return old == new
    from difflib import SequenceMatcher

    return old in new or new in old or SequenceMatcher(None, old[:200], new[:200]).ratio() > 0.6


def _needs(raw: Raw, before: Snapshot, after: Snapshot) -> tuple[Cast | Set, ...]:
    sets, sets_now = (each.document.data.get("sets", {}) for each in (before, after))
    text = _comparable(raw)
    tables = {name: members for name, members in sets.items() if name not in sets_now and bare(name) in text}
    text += _comparable(tables)
    cast = enumerate(before.season.candidates)
    return (
        *(Cast(name, at) for at, name in cast if name not in after.season.names and bare(name) in text),
        *(Set("sets", name, None, members) for name, members in tables.items()),
    )


def putting_back(lost: list[LostEntry], snapshot: Snapshot) -> Several:
    """The change that puts back those that still fit the season."""
    names = set(snapshot.season.names)
    together = Several(tuple(change for entry in lost for change in _changes_for(entry, names)))
    with suppress(MolehillError):
        checked(together.apply(snapshot.document)[0], snapshot.path, snapshot, snapshot.sound_until)
        return together
    fitting: list[Change] = []
    for entry in lost:
        with suppress(MolehillError):
            change = Several(tuple(_changes_for(entry, set(snapshot.season.names))))
            document, _ = change.apply(snapshot.document)
            snapshot = checked(document, snapshot.path, snapshot, snapshot.sound_until)
            fitting.append(change)
    return Several(tuple(fitting))


def _changes_for(entry: LostEntry, names: set[str]) -> Iterator[Change]:
    for need in entry.needs:
        if not isinstance(need, Cast):
            yield need
        elif need.name not in names:
            names.add(need.name)
            yield need
    yield entry.add


class LostEntries:
    """Those that the viewer has not answered for. The list outlives the app."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lost.json"
        self._is_on_disk = True
        self.entries: list[LostEntry] = []
        self.reload()

    def reload(self) -> None:
        """Another Molehill may have added to the list, or answered for it."""
        if self._is_on_disk:
            record = read_record(self._path)
            self.entries = list(filter(_is_whole, record)) if isinstance(record, list) else []

    def set_to(self, entries: list[LostEntry]) -> None:
        if entries == self.entries:
            return
        self.entries = entries
        self._is_on_disk = False
        with suppress(OSError):
            write_record(self._path, entries)
            self._is_on_disk = True

    def drop_those_in(self, log: list[Raw]) -> None:
        if self.entries:
            copies = Counter(map(_comparable, log))
            self.set_to([each for each in self.entries if copies[_comparable(each.add.raw)] < each.copies])


def _is_whole(entry: object) -> bool:
    match entry:
        case LostEntry(Add(dict(), Gap()), int(), tuple()):
            return True
    return False
