"""The kinds of entry in a season's log. The docstrings and descriptions reach editors through the schema."""

import math
from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from molehill.season.fields import (
    Chance,
    Chances,
    Count,
    Counts,
    Episode,
    Flag,
    Model,
    Name,
    Names,
    Ratio,
    SomeNames,
    Text,
    Whole,
)
from molehill.season.names import fold
from molehill.season.values import whole_fault

# The key at fault, and what is wrong with it.
Faults = Iterator[tuple[str, str]]

NAME_KEYS = ("who", "by", "helpers", "out", "unseen", "exempt", "given")
NAME_TABLE_KEYS = ("likelihoods", "jokers", "failed", "passed", "shares", "votes")
NESTED_KEYS = ("groups", "cases")


def _names_in(model: Model) -> Iterator[str]:
    for key, value in model.__dict__.items():
        if value and key in NESTED_KEYS:
            for part in value:
                yield from _names_in(part)
        elif value and (key in NAME_KEYS or key in NAME_TABLE_KEYS):
            yield from (value,) if isinstance(value, str) else value


class Entry(Model):
    role: ClassVar[Literal["judgement", "rule", "fact", "comparison"]]

    episode: Episode = Field(description="0 is before the show")
    kind: str
    note: Text = ""
    tag: Text = Field(default="", description="the word that this counts under in [trust]")
    off: Flag = Field(default=False, description="true keeps the entry, but does not count it")

    @property
    def word(self) -> str:
        """What this counts under in `[trust]`."""
        return fold(self.tag) or self.kind

    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_names_in(self)))

    def faults(self) -> Faults:
        """What is wrong with the keys taken together."""
        yield from ()


class Clue(Entry):
    """Something that is more, or less, likely if one of `who` is the mole."""

    role = "judgement"
    kind: Literal["clue"] = "clue"
    who: SomeNames
    if_mole: Chance | None = Field(default=None, description="how often this happens if they are the mole")
    if_not: Chance | None = Field(default=None, description="how often this happens if they are not")
    ratio: Ratio | None = Field(default=None, description="if_mole ÷ if_not, in place of both")

    @property
    def likelihoods(self) -> tuple[float, float]:
        """For those named, and for the rest."""
        return (self.if_mole or 0, self.if_not or 0) if self.ratio is None else (self.ratio, 1)

    def faults(self) -> Faults:
        if self.ratio is not None and (self.if_mole, self.if_not) != (None, None):
            yield "ratio", "it has both a ratio and likelihoods. Keep ratio, or if_mole and if_not."
        elif self.ratio is None and None in (self.if_mole, self.if_not):
            yield "kind", 'it needs both if_mole = "75%" and if_not = "50%", or else ratio = 1.5.'


class Group(Model):
    who: SomeNames
    chance: Chance = Field(description="how likely the mole was to pick this group")
    name: Text = ""


class Split(Entry):
    """The candidates split into groups, and the mole had a preference."""

    role = "judgement"
    kind: Literal["split"] = "split"
    groups: tuple[Group, ...]

    def faults(self) -> Faults:
        if len(self.groups) < 2:
            yield "groups", "a split needs two groups or more. For one group, write a clue."
        elif fault := whole_fault((group.chance for group in self.groups), "the groups' chances"):
            yield "groups", fault
        for name in self.named():
            if sum(name in group.who for group in self.groups) > 1:
                yield "groups", f"{name} is in two groups. Keep them in one."


class Case(Model):
    chance: Chance
    likelihoods: Chances
    name: Text = ""


class Observation(Entry):
    """Something with a likelihood of its own for each candidate."""

    role = "judgement"
    kind: Literal["observation"] = "observation"
    likelihoods: Chances | None = None
    cases: tuple[Case, ...] | None = Field(default=None, description="when it depends on something unsure")
    others: Chance | None = Field(default=None, description="the likelihood for whoever is not listed")

    def faults(self) -> Faults:
        if (self.likelihoods is None) == (self.cases is None):
            yield "kind", "it needs either likelihoods = { Ann = 0.9 } or cases, and not both."
        elif self.cases is not None and (
            fault := whole_fault((case.chance for case in self.cases), "the cases' chances")
        ):
            yield "cases", fault


