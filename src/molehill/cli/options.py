"""The options that several commands share."""

import argparse
from pathlib import Path

from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.season.model import Season
from molehill.season.names import Roster
from molehill.store.loading import load, load_snapshot


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def add_options(
    parser: argparse.ArgumentParser, *, json: bool = True, ascii: bool = True, face_value: bool = False
) -> None:
    parser.add_argument("--episode", type=whole_number, metavar="N", help="hide all that is later")
    if face_value:
        parser.add_argument("--face-value", action="store_true", help="take your numbers as they were typed")
    if ascii:
        parser.add_argument("--ascii", action="store_true", help="write 7-bit text")
    if json:
        parser.add_argument("--json", action="store_true", help="write JSON, with chances from 0 to 1")


def cut(season: Season, episode: int | None) -> Season:
    return season if episode is None else season.until(min(episode, season.last_episode))


def timeline_of(arguments: argparse.Namespace) -> Timeline:
    snapshot = load_snapshot(arguments.file)
    return replay(cut(snapshot.season, arguments.episode), earlier=snapshot.timeline)


def seasons_of(arguments: argparse.Namespace) -> list[Season]:
    """A file that is named twice counts once."""
    paths: dict[Path, Path] = {path.resolve(): path for path in arguments.files}
    return [cut(load(path), arguments.episode) for path in paths.values()]


def candidate(timeline: Timeline, typed: str | None) -> str:
    """Whom the start of a name means, or the leader."""
    try:
        return Roster(timeline.odds).complete(typed) if typed else timeline.leaders[0]
    except ValueError as error:
        raise MolehillError(str(error)) from None
