"""A season: its cast, its settings and its log."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from pydantic import Field

from molehill.season.entries import Entry, Exit, Join, NewMole, Reveal, Test
from molehill.season.fields import (
    Chances,
    Count,
    Model,
    SomeNames,
    Text,
    number_schema,
    read_text,
    table_of,
    table_schema,
)
from molehill.season.limits import FORMAT, LAST_EPISODE
from molehill.season.names import fold
from molehill.season.values import read_trust

Trust = Annotated[
    dict[str, float],
    table_of(read_trust, "sabotage = 0.6", read_key=lambda word, _: fold(read_text(word))),
    table_schema(number_schema(minimum=0, maximum=2)),
]


class Settings(Model):
    """A Molehill season: what the viewer saw and judged."""

    format: Count = FORMAT
    title: Text = Field(default="", description="the file's name, if left out")
    candidates: SomeNames = Field(description="everyone who starts the season")
    priors: Chances = Field(default_factory=dict, description="whoever is not listed shares the rest evenly")
    trust: Trust = Field(default_factory=dict, description="tag or kind = a power from 0 (ignore) to 2")


@dataclass(frozen=True)
class Season:
    """Every name in it is spelt as in the cast. `log` is in file order."""

    title: str
    candidates: tuple[str, ...]
    priors: dict[str, float]
    trust: dict[str, float]
    log: tuple[Entry, ...]
    # Set by `until`. Hidden entries keep their places in `log`, so that an index means the same at any cut.
    cut_at: int | None = None

    @cached_property
    def entries(self) -> list[tuple[int, Entry]]:
        """The entries on view in the order in which they happened, each with its index in `log`."""
        last = LAST_EPISODE if self.cut_at is None else self.cut_at
        shown = [pair for pair in enumerate(self.log) if pair[1].episode <= last]
        return sorted(shown, key=lambda pair: pair[1].episode)

    def until(self, episode: int | None) -> "Season":
        """The season as it stood at the end of `episode`."""
        return self if episode is None else replace(self, cut_at=episode)

    @property
    def last_episode(self) -> int:
        if self.cut_at is not None:
            return self.cut_at
        return self.entries[-1][1].episode if self.log else 0

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The candidates, and then whoever joined."""
        joined = (name for _, entry in self.entries if type(entry) is Join for name in entry.who)
        return tuple(dict.fromkeys((*self.candidates, *joined)))

    @cached_property
    def reveal(self) -> Reveal | None:
        return next((entry for _, entry in self.entries if type(entry) is Reveal and not entry.off), None)

    @property
    def starting_odds(self) -> dict[str, float]:
        total = math.fsum(self.priors.values())
        unlisted = len(self.candidates) - len(self.priors)
        if not unlisted:
            return {name: self.priors[name] / total for name in self.candidates}
        return {name: self.priors.get(name, (1 - total) / unlisted) for name in self.candidates}

    def ending_of(self, episode: int) -> list[int]:
        """The indexes of the test, exits or new mole that ended `episode`, if any did."""
        ending: list[int] = []
        facts_follow = False
        for index, entry in reversed(self.entries):
            if entry.episode != episode or entry.off or entry.role == "comparison" or type(entry) is Reveal:
                continue
            # A test that settles a cliffhanger opens an episode, as may a new mole.
            opens = entry.settles if isinstance(entry, Test) else facts_follow and type(entry) is NewMole
            if type(entry) in (Test, Exit, NewMole) and not opens:
                ending.insert(0, index)
            elif ending or opens or entry.role == "judgement":
                break
            facts_follow |= entry.role == "fact"
        return ending

    @property
    def opening_episode(self) -> int:
        """Where a viewer picks up, without seeing how a finished season ends."""
        if self.reveal or not self.last_episode:
            return 1
        ending = (self.log[index] for index in self.ending_of(self.last_episode))
        someone_left = any(getattr(entry, "out", None) or getattr(entry, "who", None) for entry in ending)
        return min(LAST_EPISODE, self.last_episode + someone_left)

    def place_for(self, entry: Entry) -> int:
        """The index in `log` at which a new entry belongs."""
        if entry.role in ("judgement", "fact") or entry.kind == "note":
            ending = self.ending_of(entry.episode)
            joins = (other for other in self.log[ending[0] :] if type(other) is Join) if ending else ()
            newcomers = {name for join in joins if join.episode == entry.episode for name in join.who}
            if ending and newcomers.isdisjoint(entry.named()):
                return ending[0]
        if self.reveal and self.reveal.episode == entry.episode and entry.role != "comparison":
            return next(index for index, other in self.entries if other is self.reveal)
        earlier = (index for index, other in reversed(self.entries) if other.episode <= entry.episode)
        return next(earlier, -1) + 1
