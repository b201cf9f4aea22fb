"""A screen of pages under tabs. The pages are worked out in a thread, so that no key waits for them."""

import asyncio
from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Label, Tab, Tabs

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.text import Cell, dim, line, styled
from molehill.tui import keys
from molehill.tui.editing import toggle_mute
from molehill.tui.keymap import Setup
from molehill.tui.screens.base import BaseScreen, ShowEntry
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Paragraphs
from molehill.tui.widgets.lists import PageView
from molehill.views.page import Page, Section
from molehill.views.words import episode_title
from molehill.wording import Wording

_MOST_TABS = 6
_SECONDS_BEFORE_SAYING_SO = 0.15
# What the bars, the frame and the cursor's gutter take of the screen.
_MARGIN = 4


class ReportScreen(BaseScreen):
    """Shows one page at a time. A subclass has several `sections`, or else a single `page`."""

    BINDINGS = [keys.BACK, *keys.TABS]
    own_keys: Sequence[Binding] = ()

    def __init__(self, setup: Setup, title: str, tab: str = "", wording: Wording = Wording.SHOW) -> None:
        super().__init__(setup, wording)
        self.heading, self.tab = title, tab
        self.body, self._tabs, self._notice = PageView(), TabRow(), Paragraphs("notice", "framed")
        self._title_label = Label(id="title")
        self._labels: dict[str, str] = {}
        self._sections: tuple[object, Sequence[Section]] | None = None
        self._built_for: tuple[object, ...] = (None,)
        self._is_built = asyncio.Event()
        self._is_built.set()

    def sections(self, height: int) -> Sequence[Section]:
        """The tabs. This runs in a thread, as do their pages, and may raise MolehillError."""
        return [Section("page", "", self.page)]

    def page(self, width: int) -> Page:
        raise NotImplementedError

    def subject(self) -> object:
        """What the pages are about. When this changes, they are made again and shown from the top."""

    def inputs(self) -> object:
        """What the pages are worked out from. When this changes, they are made again where they stand."""

    def footnote(self) -> Sequence[Cell]:
        """What stands under the page while there is no notice."""
        return ()

    def other_panes(self) -> Sequence[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._title_label, self._tabs, classes="bar")
        yield from (self.body, *self.other_panes())
        with self.panel_area:
            yield self._notice
        yield self.key_bar()

    def on_mount(self) -> None:
        self.use_panes(self.body, *self.other_panes())
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def key_groups(self) -> keys.Groups:
        tabs = keys.TABS if len(self._labels) > 1 else []
        bindings = [each for each in (keys.BACK, *tabs, *self.own_keys) if self.applies(str(each.id))]
        return {self.heading: bindings}

    def footer_keys(self) -> list[str]:
        backwards = ("previous_tab", "previous_candidate", "jump_undo")
        return [id for id in super().footer_keys() if id not in backwards]

    def recolour(self) -> None:
        self.body.show(self.body.page, from_top=False)
        super().recolour()

    def redraw(self) -> None:
        if self._is_built.is_set() and self._built_for != self._wanted():
            self._is_built.clear()
            self.run_worker(self._catch_up())
        self._title_label.update(line(self.heading))
        if self.panel:
            self._notice.show([])
        else:
            self._notice.show([self.notice] if self.notice else self.footnote())
        super().redraw()

    async def built(self) -> None:
        """Waits until the page is up to date."""
        await self._is_built.wait()

    def _wanted(self) -> tuple[object, ...]:
        """All that the page depends on. It starts from the top if the first item changes."""
        return (self.tab, self.subject()), self.inputs(), self.app.size

    async def _catch_up(self) -> None:
        """Builds and shows pages until the one on view is the one that is wanted."""
        while self._built_for != (wanted := self._wanted()):
            is_new, tab = wanted[0] != self._built_for[0], self.tab
            building = asyncio.ensure_future(asyncio.to_thread(self._build, tab, *self.app.size))
            if not (await asyncio.wait([building], timeout=_SECONDS_BEFORE_SAYING_SO))[0] and is_new:
                waiting = Page.of_paragraph(dim(tr("Working it out…")), self.app.size.width)
                self.body.show(waiting, from_top=True)
            page, labels = await building
            if self not in self.app.screen_stack:
                return
            self.body.show(page, from_top=is_new)
            self._built_for = wanted
            self._labels = labels
            self._tabs.offer(labels, self.open_tab)
        self._is_built.set()
        self.redraw()

    def _build(self, tab: str, width: int, height: int) -> tuple[Page, dict[str, str]]:
        """A tab's page, and the labels of all the tabs."""
        width, key = max(20, width - _MARGIN), (self.subject(), self.inputs(), height)
        try:
            if not self._sections or self._sections[0] != key:
                self._sections = key, self.sections(height - _MARGIN)
            sections = {section.id: section for section in self._sections[1]}
            page = sections.get(tab, self._sections[1][0]).page(width)
            return page, {id: section.label for id, section in sections.items()}
        except MolehillError as error:
            return Page.of_paragraph(styled(str(error), "bad"), width), {}

    @property
    def open_tab(self) -> str:
        return self.tab if self.tab in self._labels else next(iter(self._labels), self.tab)

    def show_tab(self, tab: str) -> None:
        self.tab, self.notice = tab, ""
        self.redraw()

    def on_tabs_tab_activated(self) -> None:
        if (tab := self._tabs.chosen) and tab != self.open_tab and self._is_built.is_set():
            self.show_tab(tab)

    async def action_tab(self, by: int) -> None:
        if not self._labels:
            await self.built()
        if ids := list(self._labels):
            self.show_tab(ids[(ids.index(self.open_tab) + by) % len(ids)])


