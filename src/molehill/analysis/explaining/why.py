"""What puts a candidate where they are: each entry's factor, their story, and the gap to face value."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from molehill.analysis.explaining.firmness import Shift, shift_between, shift_of
from molehill.engine.scenarios import Category
from molehill.engine.steps import Step, steps_through
from molehill.engine.timeline import Timeline
from molehill.logarithms import IMPOSSIBLE, Array, log_sum, logistic
from molehill.season.entries import Entry, Money, Test
from molehill.season.entries.facts import Opinion

_Key = TypeVar("_Key", bound=Hashable)
# The id that the rules count under, in place of a tag. It is not for showing.
THE_GAME = "the game"
_NEGLIGIBLE = 1e-9
_ROUNDING = 1e-12
Theme = Literal["leavers", "players", "tests", "money", "attempts", "clues", "twists"]
Surprise = Literal["leaver", "early", "shared", "money"]
_MUCH = 0.10
_MUCH_IF_ANOTHER_LEADS = 0.05
# Judgements start out counting for half.
_LOW_TRUST = 0.4
_A_PILE = 3


class Contribution(NamedTuple):
    """All that one entry did to the odds, as a log ratio. It is infinite for a certainty.

    It `is_revised` if a later entry changed its weight, as when the giver of an answer fails a test.
    """

    place: int
    entry: Entry
    word: str
    log_ratio: float
    is_rule: bool = False
    is_revised: bool = False


class Explanation(NamedTuple):
    """`start` and the pushes add up to `now`: the log odds of `name` against `rival` or the rest."""

    name: str
    rival: str | None
    start: float
    now: float
    pushes: list[Contribution]


def _against_the_rest(logs: Array) -> Array:
    """Rows of log probabilities as log odds."""
    # Near certainty, what is left for the others would be lost in the rounding.
    is_top = np.arange(logs.shape[1]) == logs.argmax(axis=1, keepdims=True)
    others = np.where(is_top, IMPOSSIBLE, logs)
    return np.asarray(logs - np.where(is_top, log_sum(others), np.log1p(-np.exp(others))))


def explain(timeline: Timeline, name: str, rival: str | None = None, since: int = 0) -> Explanation:
    """The pushes on someone's odds `since` that episode. For a leaver, as things stood just before."""
    names, logs, steps = timeline.season.names, timeline.logs, timeline.current_steps
    steps = steps[steps_through(steps, since - 1) :]
    with np.errstate(invalid="ignore"):
        against = logs - logs[:, [names.index(rival)]] if rival else _against_the_rest(logs)
    log_odds, compared = against[:, names.index(name)].tolist(), {name, rival or name}
    game, first = (steps[0].before, steps[0].rows.start) if steps else (timeline.now.game, -1)
    start = now = log_odds[first] if compared.issubset(game.playing) else math.nan
    sums: dict[tuple[int, str | None], float] = {}
    revised, discounted = set(), timeline.evidence.discounted_rows()
    for step in (step for step in steps if compared.issubset(step.after.playing)):
        for row, effect in zip(step.rows, step.effects, strict=True):
            owed, value = (effect.source, None if effect.role == "rule" else effect.word), log_odds[row + 1]
            if math.isnan(now):
                start = now = value
            elif value != now and not math.isnan(value):
                if row in discounted or (effect.source != step.place and abs(value - now) > _ROUNDING):
                    revised.add(owed)
                sums[owed], now = sums.get(owed, 0) + value - now, value
    pushes = [
        Contribution(
            place, timeline.season.log[place], word or THE_GAME, value, not word, (place, word) in revised
        )
        for (place, word), value in sums.items()
        if abs(value) > _NEGLIGIBLE
    ]
    # Rounded, so that of two that are alike the earlier comes first.
    return Explanation(
        name, rival, start, now, sorted(pushes, key=lambda push: -round(abs(push.log_ratio), 11))
    )


def effect_of(timeline: Timeline, step: Step) -> Shift:
    """What an entry did, all told: it moves everyone the way that their rows for it in `explain` do.

    So an answer includes what became of it when its giver failed a test, and that test does not.
    """
    rows = np.flatnonzero(timeline.evidence.sources == step.place)
    if rows.tolist() == list(step.rows):
        return shift_of(timeline, step)
    with np.errstate(invalid="ignore"):
        changes = _against_the_rest(timeline.logs[rows + 1]) - _against_the_rest(timeline.logs[rows])
    pushed = _against_the_rest(timeline.logs[[step.rows.start]])[0] + np.nansum(changes, axis=0)
    before, after = timeline.before(step).odds, timeline.after(step).odds
    by_name = zip(timeline.season.names, pushed.tolist(), strict=True)
    return shift_between(before, after | {name: logistic(value) for name, value in by_name if name in after})


