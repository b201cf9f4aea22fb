"""The events of the game as a viewer sees them, whatever entries and episodes a log has them in."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from molehill.season.entries import Entry

REVEAL = "reveal"
_NOBODY_LEFT = "test"

Entries = Sequence[tuple[int, Entry]]


def events_in(entries: Entries, spelt: Callable[[str], str] = str) -> dict[int, list[str]]:
    """By position in `entries`: words for what happened there, which are the same in anyone's log.

    `spelt` turns this log's names into those of the log that it is held against.
    """
    events, times = {}, Counter[str]()
    for at, (_, entry) in enumerate(entries):
        if entry.role != "rule" or entry.off:
            continue
        happened = [f"out {spelt(name)}" for name in entry.leaving] + [
            f"in {spelt(name)}" for name in entry.arriving
        ]
        times["out"] += len(entry.leaving)
        happened += ["new mole"] * entry.restarts_odds
        times.update(
            happened := happened or [f"{_NOBODY_LEFT} after {times['out']}"] * (not entry.reveals_mole)
        )
        events[at] = [f"{what} {times[what]}" for what in happened] or [REVEAL]
    return events


def first_unseen(
    entries: Entries, seen: Collection[str], spelt: Callable[[str], str] = str, since: int = 0
) -> int | None:
    """The position in `entries` of the first event from episode `since` on that is not among those `seen`.

    A test in which nobody left gives nothing away once something later has been seen.
    """
    undecided = None
    for at, events in events_in(entries, spelt).items():
        if entries[at][1].episode < since or all(event in seen for event in events):
            undecided = None
        elif not events[0].startswith(_NOBODY_LEFT):
            return at if undecided is None else undecided
        elif undecided is None:
            undecided = at
    return undecided
