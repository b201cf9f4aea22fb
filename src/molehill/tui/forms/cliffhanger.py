"""A cliffhanger that is logged late, when the test that may end it is in the log already."""

from collections.abc import Collection

from molehill.season.entries import Test
from molehill.store import edits, preferences
from molehill.store.changes import Rewrite, Target
from molehill.tui.session import Session


def next_open_test(session: Session, after: int | None, unseen: Collection[str]) -> Target | None:
    """The next test past the entry at `after`, or else past the view, if the viewer has watched it."""
    season, snapshot = session.season, session.file.snapshot
    order = [place for place, _ in season.entries]
    first = len(session.timeline.steps) if after is None else order.index(after) + 1
    for place, entry in season.entries[first:]:
        if isinstance(entry, Test) and not entry.off:
            watched = max(session.episode, preferences.watched_until(session.file.path, season))
            is_open = entry.episode <= watched and entry.may_settle(unseen)
            return edits.target_at(snapshot, place) if is_open else None
    return None


def say_whether_it_settles(session: Session, test: Target, settles: bool) -> None:
    """As a part of the change that was just made."""
    label = session.file.done[-1].label
    session.apply(label, lambda _: Rewrite(test, test.raw | {"settles": settles}))
    session.file.join_last_two()
