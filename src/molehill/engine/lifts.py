"""How far an entry about a task moves each of those whom it names, so that it can be held against another."""

from itertools import compress
from math import log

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
            names, lifts = self._of_those_named()
            if min(map(abs, lifts), default=1) <= _NEGLIGIBLE:
                moves = [abs(lift) > _NEGLIGIBLE for lift in lifts]
                names, lifts = tuple(compress(names, moves)), list(compress(lifts, moves))
            self._found = Table.of(names, lifts)
        return self._found

    def _of_those_named(self) -> tuple[Names, list[float]]:
        counted, is_playing = self._effect.counted, columns_of(self._playing).__contains__
        if self._effect.role == "fact":
            names = tuple(filter(is_playing, self._entry.named()))
            return names, _against_the_others(counted.over(self._playing), names)
        # A certainty stays whole.
        named = {} if counted.rules_out else dict(counted.named.items())
        names = tuple(filter(is_playing, named))
        return names, [named[name] - counted.rest for name in names]


def with_lifts(effect: Effect, entry: Entry, playing: Names) -> Effect:
    return Effect._make((*effect[:-1], _Lifts(effect, entry, playing)))


def _against_the_others(logs: Table, named: Names) -> list[float]:
    """A fact moves everyone. It is held against all the others or those not in it, whichever says more."""
    ratios, own = logs.exp().values(), []
    for column in map(columns_of(logs.names).__getitem__, named):
        own.append(ratios[column])
        ratios[column] = 0.0
    of_bystanders, others = sum(ratios), len(ratios) - 1
    total, bystander = of_bystanders + sum(own), of_bystanders / (len(ratios) - len(own) or 1)
    lifts = []
    for ratio in own:
        against_all = log(ratio * others / (total - ratio)) if 0 < ratio < total else 0.0
        against_rest = log(ratio / bystander) if ratio and bystander else 0.0
        lifts.append(against_all if abs(against_all) >= abs(against_rest) else against_rest)
    return lifts
