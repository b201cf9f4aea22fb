"""Changing the entries of an open season, and trying a change out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from molehill.engine.replay import chance_of, replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, SeasonError
from molehill.language import tr
from molehill.season.entries import Entry
from molehill.season.entries.game import Test, is_counted_test
from molehill.season.reading import Raw
from molehill.store.text import edits
from molehill.store.text.edits import Target
from molehill.tui.session import Session
from molehill.views.entries import gist

if TYPE_CHECKING:
    from molehill.store.lines.draft import Draft
    from molehill.store.lines.scenes import LogPlace


def target_at(session: Session, place: int) -> Target:
    return edits.target_at(session.file.snapshot, place)


def next_test(session: Session, after: int | None = None) -> tuple[int, Test] | None:
    """The first past the entry at `after`, or else past the episode on view, with its place."""
    season = session.timeline.season if session.has_unwatched else session.season
    entries, first = season.entries, len(session.timeline.steps)
    if after is not None:
        first = [place for place, _ in entries].index(after) + 1
    return next(((place, entry) for place, entry in entries[first:] if is_counted_test(entry)), None)


def toggle_mute(session: Session, place: int) -> None:
    entry, target = session.season.log[place], target_at(session, place)
    label = tr("Unmuted {entry}") if entry.as_written.off else tr("Muted {entry}")
    session.apply(label.format(entry=session.gist(entry)), lambda now: edits.toggle_mute(now, target))


def delete(session: Session, step: Step) -> None:
    target = target_at(session, step.place)
    session.apply(
        tr("Deleted {entry}", entry=session.gist(step.entry)), lambda now: edits.remove(now, target)
    )


def reorder(session: Session, step: Step, later: bool) -> int | None:
    """Gives the entry's new place."""
    target = target_at(session, step.place)
    label = tr("Moved {entry} later") if later else tr("Moved {entry} earlier")
    position = next(at for at, other in enumerate(session.timeline.steps) if other is step)
    position += 1 if later else -1
    label = label.format(entry=session.gist(step.entry))
    session.apply(label, lambda now: edits.move_within_episode(now, target, later))
    return next((moved.place for moved in session.timeline.steps[position : position + 1]), None)


class Trial(NamedTuple):
    """The odds on view as they would be with some new entries, whose `steps` these are."""

    timeline: Timeline
    steps: list[Step]


def place_for(session: Session, entry: Entry) -> int:
    """Where a new entry goes in the log: at the end of what is on view of its episode."""
    return (session.timeline.season if session.has_unwatched else session.season).new_place(entry.episode)


def add(session: Session, label: str, raws: Sequence[Raw]) -> None:
    """Logs new entries that belong together. Raises MolehillError."""
    session.refresh()
    place = place_for(session, edits.entry_of(raws[0], session.season)) if session.has_unwatched else None
    session.apply(label, lambda now: edits.add(now, raws, place))
    _go_on_after(session, raws)


def _go_on_after(session: Session, raws: Sequence[Raw]) -> None:
    """Once the log has a task it is taken from there, so that undoing its first entry forgets it."""
    session.marked = []
    if any(raw.get("task") or raw["kind"] == "test" for raw in raws):
        session.named_task = None


def add_draft(session: Session, label: str, draft: "Draft", follows: bool = True) -> bool:
    """Saves lines, and `follows` their headings. False if they add nothing. Raises MolehillError."""
    if error := next((outcome.error for outcome in draft.outcomes if outcome.error), ""):
        raise MolehillError(error)
    session.notice = f"{label}."
    if draft.changes_anything:
        session.apply(label, draft.edit)
        _go_on_after(session, [raw for outcome in draft.outcomes for raw in outcome.added])
    if not follows:
        return draft.changes_anything
    if draft.episode != session.episode:
        session.go_to(draft.episode)
        session.remember()
    if draft.task != session.task:
        session.name_task(draft.task)
    return draft.changes_anything


def spot_at(session: Session, place: int | None = None) -> "LogPlace":
    """Where the entry at `place` is, or else where a new one goes."""
    from molehill.store.lines.scenes import LogPlace

    timeline, path = session.timeline, session.file.path
    if place is not None:
        return LogPlace(timeline.season, timeline.season.log[place].episode, place, path, timeline)
    return LogPlace(
        timeline.season, session.episode, timeline.season.new_place(session.episode), path, timeline
    )


def tried_out(session: Session, raws: Sequence[Raw], place: int | None, replacing: int = 0) -> Trial:
    """With `raws` at `place` in the log, or else where new ones go. Raises MolehillError."""
    try:
        entries = [edits.entry_of(raw, session.season, place) for raw in raws]
    except SeasonError as error:
        raise MolehillError(error.problems[0].cause, error.problems[0].hint) from None
    start = place_for(session, entries[0]) if place is None else place
    season, own = (
        session.timeline.season.with_entries(start, entries, replacing),
        range(start, start + len(raws)),
    )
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
