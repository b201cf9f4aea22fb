"""A list of any length. A mark in the gutter shows its cursor, so that it needs no colour."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from molehill.text import line, styled
from molehill.tui import keys
from molehill.tui.widgets.drawing import repaint_changes, strip_of

CURSOR = "▸"


class LongList(ScrollView, can_focus=True, inherit_bindings=False):
    """A list that draws only the rows on view. An OptionList measures them all: see docs/speed.md."""

    ALLOW_SELECT = False
    BINDINGS = [*keys.MOVING]
    COMPONENT_CLASSES = {"long-list--cursor"}

    cursor = reactive(0, init=False, repaint=False)
    # A row more changes nothing in the layout of the screen.
    virtual_size = reactive(Size(0, 0), repaint=False)

    class Moved(Message):
        """The user has moved the cursor."""

    class Chosen(Message):
        """The user has clicked twice on a row."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, classes="framed")
        self._lines: list[Text] = []
        self._drawn: object = None

    def count(self) -> int:
        raise NotImplementedError

    def heading(self, width: int) -> list[Text]:
        """The lines that stay above the rows."""
        return []

    def rows(self, visible: range, width: int) -> Sequence[Text]:
        raise NotImplementedError

    def can_stop_at(self, row: int) -> bool:
        return True

    def _view(self) -> tuple[list[Text], range]:
        """The heading, and the rows on view under it."""
        width, height = self.scrollable_content_region.size
        heading, top = self.heading(width - 1) if width > 1 else [], self.scroll_offset.y
        return heading, range(top, min(self.count(), top + max(0, height - len(heading))))

    def _draw(self) -> list[Text]:
        heading, visible = self._view()
        width = self.scrollable_content_region.width
        rows = self.rows(visible, width - 1) if width > 1 else []
        mark = styled(CURSOR, "accent" if self.has_focus else "dim")
        return [
            *(line(" ", text) for text in heading),
            *(line(mark if at == self.cursor else " ", row) for at, row in zip(visible, rows, strict=False)),
        ]

    def redraw(self) -> None:
        """Keeps the cursor on view, and repaints the lines that changed."""
        self.cursor = max(0, min(self.cursor, self.count() - 1))
        height = self.scrollable_content_region.height
        headings = len(self._view()[0])
        self.virtual_size = Size(0, self.count() + headings)
        if height > headings:
            first = self.cursor - (self.cursor > 0 and not self.can_stop_at(self.cursor - 1))
            top = max(min(self.scroll_offset.y, first), self.cursor - height + headings + 1)
            self.scroll_target_y = self.scroll_y = max(0, min(top, self.count() + headings - height))
        before, self._lines, self._drawn = self._lines, self._draw(), self._layout_key()
        repaint_changes(self, before, self._lines)

    def _layout_key(self) -> object:
        """What the lines on view depend on, besides the rows themselves."""
        return self.size, self.scroll_offset, self.has_focus

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1

    def on_resize(self) -> None:
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn != self._layout_key():
            self._lines, self._drawn = self._draw(), self._layout_key()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        text = self._lines[y] if y < len(self._lines) else Text()
        is_cursor = self.has_focus and text.plain.startswith(CURSOR)
        base = (
            self.get_component_rich_style("long-list--cursor") if is_cursor else self.visual_style.rich_style
        )
        return strip_of(self, text, self.size.width, base)

    def action_move(self, by: int) -> None:
        last, step = self.count() - 1, 1 if by > 0 else -1
        wanted = max(0, min(last, self.cursor + by))
        stops = (wanted, wanted + step, wanted - step)
        self.cursor = next((row for row in stops if 0 <= row <= last and self.can_stop_at(row)), self.cursor)
        self.post_message(self.Moved())

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 2))

    def on_click(self, event: events.Click) -> None:
        heading, visible = self._view()
        offset = event.get_content_offset(self)
        if offset and (row := visible.start + offset.y - len(heading)) in visible and self.can_stop_at(row):
            self.action_move(row - self.cursor)
            if event.chain == 2:
                self.post_message(self.Chosen())
