"""The game: its rules supply the numbers."""

from collections.abc import Collection
from typing import Literal, TypeGuard

from pydantic import Field

from molehill.language import tr
from molehill.season.entries.base import Entry, Faults, Whereabouts, fault
from molehill.season.fields import Chance, Count, CountEach, Flag, Names, SomeNames
from molehill.season.names import fold


class Test(Entry):
    """The test at the end of an episode."""

    role = "rule"
    closes_episode = True
    kind: Literal["test"] = "test"
    out: Names = Field(default=(), description="who saw a red screen")
    unseen: Names = Field(default=(), description="whose screens were not shown")
    exempt: Names = ()
    jokers: CountEach = Field(default_factory=dict)
    reds: Count = Field(default=1, description="how many red screens are among the unseen")
    settles: Flag = Field(default=False, description="true if this ends the last test's cliffhanger")

    @property
    def trust_key(self) -> str:
        return fold(self.tag) or "jokers"

    @property
    def leaving(self) -> tuple[str, ...]:
        return self.out

    @property
    def can_end_episode(self) -> bool:
        return not self.settles

    def may_settle(self, unseen: Collection[str]) -> bool:
        """Whether it could end the cliffhanger of these `unseen`, and does not say whether it does."""
        shown = set(self.out or self.unseen)
        return self._leaves_settling_open and bool(shown) and shown <= set(unseen)

    @property
    def _leaves_settling_open(self) -> bool:
        return "settles" not in self.model_fields_set

    def __eq__(self, other: object) -> bool:
        """Compares also whether `settles` was written: even as false, it answers a question."""
        is_alike = isinstance(other, Test) and self._leaves_settling_open == other._leaves_settling_open
        return is_alike and super().__eq__(other)

    def faults(self) -> Faults:
        if self.out and self.unseen:
            yield fault("unseen", tr("it has both out and unseen."), tr("Keep one, or write two tests."))


def is_counted_test(entry: Entry) -> TypeGuard[Test]:
    return isinstance(entry, Test) and not entry.off


class Exit(Entry):
    """Someone leaves without a test, and was not the mole."""

    role = "rule"
    suits_question = True
    kind: Literal["exit"] = "exit"
    who: SomeNames

    @property
    def leaving(self) -> tuple[str, ...]:
        return self.who

    @property
    def can_end_episode(self) -> bool:
        return True


class Return(Entry):
    """Someone who left is back."""

    role = "rule"
    kind: Literal["return"] = "return"
    who: SomeNames
    chance: Chance | None = Field(default=None, description="by default a third of their odds before leaving")

    @property
    def arriving(self) -> tuple[str, ...]:
        return self.who

    def pool(self, whereabouts: Whereabouts) -> tuple[str, ...]:
        return tuple(whereabouts.left)


class Join(Entry):
    """Newcomers, who are not in `candidates`."""

    role = "rule"
    suits_question = True
    brings_newcomers = True
    kind: Literal["join"] = "join"
    who: SomeNames
    chance: Chance | None = Field(default=None, description="by default an even share")

    @property
    def arriving(self) -> tuple[str, ...]:
        return self.who

    def pool(self, whereabouts: Whereabouts) -> tuple[str, ...]:
        return whereabouts.to_come


class NewMole(Entry):
    """The mole is replaced, and the odds start afresh."""

    role = "rule"
    restarts_odds = True
    kind: Literal["new-mole"] = "new-mole"
    who: Names = Field(default=(), description="the mole so far, who leaves")

    @property
    def leaving(self) -> tuple[str, ...]:
        return self.who

    @property
    def unmasked(self) -> str | None:
        return next(iter(self.who), None)

    @property
    def can_end_episode(self) -> bool:
        return True

    def faults(self) -> Faults:
        if len(self.who) > 1:
            yield fault("who", tr("it names several, and there was one."), tr("Write one name."))


class Reveal(Entry):
    """The mole is revealed, and the season can be scored."""

    role = "rule"
    suits_question = True
    reveals_mole = True
    kind: Literal["reveal"] = "reveal"
    who: SomeNames

    @property
    def unmasked(self) -> str | None:
        return next(iter(self.who), None)

    def faults(self) -> Faults:
        if len(self.who) > 1:
            yield fault("who", tr("it names several, and there is one."), tr("Write one name."))
        if self.episode == 0:
            yield fault("episode", tr("episode = 0 is before the show."), tr("Write when the reveal came."))
