"""The seasons that the user has, and the examples."""

import os
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from molehill.errors import SeasonError
from molehill.season.model import Season
from molehill.store.copies import originals_of
from molehill.store.loading import Snapshot, load
from molehill.store.places import examples_folder, seasons_folder, typed_path
from molehill.store.preferences import has_seen_the_reveal, recent_seasons, remember_watched, watched_until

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


def own_seasons(opened: Snapshot | None = None) -> list[ListedSeason]:
    """Those opened lately, latest first, and then the rest of the folder. One that is open is not read again."""
    paths = (*recent_seasons(), *sorted(seasons_folder().glob("*.toml")))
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
    for path in sorted(seasons, key=lambda path: -watched_until(path, seasons[path])):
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
        remember_watched(listed.path, listed.season, listed.season.last_episode)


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
