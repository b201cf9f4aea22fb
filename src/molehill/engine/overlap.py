"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. Where they point the same way, only the stronger of the two counts for that person.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from molehill.engine.likelihood import Effect, Likelihood
from molehill.season.entries import Entry
from molehill.season.names import bare


@dataclass(eq=False, repr=False, slots=True)
class Told:
    """What an episode has told of its tasks so far: the last effect, what it is worth, and those before."""

    episode: int
    task: str
    effect: Effect
    worth: float
    earlier: "Told | None"
    has_both_roles: bool


# The clues, or the facts, that move one person one way: the last with its lift, how far all of them go, and
# the earlier ones. A plain tuple, as a long season makes a million.
_Claims: TypeAlias = "tuple[Effect, float, float, _Claims | None]"
# By name: the side that counts, and the one that is set aside.
_Sides: TypeAlias = "dict[str, tuple[_Claims, _Claims | None]]"
# By task: for those whom it raises, and for those whom it lowers.
_Events: TypeAlias = "dict[str, tuple[_Sides, _Sides]]"


class _Changes(dict[int, tuple[Effect, dict[str, float]]]):
    """By source: an effect, and what is taken back of it or restored for each name."""

    def add(self, effect: Effect, name: str, change: float) -> None:
        if effect.source not in self:
            self[effect.source] = effect, {}
        self[effect.source][1][name] = change

    def add_all(self, claims: "_Claims | None", name: str, sign: int) -> None:
        while claims:
            effect, lift, _, claims = claims
            self.add(effect, name, sign * lift)


class Overlaps:
    """Follows a log from `told` on. Only that needs keeping, as the claims can be made from it again."""

    def __init__(self, told: Told | None = None, worth: Callable[[Effect], float] = lambda _: 1.0) -> None:
        self.told, self._worth = told, worth
        self._events: _Events | None = None

    def forget(self) -> None:
        self.told = self._events = None

    def add(self, entry: Entry, effects: Iterable[Effect]) -> list[Effect]:
        """Takes an entry's effects, and gives those that keep each event from counting twice."""
        if self.told and self.told.episode != entry.episode:
            self.forget()
        task, changes = bare(entry.task), _Changes()
        for own in effects:
            if not own.lifts:
                continue
            earlier = self.told
            has_both = earlier is not None and (earlier.has_both_roles or earlier.effect.role != own.role)
            self.told = Told(entry.episode, task, own, self._worth(own), earlier, has_both)
            if has_both:
                if self._events is None:
                    shared = _events_in(earlier).items()
                    self._events = {task: (dict(up), dict(down)) for task, (up, down) in shared}
                _claim(self._events, self.told, changes)
        return [_correction(*each) for each in changes.values()]


@lru_cache(maxsize=4)
def _events_in(last: Told | None) -> _Events:
    """Each letter in a form asks for the same."""
    in_reverse = []
    while last:
        in_reverse.append(last)
        last = last.earlier
    events: _Events = {}
    for told in reversed(in_reverse):
        _claim(events, told, _Changes())
    return events


def _claim(events: _Events, told: Told, changes: _Changes) -> None:
    effect, role, task, worth = told.effect, told.effect.role, told.task, told.worth
    assert effect.lifts
    raising, lowering = events.setdefault(task, ({}, {}))
    for name, lift in effect.lifts().items():
        own, strength = (raising, lift * worth) if lift > 0 else (lowering, -lift * worth)
        if (sides := own.get(name)) is None:
            own[name] = (effect, lift, strength, None), None
            continue
        counting, aside = sides
        leading, _, to_beat, _ = counting
        if leading.role == role:
            own[name] = (effect, lift, strength + to_beat, counting), aside
            continue
        strength += aside[2] if aside else 0
        joined = effect, lift, strength, aside
        if strength <= to_beat:
            changes.add(effect, name, -lift)
            own[name] = counting, joined
        else:
            changes.add_all(counting, name, -1)
            changes.add_all(aside, name, 1)
            own[name] = joined, counting


def _correction(effect: Effect, changes: dict[str, float]) -> Effect:
    source, role, word, face_value, counted, _, _ = effect
    correction = at_face_value = Likelihood(changes).packed()
    if counted is not face_value:
        stated = {}
        for name, change in changes.items():
            moved = counted.of(name) - counted.rest
            stated[name] = change * (face_value.of(name) - face_value.rest) / moved if moved else change
        at_face_value = Likelihood(stated).packed()
    return Effect(source, role, word, at_face_value, correction, True)
