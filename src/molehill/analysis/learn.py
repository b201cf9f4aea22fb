"""Learning from finished seasons how far to trust each tag.

A trust is good if, with it, the odds would have expected each exit and then the mole. See docs/methods.md.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from molehill.analysis.array_panel import Array, normalised
from molehill.analysis.chance import chance_of
from molehill.analysis.many_replays import ManyReplays
from molehill.analysis.score import Score, pooled, score
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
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
    """Seasons without a reveal teach nothing. Their own [trust] is set aside.

    `earlier` has their timelines, which can spare a replay.
    """
    return _lessons(
        [_Record(season, known) for season, known in zip_longest(seasons, earlier) if season.reveal]
    )


def left_out_score(seasons: Sequence[Season], face_value: bool = True) -> Score:
    """Each finished season scored with the trust that the others teach, at face value or by the chance."""
    finished = [season for season in seasons if season.reveal]
    records, scores = list(map(_Record, finished)), []
    for at, season in enumerate(finished):
        lessons = _lessons([*records[:at], *records[at + 1 :]])
        trust = season.trust | {word: lesson.trust for word, lesson in lessons.items()}
        timeline = replay(replace(season, trust=trust))
        scores.append(score(timeline if face_value else chance_of(timeline)))
    return pooled(scores)


def _lessons(records: Sequence["_Record"]) -> dict[str, Lesson]:
    counts: Counter[str] = Counter()
    users: dict[str, list[_Record]] = {}
    for record in records:
        counts.update(record.counts)
        for word in record.counts:
            users.setdefault(word, []).append(record)
    judged = {word for record in records for word in record.judged}
    roles = {word: "judgement" if word in judged else "fact" for word, _ in counts.most_common()}
    trusts = {word: PRIOR_TRUST[role] for word, role in roles.items()}
    lessons = {}

    def conclude(word: str, foresight: list[Array]) -> float:
        logs = sum(foresight, -0.5 * ((_POWERS - PRIOR_TRUST[roles[word]]) / PRIOR_SPREAD) ** 2)
        lessons[word] = Lesson(*_summary(logs), counts[word], roles[word])
        return lessons[word].trust - trusts[word]

    for record in records:
        record.weigh(trusts)
    affordable = _MOST_CELLS // max((record.total.size for record in records), default=1)
    tried = list(roles)[: min(_MOST_TRIED, affordable)]
    for _ in range(_MOST_ROUNDS):
        changes = []
        for word in tried:
            changes.append(conclude(word, [record.foresight(word, trusts[word]) for record in users[word]]))
            trusts[word] += changes[-1]
            for record in users[word]:
                record.total += changes[-1] * record.evidence(word)
        if max(map(abs, changes), default=0) <= _SETTLED:
            break
    if rare := list(roles)[len(tried) :]:
        slopes = {record: record.slopes() for record in records}
        for word in rare:
            conclude(
                word, [record.rough_foresight(word, trusts[word], *slopes[record]) for record in users[word]]
            )
    return lessons


def _summary(logs: Array) -> tuple[float, float, float]:
    density = np.exp(logs - logs.max())
    slices = (density[1:] + density[:-1]) / 2
    below = np.concatenate([[0], np.cumsum(slices)]) / slices.sum()
    low, median, high = np.interp([0.1, 0.5, 0.9], below, _POWERS)
    return float(median), float(low), float(high)


def _at_face_value(season: Season, earlier: Timeline | None) -> Timeline:
    """A tag at trust 0 stays there, as it may rule out everyone. Its effects still carry their face value."""
    assert season.reveal
    ignored = {
        entry.word for entry in season.log if entry.role == "judgement" and season.trust.get(entry.word) == 0
    }
    trust = dict.fromkeys(ignored, 0.0)
    return replay(replace(season.until(season.reveal.episode), trust=trust), earlier=earlier)


class _Record:
    """A season's evidence, summed by tag within each stretch. `total` has all tags, at their trust so far."""

    def __init__(self, season: Season, earlier: Timeline | None = None) -> None:
        assert season.reveal
        self.mole = season.reveal.who
        # No trust above 0 changes a certainty, so it says nothing about which to choose.
        self.replays = ManyReplays(_at_face_value(season, earlier), with_certainties=False)
        self.total = np.zeros((len(self.replays.stretches), len(self.replays.names)))
        self.sums: dict[str, dict[int, Array]] = {}
        sources = {}
        for at, stretch in enumerate(self.replays.stretches):
            for effect in stretch.effects:
                sums = self.sums.setdefault(effect.word, {})
                sums[at] = sums.get(at, 0) + self.replays.start.row(effect.face_value.graded_part())
                sources[effect.source, effect.word] = effect.role
        self.counts = Counter(word for _, word in sources)
        self.judged = {word for (_, word), role in sources.items() if role == "judgement"}

    def weigh(self, trusts: dict[str, float]) -> None:
        self.total[:] = 0
        for word, sums in self.sums.items():
            for at, row in sums.items():
                self.total[at] += trusts[word] * row

    def evidence(self, word: str) -> Array:
        evidence = np.zeros_like(self.total)
        evidence[list(self.sums[word])] = list(self.sums[word].values())
        return evidence

    def foresight(self, word: str, trust: float) -> Array:
        """For each power in place of `trust`: the log of how likely the odds found the exits and the mole."""
        sums, changes = self.sums[word], (_POWERS - trust)[:, None, None]
        panel = self.replays.run(
            row + changes * sums[at] if at in sums else row[None, None] for at, row in enumerate(self.total)
        )
        return panel.foresight + panel.found(panel.logs(), self.mole)

    def slopes(self) -> tuple[Array, Array]:
        """By stretch and name: how the foresight changes with more evidence there, and the odds there."""
        odds = np.exp([panel.logs()[0] for panel in self.replays.before_events(self.total[:, None, None])])
        slopes, slope = np.zeros_like(self.total), np.zeros(len(self.replays.names))
        for at, stretch in reversed(list(enumerate(self.replays.stretches))):
            # An event moves the odds from what was expected to what was so. A mole's unmasking is the last.
            turn = stretch.step and stretch.step.turn
            if at == len(odds) - 1 or (turn and turn.restart):
                moles = self.replays.start.columns(turn.leaving if turn else self.mole)
                slope = -odds[at] * len(moles)
                slope[moles] += 1
            elif stretch.shown:
                seen = np.log(odds[at] + 1e-300) + self.replays.start.row(stretch.shown.counted)
                slope = slope + np.exp(normalised(seen)[0]) - odds[at]
            slopes[at] = slope
        return slopes, odds

    def rough_foresight(self, word: str, trust: float, slopes: Array, odds: Array) -> Array:
        """As `foresight`, as a parabola: near enough for a rare tag, and it needs no replay."""
        slope = bend = 0.0
        for at, row in self.sums[word].items():
            slope += slopes[at] @ row
            bend += odds[at] @ (row - odds[at] @ row) ** 2
        return slope * (_POWERS - trust) - bend * (_POWERS - trust) ** 2 / 2
