"""Judgements: the viewer supplies the numbers."""

from collections import Counter
from typing import Literal

from pydantic import Field

from molehill.language import tr
from molehill.season.entries.base import AboutAnyone, Entry, Faults, fault
from molehill.season.fields import Chance, ChanceEach, Model, Ratio, SomeNames, Text, names_in
from molehill.season.values import total_unless_whole


class Clue(AboutAnyone):
    """Something that is more, or less, likely if one of `who` is the mole."""

    role = "judgement"
    joins_task = True
    kind: Literal["clue"] = "clue"
    who: SomeNames
    if_mole: Chance | None = Field(default=None, description="how often this happens if they are the mole")
    if_not: Chance | None = Field(default=None, description="how often this happens if they are not")
    ratio: Ratio | None = Field(default=None, description="if_mole ÷ if_not, in place of both")

    @property
    def likelihoods(self) -> tuple[float, float]:
        """How likely it is if one of those named is the mole, and if another is."""
        return (self.if_mole or 0, self.if_not or 0) if self.ratio is None else (self.ratio, 1)

    def faults(self) -> Faults:
        if self.ratio is not None and (self.if_mole, self.if_not) != (None, None):
            cause = tr("it has both a ratio and likelihoods.")
            yield fault("ratio", cause, tr("Keep ratio, or if_mole and if_not."))
        elif self.ratio is None and None in (self.if_mole, self.if_not):
            yield fault("kind", tr('it needs both if_mole = "75%" and if_not = "50%", or else ratio = 1.5.'))


# One group of a split. A docstring here would become part of the schema.
class Group(Model):
    who: SomeNames
    chance: Chance = Field(description="how likely the mole was to pick this group")
    name: Text = ""


class Split(Entry):
    """The candidates split into groups, and the mole had a preference."""

    role = "judgement"
    joins_task = True
    kind: Literal["split"] = "split"
    groups: tuple[Group, ...]

    def faults(self) -> Faults:
        if len(self.groups) < 2:
            yield fault("groups", tr("a split needs two groups or more."), tr("For one group, write a clue."))
        elif (total := total_unless_whole(group.chance for group in self.groups)) is not None:
            cause = tr("the groups' chances add up to {total:.6g}%.", total=total)
            yield fault("groups", cause, tr("Make them add up to 100%."))
        for name, groups in Counter(names_in(self)).items():
            if groups > 1:
                yield fault("groups", tr("{name} is in two groups.", name=name), tr("Keep them in one."))


# One way that things may be, in an observation that depends on something unsure.
class Case(Model):
    chance: Chance
    likelihoods: ChanceEach
    name: Text = ""


class Observation(AboutAnyone):
    """Something with a likelihood of its own for each candidate."""

    role = "judgement"
    joins_task = True
    kind: Literal["observation"] = "observation"
    likelihoods: ChanceEach | None = None
    cases: tuple[Case, ...] | None = Field(default=None, description="when it depends on something unsure")
    others: Chance | None = Field(default=None, description="the likelihood for whoever is not listed")

    def faults(self) -> Faults:
        if (self.likelihoods is None) == (self.cases is None):
            example = "likelihoods = { Ann = 0.9 }"
            yield fault("kind", tr("it needs either {example} or cases, and not both.", example=example))
        elif self.cases is not None:
            total = total_unless_whole(case.chance for case in self.cases)
            if total is not None:
                cause = tr("the cases' chances add up to {total:.6g}%.", total=total)
                yield fault("cases", cause, tr("Make them add up to 100%."))
