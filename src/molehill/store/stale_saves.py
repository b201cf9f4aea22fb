"""Which earlier version a save from outside started from, and what it undid of the changes since."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import chain, islice, pairwise
from typing import Any

from molehill.errors import SeasonError
from molehill.season.reading import Raw
from molehill.store.changes import Change, Gap, Move, Remove, Rewrite, Set, Target
from molehill.store.comparing import Differences, comparable, is_annotated
from molehill.store.document import Document, parse

# Comparing two orders takes quadratic time, so only the stretch in which they differ is compared.
_LONGEST_STRETCH = 2_000
_MOST_NEWS = 25
_LISTS = ("sets", "friends")
_MOST_BYTES_IN_VAIN = 2_000_000


def copy_behind(saved: Document, latest: Document, earlier: Iterable[bytes]) -> Document | None:
    """The one of `earlier`, newest first, since which `saved` has none of what `latest` gained."""
    contents = iter(earlier)
    if (newest := next(contents, None)) is None:
        return None
    parts = _Parts()
    in_saved, in_latest = parts.of(saved), parts.of(latest)
    news = list(islice(parts.entries_among(in_saved - in_latest), _MOST_NEWS))
    best, best_evidence, version, bytes_left = None, 0, latest, _MOST_BYTES_IN_VAIN
    for content in chain([newest], contents):
        with suppress(ValueError, SeasonError):
            version = parse(content.decode("utf-8-sig"), version)
            then = parts.of(version)
            gained, dropped = in_latest - then, then - in_latest
            if any(in_saved[part] > then[part] for part in gained):
                # That may have been taken out and put back, so an older version can still be the one.
                if (bytes_left := bytes_left - len(content)) < 0:
                    break
                continue
            back = sum(
                in_saved[part] > in_latest[part] or parts.is_annotated_among(part, news) for part in dropped
            )
            # A dropped part that is not back may have been edited, so it counts for less.
            if (evidence := 3 * (len(gained) + back) - (len(dropped) - back)) > best_evidence:
                best, best_evidence = version, evidence
    return best


class _Parts:
    """What a change can add to a file or drop from it: names, settings, entries and their order."""

    def __init__(self) -> None:
        # The entry is held too, or its id could come to be another's.
        self._known: dict[int, tuple[str, Raw]] = {}
        self._entries: dict[object, Raw] = {}

    def _of_entry(self, raw: Raw) -> str:
        if id(raw) not in self._known:
            self._known[id(raw)] = (written := comparable(raw), raw)
            self._entries[written] = raw
        return self._known[id(raw)][0]

    def entries_among(self, parts: Iterable[object]) -> Iterator[Raw]:
        return (self._entries[part] for part in parts if part in self._entries)

    def is_annotated_among(self, part: object, others: list[Raw]) -> bool:
        return any(is_annotated(raw, other) for raw in self.entries_among([part]) for other in others)

    def of(self, document: Document) -> Counter[object]:
        entries, cast = list(map(self._of_entry, document.log)), document.data.get("candidates")
        settings = ((*path, comparable(value)) for path, value in _settings(document.data).items())
        return Counter([*entries, *pairwise(entries), *settings, *(cast if isinstance(cast, list) else ())])


def _settings(data: Raw) -> dict[tuple[str, str | None], Any]:
    return {
        (setting, key): item
        for setting, value in data.items()
        if setting not in ("log", "candidates")
        for key, item in (value.items() if isinstance(value, dict) else [(None, value)])
    }


def settings_undone(copy: Raw, latest: Raw, saved: Raw) -> Iterator[Set]:
    then, meant, now = map(_settings, (copy, latest, saved))
    for path in {**meant, **then}:
        if comparable(now.get(path)) == comparable(then.get(path)) != comparable(meant.get(path)):
            yield Set(*path, now.get(path), meant.get(path))
        elif path[0] in _LISTS and path in now and path in meant:
            before, ours, theirs = (_items(each.get(path, [])) for each in (then, meant, now))
            merged = {
                key: item
                for key, item in (theirs | ours).items()
                if key not in before or (key in theirs and key in ours)
            }
            if merged.keys() != theirs.keys():
                yield Set(*path, now[path], list(merged.values()))


def _items(written: Any) -> dict[str, Any]:
    return {comparable(item): item for item in (written if isinstance(written, list) else [written])}


def entries_undone(copy: list[Raw], latest: list[Raw], saved: list[Raw], found: Differences) -> list[Change]:
    """The edits, deletions and moves that lead from `saved` back to `latest`."""
    log, changes = list(saved), list[Change]()
    for index, raw in found.to_rewrite.items():
        changes.append(Rewrite(Target.at(index, log), raw))
        log[index] = raw
    for index in sorted(found.to_remove, reverse=True):
        changes.append(Remove(Target.at(index, log)))
        del log[index]
    as_copied, as_saved = _shared_order(_numbered(copy), _numbered(saved))
    return changes + list(_moves(log, latest)) if as_copied == as_saved else changes


_Key = tuple[str, int]


def _numbered(log: list[Raw]) -> list[_Key]:
    """Equal entries are told apart by their order."""
    seen, keys = Counter[str](), []
    for written in map(comparable, log):
        seen[written] += 1
        keys.append((written, seen[written]))
    return keys


def _shared_order(one: list[_Key], other: list[_Key]) -> tuple[list[_Key], list[_Key]]:
    """Without those that have an equal, since either of the two may be the one that both logs have."""
    twins = {written for written, number in (*one, *other) if number > 1}
    shared = {key for key in set(one) & set(other) if key[0] not in twins}
    return [key for key in one if key in shared], [key for key in other if key in shared]


def _moves(log: list[Raw], wanted: list[Raw]) -> Iterator[Move]:
    keys = _numbered(log)
    now, meant = _shared_order(keys, _numbered(wanted))
    differing = [at for at, (one, other) in enumerate(zip(now, meant, strict=True)) if one != other]
    if not differing or differing[-1] - differing[0] > _LONGEST_STRETCH:
        return
    stretch = slice(differing[0], differing[-1] + 1)
    now, meant = now[stretch], meant[stretch]
    blocks = SequenceMatcher(None, meant, now, autojunk=False).get_matching_blocks()
    staying = {at for block in blocks for at in range(block.a, block.a + block.size)}
    for at, key in enumerate(meant):
        if at not in staying:
            target = Target.at(start := keys.index(key), log)
            del keys[start], log[start]
            place = keys.index(meant[at - 1]) + 1 if at else keys.index(meant[min(staying)])
            yield Move(target, Gap.at(place, log))
            keys.insert(place, key)
            log.insert(place, target.raw)