class Test(Entry):
    """The test at the end of an episode."""

    role = "rule"
    kind: Literal["test"] = "test"
    out: Names = Field(default=(), description="who saw a red screen")
    unseen: Names = Field(default=(), description="whose screens were not shown")
    exempt: Names = ()
    jokers: Counts = Field(default_factory=dict)
    reds: Count = Field(default=1, description="how many red screens are among the unseen")
    settles: Flag = Field(default=False, description="true if this ends the last test's cliffhanger")

    @property
    def word(self) -> str:
        return fold(self.tag) or "jokers"

    def faults(self) -> Faults:
        if self.out and self.unseen:
            yield "unseen", "it has both out and unseen. Keep one, or write two tests."


class Exit(Entry):
    """Someone leaves without a test, and was not the mole."""

    role = "rule"
    kind: Literal["exit"] = "exit"
    who: SomeNames


class Return(Entry):
    """Someone who left is back."""

    role = "rule"
    kind: Literal["return"] = "return"
    who: SomeNames
    chance: Chance | None = Field(default=None, description="by default a third of their odds before leaving")


class Join(Entry):
    """Newcomers, who are not in `candidates`."""

    role = "rule"
    kind: Literal["join"] = "join"
    who: SomeNames
    chance: Chance | None = Field(default=None, description="by default an even share")


class NewMole(Entry):
    """The mole is replaced, and the odds start afresh."""

    role = "rule"
    kind: Literal["new-mole"] = "new-mole"
    who: Names = Field(default=(), description="the mole so far, who leaves")

    def faults(self) -> Faults:
        if len(self.who) > 1:
            yield "who", "there was one mole. Write one name."


class Reveal(Entry):
    """The mole is revealed, and the season can be scored."""

    role = "rule"
    kind: Literal["reveal"] = "reveal"
    who: SomeNames

    def faults(self) -> Faults:
        if len(self.who) > 1:
            yield "who", "there is one mole. Write one name."
        if self.episode == 0:
            yield "episode", "episode 0 is before the show. Write the episode of the reveal."


class Answer(Entry):
    """A test answer shown on screen: `by` picked the option that fits `who`."""

    role = "fact"
    kind: Literal["answer"] = "answer"
    by: Name
    who: SomeNames
    given_in: Episode | None = Field(default=None, description="the earlier episode that it was given in")

    @property
    def given_episode(self) -> int:
        return self.episode if self.given_in is None else self.given_in

    def faults(self) -> Faults:
        if self.given_episode > self.episode:
            yield "given_in", f"given_in is later than episode {self.episode}. Write an earlier episode."


class Money(Entry):
    """Money won, or lost if below 0, by `who` directly and by `helpers` indirectly."""

    role = "fact"
    kind: Literal["money"] = "money"
    amount: Whole
    who: Names = ()
    helpers: Names = ()
    task: Text = ""

    def faults(self) -> Faults:
        if not (self.who or self.helpers):
            yield "kind", 'it names nobody. Add who = "Ann", or helpers.'


class Attempts(Entry):
    """How often each person failed and succeeded at something."""

    role = "fact"
    kind: Literal["attempts"] = "attempts"
    failed: Counts = Field(default_factory=dict)
    passed: Counts = Field(default_factory=dict)
    task: Text = ""

    def faults(self) -> Faults:
        if not (self.failed or self.passed):
            yield "kind", "it names nobody. Add failed = { Ann = 1 }, or passed."


class Poll(Entry):
    """A forum's, a friend's or your own gut's view at the end of the episode. It moves no odds."""

    role = "comparison"
    kind: Literal["poll"] = "poll"
    source: Text
    shares: Chances | None = None
    votes: Counts | None = None

    def faults(self) -> Faults:
        if not self.source.strip():
            yield "source", 'the source is empty. Say whose view this is, such as "forum".'
        if (self.shares is None) == (self.votes is None):
            yield "kind", 'it needs either shares = { Ann = "70%" } or votes = { Ann = 12 }, and not both.'
        elif self.shares and round(total := math.fsum(self.shares.values()), 9) > 1.02:
            yield "shares", f"the shares add up to {total * 100:.6g}%. Make them 100% at most."


class Belief(Entry):
    """A bet that the mole is one of `who`. It moves no odds."""

    role = "comparison"
    kind: Literal["belief"] = "belief"
    who: SomeNames
    chance: Chance
    given: Names = Field(default=(), description="the bet is off unless the mole is one of these")


class Note(Entry):
    """Something seen, to be weighed later."""

    role = "comparison"
    kind: Literal["note"] = "note"
    note: Text
    who: Names = ()


_ALL = (
    Clue, Split, Observation, Test, Exit, Return, Join, NewMole, Reveal,
    Answer, Money, Attempts, Poll, Belief, Note,
)  # fmt: skip
KINDS: dict[str, type[Entry]] = {model.model_fields["kind"].default: model for model in _ALL}
