"""Who played in each episode, so that a fact weighs the same before and after the episode's test."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from molehill.season.entries import Entry, Test
from molehill.season.entries.base import Whereabouts
from molehill.season.entries.facts import Opinion
from molehill.season.names import without


class Participants(NamedTuple):
    """Those among whom something was said or done, and the most who had been in the game at once by then."""

    names: tuple[str, ...]
    most_playing: int

    @property
    def lateness(self) -> float:
        """How far the game has come: 0 with the whole cast, and nearer to 1 as it thins out."""
        return max(0.0, _nearness_of_the_end(len(self.names)) - _nearness_of_the_end(self.most_playing))

    def including(self, playing: tuple[str, ...]) -> "Participants":
        return Participants(tuple(dict.fromkeys(self.names + playing)), max(self.most_playing, len(playing)))


class Occasion(NamedTuple):
    """When someone spoke or left. `failed` is how early in the game they failed a test, then or since."""

    episode: int
    participants: Participants
    failed: float | None


class Round(NamedTuple):
    """Who took part in an episode, and the occasion on which each of its leavers left."""

    episode: int
    participants: Participants
    departures: dict[str, Occasion]


class Rounds(NamedTuple):
    """One round for each episode that has had an entry of the rules, since the mole was last replaced."""

    past: tuple[Round, ...] = ()

    def after(self, rule: Entry, playing: tuple[str, ...]) -> "Rounds":
        """The rounds with this entry of the rules taken in. `playing` is from before it."""
        if rule.restarts_odds:
            return Rounds()
        goes_on = bool(self.past) and self.past[-1].episode == rule.episode
        earlier, departures = (self.past[:-1], self.past[-1].departures) if goes_on else (self.past, {})
        participants = self.participants_in(rule.episode, playing)
        failed = failures(rule, playing)
        leaving = {name: Occasion(rule.episode, participants, failed.get(name)) for name in rule.leaving}
        if not (goes_on or rule.can_end_episode):
            # Whoever gets last week's red screen has no part in this week.
            participants = participants._replace(names=without(participants.names, leaving))
        return Rounds((*earlier, Round(rule.episode, participants, leaving | departures)))

    def participants_in(self, episode: int, playing: tuple[str, ...]) -> Participants:
        """Who has taken part in the current `episode`: those `playing`, and any who left in it."""
        if not self.past:
            return Participants(playing, len(playing))
        last_episode, participants, _ = self.past[-1]
        if last_episode == episode:
            return participants.including(playing)
        return Participants(playing, max(participants.most_playing, len(playing)))

    def occasion(self, opinion: Opinion, whereabouts: Whereabouts) -> Occasion | None:
        """When an opinion was given. Whoever has left spoke before they left."""
        giver, now = opinion.by, opinion.episode
        episode = min(opinion.happened_in, whereabouts.left.get(giver, now))
        since = self.past[bisect_left(self.past, episode, key=attrgetter("episode")) :]
        exits = [each.departures[giver] for each in since if giver in each.departures]
        if giver in whereabouts.left and not exits:
            return None
        if exits and exits[0].episode == episode:
            participants = exits[0].participants
        elif since and episode < now:
            participants = since[0].participants
        else:
            participants = self.participants_in(now, whereabouts.playing)
        failed = next((each.failed for each in exits if each.failed is not None), None)
        return Occasion(episode, participants, failed)


def failures(entry: Entry, playing: tuple[str, ...]) -> dict[str, float]:
    """Who fails a test in this entry, and how early in the game that is."""
    return dict.fromkeys(entry.out if type(entry) is Test else (), 1 - _nearness_of_the_end(len(playing)))


def _nearness_of_the_end(playing: int) -> float:
    """Close to 0 for a crowd, and 1 for the last two."""
    return 2 / max(playing, 2)
