"""A pane that scrolls through a report's page, stopping at the rows that stand for entries."""

from molehill.text import Line
from molehill.tui import keys
from molehill.tui.panes.lines import LinesPane
from molehill.tui.panes.rows import with_cursor
from molehill.views.page import Page


class PagePane(LinesPane, can_focus=True):
    BINDINGS = [*keys.MOVING]

    def __init__(self) -> None:
        super().__init__(classes="framed")
        self.page = Page(0)
        self.top = 0
        self.cursor: int | None = None

    def show(self, page: Page, from_top: bool) -> None:
        self.page = page
        if from_top:
            self.top, self.cursor = 0, None

    @property
    def target(self) -> int | None:
        return None if self.cursor is None else self.page.targets.get(self.cursor)

    def _settle(self, height: int) -> None:
        self.top = max(0, min(self.top, len(self.page.lines) - height))
        on_view = [row for row in self.page.targets if self.top <= row < self.top + height]
        self.cursor = min(on_view, key=lambda row: abs(row - (self.cursor or 0)), default=None)

    def lines(self, width: int, height: int) -> list[Line]:
        self._settle(height)
        below = len(self.page.lines) - self.top - height
        self.set_titles("", f"↓ {below} more lines" if below > 0 else "")
        shown = self.page.lines[self.top : self.top + height]
        return [with_cursor(row, width, number == self.cursor) for number, row in enumerate(shown, self.top)]

    def action_move(self, by: int) -> None:
        height = self.size.height
        ahead = [row for row in self.page.targets if self.cursor is not None and (row - self.cursor) * by > 0]
        following = min(ahead, key=lambda row: row * by, default=None)
        if following is None or not self.top <= following < self.top + height:
            self.top += by
        if following is not None and self.top <= following < self.top + height:
            self.cursor = following
        self.redraw()

    def action_page(self, pages: int) -> None:
        rows = pages * max(1, self.size.height - 1)
        self.top += rows
        self.cursor = (self.cursor or 0) + rows
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
