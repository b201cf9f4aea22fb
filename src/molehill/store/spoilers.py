"""How far the viewer has watched, and keeping what comes later out of changes and problems."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import KINDS
from molehill.season.events import REVEAL, events_in, first_unseen
from molehill.season.model import Season
from molehill.season.reading import Raw, kind_of
from molehill.store.later_episodes import first_unwatched_line
from molehill.store.loading import Snapshot
from molehill.store.text.differences import spelt_as, trace_origins
from molehill.store.text.document import Document
from molehill.system.preferences import remember, remembered

_MOST_EARLIER_SEASONS = 3


class Progress(NamedTuple):
    """The furthest episode that was viewed with anything in it, and the events of the game that were seen."""

    episode: int = 0
    seen: frozenset[str] = frozenset()

    def through(self, season: Season) -> "Progress":
        """The progress once all of this season has been watched. An episode that is still empty has not."""
        last = season.entries[-1][1].episode if season.entries else 0
        return Progress(max(self.episode, last), self.seen.union(*events_in(season.entries).values()))

    def stops_short_of(self, season: Season) -> bool:
        """Whether the season has an episode or an event that has not been watched."""
        return season.last_episode > self.episode or bool(self.unwatched(season))

    def unwatched(self, season: Season) -> list[int]:
        """The places in the log from the first event that was not seen, or from the start of a later episode.

        There are none if all events on view were seen.
        """
        entries = season.entries
        at = first_unseen(entries, self.seen, since=self.episode)
        if at is None:
            return []
        return [place for n, (place, entry) in enumerate(entries) if n >= at or entry.episode > self.episode]


class Opening(NamedTuple):
    """Where a season opens. It `is_resumed` if that is where the viewer stopped, with more to come."""

    episode: int
    is_resumed: bool = False
    # The places in the log that are hidden in that episode.
    unwatched: Sequence[int] = ()


def where_to_open(season: Season, progress: Progress | None, asked_for: int | None = None) -> Opening:
    """The episode that was asked for, or else where the viewer stopped, or else the season's own choice."""
    if asked_for is not None:
        return Opening(asked_for)
    if progress and progress.stops_short_of(season):
        episode = max(1, progress.episode)
        return Opening(episode, is_resumed=True, unwatched=progress.unwatched(season.until(episode)))
    return Opening(season.opening_episode)


def progress_in(path: Path, season: Season | None = None, last_time: Season | None = None) -> Progress | None:
    """How far the viewer has watched the season in a file. None if the app never had it open.

    `last_time` is the season as it was then, if the file has changed since.
    """
    match next((each for each in _records_of(path) if _is_about(each, season)), None):
        case {"episode": int(episode), **record}:
            if isinstance(noted := record.get("seen"), list):
                return Progress(episode, frozenset(map(str, noted)))
            if not season:
                return Progress(episode)
            # Version 2.3 noted only the episode, and whether the reveal was still to come.
            seen = Progress().through((last_time or season).until(episode)).seen
            return Progress(episode, seen - {REVEAL} if record.get("before_the_reveal") else seen)
    return None


def remember_progress(path: Path, season: Season, progress: Progress) -> None:
    """Stores how far the viewer has watched. That never goes back, also with two Molehills open."""
    records = _records_of(path)
    # What version 2.3 noted does not say which events were seen.
    is_noted = any("seen" in each for each in records if _is_about(each, season))
    known = (is_noted and progress_in(path, season)) or progress
    episode, seen = max(progress.episode, known.episode), sorted(progress.seen | known.seen)
    earlier = [each for each in records if not _is_about(each, season)][:_MOST_EARLIER_SEASONS]
    record = {"episode": episode, "seen": seen, "cast": list(season.candidates), "earlier": earlier}
    remember(watched=_all_records() | {os.path.realpath(path): record})


def follow_rename(old: str, new: str) -> None:
    """Moves the remembered progress from one real path to another."""
    if old in (watched := _all_records()):
        remember(watched={new if path == old else path: progress for path, progress in watched.items()})


def changes_events(before: Document, after: Document) -> bool:
    """Whether the entries for events of the game differ in more than a new name."""

    def events(document: Document) -> list[Raw]:
        return [raw for raw in document.log if (kind := KINDS.get(kind_of(raw))) and kind.role == "rule"]

    return events(before) != events(after) != events(spelt_as(before, after))


def events_logged(before: Snapshot, after: Snapshot, progress: Progress) -> set[str]:
    """The events that the viewer's own change brought. A hidden one stays so, also under a new name."""
    old, entries = Progress().through(before.season).seen, after.season.entries
    new = {entries[at][0]: events for at, events in events_in(entries).items() if not old.issuperset(events)}
    if new and (hidden := set(progress.unwatched(before.season))):
        log = spelt_as(before.document, after.document).log
        rows = trace_origins(log, after.document.log)
        new = {place: events for place, events in new.items() if rows[place].origin not in hidden}
    return set[str]().union(*new.values())


def unwatched_among(
    problems: Sequence[Problem], content: bytes, last_good: Snapshot, progress: Progress
) -> set[Problem]:
    """The problems of a broken file that lie in or after an event that the viewer has not watched."""
    if not problems or last_good.season.is_question:
        return set()
    hidden, since = set(progress.unwatched(last_good.season)), max(1, progress.episode)
    watched = [raw for place, raw in enumerate(last_good.document.log) if place not in hidden]
    first = first_unwatched_line(content.decode("utf-8-sig", "surrogateescape"), watched, since)
    return {each for each in problems if first and each.hidden_before >= since and (each.line or 0) >= first}


def only_its_line(problem: Problem, key: str) -> Problem:
    """A problem with all but its line hidden, and a hint that `key` shows the rest."""
    cause = tr("the problem is in a part that you may not have watched.")
    return problem._replace(cause=cause, hint=tr("{key} shows it.", key=key), where=(), kind="", episode=None)


def _all_records() -> dict[str, Any]:
    return remembered("watched", dict[str, Any]())


def _records_of(path: Path) -> list[dict[str, Any]]:
    """The remembered progress for each season that the file has held, the latest first."""
    if not isinstance(latest := _all_records().get(os.path.realpath(path)), dict):
        return []
    earlier = latest.get("earlier")
    records: list[object] = [latest | {"earlier": []}, *(earlier if isinstance(earlier, list) else [])]
    return [each for each in records if isinstance(each, dict)]


def _is_about(record: dict[str, Any], season: Season | None) -> bool:
    """Whether a record is this season's, going by its cast. Without a season, any sound record is."""
    cast = record.get("cast")
    return isinstance(cast, list) and (
        not season or 2 * sum(name in cast for name in season.candidates) >= len(cast)
    )
