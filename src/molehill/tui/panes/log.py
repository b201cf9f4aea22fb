"""The log up to the episode on view, latest first, under the names of its tasks."""

from collections.abc import Sequence

from rich.text import Text

from molehill.analysis.explaining.shifts import effect_of, is_a_surprise
from molehill.engine.steps import Step
from molehill.language import tr
from molehill.season.entries import Entry
from molehill.season.names import bare
from molehill.text import clip, dim, fit, line, styled
from molehill.tui import keys
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import set_titles
from molehill.tui.widgets.long_list import LongList
from molehill.views.entries import describe
from molehill.views.words import change_words, percent

_WIDTH_FOR_BOTH_ODDS = 70


class LogPane(LongList):
    """The list of entries. It stays empty until it `is_ready`, which is after the first frame."""

    BINDINGS = [*keys.LOG]

    def __init__(self, session: Session) -> None:
        super().__init__("log")
        self.session = session
        self.is_ready = False
        self._listed: tuple[object, list[Step | Entry]] = (None, [])
        self._made: dict[tuple[int, int, bool], Text] = {}

    @property
    def _rows(self) -> list[Step | Entry]:
        """The steps, latest first. A bare entry stands for the heading of its task."""
        if self._listed[0] is not self.session.derived:
            rows: list[Step | Entry] = []
            above = None
            for step in reversed(self.session.timeline.steps):
                task = step.entry.task and (step.entry.episode, bare(step.entry.task))
                rows += (step.entry, step) if task and task != above else (step,)
                above = task
            self._listed, self._made = (self.session.derived, rows), {}
        return self._listed[1]

    def count(self) -> int:
        return len(self._rows)

    def can_stop_at(self, row: int) -> bool:
        return isinstance(self._rows[row], Step)

    @property
    def step(self) -> Step | None:
        """The step under the cursor, or the first under the heading there."""
        near = self._rows[min(self.cursor, self.count() - 1) :][:2] if self._rows else []
        return next((row for row in near if isinstance(row, Step)), None)

    def show_entry(self, place: int) -> None:
        rows = enumerate(self._rows)
        self.cursor = next(
            (at for at, row in rows if isinstance(row, Step) and row.place == place), self.cursor
        )

    def follow(self, entry: Entry, near: int) -> bool:
        """Puts the cursor on the nearest entry like this one. False if none is on view."""
        places = [step.place for step in self.session.timeline.steps if step.entry == entry]
        self.show_entry(min(places, key=lambda place: abs(place - near), default=near))
        return bool(places)

    def redraw(self) -> None:
        if step := self.step:
            self.cursor = min(self.cursor, self.count() - 1)
            self.cursor += self._rows[self.cursor] is not step
        super().redraw()
        count = len(self.session.timeline.steps)
        if step and self.screen.focused is self:
            number = sum(isinstance(row, Step) for row in self._rows[self.cursor :])
            hint = tr("{number} of {count}", number=number, count=count)
        else:
            hint = tr("{key} to edit", key=self.session.keymap.keys_for("pane")) if step else ""
        set_titles(self, tr("Log"), hint)

    def heading(self, width: int) -> list[Text]:
        return [] if self._rows else [dim(tr("Nothing yet."))]

    def rows(self, visible: range, width: int) -> Sequence[Text]:
        if not self.is_ready:
            return []
        rows, hidden = self._rows, self.session.odds_are_hidden
        for at in visible:
            if (at, width, hidden) not in self._made:
                self._made[at, width, hidden] = row_of(self.session, rows[at], width)
        return [self._made[at, width, hidden] for at in visible]


def row_of(session: Session, step: Step | Entry, width: int) -> Text:
    """A step's row, with its effect on the chances. A bare entry stands for the heading of its task."""
    if not isinstance(step, Step):
        return clip(line(dim(f"{step.episode} "), styled(step.task, "accent")), width)
    entry, effect = step.entry, _effect(session, step, width)
    margin = f"{'│':>{len(str(entry.episode))}} " if entry.task else f"{entry.episode} "
    words = describe(entry.model_copy(update={"task": ""}) if entry.task else entry, session.season)
    return line(fit(line(dim(margin), words), width - effect.cell_len), effect)


def _effect(session: Session, step: Step, width: int) -> Text:
    """How far a step moved the chance that it moved most, if at all."""
    if session.odds_are_hidden or not step.entry.moves_odds:
        return Text()
    shift = effect_of(session.timeline, step)
    if not (change := change_words(shift.after - shift.before)):
        return Text()
    if width >= _WIDTH_FOR_BOTH_ODDS:
        change = f"{percent(shift.before):>4} → {percent(shift.after):>4}"
    surprise = styled(" !" if is_a_surprise(session.timeline, step) else " ", "warn bold")
    return line(surprise, clip(dim(shift.name), max(8, width // 8)), dim(f" {change:>3}"))
