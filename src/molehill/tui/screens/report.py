"""A screen of pages under tabs. The pages are worked out off the main thread, so that no key waits."""

import asyncio
from collections.abc import Callable, Sequence

from textual.binding import Binding

from molehill.errors import MolehillError
from molehill.text import Line, Span, clip, dim, join, line, width_of
from molehill.tui import keys
from molehill.tui.panes.lines import LinesPane
from molehill.tui.panes.page import PagePane
from molehill.tui.screens.base import FRAME, BaseScreen
from molehill.tui.session import Session
from molehill.views.page import Page

_SECONDS_BEFORE_SAYING_SO = 0.15


def tabs_line(title: str, tabs: Sequence[str], chosen: str, width: int) -> Line:
    cells = [Span(f" {tab} ", "accent bold reverse") if tab == chosen else dim(f" {tab} ") for tab in tabs]
    whole = line(Span(f" {title} ", "accent bold"), join(cells, "") if len(tabs) > 1 else "")
    return (
        whole
        if width_of(whole) <= width
        else clip(line(Span(f" {chosen} ", "accent bold reverse"), dim(" ←→")), width)
    )


class ReportScreen(BaseScreen):
    BINDINGS = [*keys.REPORT]
    own_keys: Sequence[Binding] = ()

    def __init__(self, title: str, tabs: Sequence[str] = ("",), *other_panes: LinesPane) -> None:
        self.body = PagePane()
        super().__init__(self.body, *other_panes)
        self.report_title, self.tabs, self.tab = title, tabs, tabs[0]
        self._built: object = None
        self._built_subject: object = None
        self._is_building = False

    def build(self, tab: str, width: int, height: int) -> Page:
        """Runs in a thread. May raise MolehillError."""
        raise NotImplementedError

    def subject(self) -> object:
        """What the page is about. When this changes, the page is built again and shown from its top."""
        return self.tab

    def basis(self) -> object:
        """When this changes, the page is built again where it stands."""
        return None

    def heading(self, width: int) -> Line:
        return tabs_line(self.report_title, self.tabs, self.tab, width)

    def key_groups(self) -> dict[str, Sequence[Binding]]:
        tabs = keys.REPORT if len(self.tabs) > 1 else keys.REPORT[:1]
        return {
            self.report_title: [
                binding
                for binding in (*tabs, *self.own_keys)
                if self.check_action(binding.action.split("(")[0], ())
            ]
        }

    def on_resize(self) -> None:
        self.redraw()

    def _wanted(self) -> object:
        return self.subject(), self.basis(), self.app.size

    def redraw(self) -> None:
        if not self._is_building and self._built != self._wanted():
            self._is_building = True
            self.run_worker(self._catch_up())
        super().redraw()

    async def _catch_up(self) -> None:
        while self._built != (wanted := self._wanted()):
            subject, (width, height) = self.subject(), self.app.size
            building = asyncio.ensure_future(
                asyncio.to_thread(self._page, self.tab, max(20, width - FRAME - 2), height - FRAME - 2)
            )
            if (
                not (await asyncio.wait([building], timeout=_SECONDS_BEFORE_SAYING_SO))[0]
                and subject != self._built_subject
            ):
                self.body.show(Page.saying(dim("Working it out…"), width), from_top=True)
                super().redraw()
            self.body.show(await building, from_top=subject != self._built_subject)
            self._built, self._built_subject = wanted, subject
        self._is_building = False
        self.redraw()

    def _page(self, tab: str, width: int, height: int) -> Page:
        try:
            return self.build(tab, width, height)
        except MolehillError as error:
            return Page.saying(Span(str(error), "bad"), width)

    def action_tab(self, by: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + by) % len(self.tabs)]
        self.notice = []
        self.redraw()

    def action_back(self) -> None:
        self.app.pop_screen()


class EntriesScreen(ReportScreen):
    """A report whose rows lead to the season's entries."""

    BINDINGS = [*keys.JUMPING]

    def __init__(
        self, title: str, tabs: Sequence[str], session: Session, jump_to: Callable[[int, bool], None]
    ) -> None:
        super().__init__(title, tabs)
        self.session, self._jump_to = session, jump_to

    def basis(self) -> object:
        return self.session.charts

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A page that is being built again may point at entries that have moved.
        return action not in ("jump", "mute") or (bool(self.body.page.targets) and not self._is_building)

    def action_jump(self, then: str = "") -> None:
        if (place := self.body.target) is not None:
            self.session.view(max(self.session.episode, self.session.season.log[place].episode))
            self._jump_to(place, then == "edit")
            self.app.pop_screen()

    def action_mute(self) -> None:
        if (place := self.body.target) is not None:
            with self.acting():
                self.session.toggle_mute(place)
                self.notice = self.session.notice

    def action_undo(self) -> None:
        with self.acting():
            self.session.undo()
            self.notice = self.session.notice[:1]
