"""The seasons that a command's arguments name."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from molehill.cli.output import print_error
from molehill.engine.replay import chance_of
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, later_problem
from molehill.language import tr
from molehill.season.roster import Roster
from molehill.store.library import without_copies
from molehill.store.loading import Snapshot, load_snapshot


def timeline_of(arguments: argparse.Namespace) -> Timeline:
    """The chances, or with --face-value the odds as they were typed."""
    timeline = _load(arguments.file, arguments.episode).timeline
    return timeline if getattr(arguments, "face_value", False) else chance_of(timeline)


def timelines_by_file(arguments: argparse.Namespace) -> dict[Path, Timeline]:
    """The odds at face value in each of the distinct files."""
    return {path: each.timeline for path, each in distinct_files(arguments.files, arguments.episode).items()}


def distinct_files(paths: Iterable[Path], episode: int | None) -> dict[Path, Snapshot]:
    """Loads each season once, also if it is named twice or a sync tool has copied it."""
    snapshots, originals = without_copies(paths, lambda path: _load(path, episode))
    for copy, original in originals.items():
        print_error(tr("{copy}: left out, as it is a copy of {original}.", copy=copy, original=original))
    return snapshots


def candidate_named(timeline: Timeline, typed: str | None) -> str:
    """Whom the start of a name means, or the leader."""
    roster = Roster(timeline.odds, wording=timeline.season.wording)
    try:
        return roster.complete(typed) if typed else timeline.leaders[0]
    except ValueError as error:
        raise MolehillError(str(error)) from None


def _load(path: Path, episode: int | None) -> Snapshot:
    """Loads a season up to `episode`, and warns if a later one has a problem."""
    snapshot = load_snapshot(path, episode)
    if snapshot.sound_until is not None:
        print_error(str(later_problem(str(path), snapshot.season.wording)))
    return snapshot
