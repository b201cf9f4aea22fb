"""Which entries one log lacks of another, apart from those that were merely edited."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from molehill.season.names import bare
from molehill.season.reading import Raw

# How far apart, among the entries that differ, an entry and its edited self are looked for.
_REACH = 25
_MOST_COMPARISONS = 20_000


class Differences(NamedTuple):
    """`gone` are indexes in the old log, of which the `replaced` made way for an entry that is like them.

    With `is_doubtful`, an entry was taken for edited that may have made way for another. `to_rewrite` and
    `to_remove` are by index in the new log, where that has an entry as it was before the latest changes.
    """

    gone: list[int]
    replaced: list[int]
    is_doubtful: bool
    to_rewrite: dict[int, Raw]
    to_remove: list[int]


def differences(new_log: list[Raw], old_log: list[Raw], copy: list[Raw]) -> Differences:
    """`new_log` was made from `copy`, which is `old_log` or an earlier state of it."""
    gone, arrived = _unmatched(old_log, new_log), _unmatched(new_log, old_log)
    added, deleted = _unmatched(old_log, copy), _unmatched(copy, old_log)
    edited = _drop_pairs(added, deleted, clearly=True) | _drop_pairs(added, deleted, clearly=False)
    places: dict[str, list[int]] = {}
    for index, raw in arrived.items():
        places.setdefault(comparable(raw), []).append(index)

    def as_it_was(index_in_copy: int) -> int | None:
        if found := places.get(comparable(copy[index_in_copy])):
            del arrived[found[-1]]
            return found.pop()
        return None

    to_rewrite = {
        place: gone.pop(index)
        for index, origin in edited.items()
        if index in gone and (place := as_it_was(origin)) is not None
    }
    to_remove = []
    for origin in list(deleted):
        if (place := as_it_was(origin)) is not None:
            to_remove.append(place)
            del deleted[origin]
    for origin, place in _drop_pairs(deleted, dict(arrived), clearly=True).items():
        if is_annotated(copy[origin], new_log[place]):
            to_remove.append(place)
            del arrived[place]
    pairs = _drop_pairs(gone, arrived, clearly=True)
    # Less alike counts as an edit too, but only in a save that lost nothing else.
    unexplained = dict(gone)
    alike = _drop_pairs(unexplained, arrived, clearly=False)
    replaced = []
    for index, place in (pairs if unexplained else pairs | alike).items():
        old, new = old_log[index], new_log[place]
        if index in edited and _likeness(_values(copy[edited[index]]), _values(new), clearly=True):
            if (merged := _with_both_edits(copy[edited[index]], old, new)) != new:
                to_rewrite[place] = merged
        elif (index in added or index in edited) and _differing(_values(old), _values(new)):
            replaced.append(index)
    lost = sorted({*replaced, *(gone if unexplained else ())})
    return Differences(lost, replaced, bool(gone), to_rewrite, to_remove)


def is_annotated(old: Raw, new: Raw) -> bool:
    """Whether they differ only in the words that go with an entry."""
    one, other = (
        {key: value for key, value in raw.items() if key not in ("note", "tag", "task")} for raw in (old, new)
    )
    return old.get("kind") != "note" and comparable(one) == comparable(other)


def _with_both_edits(origin: Raw, ours: Raw, theirs: Raw) -> Raw:
    """Where both changed one key, `theirs` is the later."""
    sides = {key: ours if theirs.get(key) == origin.get(key) else theirs for key in {**theirs, **ours}}
    return {key: side[key] for key, side in sides.items() if key in side}


def comparable(value: Any) -> str:
    """The same for values that differ only in spelling or order."""
    if isinstance(value, dict):
        return repr(sorted((bare(key), comparable(item)) for key, item in value.items()))
    if isinstance(value, list):
        return ", ".join(sorted(map(comparable, value)))
    return bare(str(value)).removesuffix(".0")


def _unmatched(log: list[Raw], other: list[Raw]) -> dict[int, Raw]:
    """The entries of `log` that `other` lacks, by index. Of equal ones these are the last."""
    # Entries with the same text are one object, so it is unchanged only if both logs have it as often.
    uses, other_uses = Counter(map(id, log)), Counter(map(id, other))
    unchanged = {each for each, count in uses.items() if other_uses[each] == count}
    available = Counter(comparable(raw) for raw in other if id(raw) not in unchanged)
    lacking = {}
    for index, raw in enumerate(log):
        if id(raw) not in unchanged:
            available[written := comparable(raw)] -= 1
            if available[written] < 0:
                lacking[index] = raw
    return lacking


def _drop_pairs(gone: dict[int, Raw], arrived: dict[int, Raw], clearly: bool) -> dict[int, int]:
    """Takes out of both, and gives, the entries that are each other's edited selves, the most alike first."""
    old, new = ([(index, _values(raw)) for index, raw in each.items()] for each in (gone, arrived))
    reach = min(_REACH, _MOST_COMPARISONS // (len(old) + 1) + 1)
    pairs = [
        (-likeness, old_index, new_index)
        for rank, (old_index, old_values) in enumerate(old)
        for new_index, new_values in new[max(0, rank - reach) : rank + reach]
        if (likeness := _likeness(old_values, new_values, clearly))
    ]
    paired = {}
    for _, old_index, new_index in sorted(pairs):
        if old_index in gone and new_index in arrived:
            del gone[old_index], arrived[new_index]
            paired[old_index] = new_index
    return paired


def _values(raw: Raw) -> dict[str, str]:
    return {key: comparable(value) for key, value in raw.items()}


def _differing(old: dict[str, str], new: dict[str, str]) -> set[str]:
    return {key for key, value in old.items() if not _is_same(value, new.get(key, ""), key == "note")}


def _likeness(old: dict[str, str], new: dict[str, str], clearly: bool) -> float:
    """From 0, for what is no edit of `old`, to 1. A key that was only added makes no difference."""
    differing = _differing(old, new)
    content = old.keys() - {"episode", "kind"}
    shared = len(content - differing) / len(content) if content else 1
    if "kind" in differing:
        is_edit = not clearly and shared >= 0.5 and "episode" not in differing and bool(content)
    elif clearly:
        is_edit = (
            shared >= 0.5 and not differing & {"who", "by"} and (shared == 1 or "episode" not in differing)
        )
    else:
        is_about_the_same = "who" in old and not differing & {"who", "episode"}
        is_edit = shared >= 0.5 or is_about_the_same or (len(differing) == 1 and old["kind"] != "note")
    return 1 - len(differing) / (len(old) + 1) if is_edit else 0


def _is_same(old: str, new: str, is_prose: bool) -> bool:
    if old == new or not (is_prose and old and new):
        return old == new
    old_pairs, new_pairs = _letter_pairs(old), _letter_pairs(new)
    return (
        old in new or new in old or 2 * len(old_pairs & new_pairs) > 0.55 * (len(old_pairs) + len(new_pairs))
    )


@lru_cache(maxsize=256)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(text))
