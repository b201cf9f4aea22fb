"""The footer."""

from typing import Any

from textual.geometry import Size
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer


class KeyBar(Footer):
    """A footer that relabels the keys that it has.

    Textual's makes them anew whenever the focus moves, which takes longer than saving an entry.
    """

    DEFAULT_CSS = """
    KeyBar {
        padding-left: 1;
        background: $surface;
    }

    KeyBar FooterKey > .footer-key--key {
        padding: 0 1 0 0;
    }

    KeyBar FooterKey > .footer-key--description {
        padding: 0 2 0 0;
    }
    """

    # Its keys never take more than the one line, so their width is no reason to lay the screen out again.
    virtual_size = reactive(Size(0, 0), repaint=False)

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        wanted = [active.binding for active in self.screen.active_bindings.values()]
        labels: list[Any] = list(self.children)
        if len(wanted) > len(labels):
            self.call_later(super().bindings_changed, screen)
            return
        for label in labels[len(wanted) :]:
            label.display = False
        for label, binding in zip(labels, wanted, strict=False):
            shown = (binding.key, self.app.get_key_display(binding), binding.description)
            if (label.key, label.key_display, label.description) != shown:
                label.key, label.key_display, label.description = shown
                # A key that finds out its new size during a layout asks for another.
                label.set_reactive(Widget.virtual_size, Size(label.render().cell_len, 1))
                label.refresh(layout=True)
            label.display = True
