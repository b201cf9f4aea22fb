"""The readers behind the chance. Each follows the log with a trust of their own in the evidence.

Whenever the game shows something, such as a prime suspect going home, the readers who expected it gain say.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from molehill.analysis.doubt import PILE_SCALE, Pile, doubts_about, pile_of, usual_worth
from molehill.engine.game import Turn
from molehill.engine.likelihood import Effect, Impossible, Likelihood
from molehill.engine.standing import Standing
from molehill.engine.tables import Table, table_of
from molehill.stats.logs import IMPOSSIBLE, log_sum

Column = Sequence[float]
Piles = dict[Pile, Column]

_NEXT_TO_NOTHING = 1e-300


class Reader(NamedTuple):
    """`standing` is as of the last event of the game."""

    counts: dict[Pile, float]
    log_say: float
    standing: Standing


class Panel(NamedTuple):
    """Evidence only adds up in `piles`, in the order of `playing`. The readers have taken in what is `read`.

    There is one reader until there is evidence to disagree about.
    """

    playing: tuple[str, ...]
    readers: tuple[Reader, ...]
    piles: Piles
    read: Piles

    @classmethod
    def of(cls, start: Standing) -> "Panel":
        return cls(tuple(start.logs), (Reader({}, 0.0, start),), {}, {})

    def counting(self, effect: Effect, trust: dict[str, float]) -> "Panel":
        likelihood = effect.counted
        if effect.role == "rule":
            return self._shown(likelihood)
        if likelihood.rules_out:
            return self._adding(likelihood.graded_part(), *pile_of(effect, trust))._shown(
                likelihood.certain_part()
            )
        return self._adding(likelihood, *pile_of(effect, trust))

    def _adding(self, likelihood: Likelihood, pile: Pile, scale: float) -> "Panel":
        readers, read = self.readers, self.read
        if pile not in readers[0].counts:
            readers = tuple(
                Reader(reader.counts | doubt.counts, reader.log_say + math.log(doubt.say), reader.standing)
                for reader in readers
                for doubt in doubts_about(pile)
            )
        if pile not in read:
            read = read | {pile: [0.0] * len(self.playing)}
        pairs = zip(self.piles.get(pile, read[pile]), likelihood.over(self.playing).numbers, strict=True)
        rest = likelihood.rest
        sums = [total + scale * (value - rest) for total, value in pairs]
        return Panel(self.playing, readers, self.piles | {pile: sums}, read)

    def _unread(self) -> tuple[Piles, list[list[float]]]:
        """The piles as they count now, and each reader's log odds with those, but for a constant."""
        softened = {pile: softened_pile(pile, sums) for pile, sums in self.piles.items()}
        news = [
            (pile, [now - then for now, then in zip(softened[pile], self.read[pile], strict=True)])
            for pile in softened
            if softened[pile] != self.read[pile]
        ]
        rows = []
        for reader in self.readers:
            row = reader.standing.logs.values()
            for pile, changes in news:
                if counts := reader.counts[pile]:
                    row = [value + counts * change for value, change in zip(row, changes, strict=True)]
            rows.append(row)
        return softened, rows

    def caught_up(self) -> "Panel":
        softened, rows = self._unread()
        if softened == self.read:
            return self
        readers = []
        for reader, row in zip(self.readers, rows, strict=True):
            logs = Table(self.playing, row).less(log_sum(row))
            readers.append(Reader(reader.counts, reader.log_say, Standing(logs, reader.standing.held)))
        return Panel(self.playing, tuple(readers), self.piles, softened)

    def _shown(self, likelihood: Likelihood) -> "Panel":
        panel, readers, likelihood = self.caught_up(), [], Likelihood(likelihood.over(self.playing))
        for counts, log_say, standing in panel.readers:
            standing, expected = standing.update(likelihood)
            readers.append(Reader(counts, log_say + expected, standing))
        return panel._replace(readers=tuple(readers))

    def after(self, turn: Turn, before: "Panel", at_face_value: Standing) -> "Panel":
        """The panel once the cast has changed. `before` is from before the entry, and has caught up."""
        readers, now = [], self.caught_up().readers
        for at, (counts, log_say, standing) in enumerate(now):
            for old_mole in turn.leaving if turn.restart else ():
                if standing.logs[old_mole] > IMPOSSIBLE:
                    log_say += standing.logs[old_mole]
            # The entry's own facts may have split each reader into several.
            earlier = before.readers[at * len(before.readers) // len(now)]
            try:
                standing = standing.after(turn, earlier.standing)
            except Impossible:
                # Many returners' default chances can reach 100% for one reader alone.
                standing = at_face_value
            readers.append(Reader(counts, log_say, standing))
        playing = tuple(at_face_value.logs)
        piles: Piles = {}
        for pile, sums in self.piles.items():
            kept = {} if turn.restart else dict(zip(self.playing, sums, strict=True))
            middle = sum(sums) / len(sums)
            piles[pile] = [kept.get(name, middle) for name in playing]
        read = {pile: softened_pile(pile, sums) for pile, sums in piles.items()}
        return Panel(playing, tuple(readers), piles, read)

    @property
    def says(self) -> list[float]:
        total = log_sum([reader.log_say for reader in self.readers])
        return [math.exp(reader.log_say - total) for reader in self.readers]

    def worth_of(self, pile: Pile) -> float:
        """How much the readers count a pile, by their say."""
        if pile not in self.readers[0].counts:
            return usual_worth(pile)
        return sum(say * reader.counts[pile] for say, reader in zip(self.says, self.readers, strict=True))

    def standing(self) -> Standing:
        """The readers' odds, averaged by their say."""
        _, rows = self._unread()
        chances = [0.0] * len(self.playing)
        for say, row in zip(self.says, rows, strict=True):
            top = max(row)
            odds = [math.exp(value - top) for value in row]
            share = say / sum(odds)
            chances = [chance + share * each for chance, each in zip(chances, odds, strict=True)]
        total = sum(chances)
        logs = [
            IMPOSSIBLE if value == IMPOSSIBLE else math.log(max(chance / total, _NEXT_TO_NOTHING))
            for chance, value in zip(chances, rows[0], strict=True)
        ]
        return Standing(table_of(self.playing, logs), {})


def softened_pile(pile: Pile, sums: Column) -> Column:
    if pile is Pile.FACTS:
        return sums
    middle = sum(sums) / len(sums)
    return [PILE_SCALE * math.asinh((total - middle) / PILE_SCALE) for total in sums]
