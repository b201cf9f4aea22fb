"""The form for a clue, with its help in choosing a strength."""

import asyncio
from collections.abc import Mapping, Sequence

from textual.binding import Binding

from molehill.analysis.record import failures
from molehill.analysis.scoring.learn import Lesson, learn
from molehill.errors import BadValue
from molehill.language import N_, either, number, tr, trn
from molehill.lines.reading import names_and_note
from molehill.season import typed
from molehill.season.entries import Clue, Entry
from molehill.season.names import one_or_list
from molehill.season.reading import Raw
from molehill.season.strengths import (
    SITUATIONS,
    STRENGTHS,
    Situation,
    strength_label,
    strength_of,
    tag_label,
    worded_ratio,
)
from molehill.text import Cell, clip, dim, styled
from molehill.tui.editing import Trial
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows, relabel
from molehill.tui.forms.names import NamesField
from molehill.views.entries import clue_ratio, clue_words, word_label
from molehill.views.scoring.lessons import is_unsure, worth_words
from molehill.views.words import times

_WORDS = list(STRENGTHS)
_NAME_WIDTH = 8
# A clue that is stronger than this, either way, gets a warning.
_STRONGEST_LIKELY = 2


class ClueForm(EntryForm):
    """A clue against someone. Its strength is a word, a ratio, two chances, or a common situation."""

    kind = "clue"
    label = N_("Suspicious")
    arrows = N_("strength")
    against = True
    BINDINGS = [Binding("ctrl+n", "next_situation", priority=True)]

    def _title(self, task: str) -> str:
        if self.old:
            self.label = N_("Clue")
        return super()._title(task)

    def set_up(self) -> None:
        label, default = self.wording.tr("Who"), () if self.old else self.session.chosen
        self.who = _Subjects("who", label, self.session, self.game.playing, self.was("who", ()), default)
        strengths = {word: strength_label(word) for word in STRENGTHS}
        self.strength = Choice("strength", tr("Strength"), strengths, _WORDS[0])
        self.strength.can_focus = False
        self.ratio = Field("ratio", tr("or ×"), columns=6)
        if_mole, if_not = (typed.retyped(self.raw.get(key)) for key in ("if_mole", "if_not"))
        self.if_mole = Field("if_mole", self._question("x" * _NAME_WIDTH), if_mole, columns=6)
        self.if_not = Field("if_not", self.wording.tr("Of ten honest ones?"), if_not, columns=6)
        situations = {"none": tr("ctrl+n picks a common situation")}
        situations |= {id: tr(each.label) for id, each in SITUATIONS.items()}
        self.situation = Choice("situation", tr("Like"), situations, "none")
        self.situation.can_focus = False
        self._word, self._picked = _WORDS[0], "none"
        if self.old:
            ratio = clue_ratio(self.old)
            self.against = ratio >= 1
            if (word := strength_of(ratio)) in STRENGTHS:
                self._word = self.strength.chosen = word
            if self.old.ratio is not None and self._worded_ratio() != self.raw["ratio"]:
                self.ratio.put(str(self.raw["ratio"]))

    def _question(self, who: str) -> str:
        return self.wording.tr("Of ten moles, how many would do this?", name=who)

    def _chance(self, field: Field) -> str | float:
        """The chance in a field. The show's questions are about ten people, so 3 is 30% there."""
        text = field.text or field.hint
        is_out_of_ten = not self.is_question and text.isdecimal() and 0 < int(text[:9]) <= 10
        return typed.chance(f"{text}0%" if is_out_of_ten else text)

    def _attempts_of_others(self) -> tuple[int, int]:
        """How many of the attempts that the others made in this task failed, and how many they made."""
        try:
            subjects = self.who.people
        except BadValue:
            return 0, 0
        season, task = self.session.timeline.season, (self.episode, self.task_field.text)
        in_task = (entry for _, entry in season.entries if (entry.episode, entry.task) == task)
        return failures(in_task, set(season.names).difference(subjects))

    def own_rows(self) -> Rows:
        about: Rows = [[self.who], [self.tag_field(), self.note]]
        rows: Rows = [*about, [self.strength, self.ratio], [self.if_mole, self.if_not]]
        return rows if self.is_question else [*rows, [self.situation]]

    def align_fields(self) -> None:
        try:
            who = either(self.who.items)
        except BadValue:
            who = ""
        relabel(self.if_mole, self._question(clip(who or "…", _NAME_WIDTH).plain))
        failed, made = self._attempts_of_others()
        self.if_not.hint = f"{failed / made:.0%}" if self.against and 0 < failed < made else ""
        self._word = self.strength.chosen or self._word
        is_overruled = self.ratio.text or self.if_mole.text or self.if_not.text
        self.strength.chosen = None if is_overruled else self._word

    def on_choice_changed(self) -> None:
        for field in (self.ratio, self.if_mole, self.if_not):
            field.put("")
        is_new, self._picked = self.situation.chosen != self._picked, self.situation.chosen or "none"
        if is_new and self.tag and (situation := SITUATIONS.get(self._picked)):
            self.ratio.put(number(situation.ratio, "g"))
            self.tag.put(tag_label(situation.tag))
        elif not is_new:
            self.situation.chosen = self._picked = "none"

    def action_next_situation(self) -> None:
        if not self.is_question:
            self.situation.action_step(1)

    def remark(self, trial: Trial) -> Cell:
        clue, session = trial.steps[0].entry, self.session
        assert isinstance(clue, Clue)
        if self.is_question:
            return ""
        if (situation := SITUATIONS.get(self._picked)) and situation.ratio == clue.ratio:
            return dim(_source_words(situation))
        if not 1 / _STRONGEST_LIKELY <= clue_ratio(clue) <= _STRONGEST_LIKELY:
            return styled(tr("Real clues have measured between ×0.5 and ×1.8."), "warn")
        if self.if_mole.text and not self.if_not.text:
            failed, made = self._attempts_of_others()
            words = tr("The others failed {failed} of {all} attempts in this task.", failed=failed, all=made)
            return dim(words)
        if clue.tag and session.lessons is None:
            session.lessons = {}
            self.screen.run_worker(self._learn())
        return dim(_lesson_words(clue.trust_key, session.lessons or {}))

    async def _learn(self) -> None:
        """Works out, in a thread, what each tag was worth in the viewer's finished seasons."""
        session = self.session
        session.lessons = await asyncio.to_thread(lambda: learn([*session.other_finished_seasons().values()]))
        self.follow_season()

    def action_adjust(self, by: int) -> None:
        position = _WORDS.index(self._word) + by
        if position < 0 and self.old:
            self.against = not self.against
        self.on_choice_changed()
        self.strength.action_pick(_WORDS[max(0, min(len(_WORDS) - 1, position))])

    def _worded_ratio(self) -> str | float:
        return worded_ratio((_WORDS.index(self._word) + 1) * (1 if self.against else -1))

    def values(self) -> Raw:
        who = {"who": one_or_list(self.who.required(tr("Type the start of a name.")))}
        if not (self.if_mole.text or self.if_not.text):
            return who | {"ratio": typed.ratio(self.ratio.text) if self.ratio.text else self._worded_ratio()}
        if not (self.if_mole.text and (self.if_not.text or self.if_not.hint)):
            raise BadValue(tr("Answer both questions, such as 75% and 50%, or neither."))
        return who | {"if_mole": self._chance(self.if_mole), "if_not": self._chance(self.if_not)}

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
    """A clue in someone's favour."""

    label = N_("Clears")
    against = False


