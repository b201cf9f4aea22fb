"""The reports on finished seasons: the review, and learning for the next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from molehill.analysis.scoring.learn import learn
from molehill.analysis.scoring.review import review
from molehill.language import listed, tr, trn
from molehill.store.library import mark_watched, own_seasons, unwatched_seasons
from molehill.store.saving.season_file import change_once
from molehill.store.text import edits
from molehill.text import dim
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.forms.new_season import NewSeasonForm
from molehill.tui.screens.base import OpenSeason
from molehill.tui.screens.reports.report import EntriesReport, SeasonReport
from molehill.tui.session import Session
from molehill.views.page import Page, Section
from molehill.views.scoring import review as views
from molehill.views.scoring.lessons import lessons_page, rounded_trust

_LETTERS = "abcdef"


class ReviewScreen(EntriesReport):
    """Scores this season after its reveal, alone or pooled with the other finished ones."""

    BINDINGS = [*keys.REVIEW]
    own_keys = (*keys.REVIEW, *keys.JUMPING)

    def __init__(self, session: Session) -> None:
        super().__init__(session, title=tr("Review"))
        self._is_pooled = self._counts_more = self._has_asked = False

    def subject(self) -> object:
        return self._is_pooled, self._counts_more

    def sections(self, height: int) -> list[Section]:
        session = self.session
        seasons = {session.file.path: session.season}
        if self._is_pooled:
            seasons |= session.other_finished_seasons()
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


class LearnScreen(SeasonReport):
    """What each tag was worth in finished seasons, with a way to write that as trust in a file."""

    BINDINGS = [*keys.LEARN]
    own_keys = keys.LEARN

    def __init__(self, session: Session, with_this: bool = True, has_asked: bool = False) -> None:
        super().__init__(session, title=tr("Learn: what were your clues worth?"))
        self._own = [session.season] if with_this and session.season.reveal else []
        self._counts_more, self._has_asked = False, has_asked
        self.trust: dict[str, float] = {}

    def on_mount(self) -> None:
        count_more = partial(setattr, self, "_counts_more", True)
        if not self._has_asked and (question := ask_about_unwatched(self.session, count_more)):
            self.call_next(self.open, question)

    def subject(self) -> object:
        return self._counts_more

    def footer_keys(self) -> list[str]:
        return super().footer_keys() if self.trust else ["back"]

    def sections(self, height: int) -> list[Section]:
        seasons = [*self._own, *self.session.other_finished_seasons().values()]
        lessons = learn(seasons, [self.session.file.snapshot.timeline] if self._own else [])
        self.trust = rounded_trust(lessons)

        def page(width: int) -> Page:
            page = lessons_page(lessons, len(seasons), width)
            page.gap()
            if seasons:
                titles = listed([each.title for each in seasons])
                page.paragraph(dim(tr("Learned from {titles}.", titles=titles)))
            page.paragraph(dim(tr("Every season in your list counts once you have watched it to the end.")))
            return page

        return [Section("learn", "", page)]

    async def action_write(self) -> None:
        await self.built()
        if not self.trust:
            return
        here = self.session.file.path.resolve()
        others = [each for each in own_seasons() if each.is_own and each.path != here]
        running = [each for each in others if (it := each.season) and not (it.reveal or it.is_question)]
        items = [
            Item("n", tr("a new season"), lambda: NewSeasonForm(self._start)),
            Item("t", tr("this season"), self._write_here),
        ]
        for letter, each in zip(_LETTERS, running, strict=False):
            items.append(Item(letter, each.title, partial(self._write, each.path)))
        await self.open(Menu(tr("Write this trust to"), items))

    def _write_here(self) -> str:
        self.session.apply(tr("Wrote the learned trust"), lambda now: edits.set_trust(now, self.trust))
        return "back"

    def _write(self, path: Path) -> None:
        change_once(path, lambda now: edits.set_trust(now, self.trust))
        self.show_notice(tr("Written to [trust] in {file}.", file=path.name))

    def _start(self, path: Path) -> None:
        self._write(path)
        if not self.session.file.unsaved:
            self.post_message(OpenSeason(path))


def ask_about_unwatched(session: Session, on_yes: Callable[[], None]) -> Menu | None:
    """A menu that asks whether the finished seasons that the viewer has not seen out may count, if any."""
    seasons = unwatched_seasons(session.file.snapshot)

    def count_them() -> None:
        for season in seasons:
            mark_watched(season)
        on_yes()

    question = trn(
        "{titles} is left out, as it could be spoilt. Have you watched it to the end?",
        "{titles} are left out, as they could be spoilt. Have you watched them all to the end?",
        len(seasons),
        titles=listed([season.title for season in seasons]),
    )
    choices = [Item("y", tr("yes, count that too"), count_them), Item("n", tr("no"))]
    return Menu(tr("Spoiler"), choices, question) if seasons else None


def _without_entries(section: Section) -> Section:
    """The section with no rows that lead to the log, as pooled rows are from several seasons."""

    def page(width: int) -> Page:
        page = section.page(width)
        page.targets = {}
        return page

    return section._replace(page=page)
