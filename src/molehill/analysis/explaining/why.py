"""What puts a candidate where they are: each entry's factor, their story, and the gap to face value."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from molehill.engine.scenarios import Category
from molehill.engine.steps import steps_through
from molehill.engine.timeline import Timeline
from molehill.logarithms import log_odds_of
from molehill.season.entries import Entry, Money, Test
from molehill.season.entries.facts import Opinion

_KeyType = TypeVar("_KeyType", bound=Hashable)
# The id that the rules count under, in place of a tag. It is not for showing.
THE_GAME = "the game"
_NEGLIGIBLE = 1e-9
_ROUNDING = 1e-12
Theme = Literal["leavers", "players", "tests", "money", "attempts", "clues", "twists"]
Oddity = Literal["leaver", "early", "shared", "money"]
_MUCH = 0.10
_MUCH_IF_ANOTHER_LEADS = 0.05
# Judgements start out counting for half.
_LOW_TRUST = 0.4
_MANY = 3


class Contribution(NamedTuple):
    """All that one entry did to the odds, as a log ratio. It is infinite for a certainty.

    It `is_revised` if a later entry changed its weight, as when the giver of an answer fails a test.
    """

    place: int
    entry: Entry
    trust_key: str
    log_ratio: float
    is_rule: bool = False
    is_revised: bool = False


class Explanation(NamedTuple):
    """Why someone stands where they do, in log odds of `name` against `rival` or else the rest.

    `start` and the contributions add up to `now`.
    """

    name: str
    rival: str | None
    start: float
    now: float
    contributions: list[Contribution]


def explain(timeline: Timeline, name: str, rival: str | None = None, since: int = 0) -> Explanation:
    """What moved someone's odds `since` that episode, the strongest first.

    For a leaver, it is as things stood just before they left.
    """
    names, logs, steps = timeline.season.names, timeline.logs, timeline.current_steps
    steps = steps[steps_through(steps, since - 1) :]
    with np.errstate(invalid="ignore"):
        against = logs - logs[:, [names.index(rival)]] if rival else log_odds_of(logs)
    log_odds, compared = against[:, names.index(name)].tolist(), {name, rival or name}
    game, first = (steps[0].before, steps[0].rows.start) if steps else (timeline.now.game, -1)
    start = now = log_odds[first] if compared.issubset(game.playing) else math.nan
    sums: dict[tuple[int, str | None], float] = {}
    revised, discounted = set(), timeline.evidence.discounted_rows()
    for step in (step for step in steps if compared.issubset(step.after.playing)):
        for row, effect in zip(step.rows, step.effects, strict=True):
            owed = effect.source, None if effect.role == "rule" else effect.trust_key
            value = log_odds[row + 1]
            if math.isnan(now):
                start = now = value
            elif value != now and not math.isnan(value):
                if row in discounted or (effect.source != step.place and abs(value - now) > _ROUNDING):
                    revised.add(owed)
                sums[owed], now = sums.get(owed, 0) + value - now, value
    log = timeline.season.log
    contributions = [
        Contribution(place, log[place], key or THE_GAME, value, not key, (place, key) in revised)
        for (place, key), value in sums.items()
        if abs(value) > _NEGLIGIBLE
    ]
    # Rounded, so that of two that are alike the earlier comes first.
    contributions.sort(key=lambda each: -round(abs(each.log_ratio), 11))
    return Explanation(name, rival, start, now, contributions)


def totals(
    contributions: Iterable[Contribution], key: Callable[[Contribution], _KeyType]
) -> dict[_KeyType, tuple[float, int]]:
    """For each key, the sum of the log ratios and the number of entries."""
    sums: dict[_KeyType, tuple[float, int]] = {}
    for contribution in contributions:
        total, count = sums.get(key(contribution), (0.0, 0))
        sums[key(contribution)] = (total + contribution.log_ratio, count + 1)
    return sums


def main_rival(timeline: Timeline, name: str) -> str | None:
    """The likeliest of the others in the game."""
    logs = timeline.now.logs
    return max((other for other in logs if other != name), key=logs.__getitem__, default=None)


class ThemeGroup(NamedTuple):
    """The contributions of one theme. Those of all themes add up to the whole."""

    theme: Theme
    contributions: list[Contribution]

    @property
    def log_ratio(self) -> float:
        return sum(contribution.log_ratio for contribution in self.contributions)


def by_theme(timeline: Timeline, explanation: Explanation) -> list[ThemeGroup]:
    """An explanation's contributions grouped by theme, the strongest first."""
    grouped: dict[Theme, list[Contribution]] = {}
    for contribution in explanation.contributions:
        grouped.setdefault(_theme_of(contribution, timeline), []).append(contribution)
    groups = [ThemeGroup(*each) for each in grouped.items()]
    return sorted(groups, key=lambda each: -math.inf if math.isnan(each.log_ratio) else -abs(each.log_ratio))


