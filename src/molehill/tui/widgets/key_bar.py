"""The footer."""

from textual.screen import Screen
from textual.widgets import Footer


class KeyBar(Footer):
    """Textual rebuilds a footer whenever the focus moves. This one waits until its keys change."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._shown: list[tuple[str, str]] | None = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        shown = [(key, active.binding.description) for key, active in self.screen.active_bindings.items()]
        if shown != self._shown and self.app.app_focus:
            self._shown = shown
            super().bindings_changed(screen)
