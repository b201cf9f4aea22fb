"""The candidates and their odds."""

from collections.abc import Callable, Sequence

from molehill.analysis.purse import purses
from molehill.text import Line, Span, dim, line
from molehill.tui import keys
from molehill.tui.panes.rows import RowsPane
from molehill.tui.session import Session
from molehill.views.standings import standings
from molehill.views.words import colour_of


class CandidatesPane(RowsPane):
    BINDINGS = [*keys.CANDIDATES]
    heading_rows = 1

    def __init__(self, session: Session, on_highlight: Callable[[], None]) -> None:
        super().__init__()
        self.session = session
        self._on_highlight = on_highlight
        self._table: tuple[object, list[Line]] = (None, [])

    def count(self) -> int:
        return len(self.session.timeline.odds)

    def lines(self, width: int, height: int) -> list[Line]:
        self.cursor = self.session.rows().index(self.session.highlighted)
        lines = super().lines(width, height)
        unseen = self.count() - len(lines) + 1
        self.set_titles("Candidates", f"↑↓ {unseen} more" if unseen > 0 else "")
        return lines

    def rows(self, shown: range, width: int) -> Sequence[Line]:
        session = self.session
        names, timeline = session.rows(), session.timeline
        if session.odds_are_hidden:
            return [[dim("  the odds are hidden")], *(self._bare_row(names[at]) for at in shown)]
        basis = (session.charts, names, width, tuple(session.marked), session.shows_money)
        if self._table[0] != basis:
            money = purses(timeline.season) if session.shows_money else None
            self._table = (
                basis,
                standings(timeline, session.charts.cautious.odds, names, width, session.marked, money),
            )
        table = self._table[1]
        return [table[0], *table[shown.start + 1 : shown.stop + 1]]

    def _bare_row(self, name: str) -> Line:
        timeline = self.session.timeline
        if name in timeline.now.game.left:
            return [dim(f"  {name}  out in {timeline.now.game.left[name]}")]
        return line(
            Span("✓ " if name in self.session.marked else "■ ", colour_of(timeline.season, name)), name
        )

    def action_move(self, rows: int) -> None:
        names = self.session.rows()
        at = names.index(self.session.highlighted) + rows
        self.session.highlighted = names[max(0, min(len(names) - 1, at))]
        self.redraw()
        self._on_highlight()

    def action_mark(self) -> None:
        marked, name = self.session.marked, self.session.highlighted
        (marked.remove if name in marked else marked.append)(name)
        self.redraw()
