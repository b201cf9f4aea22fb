"""A friend's season, matched to the viewer's cast and cut where it would spoil."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.season.entries.comparisons import ME
from molehill.season.events import events_in, first_unseen
from molehill.season.names import fold
from molehill.season.roster import Roster

Trouble = Literal["missing", "broken", "other cast", "own file"]


class Friend(NamedTuple):
    """A friend's file: its `timeline` at face value, or else its `trouble`.

    `spelling` turns its names into ours.
    """

    name: str
    trouble: Trouble | None = None
    timeline: Timeline | None = None
    spelling: dict[str, str] = {}  # noqa: RUF012


def friend_of(name: str, theirs: Timeline, ours: Timeline) -> Friend:
    """A friend, from their timeline and ours. Both end at the episode on view."""
    theirs = _unspoilt(theirs, ours, spelling_of(theirs.season.names, ours.season.names))
    spelling = spelling_of(theirs.season.names, ours.season.names)
    shared = sum(each in spelling for each in theirs.season.candidates)
    if 2 * shared <= max(len(theirs.season.candidates), len(ours.season.candidates)):
        return Friend(name, "other cast")
    return Friend(name, None, theirs, spelling)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number if it is taken."""
    folded, unused, number = {ME, *map(fold, taken)}, name, 1
    while fold(unused) in folded:
        unused = f"{name} ({(number := number + 1)})"
    return unused


def spelling_of(theirs: tuple[str, ...], ours: tuple[str, ...]) -> dict[str, str]:
    """Their names that we have too, each as we spell it."""
    roster, meant = Roster(ours), dict[str, str]()
    for name in theirs:
        with suppress(ValueError):
            match = roster.find(name)
            if match not in meant or fold(match) == fold(name):
                meant[match] = name
    return {name: match for match, name in meant.items()}


def _unspoilt(theirs: Timeline, ours: Timeline, spelling: dict[str, str]) -> Timeline:
    """Their timeline up to the first event of the game that ours lacks, whatever its episode is called."""
    seen = {event for events in events_in(ours.season.entries).values() for event in events}
    at = first_unseen(theirs.season.entries, seen, lambda name: spelling.get(name, name))
    if at is None:
        return theirs
    return replay(replace(theirs.season, log=tuple(step.entry for step in theirs.steps[:at])))