class _Subjects(NamesField):
    """The field for whom a clue is about. Words after the names are the clue's note."""

    @property
    def parts(self) -> tuple[list[str], str]:
        try:
            return super().read(), ""
        except BadValue:
            if parts := names_and_note(self.value, self.session.derived.scene):
                return parts
            raise

    def read(self) -> list[str]:
        return self.parts[0]

    def understood(self) -> str:
        note = self.parts[1]
        return tr("{names}, with a note", names=super().understood()) if note else super().understood()


def _source_words(situation: Situation) -> str:
    """What a common situation's strength rests on."""
    if not situation.cases:
        return tr("This strength is a guess: nobody has measured it.")
    turned = tr("Moles did this less often than others.") + " " if situation.ratio < 1 else ""
    return turned + tr(
        "Measured on {cases} cases in the Dutch show: probably between {low} and {high}.",
        cases=situation.cases,
        low=times(situation.low),
        high=times(situation.high),
    )


def _lesson_words(tag: str, lessons: Mapping[str, Lesson]) -> str:
    """What the viewer's earlier clues with this tag were worth, if they had any."""
    if not (lesson := lessons.get(tag)):
        return ""
    values = {"tag": word_label(tag), "worth": worth_words(lesson)}
    if is_unsure(lesson):
        return trn(
            "Your {count} earlier clue of “{tag}” cannot tell its worth yet.",
            "Your {count} earlier clues of “{tag}” cannot tell their worth yet.",
            lesson.entries,
            **values,
        )
    return tr("Your earlier clues of “{tag}” were worth {worth}, against what you gave them.", **values)
