"""What the odds would be without some judgements, for a fraction of what a replay costs."""

from collections.abc import Collection, Iterable

import numpy as np

from molehill.analysis.doubt import worth_of
from molehill.analysis.many_replays import Array, ManyReplays
from molehill.engine.likelihood import Effect
from molehill.engine.overlap import NO_OVERLAPS, may_overlap
from molehill.engine.timeline import Timeline, leaders_of


class Without:
    """`judged` are the judgements that still count, and `rows` what each says about each name."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, steps = timeline, timeline.current_steps
        self.replays = replays = ManyReplays(timeline)
        self.judged = [step for step in steps if step.effects and step.entry.role == "judgement"]
        self._stretch_of = {
            effect.source: at
            for at, stretch in enumerate(replays.stretches)
            for effect in stretch.effects
            if not effect.for_overlap
        }
        self._sums = np.array([replays.stated(stretch) for stretch in replays.stretches])
        self.rows = np.zeros((len(self.judged), len(replays.names)))
        for row, step in zip(self.rows, self.judged, strict=True):
            row += replays.added_by(step.effects[0])
        self._spots = np.array(
            [(self._stretch_of[step.place], replays.pile(step.effects[0])) for step in self.judged], dtype=int
        ).reshape(-1, 2)
        # A fact that a clue outweighed counts again once that clue is gone, so overlaps are weighed anew.
        overlapping = {(step.entry.episode, name) for step in steps for name in step.counted_once}
        episodes = {episode for episode, _ in overlapping}
        self._overlapping = [
            step
            for step in steps
            if step.entry.episode in episodes
            and any((step.entry.episode, name) in overlapping for name in step.entry.named())
        ]
        for step in self._overlapping:
            self._add(self._sums, step.place, (effect for effect in step.effects if effect.for_overlap), -1)

    @property
    def cost(self) -> int:
        """Roughly what one question takes, in tenths of a millisecond."""
        return len(self.replays.stretches) + len(self._overlapping) // 2 + len(self.judged) // 100

    def leaders(self, removed: Collection[int]) -> list[str]:
        """Who stands highest without the judgements at these indexes of `judged`."""
        sums, rows = self._sums.copy(), list(removed)
        np.subtract.at(sums, tuple(self._spots[rows].T), self.rows[rows])
        places, overlaps = {self.judged[at].place for at in rows}, NO_OVERLAPS
        for step in self._overlapping:
            for effect in step.effects:
                if step.place not in places and may_overlap(step.entry, step.place, effect):
                    playing = step.before.game.playing
                    overlaps, corrections = overlaps.with_entry(
                        step.entry, effect, playing, self.worth(effect)
                    )
                    self._add(sums, step.place, corrections, 1)
        logs = self.replays.run(sums[:, None], places).logs[0]
        return leaders_of(dict(zip(self.replays.names, logs.tolist(), strict=True)))

    def worth(self, effect: Effect) -> float:
        return worth_of(effect, self._timeline.season.trust) if self._timeline.behind else 1.0

    def _add(self, sums: Array, place: int, corrections: Iterable[Effect], sign: int) -> None:
        for effect in corrections:
            sums[self._stretch_of[place], self.replays.pile(effect)] += sign * self.replays.added_by(effect)
