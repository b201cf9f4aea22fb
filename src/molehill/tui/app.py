"""The app: which screen is up, the theme, and the order of keys."""

import gc
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen

from molehill.errors import SeasonError
from molehill.store import preferences
from molehill.store.season_file import SeasonFile
from molehill.text import counted
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.keys import EVERYWHERE, Keys
from molehill.tui.paint import Painter
from molehill.tui.screens.base import BaseScreen
from molehill.tui.screens.season import SeasonScreen
from molehill.tui.session import Session

_SECONDS_TO_START = 1


def _resume_collecting() -> None:
    """The command turns the garbage collector off while it starts. What is loaded by now will stay."""
    gc.freeze()
    gc.enable()


class Molehill(App[None]):
    """Raises MolehillError if the config file cannot be used."""

    TITLE = "Molehill"
    CSS_PATH = "molehill.tcss"

    def __init__(
        self, path: Path | None = None, episode: int | None = None, ascii_only: bool = False
    ) -> None:
        config = preferences.read_config()
        self.keys = Keys(config.keys)
        super().__init__()
        if (theme := preferences.remembered_theme()) in self.available_themes:
            self.theme = theme
        self.ascii_only = ascii_only or config.ascii
        self.set_class(self.ascii_only, "ascii")
        self.session: Session | None = None
        self._opening = (path, episode)

    def on_mount(self) -> None:
        self.painter = self._new_painter()
        if self.keys.remapped:
            self.set_keymap(self.keys.remapped)
        self.theme_changed_signal.subscribe(self, self._repaint, immediate=True)
        if not gc.isenabled():
            self.set_timer(_SECONDS_TO_START, _resume_collecting)
        path, episode = self._opening
        if path:
            self.open_season(path, episode=episode)
        else:
            self.action_picker()

    def _new_painter(self) -> Painter:
        return Painter(self.get_css_variables(), self.current_theme.dark, self.ascii_only)

    def _repaint(self, _: object) -> None:
        self.painter = self._new_painter()
        preferences.remember_theme(self.theme)
        for pane in self.screen.query("LinesPane"):
            pane.refresh()

    async def on_event(self, event: events.Event) -> None:
        # Textual hands a key to whichever widget has the focus at that moment, and focus moves later than
        # a burst of keys arrives. Taken here, each key is dealt with before the next is looked at.
        if (
            isinstance(event, events.Key | events.Paste)
            and not event.is_forwarded
            and isinstance(self.screen, BaseScreen)
            and await self.screen.take(event)
        ):
            return
        await super().on_event(event)

    def _start_over_with(self, screen: BaseScreen) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def open_season(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        try:
            self.session = Session(SeasonFile(path, is_example), self.keys, episode)
        except SeasonError as error:
            from molehill.tui.screens.problems import ProblemsScreen

            self.session = None
            self._start_over_with(ProblemsScreen(path, None, error.problems))
            return
        self._start_over_with(SeasonScreen(self.session))

    def action_picker(self) -> None:
        from molehill.tui.screens.picker import PickerScreen

        self.session = None
        self._start_over_with(PickerScreen())

    def action_help(self) -> None:
        from molehill.tui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
        elif isinstance(self.screen, BaseScreen):
            self.push_screen(HelpScreen(self.screen.key_groups(), isinstance(self.screen, SeasonScreen)))

    async def action_quit(self) -> None:
        await self.action_leave("app.exit")

    def action_exit(self) -> None:
        self.exit()

    async def action_leave(self, action: str) -> None:
        """Runs an action that closes the season, after asking if that would lose changes."""
        if self.session:
            self.session.refresh()
        if not (self.session and self.session.file.unsaved):
            await self.run_action(action)
            return
        while not isinstance(self.screen, SeasonScreen):
            self.pop_screen()
        file = self.session.file
        question = f"{counted(len(file.unsaved), 'change is', 'changes are')} not saved: {file.save_error}."
        choices = [
            Item("w", "save elsewhere", "save_as"),
            Item("L", "lose it and leave", action),
            Item("n", "stay", lambda: None),
        ]
        self.screen.open(Menu("Not saved", choices, question))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, BaseScreen):
            # With a form open, most actions would throw away what is typed in it.
            for binding in (*([] if screen.form_pane.form else screen.palette_keys()), *EVERYWHERE):
                run = partial(self.run_action, binding.action, screen)
                yield SystemCommand(
                    binding.description[0].upper() + binding.description[1:], binding.tooltip, run
                )
        other = "light" if self.current_theme.dark else "dark"
        switch = partial(setattr, self, "theme", f"textual-{other}")
        yield SystemCommand(f"{other.capitalize()} theme", f"Switch to {other} colours", switch)
        yield SystemCommand(
            "Theme", "Change the colours, light or dark. The choice is remembered", self.action_change_theme
        )
