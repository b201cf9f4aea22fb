"""What a line is read against, and what it comes to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from molehill.season.entries.base import Whereabouts
from molehill.season.reading import Raw
from molehill.season.roster import Roster


class Lookups(NamedTuple):
    """What only the engine can tell. Few lines need any of it."""

    # The keys `exempt` and `jokers` for all that is held.
    held: Callable[[], Raw] = dict
    points_of: Callable[[str], int] = lambda player: 0
    # Whether a test ends a cliffhanger. Raises MolehillError if that cannot be told.
    settles: Callable[[Raw], bool] = lambda test: False


@dataclass(frozen=True)
class Scene:
    """A place in a season's log, and what the viewer has picked there."""

    roster: Roster
    whereabouts: Whereabouts
    episode: int
    lookups: Lookups = field(default_factory=Lookups)
    task: str = ""
    given_in: int | None = None
    tags: Sequence[str] = ()
    players: Sequence[str] = ()
    # The word that was chosen by its key, and the presses of ↑ less those of ↓.
    chosen: str = ""
    leaning: int = 0
    marked: Sequence[str] = ()
    highlighted: str = ""
    # Who sent the line, if it comes from a chat.
    sender: str = ""

    @property
    def playing(self) -> tuple[str, ...]:
        return self.whereabouts.playing

    @property
    def picked(self) -> list[str]:
        """Whom a line with its word chosen is about, if it names nobody."""
        return list(self.marked) or ([self.highlighted] if self.highlighted else [])


@dataclass(frozen=True)
class Meaning:
    """The entries that a line adds, as they go in the file, or the heading or the set that it is."""

    entries: Sequence[Raw] = ()
    episode: int | None = None
    task: str | None = None
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The signs that its amounts were typed with, in order.
    currencies: Sequence[str] = ()
    # For a note that came close to being a fact: what was in the way.
    obstacle: str = ""
