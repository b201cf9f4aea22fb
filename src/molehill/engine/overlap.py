"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. Where they point the same way, only the stronger of the two counts for that person.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from molehill.engine.likelihood import Effect, Likelihood
from molehill.engine.tables import Names, Table, columns_of
from molehill.season.entries import Entry
from molehill.season.names import fold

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
_Sides = tuple[_Claims | None, _Claims | None]


class Overlaps(NamedTuple):
    """What one episode has said so far: by name, and then by task and by whether it raises that person."""

    episode: int
    told: dict[str, dict[tuple[str, bool], _Sides]]

    def after(
        self, entry: Entry, effects: Iterable[Effect], worth: Callable[[Effect], float] = lambda _: 1.0
    ) -> tuple["Overlaps", list[Effect]]:
        """With an entry and its effects. Also gives the effects that keep each event from counting twice."""
        told = dict(self.told) if entry.episode == self.episode else {}
        task, corrections = fold(entry.task) if entry.task else "", list[Effect]()
        for own in effects:
            if own.lifts is None:
                continue
            weight = worth(own)
            for name, lift in own.lifts.items():
                key, strength = (task, lift > 0), abs(lift) * weight
                events = told[name] = told[name].copy() if name in told else {}
                counting, aside = events.get(key, (None, None))
                if counting is None:
                    counting = _Claims(own, lift, strength, None)
                elif counting.effect.role == own.role:
                    counting = _Claims(own, lift, strength + counting.strength, counting)
                else:
                    joined = _Claims(own, lift, strength + (aside.strength if aside else 0), aside)
                    if joined.strength <= counting.strength:
                        corrections.append(_correction(own, name, -lift))
                        aside = joined
                    else:
                        corrections += (*counting.scaled(name, -1), *(aside.scaled(name, 1) if aside else ()))
                        counting, aside = joined, counting
                events[key] = counting, aside
        return Overlaps(entry.episode, told), corrections


NO_OVERLAPS = Overlaps(0, {})


def with_lifts(effect: Effect, entry: Entry, playing: Names) -> Effect:
    """An entry's own effect, with how far it moves each of those whom it names. A certainty stays whole."""
    source, role, word, face_value, counted, _, _ = effect
    if counted.rules_out:
        return effect
    if role == "judgement":
        lifts = {name: value - counted.rest for name, value in counted.named.items() if name in playing}
    else:
        lifts = _against_the_others(counted.over(playing), entry.named())
    lifts = {name: lift for name, lift in lifts.items() if abs(lift) > _NEGLIGIBLE}
    return Effect(source, role, word, face_value, counted, lifts=Table.of(tuple(lifts), [*lifts.values()]))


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


def _correction(effect: Effect, name: str, change: float) -> Effect:
    source, role, word, face_value, counted, _, _ = effect
    correction = at_face_value = Likelihood({name: change})
    if counted is not face_value and (moved := counted.of(name) - counted.rest):
        at_face_value = Likelihood({name: change * (face_value.of(name) - face_value.rest) / moved})
    return Effect(source, role, word, at_face_value, correction, True)
