"""The forms for observed facts, which need no numbers of the viewer's own."""

from molehill.season.entries import Entry
from molehill.season.reading import Raw
from molehill.text import Line, Span, clip, dim, line
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EVERYONE_ELSE, EntryForm, Names, one_or_list
from molehill.tui.forms.fields import Choice, Field, Text
from molehill.tui.forms.form import Rows


class AnswerForm(EntryForm):
    """All of it can go in the first field: whoever answered, and then those whom the answer fits."""

    kind = "answer"
    label = "Test answer"
    repeats = True

    def set_up(self) -> None:
        by = [self.old.by] if self.old else []
        self.by = Names("Given by", self.session, self.game.playing, by, [self.session.highlighted])
        self.who = self.names_field(
            "It fits", "who", self.session.marked, "those whom the picked option fits"
        )
        given_in = self.was("given_in")
        self.given_in = Text("Episode", "" if given_in is None else str(given_in), "if given earlier")

    def rows(self) -> Rows:
        return [[self.by], [self.who], [self.given_in, self.note]]

    def values(self) -> Raw:
        by, rest = self.by.default[0], ""
        if self.by.text.strip(", "):
            by, rest = self.session.roster.complete_first(self.by.text.strip(", "), self.game.playing)
        who = (
            self.session.roster.complete_all(f"{rest}, {self.who.value}", self.game.playing) or self.who.names
        )
        if not who:
            raise ValueError("Type who answered, and then whom their answer fits.")
        given_in = typed.whole(self.given_in.text, "") if self.given_in.text else None
        return {"by": by, "who": who, "given_in": given_in}

    def summary(self, entry: Entry) -> Line:
        return [dim("It counts most once its giver leaves")]


class _Helpers(Names):
    direct: Names

    @property
    def names(self) -> list[str]:
        if self.text.lower() in EVERYONE_ELSE and not self.session.roster.starting(self.text):
            return [name for name in self.likely if name not in self.direct.names]
        return super().names


class MoneyForm(EntryForm):
    kind = "money"
    label = "Money"
    arrows = "won or lost"
    repeats = True

    def set_up(self) -> None:
        self.who = self.names_field("Who", "who")
        amount = self.was("amount")
        self.amount = Text("Amount", "" if amount is None else str(abs(amount)))
        self.outcome = Choice("It was", ["won", "lost"], "lost" if (amount or 0) < 0 else "won")
        self.outcome.takes_focus = False
        self.helpers = _Helpers(
            "Helpers", self.session, self.game.playing, self.was("helpers", ()), hint="names, or “rest”"
        )
        self.helpers.direct = self.who
        self.task = Text("Task", self.was("task", ""))

    def rows(self) -> Rows:
        self.who.default = () if self.old or self.helpers.text else self.session.chosen
        if self.amount.text.startswith(("-", "−")):
            self.outcome.chosen = "lost"
        return [[self.who], [self.amount, self.outcome], [self.helpers], [self.task, self.note]]

    def adjust(self, by: int) -> None:
        self.outcome.step(by)

    def values(self) -> Raw:
        self.rows()
        who, amount = self.who.names, typed.whole(self.amount.text, "the amount")
        amount = -abs(amount) if self.outcome.chosen == "lost" else amount
        return {
            "task": self.task.text,
            "amount": amount,
            "who": one_or_list(who),
            "helpers": self.helpers.names,
        }

    def _again(self, saved: Entry) -> EntryForm:
        following = super()._again(saved)
        assert isinstance(following, MoneyForm)
        following.task.set(self.task.text)
        return following


class _Tally(Field):
    def __init__(self, name: str, failed: int, passed: int) -> None:
        super().__init__(name)
        self.failed, self.passed = failed, passed

    def press(self, key: str, character: str | None) -> None:
        self.failed += key in ("f", "F")
        self.passed += key in ("p", "P")
        if key in ("backspace", "delete"):
            self.failed = self.passed = 0

    def show(self, width: int, focused: bool) -> Line:
        failed = Span(f"{self.failed:>2} failed", "bad bold") if self.failed else dim(" · failed")
        passed = Span(f"{self.passed:>2} passed", "good bold") if self.passed else dim(" · passed")
        return clip(line(Span("▸" if focused else " ", "accent"), failed, "  ", passed), width)


class AttemptsForm(EntryForm):
    kind = "attempts"
    label = "Attempts"

    def set_up(self) -> None:
        failed, passed = self.was("failed", {}), self.was("passed", {})
        names = dict.fromkeys((*self.game.playing, *failed, *passed))
        self.tallies = [_Tally(name, failed.get(name, 0), passed.get(name, 0)) for name in names]
        self.task = Text("Task", self.was("task", ""))

    def rows(self) -> Rows:
        return [*([tally] for tally in self.tallies), [self.task, self.note]]

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("f", "failed"),
            ("p", "passed"),
            ("Backspace", "clear"),
            ("↑↓", "move"),
            ("Enter", "save"),
            ("Esc", "leave"),
        ]

    def values(self) -> Raw:
        if not any(tally.failed or tally.passed for tally in self.tallies):
            raise ValueError("Press f for each failure and p for each pass.")
        return {
            "task": self.task.text,
            "failed": {tally.label: tally.failed for tally in self.tallies if tally.failed},
            "passed": {tally.label: tally.passed for tally in self.tallies if tally.passed},
        }
