"""The jokers and exemptions that each candidate holds: prizes won, less what tests have spent."""

from collections import Counter
from typing import NamedTuple

from molehill.season.entries import Prize, Test
from molehill.season.model import Season


class Holding(NamedTuple):
    jokers: int
    exempt: bool


def holdings(season: Season, before: int | None = None) -> dict[str, Holding]:
    """At the end of the season on view, or just before the entry at that index in the log.

    It lists only those who hold something. Whoever leaves loses what they held.
    """
    jokers: Counter[str] = Counter()
    exemptions: Counter[str] = Counter()
    last_test = None
    for place, entry in season.entries:
        if place == before:
            break
        if entry.off or entry.role in ("judgement", "fact"):
            continue
        # A Counter's + and - stop at 0: a test may use a joker whose winning was never logged.
        if isinstance(entry, Prize):
            jokers += Counter(entry.jokers)
            exemptions += Counter(entry.exempt)
        elif isinstance(entry, Test):
            played, used = Counter(entry.jokers), Counter(entry.exempt)
            if entry.settles and last_test and last_test.unseen:
                # The two halves of a cliffhanger are one test.
                played, used = played - Counter(last_test.jokers), used - Counter(last_test.exempt)
            jokers, exemptions, last_test = jokers - played, exemptions - used, entry
        for name in entry.leaving:
            del jokers[name], exemptions[name]
    return {
        name: Holding(jokers[name], name in exemptions)
        for name in season.names
        if name in jokers or name in exemptions
    }
