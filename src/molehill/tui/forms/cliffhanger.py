"""A cliffhanger that is logged late, when the test that may end it is in the log already."""

from collections.abc import Collection

from molehill.store.edits import Target, replace_entry
from molehill.tui.editing import next_test, target_at
from molehill.tui.session import Session


def next_open_test(session: Session, after: int | None, unseen: Collection[str]) -> Target | None:
    """The next test, if it may end a cliffhanger of these `unseen` and the viewer has watched it."""
    if not (found := next_test(session, after)) or not found[1].may_settle(unseen):
        return None
    place, test = found
    watched = max(session.episode, session.progress.episode)
    return target_at(session, place) if test.episode <= watched else None


def say_whether_it_settles(session: Session, test: Target, settles: bool) -> None:
    """As a part of the change that was just made."""
    label = session.file.done[-1].label
    session.apply(label, lambda now: replace_entry(now, test, test.raw | {"settles": settles}))
    session.file.join_last_two()
