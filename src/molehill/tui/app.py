"""The app: which screen is up, the theme, the language, and the way that keys take to a screen."""

import asyncio
import gc
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import Input

from molehill import language
from molehill.errors import SeasonError
from molehill.language import tr, trn
from molehill.season.names import bare
from molehill.store.saving.season_file import SeasonFile
from molehill.store.spoilers import Progress, progress_in
from molehill.system import preferences
from molehill.system.clipboard import pasted_text
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.key_order import KeyQueue, Typed
from molehill.tui.keymap import Keyboard, Keymap, Setup, shown_key
from molehill.tui.screens.base import BaseScreen, OpenSeason
from molehill.tui.screens.season import SeasonScreen
from molehill.tui.session import Session
from molehill.tui.stray_keys import EscapeGuard, StrayKeys
from molehill.tui.terminal import PlainMarks, rich_theme, with_columns_kept

_SECONDS_TO_START = 1
# Kitty's keyboard protocol reports these as keys of their own.
_MODIFIERS = ("left_", "right_", "caps_lock", "iso_level")
# The palette's score for a match in an action's help: below any match in a title.
_IN_THE_HELP = 0.01


class Molehill(App[None]):
    """The app. It opens on the season at `path`, or else on the list of seasons.

    Raises MolehillError if the config file cannot be used.
    """

    TITLE = "Molehill"
    CSS_PATH = "molehill.tcss"

    def __init__(
        self, path: Path | None = None, episode: int | None = None, ascii_only: bool = False
    ) -> None:
        config = preferences.read_config()
        self.setup = Setup(Keymap(config.keys), ascii_only or config.ascii)
        super().__init__()
        self.animation_level = "none"
        if (theme := preferences.remembered_theme()) in self.available_themes:
            self.theme = theme
        self.set_class(self.setup.ascii_only, "ascii")
        self._own_filters = [PlainMarks()] if self.setup.ascii_only else []
        self.session: Session | None = None
        self._opening = (path, episode)
        self._key_queue = KeyQueue(self, self._press)
        self._keyboard, self._escapes = Keyboard(self.setup.keymap), EscapeGuard()
        self._stray_keys: StrayKeys | None = None

    def on_mount(self) -> None:
        self.console.push_theme(rich_theme(self.get_css_variables(), self.current_theme.dark))
        if remapped := self.setup.keymap.for_textual:
            self.set_keymap(remapped)
        self.theme_changed_signal.subscribe(self, self._follow_theme, immediate=True)
        if not gc.isenabled():
            self.set_timer(_SECONDS_TO_START, _resume_collecting)
        # Textual paints nothing until this returns, so a screen that is pushed here is drawn twice.
        self.call_later(self._open_first_screen)

    def _open_first_screen(self) -> None:
        path, episode = self._opening
        if path:
            self.open_season(path, episode=episode)
        else:
            self.action_picker()
        self.screen.call_later(self._key_queue.has_a_screen.set)

    def _follow_theme(self, _: object) -> None:
        self.console.pop_theme()
        self.console.push_theme(rich_theme(self.get_css_variables(), self.current_theme.dark))
        preferences.remember_theme(self.theme)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.recolour()

    def get_driver_class(self) -> type[Driver]:
        return with_columns_kept(super().get_driver_class())

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or shown_key(binding.key)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Typed) and not event.is_forwarded:
            self._key_queue.put(event)
        else:
            await super().on_event(event)

    async def _press(self, event: Typed) -> None:
        """Passes on a key or a paste whose turn has come."""
        screen = self.screen
        if isinstance(event, events.Key) and event.key == "ctrl+v":
            text = await asyncio.to_thread(pasted_text)
            event = events.Paste(self.clipboard if text is None else text)
        if isinstance(event, events.Paste):
            await self._make_way_for_a_paste()
        elif isinstance(screen, BaseScreen):
            if not (key := await self._as_meant(event, screen)):
                return
            event = key
            if event.is_printable and isinstance(self.focused, Input):
                # It takes every character, so there is no need to look through the bindings.
                self.focused.post_message(event)
                return
        await super().on_event(event)

    async def _make_way_for_a_paste(self) -> None:
        # A file is dragged in from another window, and Textual gives the focus back only at a key or a click.
        self.app_focus = True
        if isinstance(self.screen, BaseScreen) and not self.screen.panel:
            await self.screen.make_way_for_a_paste()

    async def _as_meant(self, typed: events.Key, screen: BaseScreen) -> events.Key | None:
        """The key to act on, if any, allowing for the keyboard's state and for stray keys."""
        live = screen.letter_keys() if typed.is_printable else {}
        key = self._keyboard.as_meant(typed, live)
        live = screen.letter_keys() if key.is_printable and not typed.is_printable else live
        if not (self.session and self._stray_keys):
            return key
        if key.key.startswith(_MODIFIERS) or self._escapes.blocks(key.key, typed.time, screen, self.session):
            return None
        return await self._stray_keys.filter(key, typed, live, screen)

    def _show_season(self, session: Session) -> None:
        self.session, screen = session, SeasonScreen(session)
        self._stray_keys = StrayKeys(session, screen)
        self._start_over_with(screen)

    def _start_over_with(self, screen: BaseScreen) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def on_open_season(self, event: OpenSeason) -> None:
        self.open_season(event.path, event.is_example)

    def open_season(self, path: Path, is_example: bool = False, episode: int | None = None) -> None:
        """Shows a season, or the problems that keep it from opening."""
        watched = max(1, (progress_in(path) or Progress()).episode) if episode is None else episode
        try:
            session = Session(SeasonFile(path, is_example, watched), self.setup, episode)
        except SeasonError as error:
            from molehill.tui.screens.problems import BrokenFileScreen

            self.session = None
            self._start_over_with(BrokenFileScreen(self.setup, path, error.problems, watched))
        else:
            self._show_season(session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turns help and quitting off while a panel is open, as letters are then its own."""
        screen = self.screen
        return action not in ("help", "leave") or not (isinstance(screen, BaseScreen) and screen.panel)

    def action_picker(self) -> None:
        from molehill.tui.screens.picker import PickerScreen

        self.session = None
        self._start_over_with(PickerScreen(self.setup))

    def action_help(self) -> None:
        from molehill.tui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
        elif isinstance(self.screen, BaseScreen):
            self.push_screen(HelpScreen(self.screen, isinstance(self.screen, SeasonScreen)))

    def action_help_quit(self) -> None:
        """Says how to leave. Textual calls this for ctrl+c."""
        self.notify(tr("{key} leaves Molehill.", key=self.setup.keymap.keys_for("quit")), markup=False)

    async def action_quit(self) -> None:
        await self.action_leave("app.exit")

    def action_exit(self) -> None:
        self.exit()

    async def action_leave(self, action: str) -> None:
        """Runs an action that closes the season, after asking if changes are not saved."""
        if self.session:
            self.session.refresh()
        if not (self.session and (file := self.session.file).unsaved):
            await self.run_action(action)
            return
        while not isinstance(self.screen, SeasonScreen):
            self.pop_screen()
        question = trn(
            "{count} change is not saved: {reason}.",
            "{count} changes are not saved: {reason}.",
            file.unsaved,
            reason=file.save_error,
        )
        leave = tr("leave, and try again next time") if file.waiting_is_kept else tr("lose it and leave")
        choices = [
            Item("w", tr("save elsewhere"), "save_as"),
            Item("L", leave, action),
            Item("n", tr("stay")),
        ]
        await self.screen.open(Menu(tr("Not saved"), choices, question))

    def action_command_palette(self) -> None:
        if not CommandPalette.is_open(self.app):
            placeholder = tr("Search for an action…")
            self.push_screen(
                CommandPalette([ActionProvider], placeholder=placeholder, id="--command-palette")
            )

    def _switch_language(self, code: str) -> None:
        language.use(code)
        preferences.remember_language(code)
        if self.session:
            self.session.notice = ""
            self.session.view(self.session.episode)
            self._show_season(self.session)
        else:
            self.action_picker()

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        # With a panel open, these would throw away what is typed in it.
        if isinstance(screen, BaseScreen) and not screen.panel:
            for binding in (*screen.palette_keys(), *keys.EVERYWHERE):
                if screen.applies(str(binding.id)):
                    run = partial(self.run_action, binding.action, screen)
                    yield SystemCommand(*screen.words_for(binding), run)
            for code, name in language.LANGUAGES.items():
                if code != language.current():
                    yield SystemCommand(name, "Language · Taal", partial(self._switch_language, code))
        if self.current_theme.dark:
            title, help, theme = tr("light theme"), tr("Switch to light colours"), "textual-light"
        else:
            title, help, theme = tr("dark theme"), tr("Switch to dark colours"), "textual-dark"
        yield SystemCommand(title, help, partial(setattr, self, "theme", theme))
        yield SystemCommand(
            tr("theme"), tr("Change the colours. The choice is remembered"), self.action_change_theme
        )


class ActionProvider(Provider):
    """The palette's actions. Textual's own provider searches only their titles, and speaks only English."""

    async def discover(self) -> Hits:
        for title, help, act, _ in self.app.get_system_commands(self.screen):
            yield DiscoveryHit(title, act, help=help)

    async def search(self, query: str) -> Hits:
        matcher, has_found = self.matcher(query), False
        for title, help, act, _ in self.app.get_system_commands(self.screen):
            if score := matcher.match(title) or _IN_THE_HELP * (bare(query) in bare(help)):
                has_found = True
                yield Hit(score, matcher.highlight(title), act, help=help)
        if not has_found:
            yield Hit(0, Content(tr("Nothing found")), lambda: None)


def _resume_collecting() -> None:
    """Turns the garbage collector on, which the command started without. What is loaded by now stays."""
    gc.freeze()
    gc.enable()
