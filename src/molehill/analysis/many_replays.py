"""One season under many weighings of its evidence at once: at face value, or as the chance reads it."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from molehill.analysis.array_panel import Array, ArrayPanel
from molehill.analysis.doubt import pile_of
from molehill.engine.likelihood import Effect
from molehill.engine.timeline import Step, Timeline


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
        effects = (effect for stretch in self.stretches for effect in stretch.effects)
        doubted = {pile_of(effect, self.trust)[0] for effect in effects} if timeline.behind else ()
        self.start = ArrayPanel(self.names, timeline.start.standing, sorted(doubted))

    def stated(self, stretch: Stretch) -> Array:
        """A stretch's evidence as it is in the timeline, by pile and name."""
        sums = np.zeros((self.start.shape[1], len(self.names)))
        for effect in stretch.effects:
            pile, row = self.start.placed(effect, self.trust)
            sums[pile] += row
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


def _stretches(at_face_value: list[Step], steps: list[Step], with_certainties: bool) -> Iterator[Stretch]:
    effects: list[Effect] = []
    for stated, step in zip(at_face_value, steps, strict=True):
        rule = next((effect for effect in step.effects if effect.role == "rule"), None)
        if rule or step.turn:
            # The odds that a leaver held are those from before the facts that their leaving brings.
            yield Stretch(effects, rule, stated)
            effects = []
        for effect in step.effects:
            if effect is not rule:
                effects.append(effect)
                if with_certainties and effect.counted.rules_out:
                    yield Stretch(effects, effect._replace(counted=effect.counted.certain_part()))
                    effects = []
    yield Stretch(effects)
