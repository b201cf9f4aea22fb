"""What is kept beside the evidence, and never moves the odds."""

import math
from typing import Literal

from pydantic import Field

from molehill.language import tr
from molehill.season.entries.base import AboutAnyone, Entry, Faults, fault
from molehill.season.fields import Chance, ChanceByName, Count, CountByName, Names, SomeNames, Text, WholeEach
from molehill.season.names import fold, tidy

ME = "me"
_MYSELF = ("", ME, "myself", "you", "ik", "mij", "ikzelf", "jij")


class Prize(Entry):
    """Jokers or an exemption, won and held until a test uses them. It moves no odds."""

    role = "comparison"
    joins_task = True
    kind: Literal["prize"] = "prize"
    jokers: WholeEach = Field(default_factory=dict, description="a number below 0 gives jokers up")
    exempt: Names = ()
    not_exempt: Names = Field(default=(), description="these give up an exemption that they hold")

    @property
    def is_seen_by_all(self) -> bool:
        return True

    def faults(self) -> Faults:
        if not (self.jokers or self.exempt or self.not_exempt):
            hint = tr("Add {example}, or {key}.", example="jokers = { Ann = 2 }", key="exempt")
            yield fault("kind", tr("it names nobody."), hint)


class Poll(AboutAnyone):
    """A forum's, a friend's or your own gut's view at the end of the episode. It moves no odds."""

    role = "comparison"
    kind: Literal["poll"] = "poll"
    source: Text
    shares: ChanceByName | None = None
    votes: CountByName | None = None

    def faults(self) -> Faults:
        if not self.source.strip():
            yield fault("source", tr("the source is empty."), tr('Say whose view this is, such as "forum".'))
        if (self.shares is None) == (self.votes is None):
            examples = {"shares": 'shares = { Ann = "70%" }', "votes": "votes = { Ann = 12 }"}
            yield fault("kind", tr("it needs either {shares} or {votes}, and not both.", **examples))
        elif self.shares and round(total := math.fsum(self.shares.values()), 9) > 1.02:
            cause = tr("the shares add up to {total:.6g}%.", total=total * 100)
            yield fault("shares", cause, tr("Make them 100% at most."))


class Belief(AboutAnyone):
    """A bet that the mole is one of `who`. It moves no odds."""

    role = "comparison"
    kind: Literal["belief"] = "belief"
    who: SomeNames
    chance: Chance
    given: Names = Field(default=(), description="the bet is off unless the mole is one of these")


class OfAPlayer(Entry):
    """An entry of the viewers' own game, for you or a friend."""

    role = "comparison"
    by: Text = Field(default="", description="a friend's name; you, if left out")

    @property
    def player(self) -> str:
        """Whose it is: a friend's name, or `ME`."""
        return ME if fold(self.by) in _MYSELF else tidy(self.by)


class Stake(OfAPlayer):
    """Points placed in the viewers' game, by you or a friend. It moves no odds."""

    kind: Literal["stake"] = "stake"
    points: CountByName


class Balance(OfAPlayer):
    """From here on, you or a friend holds this many points. It moves no odds."""

    kind: Literal["balance"] = "balance"
    amount: Count


class Note(AboutAnyone):
    """Something seen, to be weighed later."""

    role = "comparison"
    joins_task = True
    kind: Literal["note"] = "note"
    note: Text
    who: Names = ()