def totals(
    pushes: Iterable[Contribution], key: Callable[[Contribution], _Key]
) -> dict[_Key, tuple[float, int]]:
    """The sum of the log ratios, and the number of entries."""
    sums: dict[_Key, tuple[float, int]] = {}
    for push in pushes:
        total, count = sums.get(key(push), (0.0, 0))
        sums[key(push)] = (total + push.log_ratio, count + 1)
    return sums


def main_rival(timeline: Timeline, name: str) -> str | None:
    logs = timeline.now.logs
    return max((other for other in logs if other != name), key=logs.__getitem__, default=None)


class ThemeGroup(NamedTuple):
    """The pushes of one theme. Those of all themes add up to the whole."""

    theme: Theme
    pushes: list[Contribution]

    @property
    def log_ratio(self) -> float:
        return sum(push.log_ratio for push in self.pushes)


def _theme_of(push: Contribution, timeline: Timeline) -> Theme:
    entry = push.entry
    if isinstance(entry, Opinion):
        return "leavers" if entry.by in timeline.now.game.left else "players"
    if entry.role == "rule":
        return "tests" if isinstance(entry, Test) else "twists"
    return "clues" if entry.role == "judgement" else "money" if isinstance(entry, Money) else "attempts"


def threads_of(timeline: Timeline, explanation: Explanation) -> list[ThemeGroup]:
    """The strongest first."""
    grouped: dict[Theme, list[Contribution]] = {}
    for push in explanation.pushes:
        grouped.setdefault(_theme_of(push, timeline), []).append(push)
    threads = [ThemeGroup(*each) for each in grouped.items()]
    return sorted(threads, key=lambda each: -math.inf if math.isnan(each.log_ratio) else -abs(each.log_ratio))


def main_cause(timeline: Timeline, name: str) -> Theme | None:
    """What raised someone most in the episode on view."""
    threads = threads_of(timeline, explain(timeline, name, since=timeline.episode))
    return next((thread.theme for thread in threads if thread.log_ratio > 0), None)


def against_common_sense(push: Contribution, name: str, timeline: Timeline) -> Surprise | None:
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


class GapReason(Enum):
    PILE = auto()  # `count` judgements single this person out, and it may simply be how they are
    ONE_JUDGEMENT = auto()  # a single one does
    EXITS = auto()  # who left went against the judgements
    JUDGEMENTS = auto()  # `count` judgements, about anyone, may be worth less than was said
    FACTS = auto()  # and so may `count` observed facts
    FACTS_BORNE_OUT = auto()  # they count for more than at face value


@dataclass(frozen=True)
class FaceValueGap:
    """The person for whom the two differ most."""

    name: str
    chance: float
    face_value: float
    reason: GapReason
    count: int


def gap_of(chance: Timeline) -> FaceValueGap | None:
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
    stated = sign * posterior.categories[..., 0, 0] @ contrast
    counted = sign * posterior.softened(posterior.categories)[..., 0, 0] @ contrast * posterior.worth()
    category = max(
        (category for category in Category if posterior.categories[category].any()),
        key=(stated - counted).item,
        default=0,
    )
    if category >= Category.FACTS:
        reason = GapReason.FACTS if stated[category] > 0 else GapReason.FACTS_BORNE_OUT
        count = sum(step.entry.role == "fact" and bool(step.effects) for step in chance.current_steps)
    else:
        reason, count = _among_judgements(chance, name, sign)
    return FaceValueGap(name, chance.odds[name], face_value.odds[name], reason, count)


def _among_judgements(chance: Timeline, name: str, sign: int) -> tuple[GapReason, int]:
    stated = [step.stated for step in chance.current_steps if step.stated and step.effects[0].power]
    about = sum(len(each.named) == 1 and sign * (each.of(name) - each.rest) > 0 for each in stated)
    if about >= _A_PILE:
        return GapReason.PILE, about
    if chance.worth_of(Category.JUDGEMENTS) < _LOW_TRUST:
        return GapReason.EXITS, len(stated)
    if about > 1:
        return GapReason.PILE, about
    if about and len(stated) < _A_PILE:
        return GapReason.ONE_JUDGEMENT, 1
    return GapReason.JUDGEMENTS, len(stated)
