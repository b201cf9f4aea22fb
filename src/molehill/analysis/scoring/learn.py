"""Learning from finished seasons how far to trust each tag.

A trust is good if, with it, the odds would have expected each exit and then the mole. See docs/methods.md.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from molehill.analysis.scoring.score import Score, pooled, score
from molehill.engine.evidence import RunningSum
from molehill.engine.replay import chance_of, replay
from molehill.engine.timeline import Timeline
from molehill.engine.weighing import weigh
from molehill.logarithms import Array
from molehill.season.model import Season

_POWERS = np.linspace(0, 2, 81)
# Before any season: a judgement is worth about half of what was said, a fitted fact about what it is given.
PRIOR_TRUST = {"judgement": 0.5, "fact": 1.0}
PRIOR_SPREAD = 0.4
_MOST_ROUNDS = 8
_SETTLED = 0.005
# The commonest tags are tried at every power. Fewer are in a season of more events and names than the second.
_MOST_TRIED = 24
_MOST_CELLS = 120_000


class Lesson(NamedTuple):
    """A tag's trust with its 80% range, and the number of entries behind it."""

    trust: float
    low: float
    high: float
    entries: int
    role: str


def learn(seasons: Sequence[Season], earlier: Sequence[Timeline] = ()) -> dict[str, Lesson]:
    """The trust that finished seasons teach for each tag, with their own [trust] set aside.

    `earlier` has the seasons' timelines, which can spare a replay.
    """
    return _lessons(
        [_TaggedEvidence(season, known) for season, known in zip_longest(seasons, earlier) if season.reveal]
    )


def left_out_score(seasons: Sequence[Season], face_value: bool = True) -> Score:
    """Each finished season scored with the trust that the others teach, at face value or by the chance."""
    finished = [season for season in seasons if season.reveal]
    records, scores = list(map(_TaggedEvidence, finished)), []
    for at, season in enumerate(finished):
        lessons = _lessons([*records[:at], *records[at + 1 :]])
        trust = season.trust | {tag: lesson.trust for tag, lesson in lessons.items()}
        timeline = replay(replace(season, trust=trust))
        scores.append(score(timeline if face_value else chance_of(timeline)))
    return pooled(scores)


class _TaggedEvidence:
    """A finished season's evidence, with the `rows` of each tag and their `powers` as learned so far."""

    def __init__(self, season: Season, earlier: Timeline | None = None) -> None:
        assert season.reveal
        self.moles, self.timeline = season.reveal.who, _at_face_value(season, earlier)
        effects = self.timeline.evidence.effects
        self.cells = (1 + sum(effect.role == "rule" for effect in effects)) * len(self.timeline.season.names)
        self.powers = np.ones(len(effects))
        self.rows: dict[str, list[int]] = {}
        for row, effect in enumerate(effects):
            if effect.role != "rule":
                self.rows.setdefault(effect.trust_key, []).append(row)
        self.counts = Counter(
            {tag: len({effects[row].source for row in rows}) for tag, rows in self.rows.items()}
        )
        self.judged = {effect.trust_key for effect in effects if effect.role == "judgement"}

    def log_marginal(self, tag: str) -> Array:
        """The log of how likely the odds found the exits and the mole, for each trust in `tag`."""
        powers = np.tile(self.powers[:, None], len(_POWERS))
        powers[self.rows[tag]] = _POWERS
        endings = (
            self.timeline.ending(self._without_certainties(powers[:, some]))
            for some in self.timeline.batches(len(_POWERS))
        )
        return np.concatenate([ending.unmasking(self.moles).log_marginal[0] for ending in endings])

    def parabolas(self) -> dict[str, Array]:
        """Each tag's `log_marginal` as its slope and bend at the trust so far: near enough for a rare one."""
        timeline, evidence = self.timeline, self.timeline.evidence
        stretches = list(self._without_certainties(self.powers[:, None]))
        weighed = list(weigh(timeline.prior, stretches, timeline.logs))
        per_power = evidence.counted(timeline.scenarios, self.powers) / self.powers[:, None]
        parabolas = {tag: np.zeros(2) for tag in self.rows}
        # From the end back: an event moves the odds from what was expected to what was so.
        names, ending = timeline.season.names, weighed[-1][1] if weighed else timeline.prior
        slope: Array = np.isin(names, self.moles) - np.exp(ending.logs.ravel())
        in_order = list(zip(evidence.stretches, stretches, weighed, strict=True))
        for rows, stretch, (before, _) in reversed(in_order):
            odds, event = np.exp(before.logs.ravel()), stretch.event
            if event and event.cast_change and event.cast_change.restart:
                slope = np.isin(names, event.cast_change.leaving) - odds * len(event.cast_change.leaving)
            elif event:
                slope = slope + np.exp(before.conditioned_on(event.logs[:, None, None]).logs.ravel()) - odds
            said: dict[str, Array] = {}
            for effect, row in zip(evidence.effects[rows], per_power[rows], strict=True):
                if effect.role != "rule":
                    said[effect.trust_key] = said.get(effect.trust_key, 0) + row
            for tag, row in said.items():
                parabolas[tag] += slope @ row, odds @ (row - odds @ row) ** 2
        return parabolas

    def _without_certainties(self, powers: Array) -> Iterator[RunningSum]:
        """The evidence without any 0% that was judged, which no trust above 0 would change."""
        evidence = self.timeline.evidence
        for stretch in evidence.summed(self.timeline.scenarios, powers):
            is_a_rule = evidence.effects[stretch.end - 1].role == "rule"
            yield stretch if is_a_rule else stretch._replace(event=None)


