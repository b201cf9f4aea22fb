"""How far an entry about a task moves each of those whom it names, so that it can be held against another."""

import math

from molehill.engine.likelihood import Effect
from molehill.engine.tables import Names, Table, columns_of
from molehill.season.entries import Entry

_NEGLIGIBLE = 1e-12


class _Lifts:
    """Works them out once, and only if they are asked for."""

    __slots__ = ("_effect", "_entry", "_found", "_playing")

    def __init__(self, effect: Effect, entry: Entry, playing: Names) -> None:
        self._effect, self._entry, self._playing = effect, entry, playing
        self._found: Table | None = None

    def __call__(self) -> Table:
        if self._found is None:
            lifts = {name: lift for name, lift in self._by_name().items() if abs(lift) > _NEGLIGIBLE}
            self._found = Table.of(tuple(lifts), list(lifts.values()))
        return self._found

    def _by_name(self) -> dict[str, float]:
        counted = self._effect.counted
        if self._effect.role == "fact":
            return _against_the_others(counted.over(self._playing), self._entry.named())
        # A certainty stays whole.
        named = () if counted.rules_out else counted.named.items()
        return {name: value - counted.rest for name, value in named if name in self._playing}


def with_lifts(effect: Effect, entry: Entry, playing: Names) -> Effect:
    return Effect._make((*effect[:-1], _Lifts(effect, entry, playing)))


def _against_the_others(logs: Table, named: Names) -> dict[str, float]:
    """A fact moves everyone. It is held against all the others or those not in it, whichever says more."""
    ratios, columns, own = logs.exp().values(), columns_of(logs.names), {}
    if len(ratios) < 2:
        return {}
    for name in named:
        if name in columns:
            own[name], ratios[columns[name]] = ratios[columns[name]], 0.0
    of_bystanders = sum(ratios)
    total, bystander = of_bystanders + sum(own.values()), of_bystanders / (len(ratios) - len(own) or 1)
    lifts = {}
    for name, ratio in own.items():
        other = (total - ratio) / (len(ratios) - 1)
        against_all = math.log(ratio / other) if ratio > 0 and other > 0 else 0
        against_rest = math.log(ratio / bystander) if ratio > 0 and bystander > 0 else 0
        lifts[name] = against_all if abs(against_all) >= abs(against_rest) else against_rest
    return lifts
