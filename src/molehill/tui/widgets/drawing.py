"""Widgets that show lines of Rich text, which Molehill's views make to measure."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rich.console import Console
from rich.style import Style
from rich.text import Span, Text
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from molehill.text import Cell, line

_titles: WeakKeyDictionary[Widget, object] = WeakKeyDictionary()


def strip_of(widget: Widget, text: Text, width: int, base: Style) -> Strip:
    app = widget.app
    return _strip(app.console, app.theme, text.plain, tuple(text.spans), width, base)


@lru_cache(maxsize=512)
def _strip(
    console: Console, theme: str, plain: str, spans: tuple[Span, ...], width: int, base: Style
) -> Strip:
    """Most lines come back, such as a chart's axes. `theme` only tells the cached colours apart."""
    return Strip(Text(plain, spans=list(spans)).render(console)).adjust_cell_length(width).apply_style(base)


def set_titles(widget: Widget, title: Cell, subtitle: Cell = "") -> None:
    """A plain string would be read as markup, and setting an unchanged title would repaint the widget."""
    if _titles.get(widget) != (titles := (title, subtitle, widget.app.theme)):
        _titles[widget] = titles
        widget.border_title = Content.from_rich_text(line(title), widget.app.console)
        widget.border_subtitle = Content.from_rich_text(line(subtitle), widget.app.console)


def clickable(cell: Cell, action: str) -> Text:
    return line(cell).on(click=action)


# As a real Widget, the mixin would come between a class and the styles that it inherits.
if TYPE_CHECKING:
    _AnyWidget = Widget
else:
    _AnyWidget = object


class Settled(_AnyWidget):
    """Textual asks every widget on the screen for its lines at each key. With this, one has them ready."""

    _painted: tuple[object, list[Strip]] | None = None

    def _set_dirty(self, *regions: Region) -> None:
        self._painted = None
        super()._set_dirty(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        basis = (crop, self.app.theme)
        if not self._painted or self._painted[0] != basis:
            self._painted = basis, self.paint(crop)
        return self._painted[1]

    def paint(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop)


class Drawing(Settled, Widget):
    """Draws at its own size, and repaints only the lines that changed."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self._lines: list[Text] = []
        self._drawn_size = (0, 0)

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self._drawn_size
        if width and height:
            before, self._lines = self._lines, self.draw(width, height)
            rows = [row for row in range(height) if before[row : row + 1] != self._lines[row : row + 1]]
            if rows:
                self.refresh(*(Region(0, row, width, 1) for row in rows))

    def paint(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_size:
            self._drawn_size = self.size
            self._lines = self.draw(*self.size) if self.size.area else []
        self._base = self.visual_style.rich_style
        return super().paint(crop)

    def render_line(self, y: int) -> Strip:
        text = self._lines[y] if y < len(self._lines) else Text()
        return strip_of(self, text, self._drawn_size[0], self._base)


class Paragraphs(Static):
    """As high as its words need, and not there without any. Unless it `shrinks`, it stays that high."""

    def __init__(self, id: str | None = None, classes: str = "", shrinks: bool = True) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.shrinks = shrinks
        self.set_reactive(Widget.auto_links, False)

    def say(self, paragraphs: Iterable[Cell]) -> None:
        said = Text("\n").join(line(each) for each in paragraphs if each)
        content = Content.from_rich_text(said, self.app.console)
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            width, height = self.size
            needed = content.get_height({}, width) if width else 0
            self.update(content, layout=not width or needed > height or (self.shrinks and needed < height))
            self.display = bool(said)
