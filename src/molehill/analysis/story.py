"""The evidence on a candidate in the groups that a viewer would tell it in."""

import math
from typing import Literal, NamedTuple

from molehill.analysis.why import Explanation, Push, explain
from molehill.engine.timeline import Timeline
from molehill.season.entries import Money, Test
from molehill.season.entries.facts import Opinion

Theme = Literal["leavers", "players", "tests", "money", "attempts", "clues", "twists"]
Surprise = Literal["leaver", "early", "shared", "money"]


class Thread(NamedTuple):
    """The pushes of one theme. Those of all themes add up to the whole."""

    theme: Theme
    pushes: list[Push]

    @property
    def log_ratio(self) -> float:
        return sum(push.log_ratio for push in self.pushes)


def _theme_of(push: Push, timeline: Timeline) -> Theme:
    entry = push.entry
    if isinstance(entry, Opinion):
        return "leavers" if entry.by in timeline.now.game.left else "players"
    if entry.role == "rule":
        return "tests" if isinstance(entry, Test) else "twists"
    return "clues" if entry.role == "judgement" else "money" if isinstance(entry, Money) else "attempts"


def threads_of(timeline: Timeline, explanation: Explanation) -> list[Thread]:
    """The strongest first."""
    grouped: dict[Theme, list[Push]] = {}
    for push in explanation.pushes:
        grouped.setdefault(_theme_of(push, timeline), []).append(push)
    threads = [Thread(*each) for each in grouped.items()]
    return sorted(threads, key=lambda each: -math.inf if math.isnan(each.log_ratio) else -abs(each.log_ratio))


def main_cause(timeline: Timeline, name: str) -> Theme | None:
    """What raised someone most in the episode on view."""
    threads = threads_of(timeline, explain(timeline, name, since=timeline.episode))
    return next((thread.theme for thread in threads if thread.log_ratio > 0), None)


def against_common_sense(push: Push, name: str, timeline: Timeline) -> Surprise | None:
    """Why a push goes the other way than a viewer would expect, if it does."""
    entry, is_up = push.entry, push.log_ratio > 0
    if isinstance(entry, Money) and name in entry.named():
        return "money" if is_up == (entry.amount > 0) else None
    if not isinstance(entry, Opinion) or entry.by == name or is_up == (name in entry.named()):
        return None
    if entry.by in timeline.now.game.left:
        return "leaver"
    weights, occasion = timeline.weights, timeline.now.game.occasion(entry)
    base = weights.suspicion if entry.kind == "suspicion" else weights.answer
    return "early" if occasion and base + weights.answer_late * occasion.company.late < 0 else "shared"
