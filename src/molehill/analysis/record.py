"""What the log has on record apart from the odds: jokers held, money, and who suspects whom."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from molehill.season.entries import Attempts, Entry, Money, Prize, Suspicion, Test
from molehill.season.model import Season


class Holding(NamedTuple):
    """What one candidate holds."""

    jokers: int
    exempt: bool


class Holdings:
    """What everyone holds, as it follows a log.

    Whoever leaves loses what they held, unless they are back in that episode: they survived a red screen.
    """

    def __init__(self) -> None:
        self.jokers: Counter[str] = Counter()
        self.exemptions: Counter[str] = Counter()
        self._last_test: Test | None = None
        self._left_with: dict[tuple[str, int], tuple[int, int]] = {}

    def follow(self, entry: Entry) -> None:
        """Takes in the next entry of the log."""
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
    """What is held at the end of the season on view, or just `before` the entry at that index in the log.

    It lists only those who hold something.
    """
    hands = Holdings()
    for place, entry in season.entries:
        if place == before:
            break
        hands.follow(entry)
    return {
        name: Holding(hands.jokers[name], name in hands.exemptions)
        for name in season.names
        if name in hands.jokers or name in hands.exemptions
    }


def has_money(season: Season) -> bool:
    return bool(_amounts(season))


def pot(season: Season) -> int:
    """All that was won, less all that was lost, by anyone or by the whole group. It can be below 0."""
    return sum(money.amount for money in _amounts(season))


def purses(season: Season) -> dict[str, tuple[int, int]]:
    """What each has won and lost, both from 0 up. An amount is shared evenly among those in its `who`."""
    sums = {name: [0.0, 0.0] for name in season.names}
    for money in _amounts(season):
        for name in money.who:
            sums[name][money.amount < 0] += abs(money.amount) / len(money.who)
    return {name: (round(won), round(lost)) for name, (won, lost) in sums.items()}


def failures(entries: Iterable[Entry], names: Collection[str]) -> tuple[int, int]:
    """How many of the attempts that `names` made in these entries failed, and how many they made."""
    attempts = [entry for entry in entries if isinstance(entry, Attempts) and not entry.off]
    failed = sum(entry.failed.get(name, 0) for entry in attempts for name in names)
    passed = sum(entry.passed.get(name, 0) for entry in attempts for name in names)
    return failed, failed + passed


def suspicions(season: Season) -> dict[str, Counter[str]]:
    """In how many episodes each speaker named each suspect."""
    said = dict.fromkeys(
        (entry.by, suspect, entry.episode)
        for _, entry in season.entries
        if isinstance(entry, Suspicion) and not entry.off
        for suspect in entry.who
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for speaker, suspect, _ in said:
        counts[speaker][suspect] += 1
    return {name: counts[name] for name in season.names if name in counts}


def entries_naming(season: Season, name: str) -> list[tuple[int, Entry]]:
    """The entries that name someone, each with its place in the log."""
    return [(place, entry) for place, entry in season.entries if name in entry.named()]


def _amounts(season: Season) -> list[Money]:
    return [entry for _, entry in season.entries if isinstance(entry, Money) and not entry.off]
