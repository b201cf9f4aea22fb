"""The panel in numpy: for a large cast, and for many weighings of one season at once."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

from molehill.analysis.doubt import ABOUT_FACTS, PILE_SCALE, Pile, doubts_about, pile_of, usual_worth
from molehill.engine.game import Turn
from molehill.engine.likelihood import Effect, Likelihood
from molehill.engine.standing import RETURN_SHARE, Standing
from molehill.engine.tables import Names, columns_of, table_of
from molehill.engine.tables.arrays import ArrayTable, columns_among
from molehill.stats.logs import log

Array = NDArray[np.float64]
_NEXT_TO_IMPOSSIBLE = -700.0
_NEXT_TO_NOTHING = math.exp(_NEXT_TO_IMPOSSIBLE)
# Below this, odds that are too small for a float could have mattered.
_SAFE_TO_ADD = 1e-200
# After a larger change, odds that are too small for a float could matter again.
_SMALL_CHANGE = 10.0
_NEXT_TO_ALL = 1 - 5e-10


class ArrayPanel:
    """As `Panel`, and as immutable. Logs go by weighing, reader and name; piles by weighing, pile and name.

    With nothing `doubted` there is one pile and one reader, who takes it at face value.
    """

    def __init__(self, names: Names, start: Standing, doubted: Sequence[Pile]) -> None:
        self.names, self.doubted = names, doubted
        self.column_of = columns_of(names)
        readers = list(product(*{pile is Pile.FACTS: doubts_about(pile) for pile in doubted}.values()))
        counts = [{pile: n for doubt in reader for pile, n in doubt.counts.items()} for reader in readers]
        self._counts = np.array([[each[pile] for pile in doubted] or [1.0] for each in counts])
        # The piles are in order, so those of judgements come first.
        self._soft = len(set(doubted) - {Pile.FACTS})
        self._log_says = np.log([[math.prod(doubt.say for doubt in reader) for reader in readers]])
        self._logs = np.tile(self.row(Likelihood(start.logs, -math.inf)), (1, len(readers), 1))
        self._piles = self._caught_up_with = np.zeros((1, len(doubted) or 1, len(names)))
        self._held: dict[str, Array] = {}
        self.playing = start.logs.names
        self._evenly = np.isin(names, self.playing) / len(self.playing)

    @property
    def shape(self) -> tuple[int, int]:
        """How many readers and piles there are."""
        return len(self._counts), self._piles.shape[1]

    def columns(self, names: Iterable[str]) -> list[int]:
        return list(map(self.column_of.__getitem__, names))

    def row(self, likelihood: Likelihood) -> Array:
        row: Array = ArrayTable.spread(likelihood.named, self.names, likelihood.rest).numbers
        return row

    def pile(self, effect: Effect, trust: dict[str, float]) -> tuple[int, float]:
        """The pile that an effect goes on, and times what."""
        if not self.doubted:
            return 0, 1.0
        pile, scale = pile_of(effect, trust)
        return self.doubted.index(pile), scale

    def counting(self, effect: Effect, trust: dict[str, float]) -> Self:
        """For a panel of one weighing."""
        if effect.role == "rule":
            return self.shown(effect.counted)
        graded = effect.counted if effect.role == "fact" else effect.counted.graded_part()
        panel, (pile, scale) = self._copy(), self.pile(effect, trust)
        panel._piles = self._piles.copy()
        row, sums = self.row(graded), panel._piles[0, pile]
        sums += row if scale == 1 else row * scale
        return panel if graded is effect.counted else panel.shown(effect.counted.certain_part())

    def taking(self, evidence: Array) -> Self:
        """With more on each pile, and caught up."""
        panel = self._copy()
        if self.doubted:
            panel._piles = self._piles + evidence
            return panel.caught_up()
        panel._normalise(self._logs + evidence)
        return panel

    def caught_up(self) -> Self:
        panel = self._copy()
        if self._caught_up_with is self._piles:
            return panel
        panel._caught_up_with = self._piles
        panel._read = self._softened(self._piles)
        panel._normalise(self._logs + self._counts @ (panel._read - self._read))
        return panel

    def shown(self, likelihood: Likelihood) -> Self:
        panel, row = self.caught_up(), self.row(likelihood)
        logs = panel._logs + row
        if (chances := panel._odds @ np.exp(row)).min() > _SAFE_TO_ADD:
            logs -= (expected := np.log(chances))[..., None]
        else:
            logs, expected = normalised(logs)
        panel._set_logs(logs)
        panel._add_to_says(expected)
        return panel

    def after(self, turn: Turn, before: Self, at_face_value: Standing) -> Self:
        panel = self.caught_up()
        panel.playing = at_face_value.logs.names
        if turn.restart:
            panel._add_to_says(self.found(panel._logs, turn.leaving))
            even = self.row(Likelihood(at_face_value.logs, -math.inf))
            panel._set_logs(np.broadcast_to(even, self._logs.shape))
            panel._held = {}
        elif turn.arriving:
            panel._set_logs(panel._with_arrivals(turn, at_face_value))
        else:
            leavers = {name: before._logs[..., self.column_of[name]].copy() for name in turn.leaving}
            panel._held = self._held | leavers
        if not self.doubted:
            return panel
        panel._evenly = np.sign(self._evenly) / len(panel.playing)
        for name in turn.leaving + turn.arriving:
            panel._evenly[self.column_of[name]] = (name in turn.arriving) / len(panel.playing)
        if turn.arriving or turn.restart:
            panel._piles = panel._caught_up_with = self._piles.copy()
            for name in panel.playing if turn.restart else turn.arriving:
                panel._piles[..., self.column_of[name]] = self._piles @ self._evenly
        vars(panel).pop("_read", None)
        return panel

    def found(self, logs: Array, moles: Sequence[str]) -> Array:
        """The log odds on someone who turned out to be the mole: nothing, if nobody is named."""
        return np.asarray(np.maximum(logs[..., self.columns(moles)], _NEXT_TO_IMPOSSIBLE).sum(axis=-1))

    @property
    def foresight(self) -> Array:
        """For each weighing, the log of how likely it found the events so far."""
        return log_sums(self._log_says)

    def logs(self, more: Array | None = None) -> Array:
        """For each weighing, the readers' odds averaged by their say. `more` goes on the piles first."""
        if not self.doubted:
            return self._logs[:, 0]
        piles = self._piles if more is None else self._piles + more
        if piles is self._caught_up_with:
            odds, says = self._odds, self._says
        else:
            odds = self._odds_after(self._softened(piles) - self._read)
            says = self._says / (odds @ np.ones(len(self.names)))
        mixed = np.log(np.minimum(np.maximum((says[:, None] @ odds)[:, 0], _NEXT_TO_NOTHING), 1))
        return np.where(self._logs[:, 0] > -math.inf, mixed, -math.inf)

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

    def _odds_after(self, change: Array) -> Array:
        """Each reader's, in proportion. The 15 readers are 5 about judgements by 3 about facts."""
        soft = self._soft
        if 0 < soft < len(self.doubted) and len(change) > 3 and np.abs(change).max() < _SMALL_CHANGE:
            kinds = len(ABOUT_FACTS)
            judged = np.exp(self._counts[::kinds, :soft] @ change[:, :soft])
            facts = np.exp(self._counts[:kinds, soft:] * change[:, soft:])
            odds: Array = (judged[:, :, None] * facts[:, None]).reshape(len(change), len(self._counts), -1)
            odds *= self._odds
            return odds
        logs = self._counts @ change
        logs += self._logs
        logs -= np.maximum.reduce(logs, -1, keepdims=True)
        return np.asarray(np.exp(logs, out=logs))

    def _normalise(self, logs: Array) -> None:
        """`logs` is a new array, and becomes the panel's."""
        logs -= np.maximum.reduce(logs, -1, keepdims=True)
        odds = np.exp(logs)
        total = np.add.reduce(odds, -1, keepdims=True)
        logs -= np.log(total)
        odds *= 1 / total
        self._logs, self._odds = logs, odds

    def _set_logs(self, logs: Array) -> None:
        self._logs = logs
        vars(self).pop("_odds", None)

    def _add_to_says(self, logs: Array) -> None:
        self._log_says = self._log_says + logs
        vars(self).pop("_says", None)

    def _copy(self) -> Self:
        panel = object.__new__(type(self))
        panel.__dict__ = self.__dict__.copy()
        return panel

    @cached_property
    def _read(self) -> Array:
        """The piles as the readers have taken them in."""
        return self._softened(self._caught_up_with)

    @cached_property
    def _odds(self) -> Array:
        """The exponents of `_logs`. They are most of what an event costs."""
        return np.exp(self._logs)

    @cached_property
    def _says(self) -> Array:
        says = np.exp(self._log_says - np.maximum.reduce(self._log_says, -1, keepdims=True))
        return np.asarray(says / np.add.reduce(says, -1, keepdims=True))

    @property
    def _seats(self) -> NDArray[np.intp]:
        return columns_among(self.playing, self.names)

    def _softened(self, piles: Array) -> Array:
        if not self._soft:
            return piles
        softened = piles.copy()
        judged = softened[:, : self._soft]
        judged -= (judged @ self._evenly)[..., None]
        judged[:] = np.arcsinh(judged / PILE_SCALE) * PILE_SCALE
        return softened

    def _with_arrivals(self, turn: Turn, at_face_value: Standing) -> Array:
        arrivals = [self._arrival(name, turn) for name in turn.arriving]
        taken = reduce(np.add, map(np.exp, arrivals))
        logs: Array = self._logs + np.log1p(np.maximum(-taken, -_NEXT_TO_ALL))[..., None]
        for name, arrival in zip(turn.arriving, arrivals, strict=True):
            logs[..., self.column_of[name]] = arrival
        if len(arrivals) > 1:
            # Many returners' default chances can reach 100% for one reader alone.
            at_fault = (taken >= _NEXT_TO_ALL)[..., None]
            logs = np.where(at_fault, self.row(Likelihood(at_face_value.logs, -math.inf)), logs)
        return logs

    def _arrival(self, name: str, turn: Turn) -> Array | float:
        if turn.chance is not None:
            return log(turn.chance)
        even, held = -math.log(len(self.playing)), self._held.get(name)
        if not turn.returning:
            return even
        # Whom one reader has ruled out, they all have.
        return math.log(RETURN_SHARE) + (even if held is None or held.item(0) == -math.inf else held)


def log_sums(logs: Array) -> Array:
    """Along the last axis."""
    top = np.maximum.reduce(logs, -1, keepdims=True)
    odds = logs - top
    sums: Array = top[..., 0] + np.log(np.add.reduce(np.exp(odds, out=odds), -1))
    return sums


def normalised(logs: Array) -> tuple[Array, Array]:
    """Logs that add up to 1 along the last axis, and the log of what they added up to."""
    total = log_sums(logs)
    return logs - total[..., None], total
