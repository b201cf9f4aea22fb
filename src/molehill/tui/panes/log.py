"""The log up to the episode on view, latest first."""

from collections.abc import Callable, Sequence

from molehill.analysis.surprise import NOTABLE, shift_of, surprise_of
from molehill.engine.timeline import Step
from molehill.text import Line, Span, clip, dim, fit, line, width_of
from molehill.tui import keys
from molehill.tui.panes.rows import RowsPane
from molehill.tui.session import Session
from molehill.views.words import describe, percent, points

_WIDTH_FOR_BOTH_ODDS = 90


class LogPane(RowsPane):
    BINDINGS = [*keys.LOG]

    def __init__(self, session: Session, on_highlight: Callable[[], None]) -> None:
        super().__init__()
        self.session = session
        self._on_highlight = on_highlight

    @property
    def step(self) -> Step | None:
        steps = self.session.timeline.steps
        return steps[-1 - min(self.cursor, len(steps) - 1)] if steps else None

    def show_entry(self, place: int | None) -> None:
        steps = self.session.timeline.steps
        self.cursor = next(
            (at for at, step in enumerate(reversed(steps)) if step.place == place), self.cursor
        )

    def count(self) -> int:
        return len(self.session.timeline.steps)

    def cursor_moved(self) -> None:
        self.redraw()
        self._on_highlight()

    def rows(self, shown: range, width: int) -> Sequence[Line]:
        steps = self.session.timeline.steps
        position = f"{len(steps) - self.cursor} of {len(steps)}" if self.is_active and steps else ""
        self.set_titles("Log", position or (f"{self.session.keys.shown('pane')} to edit" if steps else ""))
        if not steps:
            return [[dim("Nothing yet.")]]
        return [self._row(steps[-1 - at], width) for at in shown]

    def _row(self, step: Step, width: int) -> Line:
        effect: Line = []
        if not self.session.odds_are_hidden and (step.effects or step.turn):
            shift = shift_of(step)
            if change := points(shift.after - shift.before):
                surprise = Span(" !" if surprise_of(step) >= NOTABLE else " ", "warn bold")
                if width >= _WIDTH_FOR_BOTH_ODDS:
                    change = f"{percent(shift.before):>4} → {percent(shift.after):>4}"
                effect = line(surprise, clip(dim(shift.name), max(8, width // 8)), dim(f" {change:>3}"))
        return line(
            fit(line(dim(f"{step.entry.episode} "), describe(step.entry)), width - width_of(effect)), effect
        )
