"""The forms for what the candidates think: test answers, and suspicions said aloud."""

from collections.abc import Sequence

from molehill.errors import BadValue
from molehill.language import later, tr
from molehill.season import typed, typed_phrases
from molehill.season.entries import Entry
from molehill.season.reading import Raw
from molehill.text import Cell, dim
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Rows
from molehill.tui.forms.names import Names
from molehill.tui.forms.panel import Outcome


class _Giver(Names):
    """All of it can go here: whose opinion it is, and then whom it points at."""

    @property
    def parts(self) -> tuple[str, str]:
        text = self.text.strip(", ")
        if not text:
            return self.default[0], ""
        giver, rest = self.roster.complete_first(text, self.likely)
        if typed_phrases.is_denied(rest, self.roster):
            raise BadValue(tr("Type whom they do point at, or leave out the verb for all the others."))
        return giver, typed_phrases.without_verb(rest, self.roster)

    def understood(self) -> str:
        giver, rest = self.parts
        others = [name for name in self.likely if name != giver]
        pointed_at = self.spelt_out(self.roster.complete_all(rest, self.likely, others), others)
        return f"{giver}: {pointed_at}" if pointed_at else giver


class _OpinionForm(EntryForm):
    repeats = True

    def make_fields(self, by_label: str, who_label: str, hint: str) -> None:
        # Whoever left tonight was still there when they said it.
        present = (
            *self.game.playing,
            *(name for name, left in self.game.left.items() if left == self.episode),
        )
        session = self.session
        self.by = _Giver(
            "by", by_label, session, present, [self.old.by] if self.old else [], [session.highlighted]
        )
        self.who = Names(
            "who", who_label, session, present, self.was("who", ()), () if self.old else session.marked, hint
        )

    def pointed_at(self) -> list[str]:
        giver, rest = self.by.parts
        others = [name for name in self.by.likely if name != giver]
        text = ", ".join(filter(None, (rest.strip(", "), self.who.text)))
        return self.by.roster.complete_all(text, self.by.likely, others) if text else self.who.items

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()[1:]


class AnswerForm(_OpinionForm):
    kind = "answer"
    label = later("Test answer")
    joins_task = False

    def set_up(self) -> None:
        self.make_fields(tr("Given by"), tr("It fits"), tr("names or a set, or “nobody”"))
        given_in = self.was("given_in")
        self.given_in = Field(
            "given_in", tr("Episode"), "" if given_in is None else str(given_in), tr("if given earlier")
        )
        self._may_fit_nobody = bool(self.old)

    def own_rows(self) -> Rows:
        return [[self.by], [self.who], [self.given_in, self.note]]

    @property
    def _says_whom(self) -> bool:
        return bool(self.by.parts[1].strip(", ") or self.who.text or self.who.default)

    def values(self) -> Raw:
        if not (self._says_whom or self._may_fit_nobody):
            raise BadValue(tr("Type who answered, and then whom their answer fits."))
        given_in = typed.whole(self.given_in.text) if self.given_in.text else None
        return {"by": self.by.parts[0], "who": self.pointed_at(), "given_in": given_in}

    def raws(self) -> list[Raw]:
        return [raw | {"who": raw.get("who", [])} for raw in super().raws()]

    def submit(self) -> Outcome:
        if self.by.text and not (self._says_whom or self._may_fit_nobody):
            self._may_fit_nobody = True
            raise BadValue(tr("Type whom the answer fits, or press Enter again if it fits nobody."))
        return super().submit()

    def summary(self, entry: Entry) -> Cell:
        if not (self.pointed_at()):
            return dim(tr("It fits nobody, so it counts for nothing"))
        return dim(tr("It counts most once its giver leaves"))


class SuspicionForm(_OpinionForm):
    kind = "suspicion"
    label = later("Says whom they suspect")

    def set_up(self) -> None:
        self.make_fields(tr("Who says so"), tr("Suspects"), tr("or type both above, as in “ann bo”"))

    def own_rows(self) -> Rows:
        return [[self.by], [self.who], [self.note]]

    def values(self) -> Raw:
        if not (who := self.pointed_at()):
            raise BadValue(tr("Type who says so, and then whom they suspect."))
        return {"by": self.by.parts[0], "who": who[0] if len(who) == 1 else who}

    def summary(self, entry: Entry) -> Cell:
        return dim(tr("Early ones say little, late ones a lot"))
