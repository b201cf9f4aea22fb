"""The keys of a screen, from its bindings."""

from collections.abc import Mapping, Sequence

from textual.binding import Binding

from molehill.store.places import config_file, seasons_folder, shown_path
from molehill.text import Span, dim, fit, line, wrap
from molehill.tui import keys
from molehill.tui.screens.report import ReportScreen
from molehill.views.page import Page

_IN_A_FORM = {
    "names": "Type their starts. With none typed, a form takes the marked or else the highlighted",
    "↑ ↓": "The strength, the chance or the choice that the key bar names",
    "Tab": "The next field. A tag completes as you type; end it with a space to keep it as it is",
    "Enter, Esc": "Save, from any field; leave without saving",
}
_COLUMNS = {
    "odds": "The chance of being the mole, with your numbers taken at face value",
    "±": "The change since the episode before, in points",
    "cautious": "The chance if your clues may be worth less than you think. Bet on these",
    "!": "In the log: something that your odds did not expect",
}
_KEY_WIDTH = 15


class HelpScreen(ReportScreen):
    def __init__(self, groups: Mapping[str, Sequence[Binding]], about_a_season: bool) -> None:
        super().__init__("Help")
        self.groups, self.about_a_season = groups, about_a_season

    def _rows(self, bindings: Sequence[Binding]) -> dict[str, str]:
        of = self.molehill.keys.of
        return {" ".join(map(keys.shown_key, of(str(each.id)))): each.tooltip for each in bindings}

    def build(self, tab: str, width: int, height: int) -> Page:
        sections = [(title, self._rows(bindings)) for title, bindings in self.groups.items()]
        everywhere = self._rows(keys.EVERYWHERE) | {
            "ctrl+p": "The palette: find any action by name, or change the theme"
        }
        sections.insert(1, ("Everywhere", everywhere))
        if self.about_a_season:
            sections[2:2] = [("In a form", _IN_A_FORM), ("What the numbers mean", _COLUMNS)]
        page = Page(width)
        for title, rows in sections:
            page.heading(title)
            for pressed, words in rows.items():
                page.add(
                    wrap(line(fit(Span(pressed, "bold"), _KEY_WIDTH - 1), " ", words), width, _KEY_WIDTH)
                )
        page.gap()
        page.say(dim(f"New seasons are kept in {shown_path(seasons_folder())}"))
        page.say(dim(f"Keys can be changed in {shown_path(config_file())}"))
        return page

    def bar_keys(self) -> list[Binding]:
        return [keys.ALL["down"], keys.ALL["page_down"], keys.ALL["back"]]
