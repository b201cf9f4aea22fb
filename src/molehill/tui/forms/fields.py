"""The fields of a form."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.season.names import bare
from molehill.text import clip, dim, line, printable, styled
from molehill.tui.widgets.drawing import clickable, strip_of

_LONGEST_TEXT = 10_000


class Field(Input):
    """A one-line input with a label. `hint` shows while it is empty, and `columns` keeps it narrow."""

    DEFAULT_CSS = """
    Field > .input--placeholder, Field > .input--suggestion {
        color: $foreground 55%;
    }

    Field > .input--placeholder {
        text-style: italic;
    }
    """

    # What a line break in a paste becomes.
    line_break = " "
    # An Input has the whole screen laid out again at each letter. A field never changes size.
    virtual_size = reactive(Size(0, 0))
    # Shown after the text: how that is understood.
    echo: reactive[Text] = reactive(Text())

    @dataclass
    class Refused(Message):
        """A paste was not taken."""

        reason: str

    def __init__(
        self, name: str, label: str, value: str = "", hint: str = "", columns: int | None = None
    ) -> None:
        super().__init__(value, highlighter=_Printable(), select_on_focus=False, validate_on=(), name=name)
        self.set_reactive(Input.cursor_blink, False)
        self.label, self.hint, self.columns = label, hint, columns

    def on_unmount(self) -> None:
        # An Input stays subscribed, which would keep the fields of every closed form in memory.
        self.screen.text_selection_started_signal.unsubscribe(self)

    @property
    def text(self) -> str:
        return self.value.strip()

    def put(self, value: str) -> None:
        """Sets the text, with the cursor at its end."""
        self.value = value
        self.cursor_position = len(value)

    def understood(self) -> str:
        """What the text is taken to mean, where that is worth showing. Raises MolehillError."""
        return ""

    def explain(self) -> None:
        """Shows after the text how it is understood, or else the hint."""
        try:
            meaning = self.understood()
            echo = styled(f"→ {meaning}", "accent") if meaning not in ("", self.text) else Text()
        except MolehillError:
            echo = styled("?", "warn")
        self.placeholder = "" if echo else printable(self.hint)
        self.echo = echo

    @property
    def cuts_its_echo(self) -> bool:
        return bool(self.echo) and cell_len(self.value) + 1 + self.echo.cell_len > self.size.width

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if not self.echo:
            return strip
        strip = strip.extend_cell_length(self.size.width + 1, self.visual_style.rich_style)
        start = max(cell_len(strip.text.rstrip()), cell_len(self.value) - self.scroll_offset.x) + 1
        room, style = max(0, strip.cell_length - start - 1), self.visual_style.rich_style
        return Strip.join([strip.crop(0, start), strip_of(self, clip(self.echo, room), room, style)])

    def pasted(self, text: str) -> str:
        """What goes into the field of some pasted text."""
        return printable(re.sub(r"\s*[\r\n\t]\s*", self.line_break, text.strip("\r\n")))

    def on_paste(self, event: events.Paste) -> None:
        # An Input would take only the first line.
        event.prevent_default().stop()
        if len(self.value) + len(event.text) > _LONGEST_TEXT:
            reason = tr("That is past the limit of {limit:,} characters for a field.", limit=_LONGEST_TEXT)
            self.post_message(self.Refused(reason))
        else:
            self.replace(self.pasted(event.text), *self.selection)


class WordField(Field):
    """A field that stands for the first of `choices` that it starts. A space after it keeps it as typed."""

    def __init__(self, name: str, label: str, value: str, hint: str, choices: Sequence[str]) -> None:
        super().__init__(name, label, value, hint)
        self.choices = choices
        self.suggester = Completer(self._completed)

    def _completed(self, value: str) -> str | None:
        typed = bare(value)
        if not typed or value.endswith(" ") or typed in map(bare, self.choices):
            return None
        return next((choice for choice in self.choices if bare(choice).startswith(typed)), None)

    @property
    def text(self) -> str:
        return self._completed(self.value) or self.value.strip()

    def understood(self) -> str:
        return self.text

    def explain(self) -> None:
        super().explain()
        # Without the focus, an Input hides its suggestion.
        if not self.has_focus and self.text != self.value.strip():
            self.echo = styled(f"→ {self.text}", "accent")


class Choice(Widget, can_focus=True):
    """A few options on one line, by their ids. Unlike a RadioSet's dots, its brackets need no colour."""

    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)", id="choose", key_display="←→"),
    ]

    columns = None
    chosen: reactive[str | None] = reactive(None, init=False)

    class Changed(Message):
        """The user has picked an option."""

    def __init__(self, name: str, label: str, options: Mapping[str, str], chosen: str | None) -> None:
        super().__init__(name=name)
        self.set_reactive(Widget.auto_links, False)
        self.label, self.options, self.chosen = label, options, chosen

    def action_pick(self, option: str) -> None:
        self.chosen = option
        self.post_message(self.Changed())

    def action_step(self, by: int) -> None:
        ids = list(self.options)
        if self.chosen:
            self.action_pick(ids[(ids.index(self.chosen) + by) % len(ids)])
        else:
            self.action_pick(ids[0 if by > 0 else -1])

    def on_key(self, event: events.Key) -> None:
        """Picks an option by its first letter, in the viewer's language or else in that of its id."""
        letter = bare(event.character or "") if event.is_printable else ""
        spellings = (*self.options.items(), *((id, id) for id in self.options), ("yes", "ja"))
        matches = [id for id, words in spellings if id in self.options and bare(words).startswith(letter)]
        if letter and matches:
            self.action_pick(matches[0])

    def render(self) -> Text:
        chosen = "accent bold reverse" if self.has_focus else "accent bold"
        # An open question has no brackets to show the focus on.
        plain = partial(styled, styles="accent bold") if self.has_focus and not self.chosen else dim
        cells = {}
        for id, words in self.options.items():
            cell = styled(f"[{words}]", chosen) if id == self.chosen else plain(words)
            cells[id] = clickable(cell, f"pick('{id}')")
        whole = dim(" · " if " " in "".join(self.options.values()) else " ").join(cells.values())
        if whole.cell_len > self.size.width and self.chosen:
            whole = line(cells[self.chosen], clickable(dim(" …"), "step(1)"))
        return clip(whole, self.size.width)


class Completer(Suggester):
    """Suggests what a function makes of the text."""

    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


def completed_to(value: str, typed: str, matches: Sequence[str]) -> str | None:
    """`value`, which ends in `typed`, with the rest of the only match. None if there is no such match."""
    fits = len(matches) == 1 and bare(matches[0][: len(typed)]) == bare(typed)
    return value + matches[0][len(typed) :] if fits else None


class _Printable(Highlighter):
    """Shows control characters in a field as harmless signs."""

    def highlight(self, text: Text) -> None:
        text.plain = printable(text.plain)
