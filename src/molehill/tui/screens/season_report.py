"""A report on the open season, whose rows may lead to its entries."""

from textual.widgets import OptionList

from molehill.tui import keys
from molehill.tui.editing import toggle_mute
from molehill.tui.screens.base import ShowEntry
from molehill.tui.screens.report import ReportScreen
from molehill.tui.session import Session


class SeasonReport(ReportScreen):
    def __init__(self, session: Session, title: str, tab: str = "") -> None:
        super().__init__(session.setup, title, tab, session.season.is_question)
        self.session = session

    def basis(self) -> object:
        return self.session.sight

    def action_undo(self) -> None:
        with self.acting():
            self.session.undo()
            self.say(self.session.notice)


class EntriesReport(SeasonReport):
    BINDINGS = [*keys.JUMPING]

    def footer_keys(self) -> list[str]:
        idle = () if self.body.page.targets else keys.ids(keys.JUMPING)
        return [id for id in super().footer_keys() if id not in idle]

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.action_jump()

    async def action_jump(self, edit: bool = False) -> None:
        await self.built()
        if (place := self.body.target) is not None:
            self.app.pop_screen()
            self.app.screen.post_message(ShowEntry(place, edit))

    async def action_mute(self) -> None:
        await self.built()
        if (place := self.body.target) is not None:
            with self.acting():
                toggle_mute(self.session, place)
                self.say(self.session.notice)
