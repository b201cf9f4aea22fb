"""How firm the lead is: the fewest judgements that it rests on."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from molehill.engine.kinds import ARITHMETIC
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline, leaders_of
from molehill.stats.logs import IMPOSSIBLE, Array

_TIE = 1e-9
_AGAIN_AND_AGAIN = 3
_MOST_HABITS = 3
# Every rival's case is weighed at every event. Past this many events × names × names, that takes minutes.
_LARGEST_SEARCH = 5_000_000


class Lead(NamedTuple):
    """Without the judgements at `props`, `leader` would not be alone on top, and `heirs` would be there.

    `props` is empty if no judgements can end the lead. `habit` is a tag, with its number of clues, if the
    lead is gone without the clues of that tag about the leader. A lead on one entry is no habit.
    """

    leader: str
    props: list[int]
    heirs: list[str]
    habit: tuple[str, int] | None


def examine_lead(timeline: Timeline) -> Lead | None:
    """None if nobody is alone on top, only one is left, or the season is too long to tell."""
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
    props, heirs = _fewest(timeline, [steps for _, _, steps in sorted(cases)])
    habit = _habit(timeline, judged, gains[leader]) if len(props) > 1 else None
    return Lead(leader, [step.place for step in props], heirs, habit)


def _gains(timeline: Timeline, judged: list[Step]) -> Array:
    """About how far each judgement raised each name's log odds."""
    evidence, scenarios, names = timeline.evidence, timeline.scenarios, timeline.season.names
    worths = scenarios.usual_worth[evidence.piles, None]
    gains: Array = (evidence.counted(scenarios, evidence.powers) * worths)[
        [step.rows.start for step in judged]
    ]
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
    vetoes = [at for at, event in enumerate(events) if event and event.shown[column] == IMPOSSIBLE]
    gains[vetoes] = 0
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > _TIE)]
    margin = gains.sum() if vetoes else max(logs.values()) - logs[rival]
    needed = np.searchsorted(np.append(0, gains[order]).cumsum(), margin - _TIE)
    case = vetoes + order.tolist()
    return len(vetoes) + int(needed), case, [judged[at] for at in case]


def _heirs(timeline: Timeline, removals: Sequence[Sequence[Step]]) -> list[list[str]]:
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
        found = [pair for pair in zip(starts, _heirs(timeline, starts), strict=True) if pair[1]]
        shortest = min(found, key=lambda pair: len(pair[0]), default=shortest)
        return bool(found)

    bisect_left(range(1, max(map(len, cases)) + 1), True, key=ends_the_lead)
    return shortest


def _habit(timeline: Timeline, judged: list[Step], gains: Array) -> tuple[str, int] | None:
    leader, by_word = timeline.leaders[0], dict[str, list[int]]()
    for at, step in enumerate(judged):
        is_a_deed = ARITHMETIC[step.entry.kind].tells_of_a_task and step.effects[0].power
        if is_a_deed and step.stated and step.stated.of(leader) > step.stated.rest + _TIE:
            by_word.setdefault(step.entry.word, []).append(at)
    repeated = [clues for clues in by_word.values() if len(clues) >= _AGAIN_AND_AGAIN]
    weightiest = sorted(repeated, key=lambda clues: -gains[clues].sum())[:_MOST_HABITS]
    habits = [[judged[at] for at in clues] for clues in sorted(weightiest, key=len, reverse=True)]
    for clues, heirs in zip(habits, _heirs(timeline, habits) if habits else (), strict=True):
        if heirs:
            return clues[0].entry.word, len(clues)
    return None
