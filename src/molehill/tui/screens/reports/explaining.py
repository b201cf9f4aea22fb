"""The reports that explain the odds: how sure one may be, and the notebook."""

from collections.abc import Callable
from functools import partial

from molehill.analysis.explaining.why import main_rival
from molehill.language import N_, tr
from molehill.text import Cell, dim
from molehill.tui import keys
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows
from molehill.tui.screens.reports.report import EntriesReport
from molehill.views.explaining import insight
from molehill.views.explaining.recap import recap_page, recap_text
from molehill.views.notebook import candidate_page, search_page, suspicions_page
from molehill.views.page import Section


class InsightScreen(EntriesReport):
    """Why the highlighted candidate stands where they do, and how far to trust that."""

    BINDINGS = [*keys.WHY]
    own_keys = (*keys.WHY[:-1], *keys.JUMPING, keys.WHY[-1])

    rival: str | None = None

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


class NotebookScreen(EntriesReport):
    """All that is logged about a candidate, who suspects whom, the recap, and a search of the log."""

    BINDINGS = [*keys.NOTEBOOK]
    own_keys = (*keys.NOTEBOOK, *keys.JUMPING)

    _words = ""

    def subject(self) -> object:
        return self.session.highlighted, self._words

    def sections(self, height: int) -> list[Section]:
        session, timeline = self.session, self.session.timeline
        name, shows_chance = session.highlighted, not session.odds_are_hidden
        page = partial(candidate_page, timeline, name, shows_chance=shows_chance)
        of_the_show = [
            Section("suspects", tr("Who suspects whom"), partial(suspicions_page, timeline)),
            Section("recap", tr("Recap"), partial(recap_page, session.last_played)),
        ]
        return [
            Section("notebook", tr("Notebook"), page),
            *(() if self.is_question else of_the_show),
            Section("find", tr("Search"), partial(search_page, timeline.season, self._words)),
        ]

    def footer_keys(self) -> list[str]:
        own = {"notebook": "notebook_next", "recap": "copy_recap", "find": "notebook_search"}.get(self.tab)
        return [id for id in super().footer_keys() if id == own or id not in keys.ids(keys.NOTEBOOK)]

    def action_page_of(self, by: int) -> None:
        if self.tab == "notebook":
            self.session.highlight_next(by)
        self.show_tab("notebook")

    async def action_find(self) -> None:
        def search(words: str) -> None:
            self._words = words
            self.show_tab("find")

        await self.open(_SearchForm(self._words, search))

    async def action_copy_recap(self) -> None:
        if not self.is_question:
            await self.copy(recap_text(self.session.last_played), "molehill recap")


class _SearchForm(Form):
    """Passes its text to `search` at each key."""

    verb = N_("go on")

    def __init__(self, words: str, search: Callable[[str], None]) -> None:
        super().__init__(tr("Search"))
        self.field, self._search = Field("search", tr("Search"), words), search
        self.field.select_on_focus = True

    def rows(self) -> Rows:
        return [[self.field]]

    def preview(self) -> list[Cell]:
        self._search(self.field.value)
        return [dim(tr("After Enter, the arrows choose an entry."))]

    def submit(self) -> None:
        return None
