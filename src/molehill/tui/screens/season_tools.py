"""The main screen's tools: all that leads away from logging. Each loads only when it is asked for."""

from molehill.language import tr
from molehill.text import Cell
from molehill.tui import keys
from molehill.tui.editor import edit
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.screens.base import BaseScreen, copied
from molehill.tui.session import Session


class SeasonTools(BaseScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session.setup, session.season.wording)
        self.session = session

    def line_to_edit(self) -> int | None:
        raise NotImplementedError

    def show_notice(self, notice: Cell) -> None:
        self.session.notice = notice

    def applies(self, id: str) -> bool:
        self.wording = self.session.season.wording
        return super().applies(id) and not (self.is_question and id == "face_value")

    async def action_tools(self) -> None:
        await self.open(self.menu(tr("Menu"), keys.TOOLS))

    async def action_settings(self) -> None:
        await self.open(self.menu(tr("Names and settings"), keys.SETTINGS))

    async def action_export(self) -> None:
        await self.open(self.menu(tr("Export"), keys.EXPORTS))

    async def action_change(self, id: str) -> None:
        from molehill.tui.forms.settings import SETTINGS_FORMS

        await self.open(SETTINGS_FORMS[id](self.session))

    def action_flip(self, switch: str) -> None:
        setattr(self.session, switch, not getattr(self.session, switch))
        self.show_notice("")
        self.redraw()

    def action_face_value(self) -> None:
        self.session.switch_face_value()
        self.show_notice("")
        self.redraw()

    async def action_export_as(self, format_name: str) -> None:
        from molehill.tui.forms.files import export

        await self.open(export(self.session, format_name))

    async def action_share(self) -> None:
        from molehill.views.exports import chat_text

        await self._copy(chat_text(self.session.timeline), "export_text")

    async def action_copy_lines(self) -> None:
        from molehill.store.lines.facts import facts_as_lines

        await self._copy(facts_as_lines(self.session.timeline.season, self.session.episode), "export_lines")

    async def _copy(self, text: str, export_key: str) -> None:
        self.show_notice(
            await copied(self.app, text, self.session.keymap.shown("menu", "export", export_key))
        )
        self.redraw()

    async def action_save_as(self) -> None:
        from molehill.tui.forms.files import save_as

        await self.open(save_as(self.session))

    def action_editor(self) -> None:
        file, problems = self.session.file, self.session.problems
        with self.acting():
            if file.is_example:
                file.save_own_copy()
                self.session.announce_copy()
            self.session.refresh()
            file.versions.note_seen_outside()
            try:
                edit(self.app, file.path, problems[0].line if problems else self.line_to_edit())
            finally:
                had_unwatched = self.session.has_unwatched
                self.session.refresh()
                self.session.show_problems()
                if not had_unwatched:
                    # What the viewer has just written themselves spoils nothing.
                    self.session.watch(self.session.episode)

    def action_zoom(self, plays: bool = False) -> None:
        from molehill.tui.screens.zoom import ZoomScreen

        self.app.push_screen(ZoomScreen(self.session, plays))

    def action_sets(self) -> None:
        from molehill.tui.screens.sets import SetsScreen

        self.app.push_screen(SetsScreen(self.session))

    def action_insight(self, tab: str) -> None:
        from molehill.tui.screens.reports.explaining import InsightScreen

        self.app.push_screen(InsightScreen(self.session, tab))

    def action_notebook(self, tab: str) -> None:
        from molehill.tui.screens.reports.explaining import NotebookScreen

        self.app.push_screen(NotebookScreen(self.session, tab))

    async def action_find(self) -> None:
        from molehill.tui.screens.reports.explaining import NotebookScreen

        await self.app.push_screen(screen := NotebookScreen(self.session, "find"))
        await screen.action_find()

    def action_week(self, tab: str) -> None:
        from molehill.tui.screens.reports.week import WeekScreen

        self.app.push_screen(WeekScreen(self.session, tab))

    async def action_review(self, may_spoil: bool = False) -> None:
        from molehill.tui.screens.reports.scoring import ReviewScreen

        if not self.session.season.reveal:
            words = self.wording.tr("The review needs the mole: log the reveal with {keys}.")
            self.show_notice(words.format(keys=self.session.keymap.shown("more", "reveal")))
            self.redraw()
        elif may_spoil or self.session.timeline.season.reveal:
            self.app.push_screen(ReviewScreen(self.session))
        else:
            question = self.wording.tr("The review names the mole and shows the whole season. Go on?")
            choices = [Item("y", tr("yes, show it"), "review(True)"), Item("n", tr("no"))]
            await self.open(Menu(tr("Spoiler"), choices, question))

    async def action_learn(self, with_this: bool | None = None) -> None:
        from molehill.tui.screens.reports.scoring import LearnScreen

        if with_this is None and self.session.season.reveal and not self.session.timeline.season.reveal:
            choices = [
                Item("y", tr("yes, count it"), "learn(True)"),
                Item("n", tr("no, only my other seasons"), "learn(False)"),
            ]
            question = tr("What this season teaches may give its mole away. Count it?")
            await self.open(Menu(tr("Spoiler"), choices, question))
        else:
            self.app.push_screen(LearnScreen(self.session, with_this is not False))

    def action_rates(self) -> None:
        from molehill.tui.screens.rates import RatesScreen

        self.app.push_screen(RatesScreen(self.setup, self.session))

    def action_problems(self) -> None:
        from molehill.tui.screens.problems import ProblemsScreen

        self.app.push_screen(ProblemsScreen(self.session))

    def action_versions(self) -> None:
        from molehill.tui.screens.versions import VersionsScreen

        self.app.push_screen(VersionsScreen(self.setup, self.session.file.path, self.session))
