"""The jokers and exemptions that each candidate holds: prizes won, less what tests have spent."""

from collections import Counter
from typing import NamedTuple

from molehill.season.entries import Entry, Prize, Test
from molehill.season.model import Season


class Holding(NamedTuple):
    jokers: int
    exempt: bool


class Hands:
    """What everyone holds, as it follows a log.

    Whoever leaves loses what they held, unless they are back in that episode: they survived a red screen.
    """

    def __init__(self) -> None:
        self.jokers: Counter[str] = Counter()
        self.exemptions: Counter[str] = Counter()
        self._last_test: Test | None = None
        self._left_with: dict[tuple[str, int], tuple[int, int]] = {}

    def follow(self, entry: Entry) -> None:
        if entry.off or entry.role in ("judgement", "fact"):
            return
        # A Counter's + and - stop at 0: a test may use a joker whose winning was never logged.
        if isinstance(entry, Prize):
            self.jokers += Counter(entry.jokers)
            self.exemptions = self.exemptions - Counter(entry.not_exempt) + Counter(entry.exempt)
        elif isinstance(entry, Test):
            played, used, last = Counter(entry.jokers), Counter(entry.exempt), self._last_test
            if entry.settles and last and last.unseen:
                # The two halves of a cliffhanger are one test.
                played, used = played - Counter(last.jokers), used - Counter(last.exempt)
            self.jokers -= played
            self.exemptions -= used
            self._last_test = entry
        for name in entry.leaving:
            self._left_with[name, entry.episode] = self.jokers.pop(name, 0), self.exemptions.pop(name, 0)
        for name in entry.arriving:
            jokers, exemptions = self._left_with.pop((name, entry.episode), (0, 0))
            self.jokers += Counter({name: jokers})
            self.exemptions += Counter({name: exemptions})


def holdings(season: Season, before: int | None = None) -> dict[str, Holding]:
    """At the end of the season on view, or just before the entry at that index in the log.

    It lists only those who hold something.
    """
    hands = Hands()
    for place, entry in season.entries:
        if place == before:
            break
        hands.follow(entry)
    return {
        name: Holding(hands.jokers[name], name in hands.exemptions)
        for name in season.names
        if name in hands.jokers or name in hands.exemptions
    }
