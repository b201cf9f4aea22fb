"""The form for a clue."""

from collections.abc import Sequence

from molehill.errors import BadValue
from molehill.language import either, later, tr
from molehill.season import typed
from molehill.season.entries import Clue, Entry
from molehill.season.reading import Raw
from molehill.season.strengths import STRENGTHS, strength_label, strength_of
from molehill.text import Cell, clip
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows, relabel
from molehill.tui.forms.names import one_or_list
from molehill.views.entry_words import clue_ratio
from molehill.views.words import times

_WORDS = list(STRENGTHS)
_NAME_WIDTH = 8


def strengths() -> dict[str, str]:
    return {word: strength_label(word) for word in STRENGTHS}


class ClueForm(EntryForm):
    kind = "clue"
    label = later("Suspicious")
    label_for_a_question = later("Likelier")
    arrows = later("strength")
    against = True

    def _title(self, task: str) -> str:
        if self.old:
            self.label = self.label_for_a_question = later("Clue")
        return super()._title(task)

    def set_up(self) -> None:
        self.who = self.names_field(
            "who", tr("Which") if self.is_question else tr("Who"), self.session.chosen
        )
        self.strength = Choice("strength", tr("Strength"), strengths(), _WORDS[0])
        self.strength.can_focus = False
        self.ratio = Field("ratio", tr("or ×"), columns=6)
        self.if_mole = Field(
            "if_mole", self._question("x" * _NAME_WIDTH), typed.retyped(self.raw.get("if_mole")), columns=8
        )
        self.if_not = Field("if_not", tr("And if not?"), typed.retyped(self.raw.get("if_not")), columns=8)
        self._word = _WORDS[0]
        if self.old:
            ratio = clue_ratio(self.old)
            self.against = ratio >= 1
            self._word = self.strength.chosen = (
                strength_of(ratio) if strength_of(ratio) in STRENGTHS else _WORDS[0]
            )
            if self.old.ratio is not None and self._worded_ratio() != self.raw["ratio"]:
                self.ratio.put(str(self.raw["ratio"]))

    def _question(self, who: str) -> str:
        words = (
            tr("If it is {name}, how often?") if self.is_question else tr("If {name} is the mole, how often?")
        )
        return words.format(name=who)

    def own_rows(self) -> Rows:
        return [
            [self.who],
            [self.tag_field(), self.note],
            [self.strength, self.ratio],
            [self.if_mole, self.if_not],
        ]

    def align_fields(self) -> None:
        try:
            who = either(self.who.items)
        except BadValue:
            who = ""
        relabel(self.if_mole, self._question(clip(who or "…", _NAME_WIDTH).plain))
        self._word = self.strength.chosen or self._word
        is_overruled = self.ratio.text or self.if_mole.text or self.if_not.text
        self.strength.chosen = None if is_overruled else self._word

    def on_picker_changed(self) -> None:
        for field in (self.ratio, self.if_mole, self.if_not):
            field.put("")

    def action_adjust(self, by: int) -> None:
        position = _WORDS.index(self._word) + by
        if position < 0 and self.old:
            self.against = not self.against
        self.on_picker_changed()
        self.strength.action_pick(_WORDS[max(0, min(len(_WORDS) - 1, position))])

    def _worded_ratio(self) -> str | float:
        ratio = STRENGTHS[self._word]
        if self.against:
            return typed.ratio(str(ratio))
        return "2/3" if ratio == 1.5 else 1 / ratio

    def values(self) -> Raw:
        who = {"who": one_or_list(self.who.required(tr("Type the start of a name.")))}
        if not (self.if_mole.text or self.if_not.text):
            return who | {"ratio": typed.ratio(self.ratio.text) if self.ratio.text else self._worded_ratio()}
        if not (self.if_mole.text and self.if_not.text):
            raise BadValue(tr("Answer both questions, such as 75% and 50%, or neither."))
        return who | {"if_mole": typed.chance(self.if_mole.text), "if_not": typed.chance(self.if_not.text)}

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()

    def summary(self, entry: Entry) -> Cell:
        assert isinstance(entry, Clue)
        ratio = clue_ratio(entry)
        if ratio == 1 or self.is_question:
            words = "{ratio} {strength}"
        else:
            words = tr("{ratio} {strength}, against") if ratio > 1 else tr("{ratio} {strength}, in favour")
        return words.format(ratio=times(ratio), strength=strength_label(strength_of(ratio)))


class ClearingForm(ClueForm):
    label = later("Clears")
    label_for_a_question = later("Less likely")
    against = False
