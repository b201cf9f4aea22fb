"""The season screen's tools: all that leads away from logging. Each loads only when it is asked for."""

from molehill.text import Line, line
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu, items_of
from molehill.tui.panes.lines import LinesPane
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session


class SeasonTools(BaseScreen):
    def __init__(self, session: Session, *panes: LinesPane) -> None:
        super().__init__(*panes)
        self.session = session

    def jump_to(self, place: int, edit: bool) -> None:
        raise NotImplementedError

    def line_to_edit(self) -> int | None:
        raise NotImplementedError

    def say(self, notice: Line) -> None:
        self.session.notice = notice

    def action_tools(self) -> None:
        self.open(Menu("Menu", items_of(keys.TOOLS, self.molehill.keys)))

    def action_settings(self) -> None:
        self.open(Menu("Cast and settings", items_of(keys.SETTINGS, self.molehill.keys)))

    def action_change(self, setting: str) -> None:
        from molehill.tui.forms.settings import FORMS

        self.open(FORMS[setting](self.session))

    def action_flip(self, switch: str) -> None:
        setattr(self.session, switch, not getattr(self.session, switch))
        self.say([])
        self.redraw()

    def action_export(self) -> None:
        self.open(Menu("Export", items_of(keys.EXPORTS, self.molehill.keys)))

    def action_export_as(self, format_name: str) -> None:
        from molehill.tui.forms.files import export

        self.open(export(self.session, format_name))

    def action_save_as(self) -> None:
        from molehill.tui.forms.files import save_as

        self.open(save_as(self.session))

    def action_editor(self) -> None:
        from molehill.tui.editor import edit

        file = self.session.file
        with self.acting():
            if file.is_example:
                file.save_own_copy()
                self.session.moved_house()
            try:
                edit(self.app, file.path, file.problems[0].line if file.problems else self.line_to_edit())
            finally:
                self.session.refresh()

    def action_insight(self, tab: str) -> None:
        from molehill.tui.screens.insight import InsightScreen

        self.app.push_screen(InsightScreen(self.session, tab, self.jump_to))

    def action_review(self, knows_mole: bool = False) -> None:
        from molehill.tui.screens.review import ReviewScreen

        shown = self.molehill.keys.shown
        if not self.session.season.reveal:
            self.say(
                line(f"The review needs the mole: log the reveal with {shown('more')} {shown('reveal')}.")
            )
            self.redraw()
        elif knows_mole or self.session.timeline.season.reveal:
            self.app.push_screen(ReviewScreen(self.session, self.jump_to))
        else:
            choices = [Item("y", "yes, show it", "review(True)"), Item("n", "no", lambda: None)]
            self.open(
                Menu("Spoiler", choices, "The review names the mole and shows the whole season. Go on?")
            )

    def action_learn(self, with_this: bool | None = None) -> None:
        from molehill.tui.screens.learn import LearnScreen

        if with_this is None and self.session.season.reveal and not self.session.timeline.season.reveal:
            choices = [
                Item("y", "yes, count it", "learn(True)"),
                Item("n", "no, only my other seasons", "learn(False)"),
            ]
            self.open(Menu("Spoiler", choices, "What this season teaches may give its mole away. Count it?"))
        else:
            self.app.push_screen(LearnScreen(self.session, with_this is not False))

    def action_rates(self) -> None:
        from molehill.tui.screens.rates import RatesScreen

        self.app.push_screen(RatesScreen(self.session))

    def action_problems(self) -> None:
        from molehill.tui.screens.problems import ProblemsScreen

        self.app.push_screen(ProblemsScreen(self.session.file.path, self.session))

    def action_versions(self) -> None:
        from molehill.tui.screens.versions import VersionsScreen

        self.app.push_screen(VersionsScreen(self.session.file.path, self.session))
