"""What the menu does with an open season: its settings, its exports, and the screens that report on it."""

from importlib import import_module
from typing import Any

from molehill.language import tr
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session

# The module and the class of the screens that take the session. Each loads when it is first asked for.
_SCREENS = {
    "zoom": ("zoom", "ZoomScreen"),
    "sets": ("sets", "SetsScreen"),
    "problems": ("problems", "ProblemsScreen"),
    "insight": ("reports.explaining", "InsightScreen"),
    "notebook": ("reports.explaining", "NotebookScreen"),
    "week": ("reports.week", "WeekScreen"),
    "review": ("reports.scoring", "ReviewScreen"),
    "learn": ("reports.scoring", "LearnScreen"),
}


class ScreenWithTools(BaseScreen):
    """A screen with the menu's actions, which need a session and none of the panes."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.setup, session.season.wording)
        self.session = session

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
        self.announce("")

    def action_face_value(self) -> None:
        self.session.switch_face_value()
        self.announce("")

    async def action_export_as(self, format_name: str) -> None:
        from molehill.tui.forms.files import export

        await self.open(export(self.session, format_name))

    async def action_share(self) -> None:
        from molehill.views.exports import chat_text

        export_keys = self.session.keymap.keys_for("menu", "export", "export_text")
        await self.copy(chat_text(self.session.timeline), export_keys)

    async def action_copy_lines(self) -> None:
        from molehill.store.lines.facts import facts_as_lines

        export_keys = self.session.keymap.keys_for("menu", "export", "export_lines")
        await self.copy(facts_as_lines(self.session.timeline.season, self.session.episode), export_keys)

    async def action_save_as(self) -> None:
        from molehill.tui.forms.files import save_as

        await self.open(save_as(self.session))

    def _screen(self, name: str, *arguments: object) -> Any:
        module, screen = _SCREENS[name]
        return getattr(import_module(f"molehill.tui.screens.{module}"), screen)(self.session, *arguments)

    def action_show(self, name: str, *arguments: object) -> None:
        self.app.push_screen(self._screen(name, *arguments))

    async def action_find(self) -> None:
        await self.app.push_screen(notebook := self._screen("notebook", "find"))
        await notebook.action_find()

    async def action_review(self) -> None:
        if not self.session.season.reveal:
            words = self.wording.tr("The review needs the mole: log the reveal with {keys}.")
            self.announce(words.format(keys=self.session.keymap.keys_for("more", "reveal")))
        elif self.session.timeline.season.reveal:
            self.action_show("review")
        else:
            question = self.wording.tr("The review names the mole and shows the whole season. Go on?")
            choices = [Item("y", tr("yes, show it"), "show('review')"), Item("n", tr("no"))]
            await self.open(Menu(tr("Spoiler"), choices, question))

    async def action_learn(self) -> None:
        if self.session.season.reveal and not self.session.timeline.season.reveal:
            choices = [
                Item("y", tr("yes, count it"), "show('learn')"),
                Item("n", tr("no, only my other seasons"), "show('learn', False)"),
            ]
            question = tr("What this season teaches may give its mole away. Count it?")
            await self.open(Menu(tr("Spoiler"), choices, question))
        else:
            self.action_show("learn")

    def action_rates(self) -> None:
        from molehill.tui.screens.rates import RatesScreen

        self.app.push_screen(RatesScreen(self.setup, self.session))

    def action_versions(self) -> None:
        from molehill.tui.screens.versions import VersionsScreen

        self.app.push_screen(VersionsScreen(self.setup, self.session.file.path, self.session))
