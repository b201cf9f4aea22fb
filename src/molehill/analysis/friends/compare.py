"""The viewer's odds beside the polls' and the friends'. Nothing here moves the viewer's odds."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from molehill.analysis.friends.season import Friend, Trouble, unused_name
from molehill.analysis.points.game import stakes_as_views
from molehill.engine.replay import chance_of
from molehill.engine.timeline import Odds, Timeline
from molehill.season.entries import Poll
from molehill.season.names import fold, tidy
from molehill.season.strengths import source_label

View = Mapping[str, float]


def poll_odds(poll: Poll, playing: tuple[str, ...]) -> Odds | None:
    """A poll as odds on those in the game. None if none of them has any support."""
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


class SourceOdds(NamedTuple):
    """A source's latest view, from `episode`, of those who are in the game now and whom it knows."""

    source: str
    episode: int
    odds: Odds

    def widest_gap(self, yours: Odds) -> str:
        """The candidate on whom it differs most from `yours`. In a tie, the one whom it suspects more."""
        return max(
            self.odds, key=lambda name: (round(abs(self.odds[name] - yours[name]), 9), self.odds[name])
        )

    def distance(self, yours: Odds) -> float:
        """The share of the odds that would have to move for the two to agree."""
        return sum(abs(chance - yours[name]) for name, chance in self.odds.items()) / 2


class Comparison(NamedTuple):
    """The viewer's odds, and each source's latest.

    `outdated` are the sources that only suspected people who have since left, with their episodes.
    """

    timeline: Timeline
    opinions: list[SourceOdds]
    outdated: dict[str, int]
    troubles: dict[str, Trouble]

    @property
    def together(self) -> Odds:
        """The viewer's odds and every source's, averaged. A source has no say on a name that it lacks."""
        views = [self.timeline.odds, *(opinion.odds for opinion in self.opinions)]
        means = {
            name: fmean(view[name] for view in views if name in view)
            for name in self.timeline.now.game.playing
        }
        return {name: mean / sum(means.values()) for name, mean in means.items()}


def compare(timeline: Timeline, friends: Sequence[Friend] = ()) -> Comparison:
    """Sets the polls and friends beside `timeline`. Friends' odds are the chance if its own are."""
    game = timeline.now.game
    opinions, outdated = [], {}
    for source, views in _raw_views(timeline, friends).items():
        episode = max(views)
        odds = _without(views[episode], timeline, timeline.episode)
        if any(odds.values()):
            opinions.append(
                SourceOdds(source, episode, {name: odds[name] for name in game.playing if name in odds})
            )
        else:
            outdated[source] = episode
    troubles = {friend.name: friend.trouble for friend in friends if friend.trouble}
    return Comparison(timeline, opinions, outdated, troubles)


def views_by_source(timeline: Timeline, friends: Sequence[Friend] = ()) -> dict[str, dict[int, View]]:
    """Each poll's and friend's odds on everyone in the game, at the end of each episode that it covers.

    As in a poll, whomever a friend's file lacks shares what is left. A friend with no other view goes by
    their stakes.
    """

    def completed(view: View, episode: int) -> View:
        odds, playing = _without(view, timeline, episode), timeline.at_end_of(episode).game.playing
        rest = max(0.0, 1 - sum(odds.values())) / max(1, len(playing) - len(odds))
        return {name: odds.get(name, rest) for name in playing}

    sources = _raw_views(timeline, friends)
    known = set(map(fold, sources))
    sources |= {
        player: views for player, views in stakes_as_views(timeline).items() if fold(player) not in known
    }
    return {
        source: {episode: completed(view, episode) for episode, view in views.items()}
        for source, views in sources.items()
    }


def _raw_views(timeline: Timeline, friends: Sequence[Friend]) -> dict[str, Mapping[int, View]]:
    """Each poll's and friend's odds by episode, in our spelling.

    A friend's add up to less than 1 if they suspect someone whom the viewer's cast lacks.
    """
    views: dict[str, Mapping[int, View]] = {}
    for source, polled in polls_by_source(timeline).items():
        views[unused_name(source, [*views, *(friend.name for friend in friends)])] = polled
    for name, _, theirs, spelling in friends:
        if theirs:
            last = max((step.entry.episode for step in theirs.steps if step.entry.moves_odds), default=0)
            by_episode = (theirs if timeline.face_value is timeline else chance_of(theirs)).by_episode
            views[name] = {
                episode: {spelling[who]: chance for who, chance in odds.items() if who in spelling}
                for episode, odds in enumerate(by_episode[: last + 1])
            }
    return views


def _without(view: View, timeline: Timeline, episode: int) -> Odds:
    """`view` on those in the game at the end of `episode`, who take over the share of those who are not."""
    playing = set(timeline.at_end_of(episode).game.playing)
    kept = {name: chance for name, chance in view.items() if name in playing}
    total = sum(kept.values()) + max(0.0, round(1 - sum(view.values()), 9))
    return {name: chance / total if total else 0.0 for name, chance in kept.items()}
