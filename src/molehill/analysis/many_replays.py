"""One season under many weighings of its evidence at once, in numpy."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from molehill.engine.game import Turn
from molehill.engine.likelihood import Effect, Likelihood
from molehill.engine.standing import RETURN_SHARE
from molehill.engine.timeline import Timeline
from molehill.stats.logs import log

Array = NDArray[np.float64]
_NEXT_TO_IMPOSSIBLE = -700.0


class Stretch(NamedTuple):
    """The judgements and facts up to an event of the game, and that event."""

    effects: list[Effect]
    shown: Array | None
    turn: Turn | None
    playing: tuple[str, ...]


class ManyReplays:
    def __init__(self, timeline: Timeline) -> None:
        self.names = timeline.season.names
        self.start = self.row(Likelihood(timeline.start.standing.logs, -math.inf))
        self.stretches: list[Stretch] = []
        effects: list[Effect] = []
        for step in timeline.steps:
            effects += (effect for effect in step.effects if effect.role != "rule")
            shown = next((self.row(effect.counted) for effect in step.effects if effect.role == "rule"), None)
            if shown is not None or step.turn:
                # The odds that a leaver held are those from before the facts that their leaving brings.
                own = sum(effect.role != "rule" for effect in step.effects)
                earlier, effects = effects[: len(effects) - own], effects[len(effects) - own :]
                self.stretches.append(Stretch(earlier, shown, step.turn, step.after.game.playing))
        self.stretches.append(Stretch(effects, None, None, timeline.now.game.playing))

    def row(self, likelihood: Likelihood) -> Array:
        return np.array([likelihood.of(name) for name in self.names])

    def columns(self, names: Sequence[str]) -> list[int]:
        return [self.names.index(name) for name in names]

    def run(self, evidence: Iterable[Array]) -> tuple[Array, Array]:
        """Takes each stretch's summed log likelihoods, with a row per weighing.

        Gives the final log odds, and the log of how likely each weighing found the game's events.
        """
        logs, foresight = self.start[None, :], np.zeros(1)
        held: dict[str, Array] = {}
        for (_, shown, turn, playing), added in zip(self.stretches, evidence, strict=True):
            before = logs = _normalised(logs + added)[0]
            if shown is not None:
                logs, expected = _normalised(logs + shown)
                foresight = foresight + expected
            if turn and turn.restart:
                foresight = foresight + self.found(logs, turn.leaving)
                logs, held = self.row(Likelihood(dict.fromkeys(playing, 0.0), -math.inf))[None, :], {}
            elif turn:
                held |= {name: before[:, self.names.index(name)] for name in turn.leaving}
                logs = self._with_arrivals(logs, turn, held, len(playing)) if turn.arriving else logs
        return logs, foresight

    def found(self, logs: Array, moles: Sequence[str]) -> Array:
        """The log odds on someone who turned out to be the mole: nothing, if nobody is named."""
        return np.asarray(np.maximum(logs[:, self.columns(moles)], _NEXT_TO_IMPOSSIBLE).sum(axis=1))

    def _with_arrivals(self, logs: Array, turn: Turn, held: dict[str, Array], playing: int) -> Array:
        arrivals = np.full((len(logs), len(turn.arriving)), -math.log(playing))
        if turn.chance is not None:
            arrivals[:] = log(turn.chance)
        elif turn.returning:
            for column, name in enumerate(turn.arriving):
                if name in held:
                    arrivals[:, column] = np.where(np.isfinite(held[name]), held[name], arrivals[:, column])
            arrivals += math.log(RETURN_SHARE)
        shrink: Array = np.log1p(-np.minimum(np.exp(arrivals).sum(axis=1, keepdims=True), 1 - 1e-9))
        logs = logs + shrink
        logs[:, self.columns(turn.arriving)] = arrivals
        return logs


def _normalised(logs: Array) -> tuple[Array, Array]:
    top = logs.max(axis=1, keepdims=True)
    total = top + np.log(np.exp(logs - top).sum(axis=1, keepdims=True))
    return logs - total, total[:, 0]
