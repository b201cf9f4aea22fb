"""The review of this season, or of all the viewer's finished ones."""

from functools import partial

from molehill.analysis.review import review
from molehill.language import tr
from molehill.store.library import finished_seasons
from molehill.tui import keys
from molehill.tui.screens.learn import LearnScreen
from molehill.tui.screens.pooling import ask_about_unwatched
from molehill.tui.screens.season_report import EntriesReport
from molehill.tui.session import Session
from molehill.views import review as views
from molehill.views.page import Page, Section


def _without_entries(section: Section) -> Section:
    """Pooled rows stand for entries of several seasons."""

    def page(width: int) -> Page:
        page = section.page(width)
        page.targets = {}
        return page

    return section._replace(page=page)


class ReviewScreen(EntriesReport):
    BINDINGS = [*keys.REVIEW]
    own_keys = (*keys.REVIEW, *keys.JUMPING)

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Review"))
        self._is_pooled = self._counts_more = self._has_asked = False

    def subject(self) -> object:
        return self._is_pooled, self._counts_more

    def sections(self, height: int) -> list[Section]:
        session = self.session
        seasons = {session.file.path: session.season}
        for each in finished_seasons(session.file.snapshot) if self._is_pooled else ():
            if each.season and not each.season.is_question:
                seasons[each.path] = each.season
        rivals, absent = views.friends_of(seasons)
        result = review(list(seasons.values()), session.at_face_value, rivals)
        sections = views.sections(result, height, self.setup.ascii_only, absent)
        return list(map(_without_entries, sections)) if len(seasons) > 1 else sections

    async def action_all_seasons(self) -> None:
        self._is_pooled, self._has_asked = not self._is_pooled, True
        self.heading = tr("All seasons") if self._is_pooled else tr("Review")
        count_more = partial(setattr, self, "_counts_more", True)
        await self.open(ask_about_unwatched(self.session, count_more) if self._is_pooled else None)

    def action_learn(self) -> None:
        self.app.push_screen(LearnScreen(self.session, has_asked=self._has_asked))
