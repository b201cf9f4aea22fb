"""The money that each candidate won and lost."""

from molehill.season.entries import Money
from molehill.season.model import Season


def purses(season: Season) -> dict[str, tuple[int, int]]:
    """Won and lost, each from 0 up. An amount is shared evenly among those who brought it in directly."""
    sums = {name: [0.0, 0.0] for name in season.names}
    for _, entry in season.entries:
        if isinstance(entry, Money) and not entry.off:
            for name in entry.who:
                sums[name][entry.amount < 0] += abs(entry.amount) / len(entry.who)
    return {name: (round(won), round(lost)) for name, (won, lost) in sums.items()}
