"""A pane of rows with a cursor, which draws only the rows on view."""

from collections.abc import Sequence

from textual import events

from molehill.text import Line, Span, fit
from molehill.tui import keys
from molehill.tui.panes.lines import LinesPane


def with_cursor(row: Line, width: int, is_on: bool, is_active: bool = True) -> Line:
    """`row` behind a gutter of one column, where a mark shows the cursor without colour."""
    if not is_on:
        return [Span(" "), *row]
    if not is_active:
        return [Span("▸", "dim"), *row]
    return [Span(text, f"{style} cursor") for text, style in (Span("▸", "accent"), *fit(row, width - 1))]


class RowsPane(LinesPane, can_focus=True):
    BINDINGS = [*keys.MOVING]
    heading_rows = 0

    def __init__(self) -> None:
        super().__init__(classes="framed")
        self.cursor = 0
        self.top = 0

    def count(self) -> int:
        raise NotImplementedError

    def rows(self, shown: range, width: int) -> Sequence[Line]:
        """The heading's rows, and then those that are shown."""
        raise NotImplementedError

    def cursor_moved(self) -> None:
        self.redraw()

    @property
    def is_active(self) -> bool:
        return self.screen.focused is self

    def lines(self, width: int, height: int) -> list[Line]:
        count, room = self.count(), max(1, height - self.heading_rows)
        self.cursor = max(0, min(self.cursor, count - 1))
        self.top = max(0, min(self.top, self.cursor, count - room), self.cursor - room + 1)
        rows = self.rows(range(self.top, min(count, self.top + room)), width - 1)
        at = self.cursor - self.top + self.heading_rows if count else -1
        return [with_cursor(row, width, number == at, self.is_active) for number, row in enumerate(rows)]

    def action_move(self, rows: int) -> None:
        self.cursor = max(0, min(self.count() - 1, self.cursor + rows))
        self.cursor_moved()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - self.heading_rows - 1))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.action_move(self.top + offset.y - self.heading_rows - self.cursor)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
