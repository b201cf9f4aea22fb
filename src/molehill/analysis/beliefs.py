"""The viewer's beliefs as bets: can a bookmaker win from them whoever the mole is?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from molehill.engine.kinds import ARITHMETIC
from molehill.engine.timeline import Odds, Timeline
from molehill.season.entries import Belief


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
class Book:
    """Bets that belong together, and the stake in each that loses most: above 0 bought, below 0 sold."""

    episode: int
    moles: tuple[str, ...]
    stakes: list[tuple[Bet, float]]
    sure_loss: float

    def result(self, mole: str) -> float:
        return self._results[mole]

    @cached_property
    def _results(self) -> dict[str, float]:
        results = dict.fromkeys(self.moles, 0.0)
        for bet, stake in self.stakes:
            who, chance = set(bet.belief.who), bet.belief.chance
            for mole in bet.live:
                results[mole] += stake * ((mole in who) - chance)
        return results


def _groups(timeline: Timeline) -> Iterator[tuple[tuple[str, ...], list[Bet]]]:
    moles: tuple[str, ...] = ()
    group: list[Bet] = []
    # A clue that only repeats a fact moves nothing, but it was news.
    repeating = timeline.evidence.discounted_rows()
    for step, moved in zip(timeline.steps, timeline.face_value.moved(timeline.steps), strict=True):
        entry, playing = step.entry, step.before.playing
        is_news = step.turn or moved > 1e-12 or repeating.intersection(step.rows)
        if isinstance(entry, Belief) and not entry.off:
            moles = moles if group else playing
            live = tuple(filter(set(entry.given).__contains__, playing)) if entry.given else playing
            group.append(Bet(step.place, entry, live, timeline.before(step).odds))
        elif group and not ARITHMETIC[entry.kind].keeps_bets_open and is_news:
            yield moles, group
            group = []
    if group:
        yield moles, group


def bets_in(timeline: Timeline) -> list[Bet]:
    return [bet for _, group in _groups(timeline) for bet in group]


def dutch_books(timeline: Timeline) -> list[Book]:
    """Only the groups of beliefs that lose for sure."""
    groups = list(_groups(timeline))
    if not groups:
        return []
    from molehill.analysis.bookmaker import Bookmaker

    bookmaker, books = Bookmaker(), []
    for moles, bets in groups:
        terms = [(bet.belief.who, bet.live, bet.belief.chance) for bet in bets]
        sure_loss, amounts = bookmaker.worst_book(moles, terms)
        if stakes := [(bet, stake) for bet, stake in zip(bets, amounts, strict=False) if stake]:
            books.append(Book(bets[-1].belief.episode, moles, stakes, sure_loss))
    return books
