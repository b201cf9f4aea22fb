"""The search for judgements that a lead rests on. Each list that it gives was tried, and ends the lead."""

import math
from array import array
from itertools import groupby
from typing import NamedTuple

import numpy as np

from molehill.analysis.array_panel import Array
from molehill.analysis.without import Without, least_cost
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.timeline import Timeline
from molehill.stats.logs import IMPOSSIBLE

_TIE = 1e-9
_AGAIN_AND_AGAIN = 3
_MOST_HABITS = 3
# In units of `Without.cost`. A season that is very long gets a list that ends the lead, but not the shortest.
_BUDGET = 6000
_BUDGETS_FOR_ONE_TRY = 2
# To find any list at all, it may overrun that several times, or by as many tries as go over this many steps.
_SPARE_BUDGETS = 4
_SPARE_STEPS = 60_000


class _Case(NamedTuple):
    """The judgements that favour the leader over one rival, strongest first, and about how many must go."""

    guess: int
    order: "array[int]"
    is_ruled_out: bool


class Search:
    @classmethod
    def if_affordable(cls, timeline: Timeline) -> "Search | None":
        most = _BUDGETS_FOR_ONE_TRY * _BUDGET
        if least_cost(timeline) > most or (without := Without(timeline)).cost > most:
            return None
        return cls(timeline, without)

    def __init__(self, timeline: Timeline, without: Without) -> None:
        self.timeline, self.leader, self.without = timeline, timeline.leaders[0], without
        affordable = _BUDGET // without.cost
        self.tries_left = max(2, affordable)
        self.spare_tries = max(_SPARE_BUDGETS * affordable, _SPARE_STEPS // len(timeline.steps))
        self.gains = dict(zip(self.without.replays.names, self._gains().T, strict=True))
        self.vetoes: dict[str, list[int]] = {}
        for at, step in enumerate(self.without.judged):
            if (stated := step.effects[0].counted).rules_out:
                for name, value in stated.over(step.before.game.playing).items():
                    if value == IMPOSSIBLE:
                        self.vetoes.setdefault(name, []).append(at)

    def _gains(self) -> Array:
        """About how far each judgement raised each name's log odds."""
        without = self.without
        worths = np.array([without.worth(step.effects[0]) for step in without.judged])
        gains: Array = without.rows * worths[:, None]
        final = set(self.timeline.now.game.playing)
        first = 0
        for playing, run in groupby(step.before.game.playing for step in without.judged):
            rows = gains[first : (first := first + len(list(run)))]
            # Those who come later get their odds by rule, so what came before does not move them.
            if absent := final.difference(playing):
                rows -= rows[:, without.replays.start.columns(playing)].mean(axis=1, keepdims=True)
                rows[:, without.replays.start.columns(absent)] = 0
        return gains

    def _case_against(self, rival: str) -> _Case:
        gains, vetoes = self.gains[self.leader] - self.gains[rival], self.vetoes.get(rival, [])
        gains[vetoes] = 0
        order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > _TIE)]
        logs = self.timeline.now.standing.logs
        margin = logs[self.leader] - logs[rival] if logs[rival] > IMPOSSIBLE else gains.sum()
        needed = int(np.searchsorted(np.append(0, gains[order]).cumsum(), margin - _TIE))
        return _Case(
            len(vetoes) + needed if needed <= len(order) else len(gains) + 1,
            array("i", vetoes + order.tolist()),
            bool(vetoes),
        )

    def _heirs(self, removed: list[int]) -> list[str]:
        """Nobody, if the leader is still alone on top."""
        self.tries_left -= 1
        leaders = self.without.leaders(removed)
        return [] if leaders == [self.leader] else leaders

    def fewest(self) -> tuple[list[int], list[str]] | None:
        """The judgements, as indexes of `without.judged`, and who would be on top without them.

        None if it would take too long to tell whether there are any.
        """
        rivals = [name for name in self.timeline.now.game.playing if name != self.leader]
        props: list[int] = []
        heirs: list[str] = []
        for guess, order, is_ruled_out in sorted(map(self._case_against, rivals)):
            if props and guess > 2 * len(props) and not is_ruled_out:
                continue
            # A bisection between too few and more than is of use, which starts with its hunches.
            low, high = 0, len(props) if 0 < len(props) <= len(order) else len(order) + 1
            is_promising = not props and guess < high
            if is_promising and self.tries_left <= -self.spare_tries:
                return None
            hunches = [guess, guess - 1, high - 1] if is_promising else [high - 1]
            while high - low > 1 and (self.tries_left > 0 or (is_promising and hunches and not props)):
                count = hunches.pop(0) if hunches else (low + high) // 2
                if not low < count < high:
                    continue
                if found := self._heirs(tried := order[:count].tolist()):
                    high, props, heirs = count, tried, found
                else:
                    low = count
        return props, heirs

    def habit(self) -> tuple[str, int] | None:
        by_word: dict[str, list[int]] = {}
        for at, step in enumerate(self.without.judged):
            stated = step.effects[0].counted
            is_a_deed = ARITHMETIC[step.entry.kind].tells_of_a_task
            if is_a_deed and stated.of(self.leader) > stated.rest + _TIE:
                by_word.setdefault(step.entry.word, []).append(at)
        gains = self.gains[self.leader]
        repeated = [pair for pair in by_word.items() if len(pair[1]) >= _AGAIN_AND_AGAIN]
        weightiest = sorted(repeated, key=lambda pair: -math.fsum(gains[pair[1]]))
        del weightiest[max(1, min(_MOST_HABITS, self.tries_left)) :]
        for word, clues in sorted(weightiest, key=lambda pair: -len(pair[1])):
            if self._heirs(clues):
                return word, len(clues)
        return None