def _lessons(records: Sequence[_TaggedEvidence]) -> dict[str, Lesson]:
    """Learns one tag at a time, with the others at their trust so far, until none of them changes."""
    counts: Counter[str] = Counter()
    records_with: dict[str, list[_TaggedEvidence]] = {}
    for record in records:
        counts.update(record.counts)
        for tag in record.counts:
            records_with.setdefault(tag, []).append(record)
    judged = {tag for record in records for tag in record.judged}
    roles = {tag: "judgement" if tag in judged else "fact" for tag, _ in counts.most_common()}
    trusts = {tag: PRIOR_TRUST[role] for tag, role in roles.items()}
    lessons = {}

    def conclude(tag: str, log_marginal: list[Array]) -> float:
        logs = sum(log_marginal, -0.5 * ((_POWERS - PRIOR_TRUST[roles[tag]]) / PRIOR_SPREAD) ** 2)
        lessons[tag] = Lesson(*_summary(logs), counts[tag], roles[tag])
        return lessons[tag].trust - trusts[tag]

    for record in records:
        for tag, rows in record.rows.items():
            record.powers[rows] = trusts[tag]
    affordable = _MOST_CELLS // max((record.cells for record in records), default=1)
    tried = list(roles)[: min(_MOST_TRIED, affordable)]
    for _ in range(_MOST_ROUNDS):
        changes = []
        for tag in tried:
            changes.append(conclude(tag, [record.log_marginal(tag) for record in records_with[tag]]))
            trusts[tag] += changes[-1]
            for record in records_with[tag]:
                record.powers[record.rows[tag]] = trusts[tag]
        if max(map(abs, changes), default=0) <= _SETTLED:
            break
    if rare := list(roles)[len(tried) :]:
        parabolas = {record: record.parabolas() for record in records}
        for tag in rare:
            slope, curvature = sum((parabolas[record][tag] for record in records_with[tag]), np.zeros(2))
            conclude(tag, [slope * (_POWERS - trusts[tag]) - curvature * (_POWERS - trusts[tag]) ** 2 / 2])
    return lessons


def _summary(logs: Array) -> tuple[float, float, float]:
    """The median and the 80% range of a log density over the powers."""
    density = np.exp(logs - logs.max())
    slices = (density[1:] + density[:-1]) / 2
    below = np.concatenate([[0], np.cumsum(slices)]) / slices.sum()
    low, median, high = np.interp([0.1, 0.5, 0.9], below, _POWERS)
    return float(median), float(low), float(high)


def _at_face_value(season: Season, earlier: Timeline | None) -> Timeline:
    """A season's timeline up to its reveal, without its own trust.

    A tag at trust 0 stays there, as it may rule out everyone. Its evidence can still be learned from.
    """
    assert season.reveal
    ignored = {
        entry.trust_key
        for entry in season.log
        if entry.role == "judgement" and season.trust.get(entry.trust_key) == 0
    }
    trust = dict.fromkeys(ignored, 0.0)
    return replay(replace(season.until(season.reveal.episode), trust=trust), earlier=earlier)
