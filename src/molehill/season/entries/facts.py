"""Observed facts: Molehill supplies the numbers."""

from typing import Literal

from pydantic import Field

from molehill.language import tr
from molehill.season.entries.base import Entry, Faults, Whereabouts, fault
from molehill.season.fields import CountEach, Episode, Names, OneName, SomeNames, Whole


class Opinion(Entry):
    """What the candidate `by` thinks. It is often shown after the test, and is about those who took it."""

    role = "fact"
    by: OneName

    def pool(self, whereabouts: Whereabouts) -> tuple[str, ...]:
        return whereabouts.present_in(self.happened_in)


class Answer(Opinion):
    """A test answer shown on screen: `by` picked the option that fits `who`."""

    kind: Literal["answer"] = "answer"
    who: Names = Field(description="[] if the option fits nobody")
    given_in: Episode | None = Field(default=None, description="the earlier episode that it was given in")

    @property
    def happened_in(self) -> int:
        return self.episode if self.given_in is None else self.given_in

    def faults(self) -> Faults:
        if self.happened_in > self.episode:
            cause = tr("given_in is later than episode = {episode}.", episode=self.episode)
            yield fault("given_in", cause, tr("Write an earlier one."))


class Suspicion(Opinion):
    """`by` said on screen that they suspect `who`."""

    joins_task = True
    kind: Literal["suspicion"] = "suspicion"
    who: SomeNames


class Money(Entry):
    """Money won, or lost if below 0: by `who` directly, by `helpers` indirectly, or else by the group."""

    role = "fact"
    joins_task = True
    kind: Literal["money"] = "money"
    amount: Whole
    who: Names = ()
    helpers: Names = ()

    @property
    def pot_change(self) -> int:
        return self.amount

    @property
    def is_whole_group(self) -> bool:
        return not (self.who or self.helpers)


class Attempts(Entry):
    """How often each person failed and succeeded at something."""

    role = "fact"
    joins_task = True
    kind: Literal["attempts"] = "attempts"
    failed: CountEach = Field(default_factory=dict)
    passed: CountEach = Field(default_factory=dict)

    def faults(self) -> Faults:
        if not (self.failed or self.passed):
            hint = tr("Add {example}, or {key}.", example="failed = { Ann = 1 }", key="passed")
            yield fault("kind", tr("it names nobody."), hint)
