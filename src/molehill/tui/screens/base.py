"""What every screen has: a footer, a notice, and an area in which a form or a menu opens."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual.actions import parse
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalGroup
from textual.message import Message
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.system import clipboard
from molehill.text import Cell, styled
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.forms.panel import Panel
from molehill.tui.keymap import NO_KEY, Setup
from molehill.tui.widgets.key_bar import KeyBar
from molehill.wording import Wording


@dataclass(eq=False, repr=False)
class OpenSeason(Message):
    """Asks the app to open a season's file."""

    path: Path
    is_example: bool = False


@dataclass(eq=False, repr=False)
class ShowEntry(Message):
    """Asks the main screen to put the log's cursor on an entry."""

    place: int
    edit: bool


class BaseScreen(Screen[None], inherit_bindings=False):
    """A screen with at most one open panel, which then has the keys. Its own keys come from `keys.py`."""

    BINDINGS = [*keys.EVERYWHERE]
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    # The widgets that gain and lose the focus repaint themselves.
    focused: reactive[Widget | None] = reactive(None, repaint=False)

    def __init__(self, setup: Setup, wording: Wording = Wording.SHOW) -> None:
        super().__init__()
        self.setup, self.wording = setup, wording
        self.panel: Panel | None = None
        self.panel_area = VerticalGroup(id="panel-area")
        self._key_bar: KeyBar | None = None
        self.notice: Cell = ""
        self._panes: Sequence[Widget] = ()
        self._pane_in_use: Widget | None = None

    def key_bar(self) -> Widget:
        """Makes the footer, for the screen to mount."""
        self._key_bar = KeyBar()
        return self._key_bar

    def key_groups(self) -> keys.Groups:
        """This screen's keys under their headings, for help and the palette."""
        raise NotImplementedError

    def palette_keys(self) -> list[Binding]:
        return keys.flat(self.key_groups())

    def footer_keys(self) -> list[str]:
        """The ids of the keys in the footer. Those at the end are the first to go when there is no room."""
        return keys.ids(self.palette_keys())

    def redraw(self) -> None:
        """Brings everything on the screen up to date."""
        if self._key_bar and self._key_bar.is_mounted:
            self._key_bar.bindings_changed(self)

    def recolour(self) -> None:
        """Makes anew what was made in the colours of the previous theme."""
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # A new screen has just been styled.
        event.refresh_styles &= self.stack_updates > 0
        self.redraw()

    def on_resize(self) -> None:
        self.refresh_bindings()

    def show_notice(self, notice: Cell) -> None:
        self.notice = notice

    def announce(self, notice: Cell) -> None:
        """Sets the notice, and redraws."""
        self.show_notice(notice)
        self.redraw()

    async def copy(self, text: str, export_keys: str) -> None:
        """Puts `text` on the clipboard. If that may have failed, the notice points to `export_keys`."""
        # The terminal is asked too, but never says whether it did.
        self.app.copy_to_clipboard(text)
        if await asyncio.to_thread(clipboard.copy_text, text):
            self.announce(styled(tr("Copied. Paste it in your chat."), "good"))
        else:
            words = tr("No clipboard could be reached. If pasting gives nothing, {keys} writes it to a file.")
            self.announce(styled(words.format(keys=export_keys), "warn"))

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Shows a refusal as a notice, and redraws either way."""
        try:
            yield
        except MolehillError as error:
            self.show_notice(styled(str(error), "bad"))
        self.redraw()

    @property
    def is_question(self) -> bool:
        return self.wording is Wording.QUESTION

    def applies(self, id: str) -> bool:
        """Whether the key with this id is of use here."""
        return not (self.is_question and id in keys.ONLY_FOR_THE_SHOW)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.panel and self.applies(_ids_by_action().get((action, parameters), ""))

    def words_for(self, binding: Binding) -> tuple[str, str]:
        """A key's label and its line of help, in this screen's wording."""
        return self.wording.tr(binding.description), self.wording.tr(binding.tooltip)

    def menu(self, title: str, groups: keys.Groups) -> Panel:
        """A menu of those of these keys that apply."""

        def item(binding: Binding) -> Item:
            label, help = self.words_for(binding)
            return Item(self.setup.keymap.of(str(binding.id))[0], label, binding.action, help)

        columns = {
            tr(heading): [item(each) for each in group if self.applies(str(each.id))]
            for heading, group in groups.items()
        }
        return Menu(title, columns)

    @property
    def live_bindings(self) -> dict[str, ActiveBinding]:
        """Every key that does something now."""
        return super().active_bindings

    def letter_keys(self) -> dict[str, str]:
        """The id of what each character does now."""
        if self.panel:
            return self.panel.letter_keys()
        return {key: str(each.binding.id) for key, each in self.live_bindings.items()}

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What the footer shows: in order, in the viewer's language, and as many as fit."""
        live = {each.binding.id: each for key, each in reversed(self.live_bindings.items()) if key != NO_KEY}
        if self.panel:
            labels = self.panel.key_labels()
        else:
            labels = {id: self.words_for(keys.ALL[id])[0] for id in (*self.footer_keys(), "help")}
        shown = [_labelled(live[id], label) for id, label in labels.items() if id in live]
        widths = [
            cell_len(f"{self.app.get_key_display(each.binding)} {each.binding.description}  ")
            for each in shown
        ]
        # The last, which is help or the way out, always stays.
        while len(shown) > 1 and sum(widths) > self.app.size.width + 1:
            del shown[-2], widths[-2]
        return {each.binding.key: each for each in shown}

    def use_panes(self, *panes: Widget) -> None:
        """Names the widgets that have the focus while no panel is open, and gives it to the first."""
        self._panes = panes
        self.focus_pane(panes[0])

    @property
    def pane_in_use(self) -> Widget | None:
        """The pane that has the focus, or that gets it back when the panel closes."""
        return self.focused if self.focused in self._panes else self._pane_in_use

    def focus_pane(self, pane: Widget) -> None:
        self._pane_in_use = pane
        if not self.panel:
            self.set_focus(pane, scroll_visible=False)

    async def open(self, panel: Panel | None) -> None:
        """Shows a panel, or closes the open one. A panel's opener waits out of sight."""
        before, self._pane_in_use, self.panel = self.panel, self.pane_in_use, panel
        for pane in self._panes:
            pane.can_focus = panel is None
        if before:
            before.display = False
        if panel:
            panel.display = True
            if not panel.is_attached:
                await self.panel_area.mount(panel)
            panel.follow_season()
            panel.take_focus()
        elif self._pane_in_use:
            self.focus_pane(self._pane_in_use)
        for other in self.panel_area.query_children(Panel):
            if other is not panel and not (panel and other is panel.opener):
                await other.remove()
        self.redraw()

    async def make_way_for_a_paste(self) -> None:
        """Opens the form that takes a paste on this screen, if there is one."""

    async def action_back(self) -> None:
        self.app.pop_screen()

    async def on_panel_closed(self, event: Panel.Closed) -> None:
        if isinstance(event.outcome, str):
            await self.open(None)
            await self.app.run_action(event.outcome, self)
        else:
            await self.open(event.outcome)


def _labelled(active: ActiveBinding, label: str) -> ActiveBinding:
    binding = replace(active.binding, description=label, show=True, tooltip="")
    return active._replace(binding=binding, tooltip="")


@cache
def _ids_by_action() -> dict[object, str]:
    return {parse(binding.action)[1:]: id for id, binding in keys.ALL.items()}
