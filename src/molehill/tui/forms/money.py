"""The forms for money and prizes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from molehill.errors import BadValue
from molehill.language import later, tr, trn
from molehill.season import typed, typed_phrases
from molehill.season.entries import Entry
from molehill.season.names import fold
from molehill.season.reading import Raw
from molehill.season.strengths import STRENGTHS
from molehill.season.typed_prizes import bought
from molehill.text import Cell, dim, styled
from molehill.tui.editing import next_test
from molehill.tui.forms.clue import strengths
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows
from molehill.tui.forms.names import Jokers, Names, one_or_list, with_numbers
from molehill.views.words import money

_THE_GROUP = ("all", "everyone", "everybody", "group", "pot", "iedereen", "allemaal", "groep")


def _jokers(count: int) -> str:
    return trn("{count} joker", "{count} jokers", count)


class _Earners(Names):
    """The amount may follow the names, as in "Boat lost 500"."""

    @property
    def parts(self) -> tuple[str, str]:
        """The names as typed, and the amount, with a sign if it is said to be won or lost."""
        return typed_phrases.earners(self.text, self.roster)

    @property
    def is_the_group(self) -> bool:
        names = self.parts[0]
        return fold(names) in _THE_GROUP and not self.roster.length_of_first(names, exactly=True)

    def read(self) -> list[str]:
        if not (names := self.parts[0]):
            return list(self.default)
        try:
            return [] if self.is_the_group else self.roster.complete_all(names, self.likely, self.rest)
        except BadValue:
            if self.parts[1] or not re.search(r"\s\W?\d[\d.,]*\s+\w", names):
                raise
            cause = tr("The amount comes last, as in “bo lost 500”.")
            raise BadValue(cause, tr("Put the rest under Task or Note.")) from None

    def understood(self) -> str:
        return tr("the whole group") if self.is_the_group else super().understood()


class _Buyers(_Earners):
    """The prize may be named too, as in "bo 500 vrijstelling"."""

    @property
    def parts(self) -> tuple[str, str]:
        return typed_phrases.earners(bought(self.text, self.roster)[0], self.roster)

    @property
    def prize(self) -> str | None:
        return bought(self.text, self.roster)[1]


class _AmountForm(EntryForm):
    names_class = _Earners

    def make_fields(self, amount_label: str, hint: str = "") -> None:
        amount, default = self.was("amount"), () if self.old else self.session.chosen
        self.who = self.names_class(
            "who", tr("Who"), self.session, self.game.playing, self.was("who", ()), default, hint
        )
        self.amount = Field("amount", amount_label, "" if amount is None else str(abs(amount)))

    @property
    def typed_amount(self) -> str:
        return self.amount.text or self.who.parts[1]

    def align_fields(self) -> None:
        self.amount.hint = self.who.parts[1].lstrip("-−+")

    def read_amount(self) -> int:
        if self.amount.text and self.who.parts[1]:
            raise BadValue(tr("There are two amounts. Keep one."))
        return abs(typed.whole(self.typed_amount, tr("Type the amount.")))


class MoneyForm(_AmountForm):
    kind = "money"
    label = later("Money")
    arrows = later("won or lost")
    repeats = True

    def set_up(self) -> None:
        self.make_fields(tr("Amount"), tr("the whole group"))
        outcomes = {"won": tr("won"), "lost": tr("lost")}
        self.outcome = Choice(
            "outcome", tr("It was"), outcomes, "lost" if self.was("amount", 0) < 0 else "won"
        )
        self.outcome.can_focus = False
        self._before_the_minus: str | None = None
        self.helpers = self.names_field("helpers", tr("Helpers"), hint=tr("names, or “rest”"))

    def own_rows(self) -> Rows:
        return [[self.who], [self.amount, self.outcome], [self.helpers], [self.task_field, self.note]]

    def align_fields(self) -> None:
        super().align_fields()
        self.who.default = () if self.old or self.helpers.text else self.session.chosen
        is_typed_as_loss = "-" in self.typed_amount.rstrip("-") or "−" in self.typed_amount
        if is_typed_as_loss:
            self._before_the_minus, self.outcome.chosen = (
                self._before_the_minus or self.outcome.chosen,
                "lost",
            )
        elif self._before_the_minus:
            self._before_the_minus, self.outcome.chosen = None, self._before_the_minus
        if self.typed_amount.startswith("+"):
            self.outcome.chosen = "won"
        # "rest" in either list is whoever the other does not name.
        self.who.rest = self.helpers.rest = ()
        with suppress(BadValue):
            self.who.rest = [name for name in self.game.playing if name not in self.helpers.people]
            self.helpers.rest = [name for name in self.game.playing if name not in self.who.people]

    def action_adjust(self, by: int) -> None:
        self.outcome.action_step(by)

    def values(self) -> Raw:
        who, amount = self.who.items, self.read_amount()
        amount = -amount if self.outcome.chosen == "lost" else amount
        return {"amount": amount, "who": one_or_list(who), "helpers": self.helpers.items}

    def preview(self) -> list[Cell]:
        if not (self.just_saved or self.typed_amount or self.who.text):
            return [dim(tr("Type who and how much, as in “bo lost 500”, or “all 1000” for the whole group."))]
        return super().preview()

    def summary(self, entry: Entry) -> Cell:
        return self.session.gist(entry)

    def next_form(self, done: str) -> Self:
        following = super().next_form(done)
        following.starts_at = following.amount
        return following

    def on_input_changed(self, event: Field.Changed) -> None:
        """The repeated form waits for an amount, but a name may come first."""
        if event.input is self.starts_at and event.value[:1].isalpha() and not self.who.text:
            self.who.put(event.value)
            self.amount.put("")
            self.go_to(self.who)


class EgoismForm(_AmountForm):
    """A loss, a prize and perhaps a clue. They share a task, so the event counts once."""

    kind = "money"
    label = later("Takes a prize at the pot's cost")
    arrows = later("prize")
    names_class = _Buyers
    who: _Buyers

    def set_up(self) -> None:
        self.make_fields(tr("It cost"))
        prizes = {str(count): _jokers(count) for count in range(1, 5)}
        self.prize = Choice("prize", tr("For"), prizes | {"exempt": tr("exemption")}, "1")
        self.clue = Choice("clue", tr("Suspicious?"), {"no": tr("no")} | strengths(), "no")

    def own_rows(self) -> Rows:
        return [[self.who, self.amount], [self.prize], [self.clue], [self.task_field, self.note]]

    def align_fields(self) -> None:
        super().align_fields()
        if (prize := self.who.prize) and prize not in self.prize.options:
            self.prize.options = {**self.prize.options, prize: _jokers(int(prize))}
        self.prize.chosen = prize or self.prize.chosen

    def action_adjust(self, by: int) -> None:
        (self.clue if self.focused is self.clue else self.prize).action_step(by)

    def values(self) -> Raw:
        return {
            "amount": -self.read_amount(),
            "who": one_or_list(self.who.required(tr("Type the start of a name."))),
        }

    def raws(self) -> list[Raw]:
        [loss], who, prize = super().raws(), self.who.items, self.prize.chosen or "1"
        won: Raw = {"exempt": who} if prize == "exempt" else {"jokers": dict.fromkeys(who, int(prize))}
        raws = [loss, self.entry_from({"kind": "prize"} | won)]
        if ratio := STRENGTHS.get(self.clue.chosen or ""):
            clue = {"kind": "clue", "who": loss["who"], "ratio": typed.ratio(str(ratio)), "tag": "egoism"}
            raws.append(self.entry_from(clue))
        return raws

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()

    def summary(self, entry: Entry) -> Cell:
        return tr("The pot loses {amount}", amount=money(-entry.pot_change, self.session.season.currency))

    def done(self, entries: Sequence[Entry]) -> str:
        return tr("Logged {entry}", entry="; ".join(map(self.session.gist, entries)))


class PrizeForm(EntryForm):
    kind = "prize"
    label = later("Wins a prize")

    def set_up(self) -> None:
        jokers, hint = with_numbers(self.was("jokers", {})), tr("ann 2, bo; or ann -1 to give one up")
        self.jokers = Jokers("jokers", tr("Jokers"), self.session, self.game.playing, jokers, hint=hint)
        self.exempt = self.names_field("exempt", tr("Exemption"))

    def own_rows(self) -> Rows:
        return [[self.jokers], [self.exempt], [self.note]]

    def align_fields(self) -> None:
        self.jokers.default = () if self.old or self.exempt.text else self.session.chosen

    def values(self) -> Raw:
        return {"jokers": self.jokers.wholes(), "exempt": self.jokers.along_with(self.exempt)}

    def summary(self, entry: Entry) -> Cell:
        if next_test(self.session):
            words = tr("{prize}. The next test is in the log already: if this was used there, edit that too.")
            return styled(words.format(prize=self.session.gist(entry)), "warn")
        return tr("{prize}. The next test starts with that filled in.", prize=self.session.gist(entry))
