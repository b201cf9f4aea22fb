"""One season under many weighings of its evidence at once: at face value, or as the chance reads it."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from molehill.analysis.array_panel import Array, ArrayPanel
from molehill.analysis.doubt import pile_of
from molehill.engine.likelihood import Effect
from molehill.engine.tables.arrays import rows_of
from molehill.engine.timeline import Step, Timeline

_Item = TypeVar("_Item")


def in_batches(items: Sequence[_Item], size: int = 128) -> Iterator[Sequence[_Item]]:
    """Enough at a time to spread the cost of a call to numpy, and few enough to take little memory."""
    return (items[first : first + size] for first in range(0, len(items), size))


class Stretch(NamedTuple):
    """The judgements and facts up to an event: what a rule or a certainty has `shown`, and `step`'s turn."""

    effects: list[Effect]
    shown: Effect | None = None
    step: Step | None = None


class ManyReplays:
    """Evidence comes summed by stretch, as an array by weighing, pile and name."""

    def __init__(self, timeline: Timeline, with_certainties: bool = True) -> None:
        self.names, self.trust = timeline.season.names, timeline.season.trust
        self.stretches = list(_stretches(timeline.face_value.steps, timeline.steps, with_certainties))
        kinds = {(each.role, each.word): each for stretch in self.stretches for each in stretch.effects}
        doubted = {pile_of(effect, self.trust)[0] for effect in kinds.values()} if timeline.behind else ()
        self.start = ArrayPanel(self.names, timeline.start.standing, sorted(doubted))
        self._spots = {kind: self.start.pile(effect, self.trust) for kind, effect in kinds.items()}

    def placed(self, effects: Sequence[Effect]) -> tuple[list[int], Array]:
        """The pile that each effect goes on, and what it adds there."""
        rows = rows_of([effect.counted for effect in effects], self.names)
        if rows.min(initial=0) == -np.inf:
            for at in np.flatnonzero(np.isneginf(rows).any(axis=1)).tolist():
                rows[at] = self.start.row(effects[at].counted.graded_part())
        if not self.start.doubted:
            return [0] * len(effects), rows
        spots = [self._spots[effect.role, effect.word] for effect in effects]
        if self.trust:
            rows.T[:] *= [scale for _, scale in spots]
        return [pile for pile, _ in spots], rows

    def by_pile(self, effects: Sequence[Effect]) -> Array:
        """What effects add, by effect, pile and name."""
        evidence = np.zeros((len(effects), self.start.shape[1], len(self.names)))
        piles, rows = self.placed(effects)
        evidence[np.arange(len(effects)), piles] = rows
        return evidence

    @cached_property
    def stated(self) -> Array:
        """The evidence as it is in the timeline, by stretch, pile and name."""
        sums = np.zeros((len(self.stretches), self.start.shape[1], len(self.names)))
        effects = [effect for stretch in self.stretches for effect in stretch.effects]
        stretch_of = np.repeat(np.arange(len(sums)), [len(stretch.effects) for stretch in self.stretches])
        for batch, stretches in zip(in_batches(effects), in_batches(stretch_of.tolist()), strict=True):
            piles, rows = self.placed(batch)
            cells, cell_of = np.unique(np.array(stretches, int) * sums.shape[1] + piles, return_inverse=True)
            sums.reshape(-1, len(self.names))[cells] += np.equal.outer(range(len(cells)), cell_of) @ rows
        return sums

    def before_events(self, evidence: Iterable[Array], ignored: Container[int] = ()) -> Iterator[ArrayPanel]:
        """The panel at the end of each stretch's evidence. The certainties at `ignored` are left out."""
        panel = self.start
        for (effects, shown, step), added in zip(self.stretches, evidence, strict=True):
            yield (before := panel.taking(added) if effects else panel)
            panel = before.shown(shown.counted) if shown and shown.source not in ignored else before
            if step and step.turn:
                panel = panel.after(step.turn, before, step.after.standing)

    def run(self, evidence: Iterable[Array], ignored: Container[int] = ()) -> ArrayPanel:
        return deque(self.before_events(evidence, ignored), maxlen=1)[0]


_MADE: WeakKeyDictionary[Timeline, ManyReplays] = WeakKeyDictionary()


def replays_of(timeline: Timeline) -> ManyReplays:
    """One for all the questions that are asked of a timeline."""
    return _MADE.get(timeline) or _MADE.setdefault(timeline, ManyReplays(timeline))


def _stretches(at_face_value: list[Step], steps: list[Step], with_certainties: bool) -> Iterator[Stretch]:
    effects: list[Effect] = []
    for stated, step in zip(at_face_value, steps, strict=True):
        rule = step.effects[0] if step.effects and step.effects[0].role == "rule" else None
        if rule or step.turn:
            # The odds that a leaver held are those from before the facts that their leaving brings.
            yield Stretch(effects, rule, stated)
            effects = []
        for effect in step.effects:
            if effect is not rule:
                effects.append(effect)
                if with_certainties and effect.role != "fact" and effect.counted.rules_out:
                    yield Stretch(effects, effect._replace(counted=effect.counted.certain_part()))
                    effects = []
    yield Stretch(effects)