def main_cause(timeline: Timeline, name: str) -> Theme | None:
    """What raised someone most in the episode on view."""
    groups = by_theme(timeline, explain(timeline, name, since=timeline.episode))
    return next((group.theme for group in groups if group.log_ratio > 0), None)


def against_common_sense(contribution: Contribution, name: str, timeline: Timeline) -> Oddity | None:
    """Why a contribution goes the other way than a viewer would expect, if it does."""
    entry, is_up = contribution.entry, contribution.log_ratio > 0
    if isinstance(entry, Money) and name in entry.named():
        return "money" if is_up == (entry.amount > 0) else None
    if not isinstance(entry, Opinion) or entry.by == name or is_up == (name in entry.named()):
        return None
    if entry.by in timeline.now.game.left:
        return "leaver"
    weights, occasion = timeline.weights, timeline.now.game.occasion(entry)
    base = weights.suspicion if entry.kind == "suspicion" else weights.answer
    return (
        "early" if occasion and base + weights.answer_late * occasion.participants.lateness < 0 else "shared"
    )


class GapReason(Enum):
    """Why the chance differs from face value."""

    PILE = auto()  # `count` judgements single this person out, and it may simply be how they are
    ONE_JUDGEMENT = auto()  # a single one does
    EXITS = auto()  # who left went against the judgements
    JUDGEMENTS = auto()  # `count` judgements, about anyone, may be worth less than was said
    FACTS = auto()  # and so may `count` observed facts
    FACTS_BORNE_OUT = auto()  # they count for more than at face value


@dataclass(frozen=True)
class FaceValueGap:
    """The person for whom the chance and face value differ most, and why."""

    name: str
    chance: float
    face_value: float
    reason: GapReason
    count: int


def gap_of(chance: Timeline) -> FaceValueGap | None:
    """The widest gap between the chance and face value, if it is wide enough to need explaining."""
    face_value = chance.face_value
    gaps = {name: face_value.odds[name] - chance.odds[name] for name in chance.now.game.playing}
    name = max(gaps, key=lambda name: (round(abs(gaps[name]), 9), gaps[name]))
    enough = _MUCH if set(chance.leaders) & set(face_value.leaders) else _MUCH_IF_ANOTHER_LEADS
    if abs(gaps[name]) < enough:
        return None
    sign, posterior = 1 if gaps[name] > 0 else -1, chance.posterior
    # How far each category puts them above the likeliest of the others: as stated, and as it counts.
    contrast = -np.exp(chance.logs[-1])
    contrast[column := chance.season.names.index(name)] = 0
    contrast /= -contrast.sum() or 1
    contrast[column] = 1
    stated = sign * posterior.sums[..., 0, 0] @ contrast
    counted = sign * posterior.softened(posterior.sums)[..., 0, 0] @ contrast * posterior.worth()
    category = max(
        (category for category in Category if posterior.sums[category].any()),
        key=(stated - counted).item,
        default=0,
    )
    if category >= Category.FACTS:
        reason = GapReason.FACTS if stated[category] > 0 else GapReason.FACTS_BORNE_OUT
        count = sum(step.entry.role == "fact" and bool(step.effects) for step in chance.current_steps)
    else:
        reason, count = _among_judgements(chance, name, sign)
    return FaceValueGap(name, chance.odds[name], face_value.odds[name], reason, count)


def _theme_of(contribution: Contribution, timeline: Timeline) -> Theme:
    entry = contribution.entry
    if isinstance(entry, Opinion):
        return "leavers" if entry.by in timeline.now.game.left else "players"
    if entry.role == "rule":
        return "tests" if isinstance(entry, Test) else "twists"
    if entry.role == "judgement":
        return "clues"
    return "money" if isinstance(entry, Money) else "attempts"


def _among_judgements(chance: Timeline, name: str, sign: int) -> tuple[GapReason, int]:
    """Why the judgements count for less than they say, and how many of them that is about."""
    stated = [step.stated for step in chance.current_steps if step.stated and step.effects[0].power]
    about = sum(len(each.named) == 1 and sign * (each.of(name) - each.rest) > 0 for each in stated)
    if about >= _MANY:
        return GapReason.PILE, about
    if chance.worth_of(Category.JUDGEMENTS) < _LOW_TRUST:
        return GapReason.EXITS, len(stated)
    if about > 1:
        return GapReason.PILE, about
    if about and len(stated) < _MANY:
        return GapReason.ONE_JUDGEMENT, 1
    return GapReason.JUDGEMENTS, len(stated)
