"""The changes that keys and forms make to an open season, and trying one out for a preview."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from molehill.engine.replay import chance_of, replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, SeasonError
from molehill.language import tr
from molehill.season.entries.game import Test, is_counted_test
from molehill.season.reading import Raw
from molehill.store.text import edits
from molehill.store.text.edits import Target
from molehill.tui.session import Session
from molehill.views.entries import gist

if TYPE_CHECKING:
    from molehill.store.lines.draft import Draft


def add(session: Session, label: str, raws: Sequence[Raw]) -> None:
    """Logs new entries that belong together. Raises MolehillError."""
    session.refresh()
    place = session.watched_season.new_place(raws[0]["episode"]) if session.has_unwatched else None
    session.apply(label, lambda now: edits.add(now, raws, place))
    _forget_choices(session, raws)


def add_draft(session: Session, label: str, draft: "Draft") -> None:
    """Saves what is new in some lines. Raises MolehillError."""
    if error := next((outcome.error for outcome in draft.outcomes if outcome.error), ""):
        raise MolehillError(error)
    session.notice = f"{label}."
    if draft.changes_anything:
        session.apply(label, draft.edit)
        _forget_choices(session, [raw for outcome in draft.outcomes for raw in outcome.added])


def follow_headings(session: Session, draft: "Draft") -> None:
    """Goes on in the episode and the task that some lines end in."""
    if draft.episode != session.episode:
        session.go_to(draft.episode)
        session.remember()
    if draft.task != session.task:
        session.name_task(draft.task)


def toggle_mute(session: Session, place: int) -> None:
    entry, target = session.season.log[place], target_at(session, place)
    label = tr("Unmuted {entry}") if entry.as_written.off else tr("Muted {entry}")
    session.apply(label.format(entry=session.gist(entry)), lambda now: edits.toggle_mute(now, target))


def delete(session: Session, step: Step) -> None:
    label, target = tr("Deleted {entry}", entry=session.gist(step.entry)), target_at(session, step.place)
    session.apply(label, lambda now: edits.remove(now, target))


def reorder(session: Session, step: Step, later: bool) -> int | None:
    """Moves an entry one place within its episode, and gives its new place."""
    target = target_at(session, step.place)
    label = tr("Moved {entry} later") if later else tr("Moved {entry} earlier")
    position = next(at for at, other in enumerate(session.timeline.steps) if other is step)
    position += 1 if later else -1
    label = label.format(entry=session.gist(step.entry))
    session.apply(label, lambda now: edits.move_within_episode(now, target, later))
    return next((moved.place for moved in session.timeline.steps[position : position + 1]), None)


def rename(session: Session, old: str, new: str) -> None:
    """Renames a candidate or a set."""
    label = tr("Renamed {old} to {new}", old=old, new=new)
    session.apply(label, lambda now: edits.rename(now, old, new, session.episode))


def remove_name(session: Session, name: str) -> None:
    """Removes a candidate or a set."""
    remove = edits.remove_set if name in session.season.sets else edits.remove_candidate
    session.apply(tr("Removed {name}", name=name), lambda now: remove(now, name, session.episode))


def target_at(session: Session, place: int) -> Target:
    """The entry at `place`, in a form that an edit can find again after the file has changed."""
    return edits.target_at(session.file.snapshot, place)


def next_logged_test(session: Session, after: int | None = None) -> tuple[int, Test] | None:
    """The place and the entry of the first test past the entry at `after`, or else past what is on view."""
    entries, first = session.watched_season.entries, len(session.timeline.steps)
    if after is not None:
        first = [place for place, _ in entries].index(after) + 1
    return next(((place, entry) for place, entry in entries[first:] if is_counted_test(entry)), None)


class Trial(NamedTuple):
    """The odds on view as they would be with some new entries, whose `steps` these are."""

    timeline: Timeline
    steps: list[Step]


def tried_out(session: Session, raws: Sequence[Raw], place: int | None, replacing: int = 0) -> Trial:
    """The odds with `raws` at `place` in the log, or else where new ones go. Raises MolehillError."""
    try:
        entries = [edits.entry_of(raw, session.season, place) for raw in raws]
    except SeasonError as error:
        raise MolehillError(error.problems[0].cause, error.problems[0].hint) from None
    start = session.watched_season.new_place(entries[0].episode) if place is None else place
    season = session.timeline.season.with_entries(start, entries, replacing)
    own = range(start, start + len(raws))
    try:
        timeline = replay(season, earlier=session.timeline)
    except SeasonError as error:
        problem = error.problems[0]
        if (culprit := int(problem.where[1])) in own:
            raise MolehillError(problem.cause, problem.hint) from None
        other = gist(season.log[culprit], season)
        raise MolehillError(
            tr("This would break “{entry}”: {cause}", entry=other, cause=problem.cause)
        ) from None
    if not session.at_face_value:
        timeline = chance_of(timeline, session.timeline)
    since = timeline.steps_through(entries[0].episode - 1)
    return Trial(timeline, [step for step in timeline.steps[since:] if step.place in own])


def _forget_choices(session: Session, raws: Sequence[Raw]) -> None:
    """Clears the marks and the named task that new entries have used."""
    session.marked = []
    # From now on the task is taken from the log, so that undoing its first entry forgets it.
    if any(raw.get("task") or raw["kind"] == "test" for raw in raws):
        session.named_task = None
