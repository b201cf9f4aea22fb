"""Learning from the viewer's finished seasons, and passing it on to the next."""

from functools import partial
from pathlib import Path

from molehill.analysis.learn import learn
from molehill.language import listed, tr
from molehill.season.model import Season
from molehill.store import edits
from molehill.store.library import finished_seasons, own_seasons
from molehill.store.season_file import change_once
from molehill.text import dim
from molehill.tui import keys
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.forms.new_season import NewSeasonForm
from molehill.tui.screens.base import OpenSeason
from molehill.tui.screens.pooling import ask_about_unwatched
from molehill.tui.screens.season_report import SeasonReport
from molehill.tui.session import Session
from molehill.views.lessons import lessons_page, rounded_trust
from molehill.views.page import Page, Section

_LETTERS = "abcdef"


class LearnScreen(SeasonReport):
    BINDINGS = [*keys.LEARN]
    own_keys = keys.LEARN

    def __init__(self, session: Session, with_this: bool = True, has_asked: bool = False) -> None:
        super().__init__(session, tr("Learn: what were your clues worth?"))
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
        others = (each.season for each in finished_seasons(self.session.file.snapshot))
        seasons: list[Season] = [*self._own, *(each for each in others if each and not each.is_question)]
        lessons = learn(seasons, [self.session.file.snapshot.timeline] if self._own else [])
        self.trust = rounded_trust(lessons)

        def page(width: int) -> Page:
            page = lessons_page(lessons, len(seasons), width)
            page.gap()
            if seasons:
                page.say(dim(tr("Learned from {titles}.", titles=listed([each.title for each in seasons]))))
            page.say(dim(tr("Every season in your list counts once you have watched it to the end.")))
            return page

        return [Section("learn", "", page)]

    async def action_write(self) -> None:
        await self.built()
        here = self.session.file.path.resolve()
        running = [
            each
            for each in own_seasons()
            if each.is_own
            and each.path != here
            and each.season
            and not (each.season.reveal or each.season.is_question)
        ]
        items = [
            Item("n", tr("a new season"), lambda: NewSeasonForm(self._start)),
            Item("t", tr("this season"), self._write_here),
            *(
                Item(letter, each.title, partial(self._write, each.path))
                for letter, each in zip(_LETTERS, running, strict=False)
            ),
        ]
        if self.trust:
            await self.open(Menu(tr("Write this trust to"), items))

    def _write_here(self) -> str:
        self.session.apply(tr("Wrote the learned trust"), lambda now: edits.set_trust(now, self.trust))
        return "back"

    def _write(self, path: Path) -> None:
        change_once(path, lambda now: edits.set_trust(now, self.trust))
        self.say(tr("Written to [trust] in {file}.", file=path.name))

    def _start(self, path: Path) -> None:
        self._write(path)
        if not self.session.file.unsaved:
            self.post_message(OpenSeason(path))
