"""Learning from the viewer's finished seasons, and passing it on to the next."""

from functools import partial
from pathlib import Path

from molehill.analysis.learn import learn
from molehill.season.model import Season
from molehill.season.names import listed
from molehill.store import edits
from molehill.store.library import Shelved, own_seasons
from molehill.store.season_file import change_once
from molehill.text import dim, line
from molehill.tui import keys
from molehill.tui.forms.files import NewSeasonForm
from molehill.tui.forms.menu import Item, Menu
from molehill.tui.screens.report import ReportScreen
from molehill.tui.session import Session
from molehill.views.lessons import lessons_page, rounded_trust
from molehill.views.page import Page

_LETTERS = "abcdef"


def _other_seasons(session: Session) -> list[Shelved]:
    return [shelved for shelved in own_seasons() if shelved.path != session.file.path.resolve()]


def finished_seasons(session: Session) -> list[Season]:
    """The viewer's own, apart from the one that is open."""
    return [season for _, season in _other_seasons(session) if season and season.reveal]


class LearnScreen(ReportScreen):
    BINDINGS = [*keys.LEARN]
    own_keys = keys.LEARN

    def __init__(self, session: Session, with_this: bool = True) -> None:
        super().__init__("Learn: how far to trust each tag")
        self.session = session
        self.seasons = [session.season] if with_this and session.season.reveal else []
        self.trust: dict[str, float] = {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "write" or bool(self.trust)

    def build(self, tab: str, width: int, height: int) -> Page:
        seasons = [*self.seasons, *finished_seasons(self.session)]
        lessons = learn(seasons)
        self.trust = rounded_trust(lessons)
        page = lessons_page(lessons, len(seasons), width)
        page.gap()
        titles = f"Learned from {listed([season.title for season in seasons])}. " if seasons else ""
        page.say(dim(f"{titles}Every other finished season in your list counts."))
        return page

    def action_write(self) -> None:
        others = [each for each in _other_seasons(self.session) if each.season and not each.season.reveal]
        items = [
            Item("n", "a new season", lambda: NewSeasonForm(self._start)),
            Item("t", "this season", self._write_here),
            *(
                Item(letter, each.title, partial(self._write, each.path))
                for letter, each in zip(_LETTERS, others, strict=False)
            ),
        ]
        self.open(Menu("Write this trust to", items))

    def _write_here(self) -> None:
        self.session.apply("Wrote the learned trust", lambda now: edits.set_trust(now, self.trust))
        self.app.pop_screen()

    def _write(self, path: Path) -> None:
        change_once(path, lambda now: edits.set_trust(now, self.trust))
        self.say(line(f"Written to [trust] in {path.name}."))

    def _start(self, path: Path) -> None:
        self._write(path)
        if not self.session.file.unsaved:
            self.molehill.open_season(path)
