"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. Where they point the same way, only the stronger of the two counts for that person.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect, Likelihood
from molehill.season.entries import Entry
from molehill.season.names import fold
from molehill.stats.logs import log

_NEGLIGIBLE = 1e-12


class _Claims(NamedTuple):
    """The clues, or the facts, that move one person one way: the last, and how far all of them go."""

    effect: Effect
    lift: float
    strength: float
    earlier: "_Claims | None"

    def scaled(self, name: str, sign: int) -> Iterator[Effect]:
        claims: _Claims | None = self
        while claims:
            yield _correction(claims.effect, name, sign * claims.lift)
            claims = claims.earlier


# The side that counts, and the one that is set aside.
_Sides = tuple[_Claims, _Claims | None]


class Overlaps(NamedTuple):
    """What one episode has said so far: by name, and then by task and by whether it raises that person."""

    episode: int
    told: dict[str, dict[tuple[str, bool], _Sides]]

    def with_entry(
        self, entry: Entry, own: Effect, playing: tuple[str, ...], worth: float = 1.0
    ) -> tuple["Overlaps", list[Effect]]:
        """Also gives the effects that keep each event from counting twice. `own` counts for `worth`."""
        told = dict(self.told) if entry.episode == self.episode else {}
        task, corrections = fold(entry.task), []
        for name, lift in _lifts(entry, own, playing):
            key, events = (task, lift > 0), told.get(name, {})
            sides, found = _weighed(events.get(key), _Claims(own, lift, abs(lift) * worth, None), name)
            told[name] = events | {key: sides}
            corrections += found
        return Overlaps(entry.episode, told), corrections


NO_OVERLAPS = Overlaps(0, {})


def may_overlap(entry: Entry, place: int, effect: Effect) -> bool:
    return ARITHMETIC[entry.kind].tells_of_a_task and effect.source == place and not effect.for_overlap


def _weighed(sides: _Sides | None, new: _Claims, name: str) -> tuple[_Sides, list[Effect]]:
    def joining(side: _Claims | None) -> _Claims:
        return new._replace(strength=new.strength + side.strength, earlier=side) if side else new

    if sides is None:
        return (new, None), []
    counting, aside = sides
    if counting.effect.role == new.effect.role:
        return (joining(counting), aside), []
    if joining(aside).strength <= counting.strength:
        return (counting, joining(aside)), list(new.scaled(name, -1))
    restored = aside.scaled(name, 1) if aside else ()
    return (joining(aside), counting), [*counting.scaled(name, -1), *restored]


def _lifts(entry: Entry, effect: Effect, playing: tuple[str, ...]) -> list[tuple[str, float]]:
    """How far an effect moves each of those whom the entry names, as a log ratio. A certainty stays whole."""
    counted = effect.counted
    if counted.rules_out:
        return []
    named = set(entry.named()).intersection(playing)
    if effect.role == "judgement":
        lifts = [(name, value - counted.rest) for name, value in counted.named.items() if name in named]
    else:
        lifts = _against_the_others(dict.fromkeys(playing, counted.rest) | dict(counted.named.items()), named)
    return [(name, lift) for name, lift in lifts if _NEGLIGIBLE < abs(lift) < math.inf]


def _against_the_others(logs: dict[str, float], named: set[str]) -> list[tuple[str, float]]:
    """A fact moves everyone. It is held against all the others or those not in it, whichever says more."""
    ratios = {name: math.exp(value) for name, value in logs.items()}
    total, unnamed = sum(ratios.values()), [ratio for name, ratio in ratios.items() if name not in named]
    bystander = [log(sum(unnamed) / len(unnamed))] if unnamed else []
    return [
        (
            name,
            max(
                [value - log((total - ratios[name]) / (len(logs) - 1)), *(value - b for b in bystander)],
                key=abs,
            ),
        )
        for name, value in logs.items()
        if name in named and len(logs) > 1
    ]


def _correction(effect: Effect, name: str, change: float) -> Effect:
    stated = effect.face_value.of(name) - effect.face_value.rest
    counted = effect.counted.of(name) - effect.counted.rest
    at_face_value = Likelihood({name: change * stated / counted if counted else change})
    return Effect(effect.source, effect.role, effect.word, at_face_value, Likelihood({name: change}), True)
