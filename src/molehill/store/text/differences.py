"""How one version of a season differs from another: in its entries, its settings and its names."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from molehill.season.entries import KINDS, Entry
from molehill.season.fields import Holds, Model, name_fields
from molehill.season.names import bare, nearest
from molehill.season.reading import Raw, kind_of, roster_of
from molehill.store.text.document import Document
from molehill.store.text.rewriting import LogRow, renamed

# The path to a key at the top, a key of a table there, or an item of a list in either, whose value is True.
Setting = tuple[str, ...]

_LISTS = ("candidates", "friends", "sets")
# An entry that was edited is nearer than one that was replaced, and farther than one that was added.
_DISTANCE_OF_A_KEY = 0.01


class Differences(NamedTuple):
    """How many entries one version has `added` and `removed`, and roughly how many `other` changes it has.

    Among those, so many entries were `edited` and so many `replaced` by another in their place.
    It `is_doubtful` if what was taken for an edit may have been the loss of an entry or a setting.
    """

    added: int
    removed: int
    other: float
    edited: int
    replaced: int
    is_doubtful: bool

    @property
    def size(self) -> float:
        """How many changes there are in all."""
        return round(self.added + self.removed + self.other, 6)

    @property
    def distance(self) -> float:
        """How unlikely it is that the one version was made from the other.

        Edits count as one, since two people hardly log a row of entries about the same by chance.
        """
        return round(self.size + self.replaced - max(0, self.edited - 1), 6)


def differences(old: Document, new: Document) -> Differences:
    names = find_renames(old, new)
    old = renamed(old, names)
    log, rows = old.log, trace_origins(old.log, new.log)
    added = sum(row.origin is None for row in rows)
    edits = [(log[origin], raw) for raw, origin, _ in rows if origin is not None and raw != log[origin]]
    was, now = settings_of(old.data), settings_of(new.data)
    other = len(names) * (1 + _DISTANCE_OF_A_KEY) + sum(row.is_moved for row in rows)
    other += sum(was.get(setting) != now.get(setting) for setting in was | now)
    for before, after in edits:
        changed_keys = sum(before.get(key) != after.get(key) for key in before | after)
        other += bool(_values_lost(before, after)) + _DISTANCE_OF_A_KEY * changed_keys
    replaced = sum(is_another_entry(*pair) for pair in edits)
    edited = sum(bool(_values_lost(*pair)) and not is_another_entry(*pair) for pair in edits)
    is_doubtful = not was.keys() <= now.keys() or replaced > 0 or edited > 1
    return Differences(added, len(log) - len(rows) + added, other, edited, replaced, is_doubtful)


def trace_origins(old: Sequence[Raw], new: Sequence[Raw]) -> list[LogRow]:
    """The entries of `new`, each with the index in `old` that it comes from.

    An entry was edited if another stands in its very place, or if one about the same differs in one value.
    """
    shortest = min(len(old), len(new))
    start = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - start) if old[~at] != new[~at]), shortest - start)
    middle = _origins(old[start : len(old) - tail], new[start : len(new) - tail])
    known = [origin for origin in middle if origin is not None]
    in_order = sorted(known)
    blocks = SequenceMatcher(None, in_order, known, autojunk=False).get_matching_blocks()
    moved = set(known).difference(*(known[first : first + size] for _, first, size in blocks))
    return [
        *map(LogRow, new[:start], range(start)),
        *(
            LogRow(raw) if origin is None else LogRow(raw, start + origin, origin in moved)
            for raw, origin in zip(new[start:], middle, strict=False)
        ),
        *map(LogRow, new[len(new) - tail :], range(len(old) - tail, len(old))),
    ]


def find_renames(old: Document, new: Document) -> dict[str, str]:
    """From old name to new: those in whose place stands one that is like it, or that has its entries."""
    before, after = ([*roster.names, *roster.sets] for roster in map(roster_of, (old.data, new.data)))
    suspected = {
        was: now
        for tag, *ends in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if tag == "replace"
        for was, now in zip(before[ends[0] : ends[1]], after[ends[2] : ends[3]], strict=False)
        if was not in after and now not in before
    }
    if all(_are_alike(was, now) for was, now in suspected.items()):
        return suspected
    pairs = zip(old.log, renamed(old, suspected).log, strict=True)
    touched, there = [fingerprint(then) for raw, then in pairs if raw != then], set(map(fingerprint, new.log))

    def has_their_entries(name: str) -> bool:
        theirs = [each in there for each in touched if fingerprint(name)[1:-1] in each]
        return 2 * sum(theirs) >= len(theirs) > 0

    return {was: now for was, now in suspected.items() if _are_alike(was, now) or has_their_entries(now)}


def spelt_as(document: Document, other: Document) -> Document:
    """The document with the names that `other` has given to its candidates and sets."""
    return renamed(document, find_renames(document, other))


def is_another_entry(old: Raw, new: Raw) -> bool:
    """Whether `new` is of another kind or about other people. A key may come or go, as `unseen` does."""
    if kind_of(old) != kind_of(new):
        return True
    was, now = (_people_in(raw, KINDS.get(kind_of(raw), Entry)) for raw in (old, new))
    if shared := was.keys() & now.keys():
        return any(was[key] != now[key] for key in shared)
    return bool(was and now) and all(one.isdisjoint(two) for one in was.values() for two in now.values())


def settings_of(data: Raw) -> dict[Setting, Any]:
    """Everything but the log, in the smallest parts that can change on their own."""
    return {
        setting: value
        for key, written in data.items()
        if key != "log"
        for setting, value in _settings_in((key,), written)
    }


def fingerprint(value: object) -> str:
    """A value as text that is the same for equal values, in whatever order their keys stand."""
    return json.dumps(value, sort_keys=True, default=str, ensure_ascii=False)


def normalised(value: Any) -> Any:
    """A value without its spelling: the same for "Hana", "hana" and ["Hana"]."""
    if isinstance(value, dict):
        return {key: normalised(item) for key, item in value.items()}
    if isinstance(value, list):
        return normalised(value[0]) if len(value) == 1 else list(map(normalised, value))
    return bare(value) if isinstance(value, str) else value


def subject_of(raw: Raw) -> str:
    """What kind of entry it is, and about whom."""
    return fingerprint(normalised([raw.get("kind"), raw.get("who"), raw.get("by")]))


def as_list(names: Any) -> list[Any]:
    """Names as a list, since a single one may be written without brackets."""
    return list(names) if isinstance(names, list) else [names]


def _origins(old: Sequence[Raw], new: Sequence[Raw]) -> list[int | None]:
    """Each new entry's index in `old`: of an equal entry, of one in its place, or of one about the same."""
    old_prints, new_prints = list(map(fingerprint, old)), list(map(fingerprint, new))
    origins: dict[int, int] = {}
    blocks = SequenceMatcher(None, old_prints, new_prints, autojunk=False).get_opcodes()
    for tag, old_start, old_end, new_start, new_end in blocks:
        if tag == "equal":
            origins.update(zip(range(new_start, new_end), range(old_start, old_end), strict=True))
    unpaired = dict.fromkeys(sorted(set(range(len(old))).difference(origins.values())))

    def pair_alike(old_keys: list[str], new_keys: list[str]) -> None:
        alike: dict[str, list[int]] = {}
        for origin in unpaired:
            alike.setdefault(old_keys[origin], []).append(origin)
        for at in (at for at in range(len(new)) if at not in origins):
            others = alike.get(new_keys[at], [])
            found = next((each for each in others if _values_lost(old[each], new[at]) <= 1), None)
            if found is not None:
                origins[at] = found
                others.remove(found)
                del unpaired[found]

    pair_alike(old_prints, new_prints)
    for _, old_start, old_end, new_start, new_end in blocks:
        gone = [origin for origin in range(old_start, old_end) if origin in unpaired]
        come = [at for at in range(new_start, new_end) if at not in origins]
        if len(gone) != len(come):
            continue
        for origin, at in zip(gone, come, strict=True):
            if any(new[at].get(key) == value for key, value in old[origin].items() if key != "episode"):
                origins[at] = origin
                del unpaired[origin]
    if unpaired and len(origins) < len(new):
        pair_alike(list(map(subject_of, old)), list(map(subject_of, new)))
    return list(map(origins.get, range(len(new))))


def _values_lost(old: Raw, new: Raw) -> int:
    """How many of an entry's values are no longer there. A new key, or a note that grew, does not count."""
    lost = sum(normalised(new.get(key)) != normalised(old[key]) for key in old if key != "note")
    return lost + (str(old.get("note", "")) not in str(new.get("note", "")))


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted(map(bare, (one, other)), key=len)
    return longer.startswith(shorter) or bool(nearest(one, [other]))


def _people_in(raw: Any, model: type[Model]) -> dict[str, set[str]]:
    """Whom an entry names, by key. Parts, such as a split's groups, each count as one."""
    people = {}
    for key, holding in name_fields(model).items():
        if isinstance(raw, dict) and (value := raw.get(key)):
            items = list(value) if isinstance(value, dict) else as_list(value)
            if not isinstance(holding, Holds):
                items = [sorted(set[str]().union(*_people_in(part, holding).values())) for part in items]
            people[key] = {bare(str(item)) for item in items}
    return people


def _settings_in(path: Setting, value: Any) -> Iterator[tuple[Setting, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _settings_in((*path, key), item)
    elif path[0] in _LISTS:
        yield path, []
        yield from (((*path, item), True) for item in as_list(value))
    else:
        yield path, value
