"""The main screen: the candidates, the chart, the form and the log."""

import asyncio
from collections.abc import Sequence
from importlib import import_module

from textual import events
from textual.binding import Binding
from textual.geometry import Region

from molehill.season.entries import Entry
from molehill.store import edits
from molehill.store.changes import Remove, Target
from molehill.store.preferences import remember_season
from molehill.text import Line, Span, line
from molehill.tui import keys
from molehill.tui.forms.form import Form
from molehill.tui.forms.menu import Menu, items_of
from molehill.tui.panes.candidates import CandidatesPane
from molehill.tui.panes.chart import ChartPane
from molehill.tui.panes.log import LogPane
from molehill.tui.screens import season_words
from molehill.tui.screens.base import BaseScreen, Places
from molehill.tui.screens.season_layout import season_layout
from molehill.tui.screens.season_tools import SeasonTools
from molehill.tui.session import SECONDS_BETWEEN_LOOKS, Session
from molehill.tui.stray_names import LetterRun
from molehill.views.odds_charts import TITLES
from molehill.views.words import gist


class SeasonScreen(SeasonTools):
    BINDINGS = [*keys.SEASON]
    idle_title = "Evidence"

    def __init__(self, session: Session) -> None:
        self.candidates = CandidatesPane(session, self._follow_highlight)
        self.chart = ChartPane(session)
        self.log_pane = LogPane(session, self._follow_highlight)
        super().__init__(session, self.candidates, self.chart, self.log_pane)
        self._letters = LetterRun()
        self._done_before = 0

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look_at_file)
        # By way of the app's queue, since nothing reaches the terminal until the app has started.
        self.app.call_later(self.call_after_refresh, lambda: self.run_worker(self._load_the_rest()))

    async def _load_the_rest(self) -> None:
        """All that the first frame can do without."""
        if not self.session.file.is_example:
            remember_season(self.session.file.path)
        await self.chart.start_drawing()
        for module in ("molehill.tui.forms.catalogue", "filelock"):
            await asyncio.to_thread(import_module, module)

    def _look_at_file(self) -> None:
        highlighted = self.log_pane.step
        if self.session.refresh() and isinstance(self.app.screen, BaseScreen):
            if highlighted and self._in_log:
                self._follow(highlighted.entry, highlighted.place)
            self.app.screen.redraw()

    def _follow(self, entry: Entry, near: int) -> None:
        """Keeps the log's cursor on an entry. If that is gone from view, e and d must not hit another."""
        places = [step.place for step in self.session.timeline.steps if step.entry == entry]
        self.log_pane.show_entry(min(places, key=lambda place: abs(place - near), default=near))
        if not places and not self.form_pane.form:
            self.focused = self.candidates

    def _follow_highlight(self) -> None:
        self.chart.redraw()
        self.form_pane.redraw()

    def heading(self, width: int) -> Line:
        return season_words.top_line(self.session, width)

    def idle_lines(self, width: int, height: int) -> list[Line]:
        return season_words.idle_lines(
            self.session, self.log_pane.step if self._in_log else None, width, height
        )

    @property
    def _in_log(self) -> bool:
        return self.focused is self.log_pane

    def key_groups(self) -> dict[str, Sequence[Binding]]:
        shown = self.molehill.keys.shown
        return {
            "The season": [*keys.SEASON, *keys.CANDIDATES],
            "In the log": keys.LOG,
            f"After {shown('more')}": keys.MORE,
            f"After {shown('menu')}": keys.TOOLS,
            f"After {shown('menu')} {shown('settings')}": keys.SETTINGS,
            f"After {shown('menu')} {shown('export')}": keys.EXPORTS,
        }

    def palette_keys(self) -> list[Binding]:
        in_log = keys.LOG if self._in_log and self.log_pane.step else []
        return [*in_log, *keys.SEASON, *keys.MORE, *keys.TOOLS, *keys.SETTINGS, *keys.EXPORTS]

    def bar_keys(self) -> list[Binding]:
        if self._in_log:
            return [*(keys.LOG if self.log_pane.step else []), keys.ALL["undo"], keys.ALL["pane"]]
        return [binding for binding in keys.SEASON if binding.show]

    def arrange_panes(self, area: Region) -> Places:
        form_rows = (lambda width: len(self.form_pane.form_lines(width))) if self.form_pane.form else None
        layout = season_layout(area, len(self.session.timeline.odds), form_rows)
        return dict(zip((*self.panes, self.form_pane), layout, strict=True))

    def open(self, form: Form | None) -> None:
        session = self.session
        session.form_hides_odds = bool(form and form.hides_odds)
        if session.just_logged is not None:
            self.log_pane.show_entry(session.just_logged)
            self.focused, session.just_logged = self.candidates, None
        moved, session.just_moved = session.just_moved, None
        self.form_pane.open(form)
        if moved:
            self._follow(moved, len(session.season.log))
        self.redraw()

    async def take(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Key) and self._is_stray_name(event):
            self.redraw()
            return True
        return await super().take(event)

    def _is_stray_name(self, event: events.Key) -> bool:
        """Keeps a name that is typed without its s from acting as keys."""
        session, run, form, letter = self.session, self._letters, self.form_pane.form, event.character or ""
        names, clue_key = session.timeline.odds, session.keys.shown("suspicious")
        if not letter.isalpha():
            name, run.letters = run.spells(names), ""
            if form and name and event.key == "enter":
                form.error = (
                    f"That spelt {name}. For a clue, press Esc and then {clue_key}; Enter again saves this."
                )
                return True
            return False
        run.add(letter, may_start=not form)
        if form:
            return False
        if not run.starts(names):
            run.letters = letter
        if len(run.letters) == 1:
            self._done_before = len(session.file.done)
            return False
        live = [*keys.EVERYWHERE, *keys.SEASON, *keys.LOG * self._in_log]
        if all(session.keys.is_taken(each, live) for each in run.letters):
            return False
        # The first letter may have been a key that changed the season.
        if drift := len(session.file.done) - self._done_before:
            with self.acting():
                (session.undo if drift > 0 else session.redo)()
        session.highlighted = run.starts(names) or session.highlighted
        self.say(line("For a clue, press ", Span(clue_key, "accent bold"), " first."))
        return True

    def _open_entry_form(self, kind: str, target: Target | None = None) -> None:
        from molehill.tui.forms.catalogue import FORMS

        self.open(FORMS[kind](self.session, target))

    def action_enter(self, kind: str) -> None:
        self._open_entry_form(kind)

    def action_more(self) -> None:
        self.open(Menu("Log something else", items_of(keys.MORE, self.molehill.keys)))

    def action_episode(self, by: int) -> None:
        self.session.view(self.session.episode + by)
        self.log_pane.cursor = 0
        self.say([])
        self.redraw()

    def action_next_chart(self) -> None:
        kinds = [
            kind
            for kind in TITLES
            if kind != "polls" or self.session.charts.polls or kind == self.session.chart
        ]
        self.session.chart = kinds[(kinds.index(self.session.chart) + 1) % len(kinds)]
        self.redraw()

    def action_switch_pane(self) -> None:
        self.focused = self.candidates if self._in_log else self.log_pane
        self.say([])
        self.redraw()

    def action_undo(self) -> None:
        with self.acting():
            self.session.undo()

    def action_redo(self) -> None:
        with self.acting():
            self.session.redo()

    def jump_to(self, place: int, edit: bool) -> None:
        self.focused = self.log_pane
        self.log_pane.show_entry(place)
        self.say([])
        if edit:
            self.action_edit()

    def line_to_edit(self) -> int | None:
        step = self.log_pane.step
        return (
            self.session.file.snapshot.document.line_of(("log", step.place))
            if step and self._in_log
            else None
        )

    def _highlighted_entry(self) -> Target | None:
        step = self.log_pane.step
        return edits.target_at(self.session.file.snapshot, step.place) if step else None

    def _gist_of(self, target: Target) -> str:
        return gist(self.session.season.log[target.near])

    def action_edit(self) -> None:
        if target := self._highlighted_entry():
            self._open_entry_form(self.session.season.log[target.near].kind, target)

    def action_mute(self) -> None:
        if step := self.log_pane.step:
            with self.acting():
                self.session.toggle_mute(step.place)

    def action_delete(self) -> None:
        if target := self._highlighted_entry():
            with self.acting():
                self.session.apply(f"Deleted {self._gist_of(target)}", lambda _: Remove(target))

    def action_reorder(self, later: bool) -> None:
        if target := self._highlighted_entry():
            with self.acting():
                label = f"Moved {self._gist_of(target)} {'later' if later else 'earlier'}"
                self.session.apply(label, lambda now: edits.move_within_episode(now, target, later))
                self.log_pane.cursor += -1 if later else 1

    def action_move_episode(self) -> None:
        from molehill.tui.forms.move import MoveForm

        if target := self._highlighted_entry():
            self.open(MoveForm(self.session, target))
