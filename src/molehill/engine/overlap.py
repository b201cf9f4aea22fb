"""One event counts once.

A clue and an amount of money or attempts that name the same person, in one episode and one task, tell of the
same event. Where they point the same way, only the stronger of the two counts for that person.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from molehill.engine.likelihood import Effect, Likelihood, Role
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


# The clues, or the facts, that move one person one way: the last with its lift, and the earlier ones.
# A plain tuple, as a long season makes a million.
_Claims: TypeAlias = "tuple[Effect, float, _Claims | None]"
# By name: the role that counts, with its claims and how far they go; and the same for those set aside.
_Sides: TypeAlias = "dict[str, tuple[Role, _Claims, float, _Claims | None, float]]"
# By task: for those whom it raises, and for those whom it lowers.
_Events: TypeAlias = "dict[str, tuple[_Sides, _Sides]]"


class _Changes(dict[int, tuple[Effect, dict[str, float]]]):
    """By source: an effect, and what is taken back of it or restored for each name."""

    def of(self, effect: Effect) -> dict[str, float]:
        if effect.source not in self:
            self[effect.source] = effect, {}
        return self[effect.source][1]

    def add_all(self, claims: "_Claims | None", name: str, sign: int) -> None:
        while claims:
            effect, lift, claims = claims
            self.of(effect)[name] = sign * lift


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
    set_aside: dict[str, float] = {}
    for name, lift in effect.lifts().items():
        own, strength = (raising, lift * worth) if lift > 0 else (lowering, -lift * worth)
        if (side := own.get(name)) is None:
            own[name] = role, (effect, lift, None), strength, None, 0.0
            continue
        leading, counting, to_beat, aside, behind = side
        if leading == role:
            own[name] = role, (effect, lift, counting), strength + to_beat, aside, behind
        elif (strength := strength + behind) <= to_beat:
            set_aside = set_aside or changes.of(effect)
            set_aside[name] = -lift
            own[name] = leading, counting, to_beat, (effect, lift, aside), strength
        else:
            changes.add_all(counting, name, -1)
            changes.add_all(aside, name, 1)
            own[name] = role, (effect, lift, aside), strength, counting, to_beat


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
