"""Textual's OptionList, with the cursor and the keys of Molehill's other lists."""

from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from molehill.language import trn
from molehill.text import Cell, line, styled
from molehill.tui import keys
from molehill.tui.widgets.drawing import set_titles, strip_of
from molehill.tui.widgets.long_list import CURSOR
from molehill.views.page import Page


def option(text: Cell, disabled: bool = False) -> Option:
    """A row for `Choices`, with a gutter for the cursor."""
    return Option(line(" ", text), disabled=disabled)


class Choices(OptionList):
    """A list of `option`s with a mark for its cursor, and keys that the user can remap."""

    BINDINGS = [*keys.MOVING]

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or not strip:
            return strip
        mark = strip_of(self, styled(CURSOR, "accent"), 1, next(iter(strip)).style or self.rich_style)
        return Strip.join([mark, strip.crop(1)])

    def action_move(self, by: int) -> None:
        at = self.highlighted
        self.highlighted = 0 if at is None else at + by

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(1, self.size.height - 1))


class PageView(Choices):
    """Scrolls through a report's page. The cursor stops at the rows that stand for entries."""

    def __init__(self) -> None:
        super().__init__(classes="framed main")
        self.page = Page(0)

    def show(self, page: Page, from_top: bool) -> None:
        top, near = (0, 0) if from_top else (self.scroll_offset.y, self.highlighted or 0)
        self.page = page
        self.set_options(option(text, row not in page.targets) for row, text in enumerate(page.lines))
        self._go(top, near)

    @property
    def target(self) -> int | None:
        """What the row under the cursor stands for, such as an entry's place in the log."""
        return None if self.highlighted is None else self.page.targets.get(self.highlighted)

    def on_resize(self) -> None:
        self._go(self.scroll_offset.y, self.highlighted or 0)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._count_what_is_below()

    def _count_what_is_below(self) -> None:
        below = len(self.page.lines) - self.scroll_offset.y - self.size.height
        set_titles(self, "", trn("↓ {count} more line", "↓ {count} more lines", below) if below > 0 else "")

    def _go(self, top: int, near: int) -> None:
        """Scrolls to the line `top`, and puts the cursor on the target on view nearest to `near`."""
        height = self.size.height or len(self.page.lines)
        top = max(0, min(top, len(self.page.lines) - height))
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        on_view = [row for row in self.page.targets if top <= row < top + height]
        self.highlighted = min(on_view, key=lambda row: abs(row - near), default=None)
        self._count_what_is_below()

    def action_move(self, by: int) -> None:
        top, at = self.scroll_offset.y, self.highlighted
        ahead = [row for row in self.page.targets if at is not None and (row - at) * by > 0]
        following = min(ahead, key=lambda row: row * by, default=None)
        if following is None or not top <= following < top + self.size.height:
            top += by
        is_on_view = following is not None and top <= following < top + self.size.height
        self._go(top, (following if is_on_view else at) or 0)

    def action_page(self, pages: int) -> None:
        rows = pages * max(1, self.size.height - 1)
        self._go(self.scroll_offset.y + rows, (self.highlighted or 0) + rows)
