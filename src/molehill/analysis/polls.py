"""Polls as odds, to set beside the viewer's."""

from molehill.engine.timeline import Odds, Timeline
from molehill.season.entries import Poll
from molehill.season.names import fold, tidy
from molehill.season.strengths import source_label


def poll_odds(poll: Poll, playing: tuple[str, ...]) -> Odds | None:
    """None if nobody in the game has any support."""
    support: dict[str, float] = dict(poll.shares or poll.votes or {})
    others = [name for name in playing if name not in support]
    if poll.shares is not None and others:
        support |= dict.fromkeys(others, max(0, round(1 - sum(support.values()), 9)) / len(others))
    total = sum(support.get(name, 0) for name in playing)
    return {name: support.get(name, 0) / total for name in playing} if total else None


def polls_by_source(timeline: Timeline) -> dict[str, dict[int, Odds]]:
    """Each source's last view of each episode that it covers."""
    spellings: dict[str, str] = {}
    views: dict[str, dict[int, Odds]] = {}
    for step in timeline.steps:
        poll = step.entry
        if isinstance(poll, Poll) and not poll.off:
            source = source_label(spellings.setdefault(fold(poll.source), tidy(poll.source)))
            playing = timeline.at_end_of(poll.episode).game.playing
            if odds := poll_odds(poll, playing):
                views.setdefault(source, {})[poll.episode] = odds
    return views
