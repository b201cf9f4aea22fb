"""A menu: one key for each choice, in columns under headings."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Label, OptionList

from molehill.language import tr
from molehill.text import dim, line, styled
from molehill.tui.forms.panel import Outcome, Panel
from molehill.tui.keymap import NO_KEY, shown_key
from molehill.tui.widgets.lists import Choices, option


class Item(NamedTuple):
    """One choice in a menu. Its `action` is one of the screen's, or a function."""

    key: str
    label: str
    action: str | Callable[[], Outcome] | None = None
    help: str = ""


class Menu(Panel):
    """A panel of choices. Nothing is highlighted at first, so that a stray Enter chooses nothing."""

    is_menu = True
    BINDINGS = [
        Binding("left,shift+tab", "column(-1)", priority=True),
        Binding("right,tab", "column(1)", id="look", key_display="↑↓←→", priority=True),
    ]

    def __init__(
        self, title: str, items: Sequence[Item] | Mapping[str, Sequence[Item]], question: str = ""
    ) -> None:
        super().__init__(title)
        groups = items if isinstance(items, Mapping) else {"": items}
        self._columns = {heading: _MenuColumn(group) for heading, group in groups.items() if group}
        self.items = [item for group in groups.values() for item in group]
        self._question = question

    def compose(self) -> ComposeResult:
        if self._question:
            yield Label(line(self._question), classes="question")
        with HorizontalGroup():
            for heading, column in self._columns.items():
                yield VerticalGroup(*([Label(dim(f" {heading}"))] if heading else []), column)
        yield self.feedback

    def letter_keys(self) -> dict[str, str]:
        return {item.key: item.label for item in self.items}

    def take_focus(self) -> None:
        first = next(iter(self._columns.values()))
        self.screen.set_focus(first, scroll_visible=False)
        first.highlighted = None

    def follow_season(self) -> None:
        hint = dim(tr("Press a letter, or use the arrows to see what each does."))
        self.feedback.show([hint] if len(self._columns) > 1 else [])

    def key_labels(self) -> dict[str, str]:
        return {"look": tr("look around")} | super().key_labels()

    def item_for(self, key: str) -> Item | None:
        return next((item for item in self.items if item.key == key), None)

    def _choose(self, item: Item) -> None:
        self.conclude(lambda: item.action() if callable(item.action) else item.action)

    def on_key(self, event: events.Key) -> None:
        if item := self.item_for(event.key) or self.item_for(event.character or ""):
            event.stop()
            self._choose(item)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        assert isinstance(event.option_list, _MenuColumn)
        self._choose(event.option_list.items[event.option_index])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        column = event.option_list
        if isinstance(column, _MenuColumn) and column.highlighted is not None:
            self.feedback.show([dim(column.items[column.highlighted].help)])

    def action_column(self, by: int) -> None:
        columns = list(self._columns.values())
        now = next((column for column in columns if column is self.screen.focused), columns[0])
        if now.highlighted is None or len(columns) == 1:
            now.action_move(by)
        else:
            following = columns[(columns.index(now) + by) % len(columns)]
            following.highlighted = now.highlighted
            self.screen.set_focus(following, scroll_visible=False)


class _MenuColumn(Choices):
    """The items under one heading."""

    def __init__(self, items: Sequence[Item]) -> None:
        rows = (
            line(styled(" " if key == NO_KEY else shown_key(key), "accent bold"), " ", label)
            for key, label, _, _ in items
        )
        super().__init__(*map(option, rows))
        self.items, self.highlighted = items, None

    def on_blur(self) -> None:
        self.highlighted = None
