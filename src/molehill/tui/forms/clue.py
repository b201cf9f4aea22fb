"""The form for a clue."""

from collections.abc import Sequence

from molehill.errors import BadValue
from molehill.language import either, later, tr
from molehill.lines.reading import names_and_note
from molehill.season import typed
from molehill.season.entries import Clue, Entry
from molehill.season.names import one_or_list
from molehill.season.reading import Raw
from molehill.season.strengths import STRENGTHS, strength_label, strength_of, worded_ratio
from molehill.text import Cell, clip
from molehill.tui.editing import Trial, spot_at
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows, relabel
from molehill.tui.forms.names import Names
from molehill.views.entry_words import clue_ratio, clue_words

_WORDS = list(STRENGTHS)
_NAME_WIDTH = 8


class _Subjects(Names):
    """Words after the names are the clue's note."""

    @property
    def parts(self) -> tuple[list[str], str]:
        try:
            return super().read(), ""
        except BadValue:
            if parts := names_and_note(self.value, spot_at(self.session).scene):
                return parts
            raise

    def read(self) -> list[str]:
        return self.parts[0]

    def understood(self) -> str:
        note = self.parts[1]
        return tr("{names}, with a note", names=super().understood()) if note else super().understood()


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
        label, default = (
            tr("Which") if self.is_question else tr("Who"),
            () if self.old else self.session.chosen,
        )
        self.who = _Subjects("who", label, self.session, self.game.playing, self.was("who", ()), default)
        self.strength = Choice(
            "strength", tr("Strength"), {word: strength_label(word) for word in STRENGTHS}, _WORDS[0]
        )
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
        return worded_ratio((_WORDS.index(self._word) + 1) * (1 if self.against else -1))

    def values(self) -> Raw:
        who = {"who": one_or_list(self.who.required(tr("Type the start of a name.")))}
        if not (self.if_mole.text or self.if_not.text):
            return who | {"ratio": typed.ratio(self.ratio.text) if self.ratio.text else self._worded_ratio()}
        if not (self.if_mole.text and self.if_not.text):
            raise BadValue(tr("Answer both questions, such as 75% and 50%, or neither."))
        return who | {"if_mole": typed.chance(self.if_mole.text), "if_not": typed.chance(self.if_not.text)}

    def raws(self) -> list[Raw]:
        [clue] = super().raws()
        note = "; ".join(filter(None, (self.who.parts[1], clue.get("note"))))
        return [clue | {"note": note} if note else clue]

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()

    def summary(self, trial: Trial) -> Cell:
        clue = trial.steps[0].entry
        assert isinstance(clue, Clue)
        return clue_words(clue, self.session.season)


class ClearingForm(ClueForm):
    label = later("Clears")
    label_for_a_question = later("Less likely")
    against = False
