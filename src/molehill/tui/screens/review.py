"""The review of this season, or of all the viewer's finished ones."""

from collections.abc import Callable

from molehill.analysis.review import review
from molehill.tui import keys
from molehill.tui.screens.learn import LearnScreen, finished_seasons
from molehill.tui.screens.report import EntriesScreen
from molehill.tui.session import Session
from molehill.views.page import Page
from molehill.views.review import sections

_OF_ONE = ("Score", "Rivals", "Clues", "Trail")
_OF_ALL = ("Score", "Rivals", "Clues", "Calibration")


class ReviewScreen(EntriesScreen):
    BINDINGS = [*keys.REVIEW]
    own_keys = (*keys.REVIEW, *keys.JUMPING)

    def __init__(self, session: Session, jump_to: Callable[[int, bool], None]) -> None:
        super().__init__("Review", _OF_ONE, session, jump_to)

    def subject(self) -> object:
        return self.tab, self.tabs

    def build(self, tab: str, width: int, height: int) -> Page:
        pooled = self.tabs == _OF_ALL
        seasons = [self.session.season, *(finished_seasons(self.session) if pooled else ())]
        parts = sections(review(seasons), height, self.molehill.ascii_only)
        page = Page(width)
        parts.get(tab, parts["Score"])(page)
        if pooled:
            page.targets = {}
        return page

    def action_all_seasons(self) -> None:
        position = self.tabs.index(self.tab)
        self.report_title, self.tabs = (
            ("Review", _OF_ONE) if self.tabs == _OF_ALL else ("Review of all seasons", _OF_ALL)
        )
        self.tab = self.tabs[position]
        self.redraw()

    def action_learn(self) -> None:
        self.app.push_screen(LearnScreen(self.session))
