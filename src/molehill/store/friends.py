"""Friends' season files. They are only ever read."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from molehill.analysis.friends.season import Friend, Trouble, friend_of, unused_name
from molehill.engine.timeline import Timeline
from molehill.errors import BadValue, MolehillError
from molehill.language import tr
from molehill.season.model import Season
from molehill.season.names import fold, tidy
from molehill.store.loading import load_snapshot
from molehill.system.folders import typed_path


def read_friends(timeline: Timeline, season_path: Path, more: Iterable[Path] = ()) -> list[Friend]:
    """The friends that the season lists, and `more`, as far as `timeline` goes. A file counts once."""
    paths: dict[str, Path] = {}
    for path in (*(path_of(written, season_path) for written in timeline.season.friends), *more):
        paths.setdefault(_identity(path), path)
    stems = Counter(fold(_stem(path)) for path in paths.values())
    friends: list[Friend] = []
    for path in paths.values():
        name = _stem(path)
        if stems[fold(name)] > 1:
            # Friends who share a folder each tend to give their files the same name.
            name = f"{path.absolute().parent.name}/{name}"
        name = unused_name(name, (each.name for each in friends))
        theirs = _timeline_in(path, timeline.episode, season_path)
        friends.append(Friend(name, theirs) if isinstance(theirs, str) else friend_of(name, theirs, timeline))
    return friends


def friend_to_store(typed: str, timeline: Timeline, season_path: Path) -> str:
    """What goes in `friends` for a typed or dragged path. Raises BadValue unless it is a new friend's."""
    if not typed.strip():
        raise BadValue(tr("Which file?"), tr("Type or drag in the path of your friend's season file."))
    path = typed_path(typed)
    if not os.path.exists(path):  # noqa: PTH110
        path = _folder_of(season_path) / path
    if _identity(path) in (_identity(path_of(each, season_path)) for each in timeline.season.friends):
        raise BadValue(tr("{name} is among your friends already.", name=_stem(path)))
    load_friend(path, timeline, season_path)
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, _folder_of(season_path))).as_posix()
    except ValueError:  # Windows has no relative path to another drive.
        return path.absolute().as_posix()


def load_friend(path: Path, timeline: Timeline, season_path: Path) -> tuple[str, Season]:
    """A friend's name, and all of their season up to the episode of `timeline`, watched or not.

    Raises BadValue unless that is a friend's file of this season.
    """
    name, theirs = _stem(path), _timeline_in(path, timeline.episode, season_path)
    match theirs:
        case "missing":
            raise BadValue(tr("There is no such file."), tr("Check the path, or drag the file in."))
        case "own file":
            raise BadValue(tr("That is your own file."), tr("Choose a friend's."))
        case str():
            raise BadValue(tr("That file cannot be read as a season."), tr("Ask for a new copy."))
    if friend_of(name, theirs, timeline).trouble:
        raise BadValue(tr("That file has other names than yours."), tr("Is it about the same season?"))
    return name, theirs.season


def path_of(written: str, season_path: Path) -> Path:
    """The file that an item of `friends` names. One that was written on Windows has backslashes."""
    return _folder_of(season_path) / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111


def _timeline_in(path: Path, episode: int, season_path: Path) -> Timeline | Trouble:
    """A friend's odds up to `episode`, or why their file cannot be used."""
    if not os.path.isfile(path):  # noqa: PTH113
        return "missing"
    if _identity(path) == _identity(season_path):
        return "own file"
    try:
        return load_snapshot(path, episode).timeline
    except MolehillError:
        # What is wrong with it stays unsaid, as that could name tonight's leaver.
        return "broken"


def _folder_of(season_path: Path) -> Path:
    return season_path.resolve().parent


def _identity(path: Path) -> str:
    """A text that is the same for all the paths to one file."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return str(path.absolute())
    return f"{found.st_dev} {found.st_ino or path.resolve()}"


def _stem(path: Path) -> str:
    return tidy(path.stem if path.suffix.lower() == ".toml" else path.name)
