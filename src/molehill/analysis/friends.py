"""A friend's season, seen from the viewer's own: in the viewer's spelling, and no further than they are."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from molehill.engine.replay import replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.season.entries.comparisons import ME
from molehill.season.entries.game import is_counted_test
from molehill.season.names import Roster, fold

Trouble = Literal["missing", "broken", "other cast", "own file"]


class Friend(NamedTuple):
    """A file has a `trouble`, or else a `timeline` at face value. `spelling` turns its names into ours."""

    name: str
    trouble: Trouble | None = None
    timeline: Timeline | None = None
    spelling: dict[str, str] = {}  # noqa: RUF012


def friend_of(name: str, theirs: Timeline, ours: Timeline) -> Friend:
    """Both timelines end at the episode on view."""
    theirs = _unspoilt(theirs, ours, _spelling(theirs.season.names, ours.season.names))
    spelling = _spelling(theirs.season.names, ours.season.names)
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


def _spelling(theirs: tuple[str, ...], ours: tuple[str, ...]) -> dict[str, str]:
    roster, meant = Roster(ours), dict[str, str]()
    for name in theirs:
        with suppress(ValueError):
            match = roster.find(name)
            if match not in meant or fold(match) == fold(name):
                meant[match] = name
    return {name: match for match, name in meant.items()}


def _in_suspense_from(ours: Timeline) -> int:
    """The episode of a test whose result is still to come. A friend may have filled that in since."""
    last = next(filter(is_counted_test, (step.entry for step in reversed(ours.steps))), None)
    is_open = last and not last.out and (last.unseen or last.episode == ours.episode - 1)
    return last.episode if last and is_open else ours.episode


def _unspoilt(theirs: Timeline, ours: Timeline, spelling: dict[str, str]) -> Timeline:
    """The viewer may be halfway through the episode on view, while the friend has logged how it ends."""
    tonight = ours.steps[ours.steps_through(ours.episode - 1) :]
    kinds = {step.entry.kind for step in tonight if not step.entry.off}
    turns = [step.turn for step in ours.steps if step.turn]
    arrivals = {name for turn in turns for name in turn.arriving}
    in_suspense_from = _in_suspense_from(ours)
    lately = (step.turn for step in ours.steps[ours.steps_through(in_suspense_from - 1) :] if step.turn)
    leavers = {name for turn in lately for name in turn.leaving}.union(ours.now.game.left)

    def is_known(step: Step) -> bool:
        if not (turn := step.turn):
            return step.entry.kind in kinds
        return (
            all(spelling.get(name) in leavers for name in turn.leaving)
            and all(spelling.get(name) in arrivals for name in turn.arriving)
            and (not turn.restart or any(each.restart for each in turns))
        )

    for at, step in enumerate(theirs.steps):
        entry = step.entry
        may_spoil = entry.episode == ours.episode or (entry.leaving and entry.episode >= in_suspense_from)
        if may_spoil and entry.role == "rule" and not entry.off and not is_known(step):
            return replay(replace(theirs.season, log=tuple(seen.entry for seen in theirs.steps[:at])))
    return theirs
