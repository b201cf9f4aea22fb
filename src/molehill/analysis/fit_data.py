"""What one finished season can teach about observed facts, laid out so that it is quick to fit on."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev

from molehill.analysis.score import LOWEST_SCORED_ODDS, Mark, score, steps_with_moles
from molehill.engine.facts.jokers import JokersModel
from molehill.engine.facts.money import comparison_in
from molehill.engine.facts.opinions import Opinion
from molehill.engine.facts.tally import Comparison, under_ceiling
from molehill.engine.facts.weights import Weights
from molehill.engine.replay import replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.season.entries import Attempts, Money
from molehill.season.model import Season
from molehill.stats.logs import Array, log

TRAITS = tuple(name for name in Weights._fields if name not in ("joker", "ceiling"))
JOKER_RANGE = (-3.0, 3.0)
_JOKER_DEGREE = 16
_MOST_PARTS = 3


class _Look(NamedTuple):
    """A fact as it looked at the ends of some scored episodes.

    It counts for `share` in the odds, and is `observations` to learn from.
    """

    source: int
    comparison: Comparison
    marks: range
    share: float = 1.0
    observations: float = 1.0


class Facts:
    """The looks of the facts that share a ceiling, as arrays with a row for each."""

    def __init__(self, looks: list[_Look], names: tuple[str, ...], moles: list[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        self.traits = np.zeros((len(looks), _MOST_PARTS, len(TRAITS)))
        # Whoever a fact does not compare, such as its giver, is in an extra part.
        self._part_of = np.full((len(looks), len(names)), _MOST_PARTS, dtype=np.int8)
        for row, look in enumerate(looks):
            compared, parts = look.comparison
            part_of = self._part_of[row]
            part_of[[columns[name] for name in compared]] = len(parts)
            for at, part in enumerate(parts):
                self.traits[row, at] = [part.traits.get(name, 0.0) for name in TRAITS]
                for name in part.names:
                    part_of[columns[name]] = at
        self.sizes = np.stack([(self._part_of == at).sum(axis=1) for at in range(_MOST_PARTS)], axis=1)
        self._marks, self._shares = len(moles), np.array([look.share for look in looks])
        self._starts = np.array([look.marks.start for look in looks], dtype=int)
        self._stops = np.array([look.marks.stop for look in looks], dtype=int)
        of_mole = self._part_of[np.arange(len(looks)), [columns[moles[start]] for start in self._starts]]
        self.with_mole = (of_mole[:, None] == np.arange(_MOST_PARTS)).astype(float)
        # A fact is shared among the episodes at whose end it counts. The mole's own opinions teach nothing.
        seen: Counter[int] = Counter()
        for look in looks:
            seen[look.source] += len(look.marks)
        self.observations = self.with_mole.sum(axis=1) * [
            look.observations * len(look.marks) / seen[look.source] for look in looks
        ]

    def totals(self, weights: Array) -> Array:
        """Each candidate's summed log ratios at each scored episode, as the fact models tally them."""
        lifts = self.traits @ weights
        chance = np.log((self.sizes * np.exp(lifts)).sum(axis=1) / self.sizes.sum(axis=1))
        by_part = np.pad((lifts - chance[:, None]) * self._shares[:, None], ((0, 0), (0, 1)))
        ratios = np.take_along_axis(by_part, self._part_of, axis=1)
        changes = np.zeros((self._marks + 1, ratios.shape[1]))
        np.add.at(changes, self._starts, ratios)
        np.subtract.at(changes, self._stops, ratios)
        return changes.cumsum(axis=0)[:-1]


