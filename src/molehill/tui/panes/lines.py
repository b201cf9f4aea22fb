"""A pane that shows styled lines, and repaints only those that changed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from rich.style import Style
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from molehill.text import Line

if TYPE_CHECKING:
    from molehill.tui.app import Molehill


class LinesPane(Widget):
    """Its lines come from `source`, or from a subclass's `lines`."""

    ALLOW_SELECT = False

    def __init__(self, source: Callable[[int, int], list[Line]] | None = None, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._source = source
        self._shown: list[Line] = []
        self._shown_size = Size(0, 0)
        self._titles = ("", "")
        self._base = Style()

    @property
    def molehill(self) -> "Molehill":
        return cast("Molehill", self.app)

    def lines(self, width: int, height: int) -> list[Line]:
        return self._source(width, height) if self._source else []

    def set_titles(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = (title, subtitle)
            painter = self.molehill.painter
            self.border_title = Content(painter.text(title))
            self.border_subtitle = Content(painter.text(subtitle))

    def redraw(self) -> None:
        width, height = self._shown_size
        if not (width and height):
            return
        before, self._shown = self._shown, self.lines(width, height)
        rows = [row for row in range(height) if before[row : row + 1] != self._shown[row : row + 1]]
        if rows:
            self.refresh(*(Region(0, row, width, 1) for row in rows))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._shown_size:
            self._shown_size = self.size
            self._shown = self.lines(*self.size) if self.size.area else []
        self._base = self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        spans = self._shown[y] if y < len(self._shown) else []
        return self.molehill.painter.strip(spans, self._shown_size.width, self._base)
