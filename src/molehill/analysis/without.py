"""What the odds would be without some judgements, for a fraction of what a replay costs."""

from collections.abc import Collection, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from molehill.analysis.array_panel import Array
from molehill.analysis.doubt import worth_of
from molehill.analysis.many_replays import replays_of
from molehill.engine.likelihood import Effect
from molehill.engine.overlap import Overlaps
from molehill.engine.timeline import Step, Timeline, leaders_of

_COST_OF_AN_OVERLAP = 4


def least_cost(timeline: Timeline) -> int:
    """What `Without.cost` is at least, without finding all the entries that overlap."""
    overlapping = sum(step.effects[-1].for_overlap for step in timeline.current_steps if step.effects)
    return len(replays_of(timeline).stretches) + _COST_OF_AN_OVERLAP * overlapping


class Without:
    """`judged` are the judgements that still count, and `rows` what each says about each name."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, steps = timeline, timeline.current_steps
        self.replays = replays_of(timeline)
        self.judged = [step for step in steps if step.effects and step.entry.role == "judgement"]
        # A fact that a clue outweighed counts again once that clue is gone, so overlaps are weighed anew.
        tasks = [step for step in steps if step.effects and step.effects[0].lifts]
        twice: dict[int, set[str]] = {}
        for step in tasks:
            if step.effects[-1].for_overlap:
                twice.setdefault(step.entry.episode, set()).update(step.counted_once)
        self._overlapping: dict[int, dict[int, Step]] = {episode: {} for episode in twice}
        for step in tasks:
            episode, lifts = step.entry.episode, step.effects[0].lifts
            if episode in twice and lifts and not twice[episode].isdisjoint(lifts()):
                self._overlapping[episode][step.place] = step

    @cached_property
    def _stretch_of(self) -> dict[int, int]:
        stretches = enumerate(self.replays.stretches)
        return {
            each.source: at for at, stretch in stretches for each in stretch.effects if not each.for_overlap
        }

    @cached_property
    def _placed(self) -> tuple[NDArray[np.int_], Array]:
        piles, rows = self.replays.placed([step.effects[0] for step in self.judged])
        return np.array([[self._stretch_of[step.place] for step in self.judged], piles], dtype=int), rows

    @property
    def rows(self) -> Array:
        return self._placed[1]

    @property
    def cost(self) -> int:
        """Roughly what one question takes at most, in tenths of a millisecond."""
        overlapping = sum(map(len, self._overlapping.values()))
        return len(self.replays.stretches) + _COST_OF_AN_OVERLAP * overlapping + len(self.judged) // 100

    def leaders(self, removed: Collection[int]) -> list[str]:
        """Who stands highest without the judgements at these indexes of `judged`."""
        sums, rows = self.replays.stated.copy(), list(removed)
        np.subtract.at(sums, tuple(self._placed[0][:, rows]), self.rows[rows])
        places = {self.judged[at].place for at in rows}
        for steps in self._overlapping.values():
            if not places.isdisjoint(steps):
                self._weigh_anew(sums, steps.values(), places)
        logs = self.replays.run(sums[:, None], places).logs()[0]
        return leaders_of(dict(zip(self.replays.names, logs.tolist(), strict=True)))

    def _weigh_anew(self, sums: Array, steps: Iterable[Step], removed: set[int]) -> None:
        overlaps = Overlaps(worth=self.worth)
        for place, entry, effects, *_ in steps:
            self._add(sums, place, (effect for effect in effects if effect.for_overlap), -1)
            if place not in removed:
                self._add(sums, place, overlaps.add(entry, effects), 1)

    def worth(self, effect: Effect) -> float:
        return worth_of(effect, self._timeline.season.trust) if self._timeline.behind else 1.0

    def _add(self, sums: Array, place: int, corrections: Iterable[Effect], sign: int) -> None:
        start = self.replays.start
        for effect in corrections:
            pile, scale = start.pile(effect, self.replays.trust)
            row = sums[self._stretch_of[place], pile]
            for name, change in effect.counted.named.items():
                row[start.column_of[name]] += sign * scale * change
