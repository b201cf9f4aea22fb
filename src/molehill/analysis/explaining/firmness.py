"""How firm the odds are: what the lead rests on, and what errors in the judgements would do."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from molehill.engine.evidence import RunningSum
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.scenarios import Category
from molehill.engine.steps import Effect, Step
from molehill.engine.timeline import Timeline, leaders_of
from molehill.logarithms import IMPOSSIBLE, Array
from molehill.season.model import Season

_TIE = 1e-9
_FEWEST_IN_A_HABIT = 3
_MOST_HABITS = 3
# Every rival's case is weighed at every event. Past this many events × names × names, that takes minutes.
_LARGEST_SEARCH = 5_000_000
DRAWS = 4000
_ERROR_FACTOR = 2.0
_SEED = 1
# A season that would take more numbers than this, under a second's worth, gets fewer draws.
_MOST_NUMBERS = 12_000_000
_FEWEST_DRAWS = 10
_JUDGEMENTS_AT_A_TIME = 16


class Lead(NamedTuple):
    """The fewest judgements that a lead `rests_on`, by place, and the `successors` on top without them.

    `rests_on` is empty if no judgements can end the lead. `habit` is a tag, with its number of clues, if the
    lead is gone without the clues of that tag about the leader. A lead on one entry is no habit.
    """

    leader: str
    rests_on: list[int]
    successors: list[str]
    habit: tuple[str, int] | None


def examine_lead(timeline: Timeline) -> Lead | None:
    """What the lead rests on.

    None if nobody is alone on top, only one is left, or the season is too long to tell.
    """
    if len(timeline.leaders) > 1 or len(timeline.now.game.playing) < 2:
        return None
    leader, judged = timeline.leaders[0], [step for step in timeline.current_steps if step.stated]
    if not judged:
        return Lead(leader, [], [], None)
    if len(timeline.evidence.stretches) * len(timeline.season.names) ** 2 > _LARGEST_SEARCH:
        return None
    gains = dict(zip(timeline.season.names, _gains(timeline, judged).T, strict=True))
    cases = [
        _case_against(timeline, rival, judged, gains[leader] - gains[rival])
        for rival in timeline.now.game.playing
        if rival != leader
    ]
    rests_on, successors = _fewest(timeline, [steps for _, _, steps in sorted(cases)])
    habit = _habit(timeline, judged, gains[leader]) if len(rests_on) > 1 else None
    return Lead(leader, [step.place for step in rests_on], successors, habit)


class Range(NamedTuple):
    """The central 80% of someone's odds, and the share of the draws in which they are on top."""

    low: float
    median: float
    high: float
    on_top: float


def ranges(timeline: Timeline) -> dict[str, Range]:
    """The range of everyone in the game, if each judged ratio may be off by up to a factor of two."""
    stated = list(timeline.evidence.summed(timeline.scenarios, timeline.evidence.powers[:, None]))
    errors = _errors(timeline.face_value, draws := _draws(timeline))
    endings = (timeline.ending(_with_errors(stated, errors, some)) for some in timeline.batches(draws))
    odds = np.exp(np.hstack([ending.mixed()[:, 0] for ending in endings]))
    on_top = odds >= odds.max(axis=0) * (1 - 1e-9)
    shares = (on_top / on_top.sum(axis=0)).mean(axis=1)
    ranks = np.linspace(0, 1, odds.shape[1])
    return {
        name: Range._make([*np.interp([0.1, 0.5, 0.9], ranks, drawn).tolist(), share])
        for name, drawn, share in zip(timeline.season.names, np.sort(odds), shares.tolist(), strict=True)
        if name in timeline.now.logs
    }


def _gains(timeline: Timeline, judged: list[Step]) -> Array:
    """About how far each judgement raised each name's log odds."""
    evidence, scenarios, names = timeline.evidence, timeline.scenarios, timeline.season.names
    worths = scenarios.usual_worth[evidence.categories, None]
    rows = [step.rows.start for step in judged]
    gains: Array = (evidence.counted(scenarios, evidence.powers) * worths)[rows]
    final = set(timeline.now.game.playing)
    for row, step in zip(gains, judged, strict=True):
        # Those who come later get their odds by rule, so what came before does not move them.
        if absent := final.difference(step.before.playing):
            row[list(map(names.index, absent))] = row[list(map(names.index, step.before.playing))].mean()
    return gains


def _case_against(
    timeline: Timeline, rival: str, judged: list[Step], gains: Array
) -> tuple[int, list[int], list[Step]]:
    """The judgements that rule a rival out, and then those that favour the leader over them, strongest first.

    They come after what tells the most promising case: about how many must go, and where they are in the log.
    """
    column, logs = timeline.season.names.index(rival), timeline.now.logs
    events = (step.effects[0].event for step in judged) if logs[rival] == IMPOSSIBLE else ()
    vetoes = [at for at, event in enumerate(events) if event and event.logs[column] == IMPOSSIBLE]
    gains[vetoes] = 0
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > _TIE)]
    margin = gains.sum() if vetoes else max(logs.values()) - logs[rival]
    needed = np.searchsorted(np.append(0, gains[order]).cumsum(), margin - _TIE)
    case = vetoes + order.tolist()
    return len(vetoes) + int(needed), case, [judged[at] for at in case]


