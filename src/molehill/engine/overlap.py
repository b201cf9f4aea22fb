"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. Where they point the same way, only the stronger of the two counts for that person.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect, Likelihood
from molehill.season.entries import Entry
from molehill.season.names import fold

_NEGLIGIBLE = 1e-12


class _Claims(NamedTuple):
    """The clues, or the facts, that move one person one way: the last, and how far all of them go."""

    effect: Effect
    lift: float
    strength: float
    earlier: "_Claims | None"

    def joining(self, side: "_Claims | None") -> "_Claims":
        return _Claims(self.effect, self.lift, self.strength + side.strength, side) if side else self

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

    def after(
        self,
        place: int,
        entry: Entry,
        effects: Iterable[Effect],
        playing: tuple[str, ...],
        worth: Callable[[Effect], float] = lambda _: 1.0,
    ) -> tuple["Overlaps", list[Effect]]:
        """With an entry and its effects. Also gives the effects that keep each event from counting twice."""
        if not ARITHMETIC[entry.kind].tells_of_a_task:
            return self, []
        told = dict(self.told) if entry.episode == self.episode else {}
        task, corrections = fold(entry.task) if entry.task else "", []
        for own in effects:
            if own.source != place or own.for_overlap:
                continue
            weight = worth(own)
            for name, lift in _lifts(entry, own, playing):
                key, events = (task, lift > 0), told.get(name, {})
                sides, found = _weighed(events.get(key), _Claims(own, lift, abs(lift) * weight, None), name)
                told[name] = events | {key: sides}
                corrections += found
        return Overlaps(entry.episode, told), corrections


NO_OVERLAPS = Overlaps(0, {})


def _weighed(sides: _Sides | None, new: _Claims, name: str) -> tuple[_Sides, list[Effect]]:
    if sides is None:
        return (new, None), []
    counting, aside = sides
    if counting.effect.role == new.effect.role:
        return (new.joining(counting), aside), []
    joined = new.joining(aside)
    if joined.strength <= counting.strength:
        return (counting, joined), list(new.scaled(name, -1))
    restored = aside.scaled(name, 1) if aside else ()
    return (joined, counting), [*counting.scaled(name, -1), *restored]


def _lifts(entry: Entry, effect: Effect, playing: tuple[str, ...]) -> list[tuple[str, float]]:
    """How far an effect moves each of those whom the entry names, as a log ratio. A certainty stays whole."""
    counted = effect.counted
    if counted.rules_out:
        return []
    if effect.role == "judgement":
        lifts = [(name, value - counted.rest) for name, value in counted.named.items() if name in playing]
    else:
        lifts = _against_the_others(counted.row(playing), playing, entry.named())
    return [(name, lift) for name, lift in lifts if abs(lift) > _NEGLIGIBLE]


def _against_the_others(
    logs: Sequence[float], playing: tuple[str, ...], named: tuple[str, ...]
) -> list[tuple[str, float]]:
    """A fact moves everyone. It is held against all the others or those not in it, whichever says more."""
    if len(playing) < 2:
        return []
    ratios = dict(zip(playing, map(math.exp, logs), strict=True))
    total = sum(ratios.values())
    own = {name: ratios.pop(name) for name in named if name in ratios}
    bystander = sum(ratios.values()) / len(ratios) if ratios else 0
    lifts = []
    for name, ratio in own.items():
        other = (total - ratio) / (len(playing) - 1)
        against_all = math.log(ratio / other) if ratio > 0 and other > 0 else 0
        against_rest = math.log(ratio / bystander) if ratio > 0 and bystander > 0 else 0
        lifts.append((name, against_all if abs(against_all) >= abs(against_rest) else against_rest))
    return lifts


def _correction(effect: Effect, name: str, change: float) -> Effect:
    stated = effect.face_value.of(name) - effect.face_value.rest
    counted = effect.counted.of(name) - effect.counted.rest
    at_face_value = Likelihood({name: change * stated / counted if counted else change})
    return Effect(effect.source, effect.role, effect.word, at_face_value, Likelihood({name: change}), True)
