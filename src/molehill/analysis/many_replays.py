"""One season under many weighings of its evidence at once, in numpy: face value or the chance."""

import math
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from molehill.analysis.doubt import PILE_SCALE, Pile, doubts_about, pile_of
from molehill.engine.game import Turn
from molehill.engine.likelihood import Effect, Likelihood
from molehill.engine.standing import RETURN_SHARE
from molehill.engine.timeline import Timeline
from molehill.stats.logs import log

Array = NDArray[np.float64]
_NEXT_TO_IMPOSSIBLE = -700.0


class Stretch(NamedTuple):
    """The judgements and facts up to an event, and that event: a rule or a certainty, a turn, or both."""

    effects: list[Effect]
    shown: Effect | None
    turn: Turn | None
    playing: tuple[str, ...]


class Outcome(NamedTuple):
    """For each weighing: the last log odds, and the log of how likely it found the events."""

    logs: Array
    foresight: Array


class ManyReplays:
    """Evidence comes summed by stretch, as an array by weighing, pile and name. Face value has one pile."""

    def __init__(self, timeline: Timeline, with_certainties: bool = True) -> None:
        self.names, self._trust = timeline.season.names, timeline.season.trust
        self._columns = {name: column for column, name in enumerate(self.names)}
        self._start = self.row(Likelihood(timeline.start.standing.logs, -math.inf))
        self.stretches = _stretches(timeline, with_certainties)
        self._cast = timeline.start.game.playing
        effects = (effect for stretch in self.stretches for effect in stretch.effects)
        self._doubted = (
            sorted({pile_of(effect, self._trust)[0] for effect in effects}) if timeline.behind else []
        )
        self.piles = len(self._doubted) or 1
        sorts = {pile is Pile.FACTS: doubts_about(pile) for pile in self._doubted}
        readers = list(product(*sorts.values()))
        self.readers = len(readers)
        self._says = np.log([math.prod(doubt.say for doubt in reader) for reader in readers])
        counts = [{pile: n for doubt in reader for pile, n in doubt.counts.items()} for reader in readers]
        self._counts = np.array([[each[pile] for pile in self._doubted] or [1.0] for each in counts])
        self._softens = np.array([[pile is not Pile.FACTS] for pile in self._doubted])

    def row(self, likelihood: Likelihood) -> Array:
        if 4 * len(likelihood.named) > len(self.names):
            return np.array(likelihood.row(self.names))
        row = np.full(len(self.names), likelihood.rest, dtype=float)
        for name, value in likelihood.named.items():
            row[self._columns[name]] = value
        return row

    def columns(self, names: Iterable[str]) -> list[int]:
        return [self._columns[name] for name in names]

    def pile(self, effect: Effect) -> int:
        return self._doubted.index(pile_of(effect, self._trust)[0]) if self._doubted else 0

    def added_by(self, effect: Effect) -> Array:
        """What an effect adds to its pile."""
        row = self.row(effect.counted.graded_part())
        return row * pile_of(effect, self._trust)[1] if self._doubted else row

    def stated(self, stretch: Stretch) -> Array:
        """A stretch's evidence as it is in the timeline, by pile and name."""
        sums = np.zeros((self.piles, len(self.names)))
        for effect in stretch.effects:
            sums[self.pile(effect)] += self.added_by(effect)
        return sums

    def run(
        self,
        evidence: Iterable[Array],
        ignored: Container[int] = (),
        watch: Callable[[Array], None] | None = None,
    ) -> Outcome:
        """Leaves out the certainties of the entries at `ignored`. `watch` sees the odds before each event."""
        logs, foresight = self._start[None, None, :], np.zeros((1, 1))
        piles = read = np.zeros((1, self.piles, len(self.names)))
        playing = self._mask(self._cast)
        held: dict[str, Array] = {}
        for stretch, added in zip(self.stretches, evidence, strict=True):
            if self._doubted:
                piles = piles + added
                softened = self._softened(piles, playing)
                added, read = self._counts @ (softened - read), softened
            before = logs = normalised(logs + added)[0]
            if watch:
                watch(logs)
            if stretch.shown and stretch.shown.source not in ignored:
                logs, expected = normalised(logs + self.row(stretch.shown.counted))
                foresight = foresight + expected
            if not (turn := stretch.turn):
                continue
            staying = self._mask(stretch.playing)
            if turn.restart:
                foresight = foresight + self.found(logs, turn.leaving)
                logs, held = np.where(staying, 0.0, -math.inf)[None, None, :], {}
            else:
                held |= {name: before[..., self._columns[name]].copy() for name in turn.leaving}
                logs = self._with_arrivals(logs, turn, held, len(stretch.playing)) if turn.arriving else logs
            if self._doubted:
                kept = playing & (not turn.restart)
                piles = np.where(kept, piles, _middle(piles, playing))
                read = self._softened(piles, staying)
            playing = staying
        says, overall = normalised(self._says + foresight)
        return Outcome(np.logaddexp.reduce(logs + says[..., None], axis=1), overall)

    def found(self, logs: Array, moles: Sequence[str]) -> Array:
        """The log odds on someone who turned out to be the mole: nothing, if nobody is named."""
        return np.asarray(np.maximum(logs[..., self.columns(moles)], _NEXT_TO_IMPOSSIBLE).sum(axis=-1))

    def _mask(self, names: Iterable[str]) -> NDArray[np.bool_]:
        mask = np.zeros(len(self.names), dtype=bool)
        mask[self.columns(names)] = True
        return mask

    def _softened(self, piles: Array, playing: NDArray[np.bool_]) -> Array:
        return np.where(
            self._softens, PILE_SCALE * np.arcsinh((piles - _middle(piles, playing)) / PILE_SCALE), piles
        )

    def _with_arrivals(self, logs: Array, turn: Turn, held: dict[str, Array], playing: int) -> Array:
        arrivals = np.full((*logs.shape[:2], len(turn.arriving)), -math.log(playing))
        if turn.chance is not None:
            arrivals[:] = log(turn.chance)
        elif turn.returning:
            for column, name in enumerate(turn.arriving):
                if name in held:
                    arrivals[..., column] = np.where(
                        np.isfinite(held[name]), held[name], arrivals[..., column]
                    )
            arrivals += math.log(RETURN_SHARE)
        shrink: Array = np.log1p(-np.minimum(np.exp(arrivals).sum(axis=-1, keepdims=True), 1 - 1e-9))
        logs = logs + shrink
        logs[..., self.columns(turn.arriving)] = arrivals
        return logs