class SeasonReport(ReportScreen):
    """A report on the open season. Its title is the episode on view, unless it is given one."""

    def __init__(self, session: Session, tab: str = "", title: str = "") -> None:
        title = title or episode_title(session.season, session.episode)
        super().__init__(session.setup, title, tab, session.season.wording)
        self.session = session

    def inputs(self) -> object:
        return self.session.derived

    def action_undo(self) -> None:
        with self.showing_errors():
            self.session.undo()
            self.show_notice(self.session.notice)


class EntriesReport(SeasonReport):
    """A report whose rows may stand for entries, which can be muted or found in the log."""

    BINDINGS = [*keys.JUMPING]

    def footer_keys(self) -> list[str]:
        idle = () if self.body.page.targets else keys.ids(keys.JUMPING)
        return [id for id in super().footer_keys() if id not in idle]

    async def on_option_list_option_selected(self) -> None:
        await self.action_jump()

    async def action_jump(self, edit: bool = False) -> None:
        await self.built()
        if (place := self.body.target) is not None:
            self.app.pop_screen()
            self.app.screen.post_message(ShowEntry(place, edit))

    async def action_mute(self) -> None:
        await self.built()
        if (place := self.body.target) is not None:
            with self.showing_errors():
                toggle_mute(self.session, place)
                self.show_notice(self.session.notice)


class TabRow(Tabs, can_focus=False):
    """A report's tabs. The screen has their keys, so that the page keeps the focus.

    They are all there from the start, as adding them later would race with a key that closes the screen.
    """

    DEFAULT_CSS = """
    TabRow {
        width: 1fr;
        height: 1;
    }

    TabRow Underline {
        display: none;
    }

    TabRow Tab {
        color: $foreground 70%;
    }

    TabRow Tab.-active {
        color: $text-accent;
        text-style: bold reverse;
    }
    """

    def __init__(self) -> None:
        self._slots = [Tab("", id=f"slot-{number}", classes="-hidden") for number in range(_MOST_TABS)]
        super().__init__(*self._slots)
        self._ids: dict[str | None, str] = {}

    @property
    def chosen(self) -> str | None:
        return self._ids.get(self.active)

    def offer(self, labels: Mapping[str, str], chosen: str) -> None:
        """Shows a tab for each of `labels`, which go by their ids. A single one needs no tab."""
        ids = list(labels) if len(labels) > 1 and len(self.query(Tab)) == _MOST_TABS else []
        self._ids = {slot.id: id for slot, id in zip(self._slots[: len(ids)], ids, strict=True)}
        for slot in self._slots:
            slot.set_class(slot.id not in self._ids, "-hidden")
            if (id := self._ids.get(slot.id)) and slot.label_text != labels[id]:
                slot.label = line(labels[id])
            if id == chosen:
                with self.prevent(Tabs.TabActivated):
                    self.active = str(slot.id)
