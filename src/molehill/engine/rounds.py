"""Who played in each episode, so that a fact weighs the same before and after the episode's test."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from molehill.season.entries import Entry, Test
from molehill.season.entries.base import Whereabouts
from molehill.season.entries.facts import Opinion


def _nearness_of_the_end(playing: int) -> float:
    """Close to 0 for a crowd, and 1 for the last two."""
    return 2 / max(playing, 2)


class Participants(NamedTuple):
    """Those among whom something was said or done, and the most who had been in the game at once by then."""

    names: tuple[str, ...]
    cast: int

    @property
    def late(self) -> float:
        return max(0.0, _nearness_of_the_end(len(self.names)) - _nearness_of_the_end(self.cast))

    def including(self, playing: tuple[str, ...]) -> "Participants":
        return Participants(tuple(dict.fromkeys(self.names + playing)), max(self.cast, len(playing)))


class Occasion(NamedTuple):
    """When someone spoke or left. `failed` is how early in the game they failed a test, then or since."""

    episode: int
    company: Participants
    failed: float | None


class Round(NamedTuple):
    episode: int
    company: Participants
    departures: dict[str, Occasion]


def failures(entry: Entry, playing: tuple[str, ...]) -> dict[str, float]:
    """Who fails a test in this entry, and how early in the game that is."""
    return dict.fromkeys(entry.out if type(entry) is Test else (), 1 - _nearness_of_the_end(len(playing)))


class Rounds(NamedTuple):
    """One round for each episode that has had an entry of the rules, since the mole was last replaced."""

    past: tuple[Round, ...] = ()

    def after(self, rule: Entry, playing: tuple[str, ...]) -> "Rounds":
        if rule.restarts_odds:
            return Rounds()
        goes_on = bool(self.past) and self.past[-1].episode == rule.episode
        earlier, departures = (self.past[:-1], self.past[-1].departures) if goes_on else (self.past, {})
        company = self.company_now(rule.episode, playing)
        failed = failures(rule, playing)
        leaving = {name: Occasion(rule.episode, company, failed.get(name)) for name in rule.leaving}
        if not (goes_on or rule.can_end_episode):
            # Whoever gets last week's red screen has no part in this week.
            company = company._replace(names=tuple(name for name in company.names if name not in leaving))
        return Rounds((*earlier, Round(rule.episode, company, leaving | departures)))

    def company_now(self, episode: int, playing: tuple[str, ...]) -> Participants:
        if not self.past:
            return Participants(playing, len(playing))
        last_episode, company, _ = self.past[-1]
        if last_episode == episode:
            return company.including(playing)
        return Participants(playing, max(company.cast, len(playing)))

    def occasion(self, opinion: Opinion, everyone: Whereabouts) -> Occasion | None:
        """When an opinion was given. Whoever has left spoke before they left."""
        giver, now = opinion.by, opinion.episode
        episode = min(opinion.happened_in, everyone.left.get(giver, now))
        since = self.past[bisect_left(self.past, episode, key=attrgetter("episode")) :]
        exits = [each.departures[giver] for each in since if giver in each.departures]
        if giver in everyone.left and not exits:
            return None
        if exits and exits[0].episode == episode:
            company = exits[0].company
        else:
            company = since[0].company if since and episode < now else self.company_now(now, everyone.playing)
        return Occasion(
            episode, company, next((each.failed for each in exits if each.failed is not None), None)
        )
