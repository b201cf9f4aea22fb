"""How sure may I be, and why?"""

from collections.abc import Callable

from molehill.analysis.beliefs import bets_in, dutch_books
from molehill.analysis.lead import examine_lead
from molehill.analysis.why import explain, main_rival
from molehill.tui import keys
from molehill.tui.screens.report import EntriesScreen
from molehill.tui.session import Session
from molehill.views.doubts import beliefs_page, ranges_page, surprises_page
from molehill.views.page import Page
from molehill.views.why import why_page
from molehill.views.words import live_percent, percent

_WHY, _RIVAL, _RANGES, _SURPRISES, _BELIEFS = _TABS = (
    "Why",
    "Head to head",
    "If my numbers are off",
    "Surprises",
    "Beliefs",
)


class InsightScreen(EntriesScreen):
    BINDINGS = [*keys.WHY]
    own_keys = (*keys.WHY, *keys.JUMPING)

    def __init__(self, session: Session, tab: str, jump_to: Callable[[int, bool], None]) -> None:
        super().__init__(f"Episode {session.episode}", _TABS, session, jump_to)
        self.tab = tab
        self.rival: str | None = None

    def subject(self) -> object:
        return self.tab, self.session.highlighted, self.rival

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("candidate", "rival"):
            return self.tab in (_WHY, _RIVAL)
        return super().check_action(action, parameters)

    def _rival_of(self, name: str) -> str | None:
        timeline = self.session.timeline
        return (
            self.rival if self.rival in timeline.odds and self.rival != name else main_rival(timeline, name)
        )

    def build(self, tab: str, width: int, height: int) -> Page:
        charts, name = self.session.charts, self.session.highlighted
        timeline = charts.timeline
        if tab == _RANGES:
            return ranges_page(timeline, width)
        if tab == _SURPRISES:
            return surprises_page(timeline, width)
        if tab == _BELIEFS:
            return beliefs_page(bets_in(timeline), dutch_books(timeline), width)
        if tab == _RIVAL:
            if not (rival := self._rival_of(name)):
                return Page.saying(f"{name} has no rival left.", width)
            return why_page(timeline, explain(timeline, name, rival), None, width)
        page = why_page(timeline, explain(timeline, name), examine_lead(timeline), width)
        page.heading("Cautious odds")
        page.say(
            f"They give {name} {live_percent(charts.cautious.odds, name, timeline.now)}. ",
            f"They count your judgements for about {percent(charts.cautious.trust)} of what you said, ",
            "and the rules and observed facts in full.",
        )
        return page

    def action_candidate(self, by: int) -> None:
        names = self.session.rows()
        self.session.highlighted = names[(names.index(self.session.highlighted) + by) % len(names)]
        self.redraw()

    def action_rival(self) -> None:
        name = self.session.highlighted
        rivals = [other for other in self.session.timeline.now.game.playing if other != name]
        current = self._rival_of(name)
        if self.tab == _RIVAL and current in rivals:
            self.rival = rivals[(rivals.index(current) + 1) % len(rivals)]
        self.tab = _RIVAL
        self.redraw()
