"""What every screen has: a top line, a key bar, a place for a form, and keys taken strictly in order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region
from textual.screen import Screen

from molehill.errors import MolehillError
from molehill.text import Line, Span, join, line, width_of, wrap
from molehill.tui import keys
from molehill.tui.forms.form import Form
from molehill.tui.panes.form import FormPane
from molehill.tui.panes.lines import LinesPane

if TYPE_CHECKING:
    from molehill.tui.app import Molehill

Places = dict[LinesPane, Region]
# A framed pane's border, and the form's padding.
FRAME, FORM_MARGIN = 2, 4
_PASS_THROUGH = ("ctrl+q", "ctrl+c", "ctrl+p")


class BaseScreen(Screen[None], inherit_bindings=False):
    BINDINGS = [*keys.EVERYWHERE]
    AUTO_FOCUS = ""
    idle_title = ""

    def __init__(self, *panes: LinesPane) -> None:
        super().__init__()
        self.panes = panes
        self.top_line = LinesPane(lambda width, _: [self.heading(width)], classes="bar")
        self.key_bar = LinesPane(lambda width, _: [self._key_line(width)], classes="bar")
        self.form_pane = FormPane(self.idle_lines, self.idle_title)
        self.notice: Line = []
        self._places: Places = {}

    @property
    def molehill(self) -> "Molehill":
        return cast("Molehill", self.app)

    def heading(self, width: int) -> Line:
        raise NotImplementedError

    def key_groups(self) -> dict[str, Sequence[Binding]]:
        """This screen's keys under their headings, for help and the palette."""
        raise NotImplementedError

    def palette_keys(self) -> list[Binding]:
        return [binding for group in self.key_groups().values() for binding in group]

    def bar_keys(self) -> list[Binding]:
        return [binding for binding in self.palette_keys() if binding.show]

    def idle_lines(self, width: int, height: int) -> list[Line]:
        return wrap(self.notice, width) if self.notice else []

    def arrange_panes(self, area: Region) -> Places:
        """By default one pane, with the form or a notice under it."""
        inner = area.width - FORM_MARGIN
        rows = len(self.form_pane.form_lines(inner) or self.idle_lines(inner, area.height))
        main, foot = area.split_horizontal(area.height - min(area.height, rows + FRAME if rows else 0))
        return {self.panes[0]: main, self.form_pane: foot}

    def compose(self) -> ComposeResult:
        self._arrange()
        yield from (self.top_line, *self.panes, self.form_pane, self.key_bar)

    def on_mount(self) -> None:
        self.focused = self.focused or self.panes[0]
        self.redraw()

    def on_resize(self) -> None:
        self._arrange()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _arrange(self) -> None:
        width, height = self.app.size
        places = self.arrange_panes(Region(0, 1, width, max(0, height - 2)))
        places |= {self.top_line: Region(0, 0, width, 1), self.key_bar: Region(0, height - 1, width, 1)}
        for pane, place in places.items():
            if self._places.get(pane) != place:
                pane.display = place.width > FORM_MARGIN and place.height > FRAME * pane.has_class("framed")
                pane.styles.offset = (place.x, place.y)
                pane.styles.width, pane.styles.height = max(0, place.width), max(0, place.height)
        self._places = places

    def redraw(self) -> None:
        self.form_pane.forget()
        self._arrange()
        for pane in self.panes:
            pane.set_class(pane is self.focused and not self.form_pane.form, "active")
        for pane in (self.top_line, *self.panes, self.form_pane, self.key_bar):
            pane.redraw()

    def open(self, form: Form | None) -> None:
        self.form_pane.open(form)
        self.redraw()

    def say(self, notice: Line) -> None:
        self.notice = notice

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Shows a refusal as a notice, and redraws either way."""
        try:
            yield
        except MolehillError as error:
            self.say([Span(str(error), "bad")])
        self.redraw()

    async def take(self, event: events.Key | events.Paste) -> bool:
        """Called for every key ahead of the bindings. True if it was dealt with."""
        form = self.form_pane.form
        if not form or (isinstance(event, events.Key) and event.key in _PASS_THROUGH):
            return False
        outcome = self.form_pane.take(event)
        if outcome is form and not form.error:
            self._arrange()
            self.form_pane.redraw()
        elif isinstance(outcome, str):
            self.open(None)
            await self.app.run_action(outcome, self)
        else:
            self.open(outcome)
        return True

    def _key_line(self, width: int) -> Line:
        if form := self.form_pane.form:
            hints = form.hints()
        else:
            shown = self.molehill.keys.shown
            hints = [
                (shown(str(binding.id)), binding.description)
                for binding in (*self.bar_keys(), keys.ALL["help"])
            ]
        cells = [line(Span(pressed, "accent bold"), f" {words}") for pressed, words in hints]
        # The last, which is help or the way out, always stays.
        while len(cells) > 1 and width_of(join(cells, "  ")) >= width:
            del cells[-2]
        return line(" ", join(cells, "  "))
