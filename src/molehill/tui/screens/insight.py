"""How sure may I be, and why?"""

from molehill.analysis.why import main_rival
from molehill.tui import keys
from molehill.tui.screens.season_report import EntriesReport
from molehill.tui.session import Session
from molehill.views import insight
from molehill.views.page import Section
from molehill.views.words import episode_title


class InsightScreen(EntriesReport):
    BINDINGS = [*keys.WHY]
    own_keys = (*keys.WHY[:-1], *keys.JUMPING, keys.WHY[-1])

    def __init__(self, session: Session, tab: str) -> None:
        super().__init__(session, episode_title(session.season, session.episode), tab)
        self.rival: str | None = None

    def subject(self) -> object:
        return self.session.highlighted, self.rival

    def sections(self, height: int) -> list[Section]:
        return insight.sections(self.session.timeline, self.session.highlighted, self.rival)

    def applies(self, id: str) -> bool:
        if id in ("next_candidate", "previous_candidate", "rival"):
            return self.tab in ("why", "rival")
        return super().applies(id)

    def action_candidate(self, by: int) -> None:
        self.session.highlight_next(by)
        self.redraw()

    def action_rival(self) -> None:
        timeline, name = self.session.timeline, self.session.highlighted
        rivals = [other for other in timeline.now.game.playing if other != name]
        current = self.rival if self.rival in rivals else main_rival(timeline, name)
        if self.tab == "rival" and current in rivals:
            self.rival = rivals[(rivals.index(current) + 1) % len(rivals)]
        self.show_tab("rival")

    def action_face_value(self) -> None:
        self.session.switch_face_value()
        self.redraw()
