"""Widgets that show lines of Rich text, which Molehill's views make to measure."""

from collections.abc import Iterable, Sequence

from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from molehill.text import Cell, line


class Drawing(Widget):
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
            repaint_changes(self, before, self._lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_size:
            self._drawn_size = self.size
            self._lines = self.draw(*self.size) if self.size.area else []
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        text = self._lines[y] if y < len(self._lines) else Text()
        return strip_of(self, text, self._drawn_size[0], self.visual_style.rich_style)


class Paragraphs(Static):
    """Text that is as high as its words need, and gone without any. Unless it `shrinks`, it stays so."""

    def __init__(self, id: str | None = None, classes: str = "", shrinks: bool = True) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.shrinks = shrinks
        self.set_reactive(Widget.auto_links, False)

    def show(self, paragraphs: Iterable[Cell]) -> None:
        said = Text("\n").join(line(each) for each in paragraphs if each)
        content = Content.from_rich_text(said, self.app.console)
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            width, height = self.size
            needed = content.get_height({}, width) if width else 0
            self.update(content, layout=not width or needed > height or (self.shrinks and needed < height))
            self.display = bool(said)


def strip_of(widget: Widget, text: Text, width: int, base: Style) -> Strip:
    """A line of Rich text as Textual paints it, `width` cells wide."""
    return Strip(text.render(widget.app.console)).adjust_cell_length(width).apply_style(base)


def repaint_changes(widget: Widget, before: Sequence[Text], after: Sequence[Text]) -> None:
    """Refreshes the rows of `widget` whose lines differ."""
    width, height = widget.size
    if rows := [row for row in range(height) if before[row : row + 1] != after[row : row + 1]]:
        widget.refresh(*(Region(0, row, width, 1) for row in rows))


def set_titles(widget: Widget, title: Cell, subtitle: Cell = "") -> None:
    """Writes in the widget's border. A plain string would be read as markup."""
    top, bottom = (Content.from_rich_text(line(each), widget.app.console) for each in (title, subtitle))
    # Setting an unchanged title would repaint the widget.
    if (widget.border_title, widget.border_subtitle) != (top.markup, bottom.markup):
        widget.border_title, widget.border_subtitle = top, bottom


def clickable(cell: Cell, action: str) -> Text:
    return line(cell).on(click=action)
