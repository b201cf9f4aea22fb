"""The viewer's beliefs as bets: can a bookmaker win from them whoever the mole is?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from molehill.engine.kinds import ARITHMETIC
from molehill.engine.timeline import Odds, Timeline
from molehill.season.entries import Belief

# Whom a bet is on, who the mole must be for it to stand, and its price.
Terms = tuple[Sequence[str], Sequence[str], float]

_NEGLIGIBLE = 1e-7


class Bet(NamedTuple):
    """A prize of 1 if the mole is one of `belief.who`, called off unless the mole is one of `live`."""

    place: int
    belief: Belief
    live: tuple[str, ...]
    odds: Odds

    @property
    def by_the_odds(self) -> float | None:
        """The fair price by the odds of that moment. None if they rule out all of `live`."""
        odds = self.odds
        total = sum(map(odds.__getitem__, self.live))
        return sum([odds[name] for name in self.belief.who if name in self.live]) / total if total else None


@dataclass(frozen=True)
class DutchBook:
    """Bets that belong together, and the stake in each that loses most: above 0 bought, below 0 sold."""

    episode: int
    moles: tuple[str, ...]
    stakes: list[tuple[Bet, float]]
    sure_loss: float

    def result(self, mole: str) -> float:
        """What the viewer gains on all the stakes if this is the mole."""
        return self._results[mole]

    @cached_property
    def _results(self) -> dict[str, float]:
        results = dict.fromkeys(self.moles, 0.0)
        for bet, stake in self.stakes:
            who, chance = set(bet.belief.who), bet.belief.chance
            for mole in bet.live:
                results[mole] += stake * ((mole in who) - chance)
        return results


def bets_in(timeline: Timeline) -> list[Bet]:
    return [bet for _, group in _groups(timeline) for bet in group]


def dutch_books(timeline: Timeline) -> list[DutchBook]:
    """A Dutch book for each group of beliefs that loses for sure."""
    groups = list(_groups(timeline))
    if not groups:
        return []

    bookmaker, books = _Bookmaker(), []
    for moles, bets in groups:
        terms = [(bet.belief.who, bet.live, bet.belief.chance) for bet in bets]
        sure_loss, amounts = bookmaker.worst_book(moles, terms)
        if stakes := [(bet, stake) for bet, stake in zip(bets, amounts, strict=False) if stake]:
            books.append(DutchBook(bets[-1].belief.episode, moles, stakes, sure_loss))
    return books


def _groups(timeline: Timeline) -> Iterator[tuple[tuple[str, ...], list[Bet]]]:
    """The beliefs that were held with no news in between, each group after those who could be the mole."""
    moles: tuple[str, ...] = ()
    group: list[Bet] = []
    # A clue that only repeats a fact moves nothing, but it was news.
    repeating = timeline.evidence.discounted_rows()
    for step, moved in zip(timeline.steps, timeline.face_value.moved(timeline.steps), strict=True):
        entry, playing = step.entry, step.before.playing
        is_news = step.cast_change or moved > 1e-12 or repeating.intersection(step.rows)
        if isinstance(entry, Belief) and not entry.off:
            moles = moles if group else playing
            live = tuple(filter(set(entry.given).__contains__, playing)) if entry.given else playing
            group.append(Bet(step.place, entry, live, timeline.before(step).odds))
        elif group and not ARITHMETIC[entry.kind].keeps_bets_open and is_news:
            yield moles, group
            group = []
    if group:
        yield moles, group


class _Bookmaker:
    """Finds the stakes that lose most whoever the mole is, by linear programming."""

    def __init__(self) -> None:
        # Few seasons have beliefs, so the others do not wait for the solver to load.
        import highspy

        self._solver = highspy.Highs()
        self._solver.silent()
        self._solver.setOptionValue("presolve", "off")

    def worst_book(self, moles: Sequence[str], bets: Sequence[Terms]) -> tuple[float, list[float]]:
        """The sure loss, and each stake from -1 (sold) to 1 (bought). No stakes if no loss is sure."""
        gains = _gains(moles, bets)
        # Someone for whom every bet is fair is proof enough, and so is a lone bet that can go either way.
        if not gains.any(axis=1).all() or (len(bets) == 1 and gains.min() < 0 < gains.max()):
            return 0.0, []
        solver, count = self._solver, 2 * len(bets)
        # The columns are what is bought, what is sold, and the loss. For each mole: gains + loss ≤ 0.
        matrix = np.hstack([gains, -gains, np.ones((len(gains), 1))])
        rows, columns = matrix.nonzero()
        solver.clearModel()
        solver.addVars(count + 1, np.zeros(count + 1), np.append(np.ones(count), np.inf))
        starts = np.searchsorted(rows, range(len(gains)))
        bounds = np.full(len(gains), -np.inf), np.zeros(len(gains))
        solver.addRows(len(gains), *bounds, len(rows), starts, columns, matrix[rows, columns])
        solver.changeColCost(count, -1)
        solver.run()
        loss = float(solver.getSolution().col_value[count])
        if loss <= _NEGLIGIBLE:
            return 0.0, []
        # Of the books that lose as much, the one with the least at stake is the easiest to read.
        solver.changeColBounds(count, loss, loss)
        solver.changeColsCost(count, np.arange(count), np.ones(count))
        solver.run()
        bought, sold = np.reshape(solver.getSolution().col_value[:count], (2, -1))
        return loss, [stake if abs(stake) > _NEGLIGIBLE else 0.0 for stake in (bought - sold).tolist()]


def _gains(moles: Sequence[str], bets: Sequence[Terms]) -> NDArray[np.float64]:
    """What the buyer of each bet gains: a row for each mole, or for all whom the bets treat alike."""
    rows = {mole: row for row, mole in enumerate(moles)}
    gains = np.zeros((len(moles), len(bets)))
    for column, (who, live, price) in enumerate(bets):
        gains[slice(None) if live is moles else [rows[mole] for mole in live], column] = -price
        gains[[rows[mole] for mole in set(who).intersection(live)], column] += 1
    # HiGHS refuses coefficients that are next to 0.
    gains[abs(gains) < 1e-8] = 0
    return np.array(list({row.tobytes(): row for row in gains}.values()))
