"""How firm the lead is: the fewest judgements that it rests on."""

from typing import NamedTuple

from molehill.engine.timeline import Timeline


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
    if not any(step.effects and step.entry.role == "judgement" for step in timeline.current_steps):
        return Lead(timeline.leaders[0], [], [], None)
    from molehill.analysis.lead_search import Search  # It needs numpy, and `Lead` does not.

    search = Search.if_affordable(timeline)
    if search is None or (found := search.fewest()) is None:
        return None
    props, heirs = found
    habit = search.habit() if len(props) > 1 else None
    return Lead(search.leader, [search.without.judged[at].place for at in props], heirs, habit)
