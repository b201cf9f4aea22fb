"""Learning from finished seasons how far to trust each tag.

A trust is good if, with it, the odds would have expected each exit and then the mole. See docs/methods.md.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from molehill.analysis.many_replays import Array, ManyReplays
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


class Lesson(NamedTuple):
    """A tag's trust with its 80% range, and the number of entries behind it."""

    trust: float
    low: float
    high: float
    entries: int
    role: str


def learn(seasons: Sequence[Season]) -> dict[str, Lesson]:
    """Seasons without a reveal teach nothing. Their own [trust] is set aside."""
    timelines = [_at_face_value(season) for season in seasons if season.reveal]
    sources = {
        (number, effect.source, effect.word): effect.role
        for number, timeline in enumerate(timelines)
        for step in timeline.steps
        for effect in step.effects
        if effect.role != "rule"
    }
    counts = Counter(word for _, _, word in sources)
    judged = {word for (_, _, word), role in sources.items() if role == "judgement"}
    words = [word for word, _ in counts.most_common()]
    roles = ["judgement" if word in judged else "fact" for word in words]
    records = [_Record(timeline, words) for timeline in timelines]
    trusts = np.array([PRIOR_TRUST[role] for role in roles])
    lessons = {}
    for _ in range(_MOST_ROUNDS):
        before = trusts.copy()
        for at, word in enumerate(words):
            trials = np.tile(trusts, (len(_POWERS), 1))
            trials[:, at] = _POWERS
            logs = -0.5 * ((_POWERS - PRIOR_TRUST[roles[at]]) / PRIOR_SPREAD) ** 2
            logs += sum(record.foresight(trials) for record in records if word in record.words)
            lessons[word] = Lesson(*_summary(logs), counts[word], roles[at])
            trusts[at] = lessons[word].trust
        if np.allclose(trusts, before, rtol=0, atol=_SETTLED):
            break
    return lessons


def left_out_score(seasons: Sequence[Season]) -> Score:
    """Each finished season scored with the trust that the others teach."""
    scores = []
    for at, season in enumerate(seasons):
        lessons = learn([*seasons[:at], *seasons[at + 1 :]])
        trust = season.trust | {word: lesson.trust for word, lesson in lessons.items()}
        scores.append(score(replay(replace(season, trust=trust))))
    return pooled(scores)


def _at_face_value(season: Season) -> Timeline:
    """A tag at trust 0 stays there, as it may rule out everyone. Its effects still carry their face value."""
    assert season.reveal
    ignored = {
        entry.word for entry in season.log if entry.role == "judgement" and season.trust.get(entry.word) == 0
    }
    trust = dict.fromkeys(ignored, 0.0)
    return replay(replace(season.until(season.reveal.episode), trust=trust))


def _summary(logs: Array) -> tuple[float, float, float]:
    density = np.exp(logs - logs.max())
    slices = (density[1:] + density[:-1]) / 2
    below = np.concatenate([[0], np.cumsum(slices)]) / slices.sum()
    low, median, high = np.interp([0.1, 0.5, 0.9], below, _POWERS)
    return float(median), float(low), float(high)


class _Record:
    """A season's evidence, summed by tag within each stretch."""

    def __init__(self, timeline: Timeline, words: list[str]) -> None:
        assert timeline.season.reveal
        self.mole = timeline.season.reveal.who
        self.replays = ManyReplays(timeline)
        self.words: set[str] = set()
        self.sums = np.zeros((len(self.replays.stretches), len(words), len(self.replays.names)))
        for at, stretch in enumerate(self.replays.stretches):
            for effect in stretch.effects:
                self.words.add(effect.word)
                # No trust above 0 changes a certainty, so it says nothing about which to choose.
                self.sums[at, words.index(effect.word)] += self.replays.row(effect.face_value.graded_part())

    def foresight(self, trusts: Array) -> Array:
        logs, events = self.replays.run(trusts @ self.sums)
        return events + self.replays.found(logs, self.mole)
