"""Season files as records: each candidate's attempts, and their answers about a mole who is known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from molehill.analysis.scoring.review import guesses
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, later_problem
from molehill.language import tr
from molehill.rates.records import Records
from molehill.season.entries import Attempts
from molehill.store.library import without_copies
from molehill.store.loading import load_snapshot


class _CandidateRecord(NamedTuple):
    """One candidate's hits and trials in one season. `lucky` is the hits that guessing would give."""

    name: str
    hits: int
    trials: int
    lucky: float = 0


def read_seasons(paths: Sequence[Path], episode: int | None) -> list[Records]:
    """The records of attempts, and those of answers: whichever there are. A candidate has a row a season."""
    snapshots, _ = without_copies(paths, lambda path: load_snapshot(path, episode))
    paths = list(snapshots)
    timelines = [snapshots[path].timeline for path in paths]
    titles = [path.stem for path in paths]
    if len(set(titles)) < len(titles):
        titles = list(map(str, paths))
    source = str(paths[0]) if len(paths) == 1 else tr("{count} files", count=len(paths))
    doubt = " ".join(
        str(later_problem(str(path), snapshot.season.wording))
        for path, snapshot in snapshots.items()
        if snapshot.sound_until is not None
    )
    found: list[Records] = []
    for counts, count in (("attempts", _attempts), ("answers", _answers)):
        rows = [
            (title, tally) for title, each in zip(titles, timelines, strict=True) for tally in count(each)
        ]
        if rows:
            found.append(replace(_records(source, counts, rows), doubt="" if found else doubt))
    if not found:
        cause = tr("{source}: there is nothing to count so far.", source=source)
        raise MolehillError(cause, tr("Log attempts, or answers: those count after the reveal."))
    return found


def _records(source: str, counts: str, rows: list[tuple[str, _CandidateRecord]]) -> Records:
    names, hits, trials, lucky = zip(*(tally for _, tally in rows), strict=True)
    columns = {"season": [title for title, _ in rows]}
    by_chance = np.array(lucky) / np.array(trials) if counts == "answers" else None
    if by_chance is not None:
        columns["guessing"] = [f"{guess:.6f}" for guess in by_chance]
    return Records(source, counts, list(names), np.array(hits), np.array(trials), columns, guesses=by_chance)


def _attempts(timeline: Timeline) -> list[_CandidateRecord]:
    passed: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    for step in timeline.steps:
        if isinstance(step.entry, Attempts) and not step.entry.off:
            passed.update(step.entry.passed)
            failed.update(step.entry.failed)
    if not passed.total() + failed.total():
        return []
    return [_CandidateRecord(name, passed[name], passed[name] + failed[name]) for name in timeline.odds]


def _answers(timeline: Timeline) -> list[_CandidateRecord]:
    tallies = {name: _CandidateRecord(name, 0, 0) for name in timeline.season.names}
    for guess in guesses(timeline):
        name, hits, trials, lucky = tallies[guess.by]
        tallies[name] = _CandidateRecord(name, hits + guess.is_hit, trials + 1, lucky + guess.by_chance)
    return [tally for tally in tallies.values() if tally.trials]
