"""What every kind of entry has, and the questions that each kind answers about itself."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from molehill.errors import Problem
from molehill.season.fields import Episode, Flag, Model, Text, names_in
from molehill.season.names import fold, without
from molehill.season.roster import Reference

Faults = Iterator[Problem]


def fault(key: str, cause: str, hint: str = "") -> Problem:
    """A problem with one `key` of an entry."""
    return Problem(cause, (key,), hint=hint)


class Whereabouts(NamedTuple):
    """Where everyone is at one place in the log. `left` gives the episode in which each left."""

    playing: tuple[str, ...]
    left: Mapping[str, int]
    to_come: tuple[str, ...]

    def present_in(self, episode: int) -> tuple[str, ...]:
        """Those in the game, and whoever left in that episode or since."""
        return (*self.playing, *(name for name, left in self.left.items() if left >= episode))

    def after(self, entry: "Entry") -> "Whereabouts":
        """Where everyone is once those in `entry` have left or arrived."""
        leaving, arriving = entry.leaving, entry.arriving
        if entry.off or not (leaving or arriving):
            return self
        left = {name: episode for name, episode in self.left.items() if name not in arriving}
        return Whereabouts(
            without(dict.fromkeys(self.playing + arriving), leaving),
            left | dict.fromkeys(leaving, entry.episode),
            without(self.to_come, arriving),
        )


class Expansion(NamedTuple):
    """How an entry that uses sets came by its names: from these `sets`, kept to this `pool`."""

    written: "Entry"
    sets: Mapping[str, tuple[str, ...]] | None = None
    pool: tuple[str, ...] = ()
    waiting_for: tuple[str, ...] = ()
    faults: tuple[Problem, ...] = ()


class Entry(Model):
    """One thing in a season's log. Each kind is a subclass.

    Its fields hold plain names. One that waits for a set is `off`, so it counts for nothing anywhere.
    """

    # What supplies its numbers: the viewer, the rules or a fitted model. A comparison moves no odds.
    role: ClassVar[Literal["judgement", "rule", "fact", "comparison"]]
    suits_question: ClassVar[bool] = False
    # Whether a new one belongs to the task that is going on.
    joins_task: ClassVar[bool] = False
    closes_episode: ClassVar[bool] = False
    restarts_odds: ClassVar[bool] = False
    reveals_mole: ClassVar[bool] = False
    brings_newcomers: ClassVar[bool] = False

    episode: Episode = Field(description="0 is before the show")
    kind: str
    task: Text = Field(default="", description="the task that this belongs to")
    note: Text = ""
    tag: Text = Field(default="", description="the word that this counts under in [trust]")
    off: Flag = Field(default=False, description="true keeps the entry, but does not count it")

    _expansion: Expansion | None = None

    @property
    def trust_key(self) -> str:
        """What this counts under in `[trust]`: its tag, or else its kind."""
        return fold(self.tag) or self.kind

    @property
    def is_seen_by_all(self) -> bool:
        """Whether it tells what the show showed, and so goes to a friend with the facts."""
        return self.role in ("fact", "rule")

    @property
    def moves_odds(self) -> bool:
        """Whether an entry of its kind can move the odds."""
        return self.role != "comparison" and not self.reveals_mole

    @property
    def leaving(self) -> tuple[str, ...]:
        return ()

    @property
    def arriving(self) -> tuple[str, ...]:
        return ()

    @property
    def unmasked(self) -> str | None:
        """The mole whom this gives away."""
        return None

    @property
    def can_end_episode(self) -> bool:
        return False

    @property
    def happened_in(self) -> int:
        """The episode in which it happened, which may be earlier than the one that showed it."""
        return self.episode

    @property
    def pot_change(self) -> int:
        return 0

    def named(self) -> tuple[str, ...]:
        """Everyone whom it names, each once."""
        return tuple(dict.fromkeys(names_in(self)))

    def named_outright(self) -> tuple[str, ...]:
        """Those whom the file names in person, and not through a set."""
        return tuple(name for name in self.as_written.named() if not isinstance(name, Reference))

    @cached_property
    def expansion(self) -> Expansion | None:
        """How its sets became names, if it has any. Cached, as a preview asks this of every entry."""
        return self._expansion

    def expanded_by(self, expansion: Expansion, **fields: object) -> Self:
        """A copy with these `fields`, which came from `expansion`."""
        entry = self.model_copy(update=fields)
        entry._expansion = expansion
        # A copy takes the cached value along, if there is one.
        with suppress(AttributeError):
            del entry.expansion
        return entry

    @property
    def as_written(self) -> Self:
        """The entry with "man" and "not man" as in the file, and `off` only if the viewer muted it."""
        expansion = self.expansion
        return expansion.written if expansion and isinstance(expansion.written, type(self)) else self

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The empty sets that keep it from counting."""
        expansion = self.expansion
        return expansion.waiting_for if expansion else ()

    def pool(self, whereabouts: Whereabouts) -> tuple[str, ...]:
        """Whom a set can stand for here."""
        return whereabouts.playing

    def faults(self) -> Faults:
        """What is wrong with the keys taken together."""
        yield from ()


class AboutAnyone(Entry):
    """An entry that does not need its people to be in the game."""

    suits_question = True

    def pool(self, whereabouts: Whereabouts) -> tuple[str, ...]:
        return (*whereabouts.playing, *whereabouts.left)