def _successors(timeline: Timeline, removals: Sequence[Sequence[Step]]) -> list[list[str]]:
    """For each list of judgements, who would be on top without it: nobody, if that is still the leader."""
    powers = np.tile(timeline.evidence.powers[:, None], len(removals))
    for variant, steps in enumerate(removals):
        powers[[step.rows.start for step in steps], variant] = 0
    ends = (
        dict(zip(timeline.season.names, logs, strict=True)) for logs in timeline.logs_if(powers).T.tolist()
    )
    return [[] if leaders == timeline.leaders else leaders for leaders in map(leaders_of, ends)]


def _fewest(timeline: Timeline, cases: list[list[Step]]) -> tuple[list[Step], list[str]]:
    """The shortest start of a case that ends the lead, and who would be on top then."""
    shortest: tuple[list[Step], list[str]] = [], []

    def ends_the_lead(count: int) -> bool:
        nonlocal shortest
        starts = [case[:count] for case in cases]
        found = [pair for pair in zip(starts, _successors(timeline, starts), strict=True) if pair[1]]
        shortest = min(found, key=lambda pair: len(pair[0]), default=shortest)
        return bool(found)

    bisect_left(range(1, max(map(len, cases)) + 1), True, key=ends_the_lead)
    return shortest


def _habit(timeline: Timeline, judged: list[Step], gains: Array) -> tuple[str, int] | None:
    """A tag whose repeated clues about the leader make the lead, with how many there are."""
    leader, by_tag = timeline.leaders[0], dict[str, list[int]]()
    for at, step in enumerate(judged):
        is_a_deed = ARITHMETIC[step.entry.kind].tells_of_a_task and step.effects[0].power
        if is_a_deed and step.stated and step.stated.of(leader) > step.stated.rest + _TIE:
            by_tag.setdefault(step.entry.trust_key, []).append(at)
    repeated = [clues for clues in by_tag.values() if len(clues) >= _FEWEST_IN_A_HABIT]
    weightiest = sorted(repeated, key=lambda clues: -gains[clues].sum())[:_MOST_HABITS]
    habits = [[judged[at] for at in clues] for clues in sorted(weightiest, key=len, reverse=True)]
    for clues, successors in zip(habits, _successors(timeline, habits) if habits else (), strict=True):
        if successors:
            return clues[0].entry.trust_key, len(clues)
    return None


def _draws(timeline: Timeline) -> int:
    """How many draws this season can afford."""
    events = sum(effect.event is not None for effect in timeline.evidence.effects)
    numbers = (events + 1) * len(timeline.scenarios.weights) * len(timeline.season.names)
    numbers += sum(len(step.stated.named) for step in timeline.steps if step.stated) // 4
    return max(_FEWEST_DRAWS, min(DRAWS, _MOST_NUMBERS // numbers))


def _with_errors(stated: list[RunningSum], errors: Array, draws: slice) -> Iterator[RunningSum]:
    """The stated evidence as one variant for each of these draws."""
    for stretch, own in zip(stated, errors[..., draws], strict=True):
        sums = np.repeat(stretch.sums, own.shape[-1], axis=-1)
        sums[: Category.FACTS] += own
        yield stretch._replace(sums=sums)


@lru_cache(maxsize=1)
def _errors(timeline: Timeline, draws: int) -> Array:
    """Random errors, by stretch, category of judgements, name, one row and draw.

    Cached, as those drawn at face value serve the chance too.
    """
    evidence, random = timeline.evidence, np.random.default_rng(_SEED)
    errors = np.zeros((len(evidence.stretches), Category.FACTS * len(timeline.season.names), draws))
    for own, rows in zip(errors, evidence.stretches, strict=True):
        judged = [effect for effect in evidence.effects[rows] if effect.role == "judgement"]
        for first in range(0, len(judged), _JUDGEMENTS_AT_A_TIME):
            largest = _largest_errors(judged[first : first + _JUDGEMENTS_AT_A_TIME], timeline.season)
            own += largest.T @ random.uniform(-1, 1, (len(largest), draws))
    return errors.reshape(len(errors), Category.FACTS, len(timeline.season.names), 1, draws)


def _largest_errors(effects: Sequence[Effect], season: Season) -> Array:
    """A row for each number that was judged: the largest error it gives each name, by category."""
    columns, rows = {name: column for column, name in enumerate(season.names)}, []
    for effect in effects:
        entry = season.log[effect.source]
        kind = ARITHMETIC[entry.kind]
        largest = math.log(_ERROR_FACTOR) * kind.error_share * effect.power
        for block in kind.blocks(entry) if kind.blocks else ():
            rows.append(row := np.zeros(Category.FACTS * len(columns)))
            for name in block:
                row[effect.category * len(columns) + columns[name]] = largest
    return np.array(rows).reshape(-1, Category.FACTS * len(columns))
