"""The viewer's beliefs as bets: can a bookmaker win from them whoever the mole is?"""

from collections.abc import Iterator
from typing import NamedTuple

from molehill.analysis.surprise import shift_of
from molehill.engine.timeline import Step, Timeline
from molehill.season.entries import Belief

_NEGLIGIBLE = 1e-7


class Bet(NamedTuple):
    """A prize of 1 if the mole is one of `belief.who`, called off unless the mole is one of `live`."""

    place: int
    belief: Belief
    live: tuple[str, ...]
    by_the_odds: float | None

    def buyers_gain(self, mole: str) -> float:
        return (mole in self.belief.who) - self.belief.chance if mole in self.live else 0.0


class Book(NamedTuple):
    """Bets that belong together, and the stake in each that loses most: above 0 bought, below 0 sold."""

    episode: int
    moles: tuple[str, ...]
    stakes: list[tuple[Bet, float]]
    sure_loss: float

    def result(self, mole: str) -> float:
        return sum(stake * bet.buyers_gain(mole) for bet, stake in self.stakes)


def _bet(step: Step, belief: Belief) -> Bet:
    odds = step.before.standing.odds
    live = tuple(name for name in odds if not belief.given or name in belief.given)
    total = sum(odds[name] for name in live)
    return Bet(
        step.place,
        belief,
        live,
        sum(odds[name] for name in live if name in belief.who) / total if total else None,
    )


def _groups(timeline: Timeline) -> Iterator[tuple[tuple[str, ...], list[Bet]]]:
    moles: tuple[str, ...] = ()
    group: list[Bet] = []
    for step in timeline.steps:
        if isinstance(step.entry, Belief) and not step.entry.off:
            moles = moles if group else step.before.game.playing
            group.append(_bet(step, step.entry))
        elif group and step.entry.kind != "exit" and (step.turn or shift_of(step).moved > 1e-12):
            yield moles, group
            group = []
    if group:
        yield moles, group


def bets_in(timeline: Timeline) -> list[Bet]:
    return [bet for _, group in _groups(timeline) for bet in group]


def dutch_books(timeline: Timeline) -> list[Book]:
    """Only the groups of beliefs that lose for sure."""
    books = (_worst_book(moles, group) for moles, group in _groups(timeline))
    return [book for book in books if book.sure_loss > _NEGLIGIBLE]


def _worst_book(moles: tuple[str, ...], bets: list[Bet]) -> Book:
    import highspy

    solver = highspy.Highs()
    solver.silent()
    bought, sold = (solver.addVariables(len(bets), lb=0, ub=1) for _ in range(2))
    loss = solver.addVariable(lb=0)
    for mole in moles:
        # HiGHS refuses coefficients that are next to 0.
        gains = [(at, gain) for at, bet in enumerate(bets) if abs(gain := bet.buyers_gain(mole)) > 1e-8]
        solver.addConstr(solver.qsum((gain * (bought[at] - sold[at]) for at, gain in gains), loss + 0) <= 0)
    solver.maximize(loss)
    sure_loss = float(solver.val(loss))
    # Of the books that lose as much, the one with the least at stake is the easiest to read.
    solver.addConstr(loss >= sure_loss)
    solver.minimize(solver.qsum([*bought, *sold]))
    amounts = zip(bets, solver.vals(bought) - solver.vals(sold), strict=True)
    stakes = [(bet, float(stake)) for bet, stake in amounts if abs(stake) > _NEGLIGIBLE]
    return Book(bets[-1].belief.episode, moles, stakes, sure_loss)
