"""The events of the game as a viewer sees them, whatever entries and episodes a log has them in."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from molehill.season.entries import Entry

REVEAL = "reveal"
_NOBODY_LEFT = "test"

Entries = Sequence[tuple[int, Entry]]


def events_in(entries: Entries, spelt: Callable[[str], str] = str) -> dict[int, list[str]]:
    """What happened at each position in `entries`, in words that are the same in anyone's log.

    Each is numbered, as in "out Ann 1". `spelt` turns this log's names into those of the log that it is held
    against.
    """
    events, times, leavers = {}, Counter[str](), 0
    for at, (_, entry) in enumerate(entries):
        if entry.role != "rule" or entry.off:
            continue
        leavers += len(entry.leaving)
        happened = [f"out {spelt(name)}" for name in entry.leaving]
        happened += [f"in {spelt(name)}" for name in entry.arriving]
        if entry.restarts_odds:
            happened.append("new mole")
        if not (happened or entry.reveals_mole):
            happened.append(f"{_NOBODY_LEFT} after {leavers}")
        times.update(happened)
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
