"""The seasons that the user has, without a sync tool's copies of them, and the examples."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from molehill.errors import SeasonError
from molehill.language import current
from molehill.season.events import REVEAL
from molehill.season.model import Season
from molehill.store.copies import original_by_name, originals_of
from molehill.store.loading import Snapshot, load
from molehill.store.spoilers import Progress, progress_in, remember_progress
from molehill.system.disk import reason_of
from molehill.system.folders import examples_folder, seasons_folder, typed_path
from molehill.system.preferences import recent_seasons

_FIRST_EXAMPLES = (
    "lighthouse",
    "de-mol-2022",
    "de-mol-2023",
    "football",
    "split",
    "monty-hall",
    "cliffhanger",
)


class ListedSeason(NamedTuple):
    """A file in the list of seasons. `season` is None if it cannot be used.

    It `is_friends` if another season names it as a friend's.
    """

    path: Path
    season: Season | None
    copy_of: Path | None = None
    is_friends: bool = False

    @property
    def title(self) -> str:
        return self.season.title if self.season else self.path.stem

    @property
    def is_own(self) -> bool:
        return not (self.copy_of or self.is_friends)


class DistinctSeasons(NamedTuple):
    """The seasons that count, and for each copy its original."""

    snapshots: dict[Path, Snapshot]
    originals: dict[Path, Path]


def own_seasons(opened: Snapshot | None = None) -> list[ListedSeason]:
    """The user's seasons: the latest opened first, then the folder's others. `opened` is not reread."""
    paths = recent_seasons()
    with suppress(OSError):
        paths += _in_the_folder()
    open_path = opened and opened.path.resolve()
    listed = [
        ListedSeason(path, opened.season) if opened and path == open_path else _listed(path)
        for path in dict.fromkeys(path.resolve() for path in paths if path.is_file())
    ]
    seasons = {each.path: each.season for each in listed if each.season}
    friends = _friends_among(seasons)
    originals = originals_of({path: season for path, season in seasons.items() if path not in friends})
    return [
        each._replace(copy_of=originals.get(each.path), is_friends=each.path in friends) for each in listed
    ]


def finished_seasons(apart_from: Snapshot | None = None) -> list[ListedSeason]:
    """The viewer's seasons that they have watched up to the reveal, and can pool without spoiling."""
    return _finished(apart_from, watched=True)


def unwatched_seasons(apart_from: Snapshot | None = None) -> list[ListedSeason]:
    """The viewer's finished seasons whose reveal they have not viewed in the app."""
    return _finished(apart_from, watched=False)


def mark_watched(listed: ListedSeason) -> None:
    """Remembers that the viewer has seen all of a season."""
    if listed.season:
        remember_progress(listed.path, listed.season, Progress().through(listed.season))


def without_copies(paths: Iterable[Path], load: Callable[[Path], Snapshot]) -> DistinctSeasons:
    """Loads seasons, and sets copies apart. Raises SeasonError for a broken file, unless it is a copy."""
    snapshots, errors = {}, {}
    for path in {path.resolve(): path for path in paths}.values():
        try:
            snapshots[path] = load(path)
        except SeasonError as error:
            errors[path] = error
    originals = originals_of({path: snapshot.season for path, snapshot in snapshots.items()})
    snapshots = {path: snapshot for path, snapshot in snapshots.items() if path not in originals}
    for path, refusal in errors.items():
        if not (path.is_file() and (original := original_by_name(path, snapshots))):
            raise refusal
        originals[path] = original
    return DistinctSeasons(snapshots, originals)


def why_the_folder_is_unreadable() -> str | None:
    """Why the seasons folder cannot be listed. None if it can, or is not there yet."""
    try:
        _in_the_folder()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        return reason_of(error)
    return None


def examples() -> list[ListedSeason]:
    """All the examples, with those that are best to start with first."""
    order = {stem: at for at, stem in enumerate(_FIRST_EXAMPLES)}
    paths = examples_folder().glob("*.toml")
    return list(map(_listed, sorted(paths, key=lambda path: (order.get(path.stem, len(order)), path.stem))))


def first_example() -> ListedSeason:
    """The example to start with: a whole season, in the viewer's language."""
    return _listed(examples_folder() / ("vuurtoren.toml" if current() == "nl" else "lighthouse.toml"))


def opening_comment(text: str) -> str:
    """The comment at the top of a season's text, as one paragraph."""
    comment = takewhile(lambda line: line.startswith("#"), text.splitlines())
    return " ".join(line.lstrip("# ") for line in comment)


def _listed(path: Path) -> ListedSeason:
    try:
        return ListedSeason(path, load(path))
    except SeasonError:
        return ListedSeason(path, None)


def _in_the_folder() -> list[Path]:
    """The season files in the user's folder. Raises OSError."""
    return sorted(path for path in seasons_folder().iterdir() if path.match("*.toml") and path.is_file())


def _friends_among(seasons: dict[Path, Season]) -> set[Path]:
    """The files that another names as a friend's. If two name each other, the one watched less far is."""
    friends: set[Path] = set()
    for path in sorted(seasons, key=lambda path: -(progress_in(path, seasons[path]) or Progress()).episode):
        if path not in friends:
            named = (os.path.realpath(path.parent / typed_path(each)) for each in seasons[path].friends)
            friends |= {Path(each) for each in named} - {path}
    return friends


def _finished(apart_from: Snapshot | None, watched: bool) -> list[ListedSeason]:
    listed = own_seasons(apart_from)
    originals = {each.path: each.copy_of or each.path for each in listed}
    left_out = apart_from and originals.get(apart_from.path.resolve())
    own = (each for each in listed if each.is_own and each.path != left_out)
    return [each for each in own if each.season and each.season.reveal and _has_seen_reveal(each) == watched]


def _has_seen_reveal(listed: ListedSeason) -> bool:
    return REVEAL in (progress_in(listed.path, listed.season) or Progress()).seen
