"""How much the chance doubts the evidence. docs/methods.md explains each number."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from molehill.engine.likelihood import Effect


class Pile(IntEnum):
    """Evidence that is doubted alike. A judgement is `TRUSTED` if `[trust]` has a number for its tag."""

    JUDGED = 0
    TRUSTED = 1
    FACTS = 2


class Doubt(NamedTuple):
    """One way to read the log: the say that it starts with, and how much each of its piles counts."""

    say: float
    counts: dict[Pile, float]


ABOUT_JUDGEMENTS = (
    Doubt(1 / 8, {Pile.JUDGED: 0.0, Pile.TRUSTED: 0.7}),
    Doubt(2 / 8, {Pile.JUDGED: 0.25, Pile.TRUSTED: 0.85}),
    Doubt(2 / 8, {Pile.JUDGED: 0.5, Pile.TRUSTED: 1.0}),
    Doubt(2 / 8, {Pile.JUDGED: 0.75, Pile.TRUSTED: 1.15}),
    Doubt(1 / 8, {Pile.JUDGED: 1.0, Pile.TRUSTED: 1.3}),
)
ABOUT_FACTS = (
    Doubt(0.1, {Pile.FACTS: 0.0}),
    Doubt(0.2, {Pile.FACTS: 0.6}),
    Doubt(0.7, {Pile.FACTS: 1.2}),
)
# Someone may simply look suspicious, so their pile of judgements grows ever more slowly past this log ratio.
PILE_SCALE = 4.0


def doubts_about(pile: Pile) -> tuple[Doubt, ...]:
    return ABOUT_FACTS if pile is Pile.FACTS else ABOUT_JUDGEMENTS


@cache
def usual_worth(pile: Pile) -> float:
    """How much a pile counts on average, before the season has shown anything."""
    return sum(doubt.say * doubt.counts[pile] for doubt in doubts_about(pile))


def pile_of(effect: Effect, trust: dict[str, float]) -> tuple[Pile, float]:
    """Where an effect goes, and times what. The doubt about a written trust is centred on that trust."""
    if effect.role == "judgement":
        return Pile.TRUSTED if effect.word in trust else Pile.JUDGED, 1.0
    return Pile.FACTS, 1 / usual_worth(Pile.FACTS) if effect.word in trust else 1.0


def worth_of(effect: Effect, trust: dict[str, float]) -> float:
    """How much an effect counts on average, before the season has shown anything."""
    pile, scale = pile_of(effect, trust)
    return scale * usual_worth(pile)
