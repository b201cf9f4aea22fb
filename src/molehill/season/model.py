"""A season: its cast, its settings and its log."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import attrgetter

from molehill.season import sets
from molehill.season.entries import Entry, Note, Reveal, Test
from molehill.season.entries.base import Whereabouts
from molehill.season.limits import LAST_EPISODE
from molehill.season.roster import Roster, Sets
from molehill.season.settings import CURRENCY, About
from molehill.wording import Wording


@dataclass(frozen=True)
class Season:
    """A cast, its settings and its log.

    Every name in it is spelt as in the cast. `log` is in file order, with its sets turned into names.
    """

    title: str
    candidates: tuple[str, ...]
    priors: dict[str, float]
    trust: dict[str, float]
    log: tuple[Entry, ...]
    # Set by `until`. Hidden entries keep their places in `log`, so that an index means the same at any cut.
    cut_at: int | None = None
    about: About = "mole"
    currency: str = CURRENCY
    friends: tuple[str, ...] = ()
    sets: Sets = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "log", sets.expanded_log(self.candidates, self.sets, self.log))

    @property
    def is_question(self) -> bool:
        """Whether it is any other problem than the show: one without tests, facts or doubt."""
        return self.about == "question"

    @property
    def wording(self) -> Wording:
        return Wording(self.about)

    @cached_property
    def entries(self) -> list[tuple[int, Entry]]:
        """The entries on view in the order in which they happened, each with its index in `log`."""
        last = LAST_EPISODE if self.cut_at is None else self.cut_at
        episode_at = list(map(attrgetter("episode"), self.log)).__getitem__
        order = sorted(range(len(self.log)), key=episode_at)
        del order[bisect_right(order, last, key=episode_at) :]
        return list(zip(order, map(self.log.__getitem__, order), strict=True))

    def until(self, episode: int | None) -> "Season":
        """The season as it stood at the end of `episode`."""
        return self if episode is None else replace(self, cut_at=episode)

    def hiding(self, places: Collection[int]) -> "Season":
        """The season without the entries at these places, which stay in the log as if they came too late."""
        if not places:
            return self
        log, hidden = list(self.log), Note.model_construct(episode=LAST_EPISODE + 1, note="", off=True)
        for place in places:
            log[place] = hidden
        return replace(self, log=tuple(log))

    def with_entries(self, place: int, entries: Sequence[Entry], replacing: int = 0) -> "Season":
        """The season with `entries` at `place` in the log, instead of so many that are there."""
        return replace(self, log=(*self.log[:place], *entries, *self.log[place + replacing :]))

    @property
    def last_episode(self) -> int:
        """The episode that the season is cut at, or else that of its last entry."""
        if self.cut_at is not None:
            return self.cut_at
        return self.entries[-1][1].episode if self.entries else 0

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The candidates, and then whoever joined."""
        joined = (name for _, entry in self.entries if entry.brings_newcomers for name in entry.arriving)
        return tuple(dict.fromkeys((*self.candidates, *joined)))

    @cached_property
    def roster(self) -> Roster:
        """The names and sets on view: a newcomer is in no set before they join."""
        known = set(self.names).__contains__
        on_view = {name: tuple(filter(known, members)) for name, members in self.sets.items()}
        return Roster(self.names, on_view, self.wording)

    @cached_property
    def reveal(self) -> Reveal | None:
        return next((entry for _, entry in self.entries if type(entry) is Reveal and not entry.off), None)

    @property
    def starting_odds(self) -> dict[str, float]:
        """The priors, with what they leave shared evenly among the other candidates."""
        total = math.fsum(self.priors.values())
        unlisted = len(self.candidates) - len(self.priors)
        if not unlisted:
            return {name: self.priors[name] / total for name in self.candidates}
        return {name: self.priors.get(name, (1 - total) / unlisted) for name in self.candidates}

    def whereabouts(self, episode: int, place: int) -> Whereabouts:
        """Where everyone is for an entry of `episode` at `place` in the log."""
        if episode >= self.last_episode and place >= len(self.log):
            return self._whereabouts_at_the_end
        return self._whereabouts_after(
            entry for index, entry in self.entries if (entry.episode, index) < (episode, place)
        )

    @property
    def opening_episode(self) -> int:
        """Where a viewer picks up, without seeing how a finished season ends."""
        if self.reveal or not self.last_episode:
            return 1
        return min(LAST_EPISODE, self.last_episode + self.has_ended(self.last_episode))

    def has_ended(self, episode: int) -> bool:
        """Whether someone's leaving has ended `episode`. Last week's red screen, shown first, has not."""
        counted = [entry for _, entry in self._counted_in(episode)]
        for at, entry in enumerate(counted):
            if entry.can_end_episode and entry.leaving and not self.is_last_weeks_test(entry):
                # Answers are often shown after the exit, but after a new mole they belong to a new start.
                is_last = all(other.role == "fact" and not entry.restarts_odds for other in counted[at + 1 :])
                if is_last or (entry.closes_episode and at > 0):
                    return True
        return False

    def is_last_weeks_test(self, test: Entry) -> bool:
        """Whether a test opens its episode after one in which nobody left, and may have been that one's."""
        last_week = [entry for _, entry in self._counted_in(test.episode - 1)] if test.episode > 1 else []
        return (
            test.closes_episode
            and bool(last_week)
            and not any(entry.leaving for entry in last_week)
            and not (isinstance(test, Test) and not test.settles and _ends_in_a_cliffhanger(last_week))
            and [entry for _, entry in self._counted_in(test.episode)[:1]] == [test]
        )

    def new_place(self, episode: int) -> int:
        """The index in `log` at which a new entry belongs: the end of its episode, but before a reveal."""
        if self.reveal and self.reveal.episode == episode:
            return next(index for index, other in self.entries if other is self.reveal)
        return self.end_of(episode)

    def end_of(self, episode: int) -> int:
        """The index in `log` just past the last entry of `episode`, or of the episodes before it."""
        return next((index for index, entry in reversed(self.entries) if entry.episode <= episode), -1) + 1

    def start_of(self, episode: int) -> int:
        """The index in `log` of the first entry of `episode`, or where that would go."""
        return next(
            (index for index, entry in self.entries if entry.episode == episode), self.end_of(episode)
        )

    def earlier_place_for(self, entry: Entry) -> int | None:
        """Where else a new judgement or fact may belong: before its episode's last test, exit or new mole."""
        if entry.role not in ("judgement", "fact"):
            return None
        place = None
        named = set(entry.named_outright())
        for index, other in reversed(self._counted_in(entry.episode)):
            if other.brings_newcomers and named.intersection(other.arriving):
                break
            if other.can_end_episode or other.leaving:
                place = index
            elif place is not None:
                break
        return place

    def _counted_in(self, episode: int) -> list[tuple[int, Entry]]:
        """The entries of `episode` that can move the odds, each with its index in `log`."""
        return [
            (index, entry)
            for index, entry in self.entries
            if entry.episode == episode and entry.moves_odds and not entry.off
        ]

    @cached_property
    def _whereabouts_at_the_end(self) -> Whereabouts:
        return self._whereabouts_after(entry for _, entry in self.entries)

    def _whereabouts_after(self, entries: Iterable[Entry]) -> Whereabouts:
        return reduce(Whereabouts.after, entries, sets.at_the_start(self.candidates, self.sets))


def _ends_in_a_cliffhanger(entries: list[Entry]) -> bool:
    return bool(next((entry.unseen for entry in reversed(entries) if isinstance(entry, Test)), ()))
