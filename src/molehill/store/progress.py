"""How far the viewer has watched each season in the app. Nothing past that shows unasked."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from molehill.season.events import REVEAL, events_in, first_unseen
from molehill.season.model import Season
from molehill.store.preferences import remember, remembered


class Progress(NamedTuple):
    """The furthest episode that was viewed with anything in it, and the events of the game that were seen."""

    episode: int = 0
    seen: frozenset[str] = frozenset()

    def through(self, season: Season) -> "Progress":
        """Once all of the season on view has been watched. An episode that is still empty has not been."""
        last = season.entries[-1][1].episode if season.entries else 0
        return Progress(max(self.episode, last), self.seen.union(*events_in(season.entries).values()))

    def stops_short_of(self, season: Season) -> bool:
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


def _watched() -> dict[str, Any]:
    return remembered("watched", dict[str, Any]())


def progress_in(path: Path, season: Season | None = None) -> Progress | None:
    """None if the app never had this file open, or if it has come to hold another `season`."""
    match _watched().get(os.path.realpath(path)):
        case {"episode": int(episode), "cast": list(cast), **record}:
            if season and 2 * sum(name in cast for name in season.candidates) < len(cast):
                return None
            if isinstance(noted := record.get("seen"), list):
                return Progress(episode, frozenset(map(str, noted)))
            if not season:
                return Progress(episode)
            # Version 2.3 noted only the episode, and whether the reveal was still to come.
            seen = Progress().through(season.until(episode)).seen
            return Progress(episode, seen - {REVEAL} if record.get("before_the_reveal") else seen)
    return None


def has_seen_the_reveal(path: Path, season: Season) -> bool:
    return bool(season.reveal) and REVEAL in (progress_in(path, season) or Progress()).seen


def remember_progress(path: Path, season: Season, progress: Progress) -> None:
    """It only ever goes forward, also if another Molehill has the season open."""
    known = progress_in(path, season) or progress
    episode, seen = max(progress.episode, known.episode), sorted(progress.seen | known.seen)
    record = {"episode": episode, "seen": seen, "cast": list(season.candidates)}
    remember(watched=_watched() | {os.path.realpath(path): record})


def follow_rename(old: str, new: str) -> None:
    """What is remembered of the season at one real path goes to another."""
    if old in (watched := _watched()):
        remember(watched={new if path == old else path: progress for path, progress in watched.items()})
