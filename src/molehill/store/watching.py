"""What a change to a file, or a problem in it, may show to a viewer who has watched so far."""

from collections.abc import Sequence

from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import KINDS
from molehill.season.events import events_in
from molehill.season.reading import Raw, kind_of
from molehill.store.differences import renames, traced
from molehill.store.document import Document
from molehill.store.later_episodes import first_unwatched_line
from molehill.store.loading import Snapshot
from molehill.store.progress import Progress
from molehill.store.rewriting import renamed


def changes_events(before: Document, after: Document) -> bool:
    """Whether the entries for events of the game differ in more than a new name."""

    def events(document: Document) -> list[Raw]:
        return [raw for raw in document.log if (kind := KINDS.get(kind_of(raw))) and kind.role == "rule"]

    return events(before) != events(after) != events(renamed(before, renames(before, after)))


def events_logged(before: Snapshot, after: Snapshot, progress: Progress) -> set[str]:
    """Those that the viewer's own change brought. A hidden entry stays so, also under a new name."""
    old, entries = Progress().through(before.season).seen, after.season.entries
    new = {entries[at][0]: events for at, events in events_in(entries).items() if not old.issuperset(events)}
    if new and (hidden := set(progress.unwatched(before.season))):
        log = renamed(before.document, renames(before.document, after.document)).log
        rows = traced(log, after.document.log)
        new = {place: events for place, events in new.items() if rows[place].origin not in hidden}
    return set[str]().union(*new.values())


def unwatched_among(
    problems: Sequence[Problem], content: bytes, last_good: Snapshot, progress: Progress
) -> set[Problem]:
    """Those of a broken file that lie in or after an event of the game that the viewer has not watched."""
    if not problems or last_good.season.is_question:
        return set()
    hidden, since = set(progress.unwatched(last_good.season)), max(1, progress.episode)
    watched = [raw for place, raw in enumerate(last_good.document.log) if place not in hidden]
    first = first_unwatched_line(content.decode("utf-8-sig", "surrogateescape"), watched, since)
    return {each for each in problems if first and each.hidden_before >= since and (each.line or 0) >= first}


def only_its_line(problem: Problem, key: str) -> Problem:
    cause = tr("the problem is in a part that you may not have watched.")
    return problem._replace(cause=cause, hint=tr("{key} shows it.", key=key), where=(), kind="", episode=None)