class Lessons:
    """The viewer's judgements, priors and trust are set aside, as are the kinds of fact in `without`.

    `exits` gives, for a joker's weight, how much better than the rules alone it explains the red screens.
    It is a polynomial through a few exact values, which a fit can ask for many.
    """

    def __init__(self, season: Season, without: Collection[str] = ()) -> None:
        assert season.reveal
        facts = tuple(e for e in season.log if e.role in ("rule", "fact") and e.kind not in without)
        self.season = replace(season, priors={}, trust={}, log=facts).until(season.reveal.episode)
        # Only attempts count for anything without weights.
        unweighed = tuple(entry for entry in facts if type(entry) is not Attempts)
        rules = replay(replace(self.season, log=unweighed), Weights())
        self.marks = score(rules).marks
        names, moles = self.season.names, [mark.mole for mark in self.marks]
        self.facts = [Facts(looks, names, moles) for looks in _looks(rules, self.marks)]
        self._by_the_rules = np.array(
            [[log(mark.odds.get(name, 0)) for name in names] for mark in self.marks]
        )
        self._moles = list(map(names.index, moles))
        ruled = [(step, mole) for step, mole in steps_with_moles(rules) if mole and step.entry.role == "rule"]
        self.exits = Chebyshev.interpolate(
            lambda jokers: np.array([_log_chance_of_exits(ruled, joker) for joker in jokers]),
            _JOKER_DEGREE,
            JOKER_RANGE,
        )

    def replayed(self, weights: Weights) -> Timeline:
        return replay(self.season, weights)

    def log_odds_on_mole(self, weights: Weights, ceilings: Array) -> Array:
        """For each ceiling, a row with each scored episode: by the rules, opinions and money."""
        of_traits, ceilings = np.array([getattr(weights, name) for name in TRAITS]), ceilings[:, None, None]
        counted = sum(under_ceiling(facts.totals(of_traits), ceilings) for facts in self.facts)
        odds = np.exp(self._by_the_rules + counted)
        on_mole = odds[:, np.arange(len(self._moles)), self._moles] / odds.sum(axis=2)
        return np.asarray(np.log(np.maximum(on_mole, LOWEST_SCORED_ODDS)))


def _log_chance_of_exits(steps: list[tuple[Step, str]], joker: float) -> float:
    model, total = JokersModel(joker), 0.0
    for step, mole in steps:
        model, findings = model.observe(step.place, step.entry, step.before)
        total += sum(finding.logs[step.before.names.index(mole)] for finding in findings)
    return total


def _looks(rules: Timeline, marks: list[Mark]) -> tuple[list[_Look], list[_Look]]:
    """Of opinions, and of money. A fact counts until the next new mole."""
    ends = [rules.steps_through(mark.episode) for mark in marks]
    restarts = [at + 1 for at, step in enumerate(rules.steps) if step.turn and step.turn.restart]
    of_money = []
    # By identity: an opinion is replaced whenever it gains a pick or its giver fails.
    held: dict[int, tuple[Opinion, range]] = {}
    for start, stop in pairwise([0, *restarts, len(rules.steps) + 1]):
        scored = range(bisect_left(ends, start), bisect_left(ends, stop))
        for mark in scored:
            for step in rules.steps[ends[mark - 1] if mark > scored.start else start : ends[mark]]:
                if type(money := step.entry) is Money and not money.off:
                    of_money.append(
                        _Look(step.place, comparison_in(money, step.before), range(mark, scored.stop))
                    )
            given = rules.steps[ends[mark] - 1].facts.opinions.opinions if ends[mark] else {}
            for opinion in (opinion for own in given.values() for opinion in own.values()):
                since = held[id(opinion)][1].start if id(opinion) in held else mark
                held[id(opinion)] = opinion, range(since, mark + 1)
    return [look for opinion, span in held.values() for look in _looks_of(opinion, span)], of_money


def _looks_of(opinion: Opinion, marks: range) -> list[_Look]:
    """Someone's answers in an episode are one observation between them, and so are their suspicions."""
    alike, scale = Counter(pick.spoken for pick in opinion.picks), opinion.scale
    return [
        _Look(pick.source, pick.comparison(opinion.failed), marks, pick.voice * scale, 1 / alike[pick.spoken])
        for pick in opinion.picks
    ]
