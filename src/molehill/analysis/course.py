"""A timeline's odds after each effect in it, worked out many at a time."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from molehill.analysis.array_panel import Array, log_sums, normalised
from molehill.analysis.many_replays import ManyReplays, in_batches, replays_of
from molehill.analysis.surprise import own_evidence
from molehill.engine.tables import columns_of
from molehill.engine.tables.arrays import columns_among, rows_of
from molehill.engine.timeline import Step, Timeline

_BLOCK = 1024
# Every reader's odds after this many still fit in a processor's cache.
_MOVES_AT_A_TIME = 40

Moves = list[tuple[int, str | None]]


def moves_in(step: Step) -> Moves:
    """To which entry and word each move of the odds is owed. The rules come first, and have no word."""
    effects = step.effects
    moves: Moves = [(each.source, each.word) for each in effects if each.role != "rule"]
    return [(step.place, None), *moves] if step.turn or len(moves) < len(effects) else moves


class Course:
    """`log_odds` has those of `name` after each move, against `rival` or the rest."""

    def __init__(self, timeline: Timeline, name: str | None = None, rival: str | None = None) -> None:
        self._steps, self._names = timeline.steps, timeline.season.names
        self.moves = list(map(moves_in, timeline.steps))
        ends = np.cumsum([0, *map(len, self.moves)])
        # The logs at the start, and after each step.
        self._logs = np.empty((len(ends), len(self._names)))
        self.log_odds: list[float] = []
        done = 0
        parts = _as_read(replays_of(timeline)) if timeline.behind else _at_face_value(timeline, self.moves)
        for block in _in_blocks(parts):
            first, last = np.searchsorted(ends, [done, done + len(block)])
            self._logs[first:last] = block[ends[first:last] - done]
            done += len(block)
            if name:
                self.log_odds += self._log_odds(block, name, rival).tolist()
        del self.log_odds[:1]

    def _log_odds(self, logs: Array, name: str, rival: str | None) -> Array:
        column = self._names.index(name)
        own = logs[:, column]
        with np.errstate(divide="ignore", invalid="ignore"):
            if rival:
                return np.asarray(own - logs[:, self._names.index(rival)])
            others = np.log1p(-np.exp(own))
        # Near certainty, what is left for the others would be lost in the rounding.
        high = own >= -0.1
        others[high] = np.logaddexp.reduce(np.delete(logs[high], column, axis=1), axis=1)
        return np.asarray(own - others)

    def moved(self) -> list[float]:
        """For each step, as `surprise.moved_by`."""
        moved: list[float] = []
        for first in range(0, len(self._steps), _BLOCK):
            changes = np.diff(np.exp(self._logs[first : first + _BLOCK + 1]), axis=0)
            moved += (np.abs(changes).sum(axis=1) / 2).tolist()
        return moved

    def surprises(self) -> list[float]:
        """For each step, as `surprise.surprise_of`."""
        bits: list[float] = []
        for steps in in_batches(self._steps, _BLOCK):
            bits += self._surprises(steps, self._logs[len(bits) : len(bits) + len(steps)]).tolist()
        return bits

    def _surprises(self, steps: Sequence[Step], logs: Array) -> Array:
        evidence = rows_of([own_evidence(step) for step in steps], self._names)
        has_some, plays = evidence.any(axis=1), self._who_plays_before(steps)
        evidence, logs, plays = evidence[has_some], logs[has_some], plays[has_some]
        at_even_odds = log_sums(np.where(plays, evidence, -math.inf)) - np.log(plays.sum(axis=1))
        bits = np.zeros(len(steps))
        bits[has_some] = (at_even_odds - log_sums(logs + evidence)) / math.log(2)
        return bits

    def _who_plays_before(self, steps: Sequence[Step]) -> Array:
        changes, column_of = np.zeros((len(steps) + 1, len(self._names))), columns_of(self._names)
        changes[0, columns_among(steps[0].before.game.playing, self._names)] = 1
        for at, step in enumerate(steps, 1):
            if turn := step.turn:
                for name in turn.leaving + turn.arriving:
                    changes[at, column_of[name]] = 1 if turn.arriving else -1
        return changes.cumsum(axis=0)[:-1]


def _at_face_value(timeline: Timeline, moves: list[Moves]) -> Iterator[Array]:
    """The logs at the start and after each move: those after its step, less the moves still to come."""
    names = timeline.season.names
    yield rows_of([(timeline.start.standing.logs, -math.inf)], names)
    moving = [(step, len(own)) for step, own in zip(timeline.steps, moves, strict=True) if own]
    for batch in in_batches(moving):
        counts = [count for _, count in batch]
        logs = rows_of([(step.after.standing.logs, -math.inf) for step, _ in batch], names).repeat(counts, 0)
        # Only a step's first move can rule anyone out, so these are finite.
        later = rows_of([each.counted for step, n in batch if n > 1 for each in step.effects[1 - n :]], names)
        if len(later):
            sums, later_counts = np.pad(later.cumsum(axis=0), ((1, 0), (0, 0))), np.subtract(counts, 1)
            to_come = sums[later_counts.cumsum().repeat(later_counts)] - sums[:-1]
            unfinished = np.delete(np.arange(len(logs)), np.cumsum(counts) - 1)
            logs[unfinished] = normalised(logs[unfinished] - to_come)[0]
        yield logs


def _as_read(replays: ManyReplays) -> Iterator[Array]:
    """The same for the chance, whose odds a timeline does not keep."""
    panel = replays.start
    yield panel.logs()
    for effects, shown, step in replays.stretches:
        logs = np.empty((0, len(replays.names)))
        for batch in in_batches(effects, _MOVES_AT_A_TIME):
            yield logs
            so_far = replays.by_pile(batch).cumsum(axis=0)
            logs, panel = panel.logs(so_far), panel.taking(so_far[-1:])
        before, panel = panel, panel.shown(shown.counted) if shown else panel
        if step and step.turn:
            panel = panel.after(step.turn, before, step.after.standing)
        # A certainty is one move with the rest of its effect.
        yield logs[:-1] if shown and not step else logs
        if shown or step:
            yield panel.logs()


def _in_blocks(parts: Iterable[Array]) -> Iterator[Array]:
    waiting, rows = [], 0
    for part in parts:
        waiting.append(part)
        if (rows := rows + len(part)) >= _BLOCK:
            yield np.concatenate(waiting)
            waiting, rows = [], 0
    if rows:
        yield np.concatenate(waiting)
