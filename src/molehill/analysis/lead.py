"""How firm the lead is: the fewest judgements that it rests on."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from molehill.engine.replay import replay
from molehill.engine.timeline import Step, Timeline
from molehill.errors import SeasonError
from molehill.season.entries import Clue
from molehill.stats.logs import IMPOSSIBLE

_TIE = 1e-9
_AGAIN_AND_AGAIN = 3


class Lead(NamedTuple):
    """Without the judgements at `props`, `leader` would not be alone on top, and `heirs` would be there.

    `props` is empty if no judgements can end the lead. `habit` is a tag, with its number of clues, if the
    lead is gone without the clues of that tag about the leader.
    """

    leader: str
    props: list[int]
    heirs: list[str]
    habit: tuple[str, int] | None


def examine_lead(timeline: Timeline) -> Lead | None:
    """None if nobody is alone on top, or only one is left."""
    if len(timeline.leaders) > 1 or len(timeline.now.game.playing) < 2:
        return None
    leader = timeline.leaders[0]
    options = (
        _props_against(timeline, leader, rival) for rival in timeline.now.game.playing if rival != leader
    )
    props = min((option for option in options if option), key=len, default=[])
    heirs = _without(timeline, props).leaders if props else []
    return Lead(leader, props, heirs, _habit(timeline, leader))


def _judgements(timeline: Timeline) -> list[Step]:
    return [step for step in timeline.current_steps if step.effects and step.entry.role == "judgement"]


def _without(timeline: Timeline, places: Collection[int]) -> Timeline:
    log = list(timeline.season.log)
    for place in places:
        log[place] = log[place].model_copy(update={"off": True})
    try:
        return replay(replace(timeline.season, log=tuple(log)), timeline.start.facts, timeline)
    except SeasonError:
        return timeline


def _gain(step: Step, name: str) -> float:
    before = step.before.standing.logs.get(name, IMPOSSIBLE)
    return 0 if before == IMPOSSIBLE else step.after.standing.logs[name] - before


def _props_against(timeline: Timeline, leader: str, rival: str) -> list[int] | None:
    vetoes = [step.place for step in _judgements(timeline) if _rules_out(step, rival)]
    if vetoes:
        timeline = _without(timeline, vetoes)

    def margin(of: Timeline) -> float:
        return of.now.standing.logs[leader] - of.now.standing.logs[rival]

    gains = [(_gain(step, leader) - _gain(step, rival), step.place) for step in _judgements(timeline)]
    gains = sorted((pair for pair in gains if pair[0] > _TIE), reverse=True)
    places = [place for _, place in gains]
    if any(step.turn and {leader, rival} & set(step.turn.arriving) for step in timeline.current_steps):
        # An arrival's odds are set by rule, so the gains no longer simply add up.
        counts = range(len(places) + 1)
        needed = bisect_left(
            counts, True, key=lambda count: margin(_without(timeline, places[:count])) <= _TIE
        )
    else:
        needed = bisect_left(
            list(accumulate((gain for gain, _ in gains), initial=0)), margin(timeline) - _TIE
        )
    return vetoes + places[:needed] if needed <= len(places) else None


def _rules_out(step: Step, name: str) -> bool:
    return name in step.before.game.playing and step.effects[0].counted.of(name) == IMPOSSIBLE


def _habit(timeline: Timeline, leader: str) -> tuple[str, int] | None:
    by_word: dict[str, list[int]] = {}
    for step in _judgements(timeline):
        if isinstance(step.entry, Clue) and leader in step.entry.who and _gain(step, leader) > _TIE:
            by_word.setdefault(step.entry.word, []).append(step.place)
    for word, places in sorted(by_word.items(), key=lambda pair: -len(pair[1])):
        if len(places) >= _AGAIN_AND_AGAIN and _without(timeline, places).leaders != [leader]:
            return word, len(places)
    return None
