"""A form: labelled fields in rows, with a preview or a refusal under them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widgets import Input, Label

from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.text import Cell, dim, line, styled
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.panel import Outcome, Panel

Control: TypeAlias = Field | Choice
Rows = Sequence[Sequence[Control]]

_WIDEST_ALIGNED_LABEL = 14


class Labelled(HorizontalGroup):
    """A field with its label before it."""

    DEFAULT_CSS = """
    Labelled > Label {
        height: 1;
        max-width: 85%;
        color: $foreground 62%;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }

    Labelled:focus-within > Label {
        color: $text-accent;
        text-style: bold;
    }

    Labelled > Field, Labelled > Field:focus, Labelled > Choice {
        width: 1fr;
        height: 1;
        margin-right: 1;
        padding: 0;
        border: none;
    }
    """

    def __init__(self, control: Control, label_width: int) -> None:
        self.control, self.caption = control, Label(line(control.label))
        super().__init__(self.caption, control)
        self.caption.styles.width = max(label_width, cell_len(control.label)) + 1
        if control.columns:
            self.styles.width = max(label_width, cell_len(control.label)) + 2 + control.columns

    def on_click(self) -> None:
        self.control.focus()


class Form(Panel):
    """A panel of fields. A subclass gives its `rows` and its `submit`, and may give a `preview`."""

    DEFAULT_CSS = """
    Form .rows {
        max-height: 60vh;
        overflow-y: auto;
        scrollbar-size-vertical: 1;
    }
    """

    BINDINGS = [
        Binding("enter", "submit", id="submit", priority=True),
        Binding("up", "adjust(1)", id="adjust", key_display="↑↓", priority=True),
        Binding("down", "adjust(-1)", priority=True),
        Binding("tab", "next_field(1)", id="next_field", priority=True),
        Binding("shift+tab", "next_field(-1)", priority=True),
    ]
    # What Enter does, for the footer.
    verb = N_("save")
    # What ↑ and ↓ do, if they do not move between the fields.
    arrows = ""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.body = VerticalGroup(classes="rows")
        self.starts_at: Control | None = None

    def rows(self) -> Rows:
        raise NotImplementedError

    def submit(self) -> Outcome:
        """Acts on what is typed. If it raises MolehillError, the form stays as it is."""
        raise NotImplementedError

    def preview(self) -> list[Cell]:
        """What to show under the fields, at each key. May raise as `submit` does."""
        return []

    def align_fields(self) -> None:
        """Lets fields follow each other, such as a default that gives way. Runs before each preview."""

    def compose(self) -> ComposeResult:
        rows = self.rows()
        widths = [cell_len(row[0].label) for row in rows]
        self.label_width = max((width for width in widths if width <= _WIDEST_ALIGNED_LABEL), default=0)
        with self.body:
            yield from (_row(row, self.label_width) for row in rows)
        yield self.feedback

    def replace_first_rows(self, rows: Rows) -> None:
        """Puts `rows` above the form's own, in place of those that an earlier call put there."""
        self.body.remove_children(".added")
        added = [_row(row, 0).add_class("added") for row in rows]
        self.body.mount_all(added, before=0)
        self.call_after_refresh(self.follow_season)
        self.call_after_refresh(self.take_focus)

    @property
    def _cells(self) -> list[Labelled]:
        rows = ([row] if isinstance(row, Labelled) else row.children for row in self.body.children)
        return [cell for row in rows for cell in row if isinstance(cell, Labelled)]

    @property
    def fields(self) -> list[Field]:
        return [cell.control for cell in self._cells if isinstance(cell.control, Field)]

    @property
    def stops(self) -> list[Control]:
        """The fields that Tab goes through."""
        return [each.control for each in self._cells if each.display and each.control.can_focus]

    @property
    def focused(self) -> Control | None:
        focused = self.screen.focused
        return focused if isinstance(focused, Field | Choice) else None

    def go_to(self, control: Control) -> None:
        self.starts_at = control
        self.screen.set_focus(control, scroll_visible=False)
        if self.body.max_scroll_y:
            self.body.scroll_to_widget(control, animate=False, immediate=True)

    def take_focus(self) -> None:
        self.go_to(self.starts_at or self.stops[0])

    def key_labels(self) -> dict[str, str]:
        labels = {"submit": tr(self.verb)}
        labels |= {"adjust": tr(self.arrows)} if self.arrows else {"choose": tr("choose")}
        labels |= {"next_field": tr("next field")} if len(self.stops) > 1 else {}
        return labels | self.own_key_labels() | super().key_labels()

    def own_key_labels(self) -> dict[str, str]:
        """What the footer says of the bindings that a subclass adds."""
        return {}

    @on(Input.Changed)
    @on(Choice.Changed)
    def _field_changed(self, event: Message) -> None:
        event.stop()
        self.follow_season()

    def follow_season(self) -> None:
        if not self.is_attached or not self.display:
            return
        self.align_fields()
        for field in self.fields:
            field.explain()
        try:
            self.feedback.show(self.preview())
        except MolehillError as error:
            self.feedback.show([line(styled(str(error), "warn"), self.refusal_hint())])

    def refusal_hint(self) -> Cell:
        """What to add to a refusal in the preview."""
        return ""

    def on_descendant_focus(self) -> None:
        self.starts_at = self.focused or self.starts_at
        for field in self.fields:
            field.explain()

    def on_field_refused(self, event: Field.Refused) -> None:
        self.complain(event.reason)

    def action_submit(self) -> None:
        self.conclude(self.submit)

    def action_next_field(self, by: int) -> None:
        stops, focused = self.stops, self.focused
        self.go_to(stops[(stops.index(focused) + by) % len(stops) if focused in stops else 0])

    def action_adjust(self, by: int) -> None:
        """Handles ↑, which is 1, and ↓, which is -1. By default they move between the fields."""
        self.action_next_field(-by)


class SimpleForm(Form):
    """A few fields, a row each, whose answer goes to `act`."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Control],
        act: Callable[[], Outcome],
        about: str = "",
        verb: str = "",
    ) -> None:
        super().__init__(title)
        self._fields, self._act, self._about, self.verb = fields, act, about, verb or self.verb

    def rows(self) -> Rows:
        return [[field] for field in self._fields]

    def preview(self) -> list[Cell]:
        return [dim(self._about)]

    def submit(self) -> Outcome:
        return self._act()


def show(control: Control, is_shown: bool) -> None:
    """Shows or hides a field, with its label."""
    assert isinstance(control.parent, Labelled)
    control.parent.display = is_shown


def relabel(control: Control, label: str) -> None:
    """Changes a field's label, which keeps its width."""
    if label != control.label and isinstance(control.parent, Labelled):
        control.label = label
        control.parent.caption.update(line(label), layout=False)


def in_pairs(fields: Sequence[Field]) -> Rows:
    """Fields in rows of two. Their labels are padded to one width, so that the columns line up."""
    widest = min(_WIDEST_ALIGNED_LABEL, max(cell_len(field.label) for field in fields))
    for field in fields:
        field.label += " " * (widest - cell_len(field.label))
    return [fields[at : at + 2] for at in range(0, len(fields), 2)]


def _row(controls: Sequence[Control], label_width: int) -> HorizontalGroup:
    first, *others = [Labelled(each, 0 if at else label_width) for at, each in enumerate(controls)]
    return HorizontalGroup(first, *others) if others else first