def _stretches(timeline: Timeline, with_certainties: bool) -> list[Stretch]:
    stretches: list[Stretch] = []
    effects: list[Effect] = []
    for step in timeline.steps:
        rule = next((effect for effect in step.effects if effect.role == "rule"), None)
        if rule or step.turn:
            # The odds that a leaver held are those from before the facts that their leaving brings.
            stretches.append(Stretch(effects, rule, step.turn, step.after.game.playing))
            effects = []
        for effect in step.effects:
            if effect is not rule:
                effects.append(effect)
                if with_certainties and effect.counted.rules_out:
                    certain = effect._replace(counted=effect.counted.certain_part())
                    stretches.append(Stretch(effects, certain, None, step.after.game.playing))
                    effects = []
    return [*stretches, Stretch(effects, None, None, timeline.now.game.playing)]


def _middle(piles: Array, playing: NDArray[np.bool_]) -> Array:
    return np.asarray(piles @ playing / playing.sum())[..., None]


def normalised(logs: Array) -> tuple[Array, Array]:
    """Logs that add up to 1 along the last axis, and the log of what they added up to."""
    top = logs.max(axis=-1, keepdims=True)
    total = top + np.log(np.exp(logs - top).sum(axis=-1, keepdims=True))
    return logs - total, total[..., 0]
