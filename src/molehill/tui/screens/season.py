"""The main screen: the candidates, the chart, the evidence and the log."""

import asyncio
from importlib import import_module
from itertools import chain

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.widget import Widget

from molehill.language import tr
from molehill.text import Cell, styled
from molehill.tui import keys
from molehill.tui.editing import delete, reorder, toggle_mute
from molehill.tui.external_editor import edit
from molehill.tui.forms.panel import EntryMoved, EntryPreviewed, EntrySaved, Panel
from molehill.tui.panes.candidates import CandidatesPane
from molehill.tui.panes.chart import ChartPane
from molehill.tui.panes.evidence import EvidencePane
from molehill.tui.panes.log import LogPane
from molehill.tui.panes.top_bar import TopBar
from molehill.tui.screens.base import ShowEntry
from molehill.tui.screens.season_tools import ScreenWithTools
from molehill.tui.season_view import SECONDS_BETWEEN_POLLS
from molehill.tui.session import Session

_IN_THE_FOOTER = "line suspicious test undo menu more clears split why task face_value"


class SeasonScreen(ScreenWithTools):
    """Lays the panes out, keeps them in step with the session, and acts on the entries in them."""

    BINDINGS = [*keys.SEASON]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-usual"), (96, "-wide"), (118, "-roomy"), (150, "-vast")]
    VERTICAL_BREAKPOINTS = [(0, "-low"), (33, "-tall")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.top_bar, self.chart = TopBar(session), ChartPane(session)
        self.candidates = CandidatesPane(session)
        self.evidence, self.log_pane = EvidencePane(session), LogPane(session)
        self._grid = Grid(id="panes")
        self._was_in_log = False
        # The room for the footer, which comes after the first frame.
        self.styles.padding = (0, 0, 1, 0)
        # Textual would set these after the first frame, and then paint it again.
        axes = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for length, breakpoints in zip(self.app.size, axes, strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= length)[1], update=False)

    def compose(self) -> ComposeResult:
        yield self.top_bar
        with self._grid:
            yield from (self.candidates, self.chart, *self._lower_panes)
        yield self.panel_area

    @property
    def _is_roomy(self) -> bool:
        width, height = self.app.size
        return width >= self.HORIZONTAL_BREAKPOINTS[-2][0] and height >= self.VERTICAL_BREAKPOINTS[-1][0]

    @property
    def _lower_panes(self) -> tuple[Widget, Widget]:
        """The two lower panes, left to right. With room, a form on the right gets the chart's width."""
        return (self.log_pane, self.evidence) if self._is_roomy else (self.evidence, self.log_pane)

    def on_mount(self) -> None:
        self.use_panes(self.candidates, self.log_pane)
        self.set_interval(SECONDS_BETWEEN_POLLS, self._poll_file)
        if self.session.file.has_recovered:
            self.show_notice(styled(tr("Put back what waited since last time."), "good"))
        self.call_after_refresh(lambda: self.run_worker(self._load_the_rest()))

    async def _load_the_rest(self) -> None:
        """Loads and shows all that the first frame can do without."""
        await self.chart.start_drawing()
        self.log_pane.is_ready = self.evidence.is_ready = True
        with self.app.batch_update():
            self.styles.padding = 0
            await self.mount(self.key_bar())
        self.call_after_refresh(self.redraw)
        self.session.remember()
        await asyncio.to_thread(import_module, "molehill.tui.forms.catalogue")

    def on_resize(self) -> None:
        first, second = self._lower_panes
        if self._grid.children[-1] is first:
            self._grid.move_child(second, after=first)
        self._make_room()

    def _make_room(self) -> None:
        """Hides the lower panes for an open panel, unless there is room for it to lie over the evidence."""
        self.evidence.display = self.log_pane.display = self.panel is None or self._is_roomy

    def _poll_file(self) -> None:
        """Shows an outside edit, if there was one."""
        step = self.log_pane.step
        if not self.session.refresh():
            return
        # If the highlighted entry is gone, e and d must not hit another.
        if step and self._in_log and not self.log_pane.follow(step.entry, step.place):
            self.focus_pane(self.candidates)
        if self.panel:
            self.panel.follow_season()
        getattr(self.app.screen, "redraw", self.redraw)()

    @property
    def _in_log(self) -> bool:
        return self.pane_in_use is self.log_pane

    def redraw(self) -> None:
        # One that was put off may come when the screen is being taken down.
        if not self.log_pane.is_attached:
            return
        self._was_in_log = self._in_log
        self.evidence.entry = self.log_pane.step if self._in_log else None
        for pane in (self.top_bar, self.candidates, self.chart, self.log_pane, self.evidence):
            pane.redraw()
        super().redraw()

    def on_long_list_moved(self) -> None:
        if self._in_log:
            self.evidence.entry = self.log_pane.step
            self.log_pane.redraw()
            self.evidence.redraw()
        else:
            self.candidates.redraw()
            self.chart.redraw()
            self.evidence.follow_highlight()

    def on_descendant_focus(self) -> None:
        if not self.panel and self._in_log != self._was_in_log:
            self.redraw()

    async def on_long_list_chosen(self) -> None:
        if not self.panel:
            await self.action_edit()

    def show_notice(self, notice: Cell) -> None:
        self.session.notice = notice

    def applies(self, id: str) -> bool:
        # An outside edit may have changed what the file is about.
        self.wording = self.session.season.wording
        return super().applies(id)

    def key_groups(self) -> keys.Groups:
        def after(*ids: str) -> str:
            return tr("After {keys}", keys=self.session.keymap.keys_for(*ids))

        return {
            tr("On the main screen"): [*keys.SEASON, *keys.CANDIDATES],
            tr("In the log"): keys.LOG,
            after("more"): keys.flat(keys.MORE),
            after("menu"): keys.flat(keys.TOOLS),
            after("menu", "settings"): keys.flat(keys.SETTINGS),
            after("menu", "export"): keys.flat(keys.EXPORTS),
        }

    def palette_keys(self) -> list[Binding]:
        in_log = keys.LOG if self._in_log and self.log_pane.step else []
        return [*in_log, keys.ALL["line"], *keys.SEASON, *chain(*keys.MENUS)]

    def footer_keys(self) -> list[str]:
        if self._in_log:
            return [*keys.ids(keys.LOG if self.log_pane.step else []), "undo", "pane"]
        return _IN_THE_FOOTER.split()

    async def open(self, panel: Panel | None) -> None:
        self.session.form_hides_odds = bool(panel and panel.hides_odds)
        self.candidates.preview = None
        await super().open(panel)
        self._make_room()

    def on_entry_previewed(self, event: EntryPreviewed) -> None:
        if self.panel and (event.timeline or self.candidates.preview):
            self.candidates.preview = event.timeline
            self.candidates.redraw()

    def on_entry_saved(self, event: EntrySaved) -> None:
        self.log_pane.show_entry(event.place)
        self.focus_pane(self.candidates)

    def on_view_changed(self) -> None:
        self.redraw()

    def on_entry_moved(self, event: EntryMoved) -> None:
        self.log_pane.follow(event.entry, len(self.session.season.log))

    async def on_show_entry(self, event: ShowEntry) -> None:
        session = self.session
        if not any(step.place == event.place for step in session.timeline.steps):
            session.watch(max(session.episode, session.season.log[event.place].episode))
        self.focus_pane(self.log_pane)
        self.log_pane.show_entry(event.place)
        self.announce("")
        if event.edit:
            await self.action_edit()

    async def action_enter(self, id: str) -> None:
        from molehill.tui.forms.catalogue import FORMS

        await self.open(FORMS[id](self.session))

    async def action_line(self, text: str = "") -> None:
        from molehill.tui.forms.catalogue import FORMS

        await self.open(FORMS[""](self.session, text=text))

    async def make_way_for_a_paste(self) -> None:
        await self.action_line()

    async def action_more(self) -> None:
        await self.open(self.menu(tr("Log something else"), keys.MORE))

    def action_episode(self, by: int) -> None:
        self.session.go_to(self.session.episode + by)
        self.session.remember()
        self.log_pane.cursor = 0
        self.announce("")

    def action_next_chart(self) -> None:
        self.session.next_chart()
        self.chart.redraw()

    def action_switch_pane(self) -> None:
        self.focus_pane(self.candidates if self._in_log else self.log_pane)

    def action_dismiss_notice(self) -> None:
        file = self.session.file
        if has_loss := file.damage or file.has_leftovers:
            file.accept_loss()
        self.announce(self.session.where_versions_are if has_loss else "")

    def action_undo(self) -> None:
        with self.showing_errors():
            self.session.undo()

    def action_redo(self) -> None:
        with self.showing_errors():
            self.session.redo()

    async def action_edit(self) -> None:
        from molehill.tui.forms.catalogue import editor_for

        if step := self.log_pane.step:
            await self.open(editor_for(self.session, step))

    def action_mute(self) -> None:
        if step := self.log_pane.step:
            with self.showing_errors():
                toggle_mute(self.session, step.place)

    def action_delete(self) -> None:
        if step := self.log_pane.step:
            with self.showing_errors():
                delete(self.session, step)

    def action_reorder(self, later: bool) -> None:
        if step := self.log_pane.step:
            with self.showing_errors():
                if (place := reorder(self.session, step, later)) is not None:
                    self.log_pane.show_entry(place)

    async def action_move_episode(self) -> None:
        from molehill.tui.forms.entries.move import MoveForm

        if step := self.log_pane.step:
            await self.open(MoveForm(self.session, step))

    def action_editor(self) -> None:
        """Opens the file in the viewer's editor, at its first problem or else at the highlighted entry."""
        session, file, problems = self.session, self.session.file, self.session.problems
        with self.showing_errors():
            if file.is_example:
                file.save_own_copy()
                session.announce_copy()
            session.refresh()
            file.versions.note_seen_outside()
            try:
                edit(self.app, file.path, problems[0].line if problems else self._highlighted_line())
            finally:
                had_unwatched = session.has_unwatched
                session.refresh()
                session.show_problems()
                if not had_unwatched:
                    # What the viewer has just written themselves spoils nothing.
                    session.watch(session.episode)

    def _highlighted_line(self) -> int | None:
        if self._in_log and (step := self.log_pane.step):
            return self.session.file.snapshot.document.line_of(("log", step.place))
        return None
