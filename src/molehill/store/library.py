"""The seasons that the user has, without a sync tool's copies of them, and the examples."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from molehill.errors import SeasonError
from molehill.language import current
from molehill.season.model import Season
from molehill.season.names import bare
from molehill.store.loading import Snapshot, load
from molehill.store.spoilers import Progress, has_seen_the_reveal, progress_in, remember_progress
from molehill.system.disk import reason_of
from molehill.system.folders import examples_folder, seasons_folder, typed_path
from molehill.system.preferences import recent_seasons

# Dropbox, Nextcloud, Syncthing and Google Drive say so in the name, as does Molehill.
_CONFLICT = re.compile(r"\([^()]*[ck]onfli[ckt].*|[\W_]+(?:sync-)?(?:[ck]onfli[ckt]|conf\(|clash\b).*")
# Google Drive adds a number in brackets, and file managers a word.
_MAYBE_A_COPY = re.compile(r"^(?:copy of|kopie van) |\s*\(\d+\)$|[\W_]+(?:copy|kopie)\b.*")
# OneDrive adds the computer's name.
_COMPUTER = re.compile(r"-(?:desktop|laptop|macbook|imac)\b.*")
_FIRST_EXAMPLES = (
    "lighthouse",
    "de-mol-2022",
    "de-mol-2023",
    "football",
    "split",
    "monty-hall",
    "cliffhanger",
)


class DistinctSeasons(NamedTuple):
    """The seasons that count, and for each copy its original."""

    snapshots: dict[Path, Snapshot]
    originals: dict[Path, Path]


def originals_of(seasons: Mapping[Path, Season]) -> dict[Path, Path]:
    """For each copy, the file that counts: finished, and with the plainest name."""
    counted: list[Path] = []
    originals = {}
    for path in sorted(seasons, key=lambda path: (not seasons[path].reveal, len(path.stem))):
        copied = (other for other in counted if _are_copies(path, seasons[path], other, seasons[other]))
        if original := next(copied, None):
            originals[path] = original
        else:
            counted.append(path)
    return originals


def _named_as_a_copy_of(path: Path, others: Iterable[Path]) -> Path | None:
    """For a file that cannot be read, so that only its name can tell."""
    plainer = (other for other in others if len(other.stem) < len(path.stem))
    return next((other for other in plainer if _first_name(other) == _first_name(path)), None)


def without_copies(paths: Iterable[Path], load: Callable[[Path], Snapshot]) -> DistinctSeasons:
    """Raises SeasonError for a file with problems, unless that is a copy."""
    snapshots, errors = {}, {}
    for path in {path.resolve(): path for path in paths}.values():
        try:
            snapshots[path] = load(path)
        except SeasonError as error:
            errors[path] = error
    originals = originals_of({path: snapshot.season for path, snapshot in snapshots.items()})
    snapshots = {path: snapshot for path, snapshot in snapshots.items() if path not in originals}
    for path, refusal in errors.items():
        if not (path.is_file() and (original := _named_as_a_copy_of(path, snapshots))):
            raise refusal
        originals[path] = original
    return DistinctSeasons(snapshots, originals)


def _are_copies(path: Path, season: Season, other_path: Path, other: Season) -> bool:
    """A name may grow by anything, as with iCloud's "season 2". Then only the entries can tell."""
    casts = set(season.candidates), set(other.candidates)
    if 2 * len(casts[0] & casts[1]) <= max(map(len, casts)):
        return False
    with suppress(OSError):
        if path.samefile(other_path):
            return True
    shorter, longer = sorted((_first_name(path), _first_name(other_path)), key=len)
    if longer[: len(shorter)] != shorter:
        return False
    is_marked = any(_CONFLICT.search(bare(each.stem)) for each in (path, other_path))
    return (is_marked and shorter == longer) or _share_a_past(season, other)


def _first_name(path: Path) -> list[str]:
    """The words of the name that the file had before it was copied."""
    name = bare(path.stem)
    for addition in (_CONFLICT, _MAYBE_A_COPY, _COMPUTER):
        name = addition.sub("", name)
    return re.findall(r"\w+", name)


def _share_a_past(season: Season, other: Season) -> bool:
    """Two copies differ only in what was logged after they parted."""
    if season.reveal and other.reveal and season.reveal.named() != other.reveal.named():
        return False
    entries, other_entries = (Counter(map(repr, each.log)) for each in (season, other))
    return 3 * (entries & other_entries).total() >= 2 * min(entries.total(), other_entries.total())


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
