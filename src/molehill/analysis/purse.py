"""The money: the pot, and what each candidate won and lost."""

from molehill.season.entries import Money
from molehill.season.model import Season


def _amounts(season: Season) -> list[Money]:
    return [entry for _, entry in season.entries if isinstance(entry, Money) and not entry.off]


def has_money(season: Season) -> bool:
    return bool(_amounts(season))


def pot(season: Season) -> int:
    """All that was won, less all that was lost, by anyone or by the whole group. It can be below 0."""
    return sum(money.amount for money in _amounts(season))


def purses(season: Season) -> dict[str, tuple[int, int]]:
    """Won and lost, each from 0 up. An amount is shared evenly among those who brought it in directly."""
    sums = {name: [0.0, 0.0] for name in season.names}
    for money in _amounts(season):
        for name in money.who:
            sums[name][money.amount < 0] += abs(money.amount) / len(money.who)
    return {name: (round(won), round(lost)) for name, (won, lost) in sums.items()}
