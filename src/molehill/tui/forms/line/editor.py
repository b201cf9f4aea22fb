"""The line that edits an entry. The entry's kind is its word, and the note and the task have fields."""

from collections.abc import Sequence

from molehill.engine.steps import Step
from molehill.errors import BadValue
from molehill.lines.reading import named_in
from molehill.lines.scene import Meaning
from molehill.lines.writing import Writer
from molehill.season.names import one_or_list, without
from molehill.season.reading import Raw, plain
from molehill.store.lines.draft import refuse_what_cannot_be
from molehill.text import Cell
from molehill.tui.editing import Trial
from molehill.tui.forms.form import Rows
from molehill.tui.forms.line.base import BaseLineForm
from molehill.tui.forms.line.field import LineField
from molehill.tui.session import Session


class LineEditor(BaseLineForm):
    """Starts from the entry written as a line. As long as that is unchanged, so is the entry."""

    def __init__(self, session: Session, step: Step) -> None:
        self._edited = step.entry
        super().__init__(step.entry.kind, session, step)

    def suggested_text(self) -> str:
        return Writer(self.session.timeline.season).typeable(self._edited)

    def own_rows(self) -> Rows:
        return [[self.field]] if self.word == "note" else [[self.field], [self.note]]

    @property
    def _is_as_it_was(self) -> bool:
        return self.field.value == self.first_text and not self.leaning

    def meaning(self) -> Meaning:
        return Meaning([self.raw]) if self._is_as_it_was else super().meaning()

    def raws(self) -> list[Raw]:
        if not (entries := self.meaning().entries):
            raise BadValue(self.wording.tr(self.chosen.example))
        first, *others = entries
        kept = {"task": self._kept(self.task_field), "tag": self.was("tag"), "off": self.was("off")}
        if self.word != "note":
            kept["note"] = self._kept(self.note)
        elif not self._is_as_it_was:
            own = without(self.old.who, named_in(self.old.note, self.scene))
            who = list(dict.fromkeys([*own, *named_in(self.typed, self.scene)]))
            first = first | ({"who": plain(one_or_list(who))} if who else {})
        typed = {key: value for key, value in first.items() if not (self._is_as_it_was and key in kept)}
        return [{key: value for key, value in kept.items() if value} | raw for raw in (typed, *others)]

    def tried(self, raws: Sequence[Raw]) -> Trial:
        trial = super().tried(raws)
        for step in () if self._is_as_it_was else trial.steps:
            refuse_what_cannot_be(step.entry, self.log_place, self.old)
        return trial

    def remark(self, trial: Trial) -> Cell:
        # A stake of more than is held may stay as it is.
        return "" if self._is_as_it_was and self.word == "stake" else super().remark(trial)

    def on_line_field_pasted_rows(self, event: LineField.PastedRows) -> None:
        self.field.replace(self.field.pasted(event.text), *self.field.selection)
