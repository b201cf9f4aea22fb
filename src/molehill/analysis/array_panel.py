"""The panel in numpy: for a large cast, and for many weighings of one season at once."""

import math
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

from molehill.analysis.doubt import PILE_SCALE, Pile, doubts_about, pile_of, usual_worth
from molehill.engine.game import Turn
from molehill.engine.likelihood import Effect, Likelihood
from molehill.engine.memory import table_of
from molehill.engine.standing import RETURN_SHARE, Standing
from molehill.stats.logs import log

Array = NDArray[np.float64]
_NEXT_TO_IMPOSSIBLE = -700.0
_NEXT_TO_NOTHING = math.exp(_NEXT_TO_IMPOSSIBLE)


class ArrayPanel:
    """As `Panel`, and as immutable. Logs go by weighing, reader and name; piles by weighing, pile and name.

    With nothing `doubted` there is one pile and one reader, who takes it at face value.
    """

    def __init__(self, names: Sequence[str], start: Standing, doubted: Sequence[Pile]) -> None:
        self.names, self.doubted = names, doubted
        self.column_of = columns = {name: column for column, name in enumerate(names)}
        self._index = lru_cache(maxsize=256)(
            lambda some: np.fromiter(map(columns.__getitem__, some), int, len(some))
        )
        readers = list(product(*{pile is Pile.FACTS: doubts_about(pile) for pile in doubted}.values()))
        counts = [{pile: n for doubt in reader for pile, n in doubt.counts.items()} for reader in readers]
        self._counts = np.array([[each[pile] for pile in doubted] or [1.0] for each in counts])
        # The piles are in order, so those of judgements come first.
        self._soft = len(set(doubted) - {Pile.FACTS})
        self._give_say(np.log([[math.prod(doubt.say for doubt in reader) for reader in readers]]))
        self._logs = np.tile(self.row(Likelihood(start.logs, -math.inf)), (1, len(readers), 1))
        self._piles = self._read = self._caught_up_with = np.zeros((1, len(doubted) or 1, len(names)))
        self._held: dict[str, Array] = {}
        self._seat(tuple(start.logs))

    @property
    def shape(self) -> tuple[int, int]:
        """How many readers and piles there are."""
        return len(self._counts), self._piles.shape[1]

    def columns(self, names: Iterable[str]) -> list[int]:
        return list(map(self.column_of.__getitem__, names))

    def row(self, likelihood: Likelihood) -> Array:
        row, values = np.empty(len(self.names)), likelihood.named.values()
        row.fill(likelihood.rest)
        row[self._index(tuple(likelihood.named))] = (
            np.frombuffer(values) if isinstance(values, array) else [*values]
        )
        return row

    def pile(self, effect: Effect, trust: dict[str, float]) -> tuple[int, float]:
        """The pile that an effect goes on, and times what."""
        if not self.doubted:
            return 0, 1.0
        pile, scale = pile_of(effect, trust)
        return self.doubted.index(pile), scale

    def placed(self, effect: Effect, trust: dict[str, float]) -> tuple[int, Array]:
        """The pile that an effect goes on, and what it adds there."""
        (pile, scale), row = self.pile(effect, trust), self.row(effect.counted.graded_part())
        return pile, row if scale == 1 else row * scale

    def counting(self, effect: Effect, trust: dict[str, float]) -> Self:
        if effect.role == "rule":
            return self.shown(effect.counted)
        graded, (pile, scale) = effect.counted.graded_part(), self.pile(effect, trust)
        panel = self._copy()
        panel._piles = self._piles.copy()
        panel._piles[:, pile] += self.row(graded) * scale
        return panel if graded is effect.counted else panel.shown(effect.counted.certain_part())

    def taking(self, evidence: Array) -> Self:
        """With more on each pile, and caught up."""
        panel = self._copy()
        if self.doubted:
            panel._piles = self._piles + evidence
            return panel.caught_up()
        panel._logs = normalised(self._logs + evidence)[0]
        return panel

    def caught_up(self) -> Self:
        panel = self._copy()
        if self._caught_up_with is self._piles:
            return panel
        panel._caught_up_with = self._piles
        panel._read = self._softened()
        panel._logs = normalised(self._logs + self._counts @ (panel._read - self._read))[0]
        return panel

    def shown(self, likelihood: Likelihood) -> Self:
        panel = self.caught_up()
        panel._logs, expected = normalised(panel._logs + self.row(likelihood))
        panel._give_say(self._log_says + expected)
        return panel

    def after(self, turn: Turn, before: Self, at_face_value: Standing) -> Self:
        panel = self.caught_up()
        panel._seat(tuple(at_face_value.logs))
        if turn.restart:
            panel._give_say(self._log_says + self.found(panel._logs, turn.leaving))
            even = np.where(panel._is_playing, -math.log(len(panel.playing)), -math.inf)
            panel._logs, panel._held = np.broadcast_to(even, self._logs.shape), {}
        else:
            leavers = {name: before._logs[..., self.column_of[name]].copy() for name in turn.leaving}
            panel._held = self._held | leavers
            panel._logs = panel._with_arrivals(turn) if turn.arriving else panel._logs
        if self.doubted and (turn.arriving or turn.restart):
            stays = self._is_playing & (not turn.restart)
            panel._piles = panel._caught_up_with = np.where(stays, self._piles, self._piles @ self._evenly)
        if self.doubted:
            panel._read = panel._softened()
        return panel

    def found(self, logs: Array, moles: Sequence[str]) -> Array:
        """The log odds on someone who turned out to be the mole: nothing, if nobody is named."""
        return np.asarray(np.maximum(logs[..., self.columns(moles)], _NEXT_TO_IMPOSSIBLE).sum(axis=-1))

    @property
    def foresight(self) -> Array:
        """For each weighing, the log of how likely it found the events so far."""
        return normalised(self._log_says)[1]

    def logs(self) -> Array:
        """For each weighing, the readers' odds averaged by their say."""
        if not self.doubted:
            return self._logs[:, 0]
        logs = self._logs + self._counts @ (self._softened() - self._read)
        odds = np.exp(logs - logs.max(axis=-1, keepdims=True))
        mixed = ((self._says / odds.sum(axis=-1))[:, None] @ odds)[:, 0]
        mixed = np.log(np.minimum(np.maximum(mixed, _NEXT_TO_NOTHING), 1))
        return np.where(np.isfinite(logs[:, 0]), mixed, -math.inf)

    def standing(self) -> Standing:
        return Standing(table_of(self.playing, self.logs()[0, self._seats].tolist()), {})

    def worth_of(self, pile: Pile) -> float:
        if pile not in self.doubted:
            return usual_worth(pile)
        return float(self._says[0] @ self._counts[:, self.doubted.index(pile)])

    @property
    def piles(self) -> dict[Pile, Sequence[float]]:
        """In the order of `playing`."""
        return dict(zip(self.doubted, self._piles[0][:, self._seats].tolist(), strict=True))

    def _copy(self) -> Self:
        panel = object.__new__(type(self))
        panel.__dict__ = self.__dict__.copy()
        return panel

    def _give_say(self, log_says: Array) -> None:
        self._log_says, self._says = (
            log_says,
            np.exp(normalised(log_says)[0]) if self.doubted else np.ones((1, 1)),
        )

    def _seat(self, playing: tuple[str, ...]) -> None:
        self.playing, self._seats = playing, self._index(playing)
        self._is_playing = np.zeros(len(self.names), dtype=bool)
        self._is_playing[self._seats] = True
        self._evenly = self._is_playing[:, None] / len(playing)

    def _softened(self) -> Array:
        piles, judged = self._piles.copy(), self._piles[:, : self._soft]
        piles[:, : self._soft] = PILE_SCALE * np.arcsinh((judged - judged @ self._evenly) / PILE_SCALE)
        return piles

    def _with_arrivals(self, turn: Turn) -> Array:
        arrivals = np.full((*self._logs.shape[:2], len(turn.arriving)), -math.log(len(self.playing)))
        if turn.chance is not None:
            arrivals[:] = log(turn.chance)
        elif turn.returning:
            for column, name in enumerate(turn.arriving):
                if (held := self._held.get(name)) is not None:
                    arrivals[..., column] = np.where(np.isfinite(held), held, arrivals[..., column])
            arrivals += math.log(RETURN_SHARE)
        shrink: Array = np.log1p(-np.minimum(np.exp(arrivals).sum(axis=-1, keepdims=True), 1 - 1e-9))
        logs = self._logs + shrink
        logs[..., self.columns(turn.arriving)] = arrivals
        return logs


def normalised(logs: Array) -> tuple[Array, Array]:
    """Logs that add up to 1 along the last axis, and the log of what they added up to."""
    top = logs.max(axis=-1, keepdims=True)
    total = top + np.log(np.exp(logs - top).sum(axis=-1, keepdims=True))
    return logs - total, total[..., 0]
