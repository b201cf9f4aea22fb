"""The seasons that the user has, and the examples."""

import os
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from molehill.errors import SeasonError
from molehill.language import current
from molehill.season.model import Season
from molehill.store.copies import originals_of
from molehill.store.disk import reason_of
from molehill.store.loading import Snapshot, load
from molehill.store.places import examples_folder, seasons_folder, typed_path
from molehill.store.preferences import recent_seasons
from molehill.store.progress import Progress, has_seen_the_reveal, progress_in, remember_progress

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
    """`season` is None if the file cannot be used. It `is_friends` if another names it as a friend's."""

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


def _listed(path: Path) -> ListedSeason:
    try:
        return ListedSeason(path, load(path))
    except SeasonError:
        return ListedSeason(path, None)


def _in_the_folder() -> list[Path]:
    """Raises OSError."""
    return sorted(path for path in seasons_folder().iterdir() if path.match("*.toml") and path.is_file())


def why_the_folder_is_unreadable() -> str | None:
    """None if the seasons folder can be read, or is not there yet."""
    try:
        _in_the_folder()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        return reason_of(error)
    return None


def own_seasons(opened: Snapshot | None = None) -> list[ListedSeason]:
    """Those opened lately, latest first, and then the rest of the folder. The `opened` one is at hand."""
    paths = recent_seasons()
    with suppress(OSError):
        paths += _in_the_folder()
    at_hand = opened and opened.path.resolve()
    listed = [
        ListedSeason(path, opened.season) if opened and path == at_hand else _listed(path)
        for path in dict.fromkeys(path.resolve() for path in paths if path.is_file())
    ]
    seasons = {each.path: each.season for each in listed if each.season}
    friends = _friends_among(seasons)
    originals = originals_of({path: season for path, season in seasons.items() if path not in friends})
    return [
        each._replace(copy_of=originals.get(each.path), is_friends=each.path in friends) for each in listed
    ]


def _friends_among(seasons: dict[Path, Season]) -> set[Path]:
    """Friends name each other. The viewer's is then the file that they took furthest in the app."""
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
    return [
        each
        for each in listed
        if each.is_own and each.path != left_out and each.season and each.season.reveal
        if has_seen_the_reveal(each.path, each.season) == watched
    ]


def finished_seasons(apart_from: Snapshot | None = None) -> list[ListedSeason]:
    """The viewer's own that they have watched up to the reveal: only these can be pooled without spoiling."""
    return _finished(apart_from, watched=True)


def unwatched_seasons(apart_from: Snapshot | None = None) -> list[ListedSeason]:
    """The viewer's own whose reveal has not been viewed in the app. They may have seen it all the same."""
    return _finished(apart_from, watched=False)


def mark_watched(listed: ListedSeason) -> None:
    if listed.season:
        remember_progress(listed.path, listed.season, Progress().through(listed.season))


def first_example() -> ListedSeason:
    """A whole season, in the viewer's language."""
    return _listed(examples_folder() / ("vuurtoren.toml" if current() == "nl" else "lighthouse.toml"))


def examples() -> list[ListedSeason]:
    order = {stem: at for at, stem in enumerate(_FIRST_EXAMPLES)}
    paths = sorted(
        examples_folder().glob("*.toml"), key=lambda path: (order.get(path.stem, len(order)), path.stem)
    )
    return list(map(_listed, paths))


def opening_comment(text: str) -> str:
    """The comment at the top of a season's text, as one paragraph."""
    return " ".join(
        line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), text.splitlines())
    )
