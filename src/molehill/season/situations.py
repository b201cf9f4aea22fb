"""Common situations for a clue, each with a starting strength and what that rests on.

The measured ones come from tests/benchmarks/worth_logging.py: see docs/forecast.md.
"""

from typing import NamedTuple

from molehill.language import later


class Situation(NamedTuple):
    """It is a guess unless it was measured on so many `cases`, with an 80% range from `low` to `high`."""

    label: str
    tag: str
    ratio: float
    cases: int = 0
    low: float = 0
    high: float = 0


SITUATIONS = {
    "lost alone": Situation(later("botches a task alone, and loses money"), "sabotage", 0.6, 65, 0.3, 0.9),
    "lost with others": Situation(later("loses money with others"), "sabotage", 1.0, 11, 0.3, 2.2),
    "won alone": Situation(later("wins money alone"), "behaviour", 0.9, 337, 0.8, 1.0),
    "key position": Situation(later("takes the key position"), "group choice", 1.25),
    "first jokers": Situation(later("is among the first with a joker"), "egoism", 1.6, 13, 0.7, 3.5),
    "exempt": Situation(later("gets hold of an exemption"), "egoism", 0.6, 29, 0.2, 1.1),
    "odd": Situation(later("behaves oddly"), "behaviour", 1.25),
}
