"""The options that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from molehill.cli.output import print_error
from molehill.cli.parsing import expanded as expanded
from molehill.cli.parsing import whole_number as whole_number
from molehill.errors import MolehillError
from molehill.language import tr

# A command that reads no season should not wait for pydantic.
if TYPE_CHECKING:
    from molehill.engine.timeline import Timeline
    from molehill.season.model import Season
    from molehill.store.loading import Snapshot


def add_files(parser: argparse.ArgumentParser, help: str = "") -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help=help or None)


def add_options(
    parser: argparse.ArgumentParser, *, json: bool = True, ascii: bool = True, face_value: bool = False
) -> None:
    parser.add_argument("--episode", type=whole_number, metavar="N", help=tr("hide all that is later"))
    if face_value:
        parser.add_argument(
            "--face-value", action="store_true", help=tr("take your numbers as they were typed")
        )
    if ascii:
        parser.add_argument("--ascii", action="store_true", help=tr("write 7-bit text"))
    if json:
        parser.add_argument("--json", action="store_true", help=tr("write JSON, with chances from 0 to 1"))


def _loaded(path: Path, episode: int | None) -> Snapshot:
    from molehill.store.loading import load_snapshot
    from molehill.store.spoilers import later_problem

    snapshot = load_snapshot(path, episode)
    if snapshot.sound_until is not None:
        print_error(str(later_problem(str(path), snapshot.season.is_question)))
    return snapshot


def season_of(path: Path, episode: int | None) -> Season:
    return _loaded(path, episode).season


def timeline_of(arguments: argparse.Namespace) -> Timeline:
    """The chances, or with --face-value the odds as they were typed."""
    from molehill.analysis.chance import chance_of

    timeline = _loaded(arguments.file, arguments.episode).timeline
    return timeline if getattr(arguments, "face_value", False) else chance_of(timeline)


def distinct_files(paths: Iterable[Path], episode: int | None) -> dict[Path, Snapshot]:
    """A file that is named twice counts once, and so does one that a sync tool has copied."""
    from molehill.store.copies import without_copies

    snapshots, originals = without_copies(paths, lambda path: _loaded(path, episode))
    for copy, original in originals.items():
        print_error(tr("{copy}: left out, as it is a copy of {original}.", copy=copy, original=original))
    return snapshots


def timelines_by_file(arguments: argparse.Namespace) -> dict[Path, Timeline]:
    """At face value."""
    return {path: each.timeline for path, each in distinct_files(arguments.files, arguments.episode).items()}


def candidate(timeline: Timeline, typed: str | None) -> str:
    """Whom the start of a name means, or the leader."""
    from molehill.season.names import Roster

    roster = Roster(timeline.odds, is_question=timeline.season.is_question)
    try:
        return roster.complete(typed) if typed else timeline.leaders[0]
    except ValueError as error:
        raise MolehillError(str(error)) from None
