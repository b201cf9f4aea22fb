"""The stakes on a set of bets that lose most whoever the mole is, by linear programming."""

from collections.abc import Sequence

import highspy
import numpy as np
from numpy.typing import NDArray

# Whom a bet is on, who the mole must be for it to stand, and its price.
Terms = tuple[Sequence[str], Sequence[str], float]

_NEGLIGIBLE = 1e-7


class Bookmaker:
    def __init__(self) -> None:
        self._solver = highspy.Highs()
        self._solver.silent()
        self._solver.setOptionValue("presolve", "off")

    def worst_book(self, moles: Sequence[str], bets: Sequence[Terms]) -> tuple[float, list[float]]:
        """The sure loss, and each stake from -1 (sold) to 1 (bought). None if nothing is sure to lose."""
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
