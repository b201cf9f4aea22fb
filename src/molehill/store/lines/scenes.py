"""The scene for a line at one place in a season, with what only the engine can tell about it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from molehill.analysis.friends.season import Friend
from molehill.analysis.points.staking import Staking, staking
from molehill.analysis.record import holdings
from molehill.engine.replay import chance_of, replay
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import tr
from molehill.lines.scene import Lookups, Scene
from molehill.lines.vocabulary import word
from molehill.season.entries import Split
from molehill.season.entries.comparisons import OfAPlayer
from molehill.season.entries.game import is_counted_test
from molehill.season.model import Season
from molehill.season.reading import Raw
from molehill.season.roster import Roster
from molehill.store.friends import read_friends
from molehill.store.text.edits import entry_of


class LogPlace:
    """A place in the log of `season`, which is cut at that episode. `earlier` saves replaying it all."""

    def __init__(self, season: Season, episode: int, place: int, path: Path, earlier: Timeline) -> None:
        self.season, self.episode, self.place = season, episode, place
        self._path, self._earlier = path, earlier
        self._stakings: dict[str, Staking] = {}

    @cached_property
    def scene(self) -> Scene:
        """What a line that is typed here is read against."""
        season, lookups = self.season, Lookups(self._held, lambda by: self.staking(by).held, self._settles)
        tags = {*season.trust, *(entry.tag for _, entry in season.entries)}
        players = {entry.by for _, entry in season.entries if isinstance(entry, OfAPlayer)}
        everyone = season.whereabouts(self.episode, self.place)
        roster = roster_with_groups(season, self.episode)
        return Scene(roster, everyone, self.episode, lookups, tags=[*tags], players=[*players])

    @cached_property
    def timeline(self) -> Timeline:
        is_known = self._earlier.season is self.season
        return self._earlier if is_known else chance_of(replay(self.season, earlier=self._earlier))

    @cached_property
    def friends(self) -> Sequence[Friend]:
        return read_friends(self.timeline, self._path)

    def staking(self, player: str) -> Staking:
        """What a player can stake here. It is cached, as a preview asks at each key."""
        if player not in self._stakings:
            self._stakings[player] = staking(self.timeline, self.friends, player, self.place)
        return self._stakings[player]

    @cached_property
    def just_before_the_last_test(self) -> "LogPlace | None":
        """The place for a stake that comes in late. None once the next episode has evidence."""
        for place, entry in reversed(self.season.entries):
            if is_counted_test(entry) and entry.out and entry.episode >= self.episode - 1:
                return LogPlace(self.season, entry.episode, place, self._path, self.timeline)
            is_new_evidence = entry.role in ("judgement", "fact") and entry.episode == self.episode
            if is_new_evidence and not self.season.has_ended(self.episode):
                break
        return None

    def _held(self) -> Raw:
        """The exemptions and jokers that are held here, as the keys of a test."""
        held = holdings(self.season, before=self.place)
        return {
            "exempt": [name for name, each in held.items() if each.exempt],
            "jokers": {name: each.jokers for name, each in held.items() if each.jokers},
        }

    def _settles(self, test: Raw) -> bool:
        """Whether a test here ends a cliffhanger. Raises MolehillError if the viewer has to say."""
        season, here = self.season, (self.episode, self.place)
        tests = [it for place, it in season.entries if is_counted_test(it) and (it.episode, place) < here]
        if not (tests and tests[-1].unseen):
            return False

        def tried(raw: Raw) -> Timeline:
            entry = entry_of(raw, season, self.place)
            return replay(season.with_entries(self.place, [entry]), earlier=self._earlier)

        if (settles := only_reading(test, tried)) is None:
            cause = tr("Is this one of the screens that were not shown?")
            hint = tr("Add “{yes}” if so, or else “{no}”.", yes=word("settles"), no=word("new_test"))
            raise MolehillError(cause, hint)
        return settles


def roster_with_groups(season: Season, episode: int) -> Roster:
    """The names, the sets, and the groups of this episode's splits and the last one's."""
    groups: dict[str, Sequence[str]] = {}
    for _, entry in season.entries:
        if episode - 1 <= entry.episode <= episode and isinstance(entry, Split):
            for number, group in enumerate(entry.groups, 1):
                groups[group.name or tr("group {number}", number=number)] = group.who
    return season.roster.with_groups(groups) if groups else season.roster


def only_reading(test: Raw, tried: Callable[[Raw], Timeline]) -> bool | None:
    """Whether a test ends the cliffhanger. None if both readings fit, and give different odds."""
    readings = {}
    for settles in (True, False):
        with suppress(MolehillError):
            odds = tried(test | {"settles": settles}).odds
            readings[settles] = {name: round(chance, 9) for name, chance in odds.items()}
    if len(readings) == 2 and readings[True] != readings[False]:
        return None
    return True in readings and bool(test.get("out") or test.get("unseen"))
