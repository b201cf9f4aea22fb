"""Hit rates: a ranked forest plot to scroll through, search and compare in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.widget import Widget

from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.rates import Browser, Request, words
from molehill.rates.browser import holds_votes
from molehill.rates.plots import PlayerPlot
from molehill.system.folders import examples_folder, seasons_folder, unused_path
from molehill.text import Cell, dim, line
from molehill.tui import keys
from molehill.tui.forms.fields import Field, WordField
from molehill.tui.forms.files import PathField, write_file
from molehill.tui.forms.form import Form, Rows, SimpleForm, show
from molehill.tui.keymap import Setup
from molehill.tui.screens.reports.report import ReportScreen
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import set_titles
from molehill.tui.widgets.long_list import LongList
from molehill.views.page import Page, Section


class _Players(LongList):
    """`places` are those in the ranking that the search leaves on view."""

    def __init__(self) -> None:
        super().__init__("players")
        self.add_class("main")
        self.browser: Browser | None = None
        self.places: Sequence[int] = ()
        self._plots: dict[int, PlayerPlot] = {}

    def show(self, browser: Browser | None, search: str = "") -> None:
        self.browser, self.cursor, self._plots = browser, 0, {}
        self.places = browser.places(search) if browser else ()

    def _plot(self, width: int) -> PlayerPlot:
        assert self.browser
        if width not in self._plots:
            self._plots[width] = PlayerPlot(self.browser.ranking, width - 1)
        return self._plots[width]

    def count(self) -> int:
        return len(self.places)

    def heading(self, width: int) -> list[Text]:
        return [self._plot(width).header] if self.browser else []

    def rows(self, shown: range, width: int) -> Sequence[Text]:
        return [self._plot(width).row(self.places[at]) for at in shown]

    def redraw(self) -> None:
        super().redraw()
        if self.browser:
            ranking = self.browser.ranking
            position = tr("{number:,} of {count:,}", number=self.cursor + 1, count=self.count())
            legend = words.legend(ranking, 200)[0]
            set_titles(
                self, words.title(ranking), line(legend, "   ", position if self.places else tr("nobody"))
            )


def _page_of(lines: Sequence[Text], width: int) -> Page:
    page = Page(width)
    page.add(lines)
    return page


class RatesScreen(ReportScreen):
    """From a season it starts on that season's attempts and answers, up to the episode on view."""

    BINDINGS = [*keys.RATES]
    own_keys = keys.RATES

    def __init__(self, setup: Setup, session: Session | None) -> None:
        super().__init__(setup, tr("Hit rates"), "players")
        self.players = _Players()
        self.request = Request(
            session.file.path.absolute() if session else examples_folder() / "hit-rates.csv"
        )
        self._episodes = {self.request.path: session.episode} if session else {}
        self._browser: Browser | None = None
        self._turns = 0

    @property
    def browser(self) -> Browser | None:
        """None while the request is being fitted, or if it cannot be."""
        return self._browser if self._browser and self._browser.request == self.request else None

    def other_panes(self) -> list[Widget]:
        return [self.players]

    def subject(self) -> object:
        return self.request, self._turns

    def sections(self, height: int) -> list[Section]:
        request = self.request
        try:
            self._browser = browser = self.browser or Browser(request, self._episodes.get(request.path))
        except MolehillError as error:
            hint = tr("Press {key} to choose otherwise.", key=self.setup.keymap.keys_for("rates_options"))
            raise MolehillError(str(error), hint) from None
        ranking = browser.ranking
        return [
            Section("players", tr("Players"), Page),
            Section(
                "summary",
                tr("Summary and groups"),
                lambda width: _page_of(words.overview(ranking, width), width),
            ),
            Section(
                "shrinkage",
                tr("Luck taken out"),
                lambda width: _page_of(words.shrinkage(ranking, width, height), width),
            ),
        ]

    @property
    def _shows_players(self) -> bool:
        return self.tab == "players" and self.browser is not None

    def redraw(self) -> None:
        if self.browser is not self.players.browser:
            self.players.show(self.browser)
        self.players.display, self.body.display = self._shows_players, not self._shows_players
        self.focus_pane(self.players if self._shows_players else self.body)
        self.players.redraw()
        super().redraw()

    def on_long_list_moved(self) -> None:
        self.players.redraw()

    async def on_long_list_chosen(self) -> None:
        await self.action_compare()

    def footnote(self) -> Sequence[Cell]:
        return self.browser.note(self.app.size.width - 4) if self.browser and self._shows_players else ()

    def footer_keys(self) -> list[str]:
        idle = [] if self._shows_players else ["search", "compare"]
        idle += [] if self.browser and len(self.browser.rankings) > 1 else ["other_count"]
        return [id for id in super().footer_keys() if id not in idle]

    async def _fitted(self) -> Browser | None:
        await self.built()
        return self.browser

    async def action_search(self) -> None:
        if await self._fitted() and self._shows_players:
            field = Field("search", tr("Name"), hint=tr("part of a name; Enter with nothing shows all"))
            self.watch(field, "value", partial(self._narrow, field))
            await self.open(SimpleForm(tr("Search"), [field], lambda: None, verb=N_("keep these")))

    def _narrow(self, field: Field) -> None:
        self.players.show(self.browser, field.text)
        self.players.redraw()

    async def action_compare(self) -> None:
        if (browser := await self._fitted()) and self._shows_players and self.players.places:
            browser.pick(self.players.places[self.players.cursor])
            self.show_notice("")
            self.redraw()

    async def action_other_count(self) -> None:
        if browser := await self._fitted():
            browser.turn()
            self._turns += 1
            self.players.show(browser)
            self.redraw()

    async def action_options(self) -> None:
        def ask(request: Request) -> None:
            self.request, self.notice = request, ""
            if request.options.by or request.options.against:
                self.tab = "summary"

        await self.open(RatesForm(self.request, await self._fitted(), ask))

    async def action_export(self) -> None:
        if browser := await self._fitted():
            suggested = unused_path(seasons_folder(), f"{self.request.path.stem} ranked", ".csv")
            await self.open(write_file(tr("Export as CSV"), suggested, browser.csv, self.show_notice))


class RatesForm(Form):
    verb = N_("show")

    def __init__(self, request: Request, browser: Browser | None, ask: Callable[[Request], None]) -> None:
        super().__init__(tr("Hit rates"))
        self._ask, options = ask, request.options
        groupings, numbers = browser.ranking.records.usable_columns()[:2] if browser else ([], [])
        self.file = PathField(request.path)
        self.options = [
            WordField(
                "by", tr("Groups by"), options.by or "", ", ".join(groupings) or tr("a column"), groupings
            ),
            WordField(
                "against",
                tr("Against"),
                options.against or "",
                ", ".join(numbers) or tr("a column of numbers"),
                numbers,
            ),
            Field("only", tr("Only"), "; ".join(options.only), tr("column=value; …")),
            Field("top", tr("Top"), str(options.top or ""), columns=5),
            Field("bottom", tr("Bottom"), str(options.bottom or ""), columns=5),
            Field("country", tr("Country"), options.country or "", tr("for survivoR's votes")),
            Field("seasons", tr("Seasons"), options.seasons or "", tr("such as 1-39")),
        ]

    def rows(self) -> Rows:
        return [[self.file], self.options[:2], self.options[2:5], self.options[5:]]

    def align_fields(self) -> None:
        for field in self.options[5:]:
            show(field, holds_votes(Path(self.file.text.strip("'\""))))

    def preview(self) -> list[Cell]:
        return [dim(tr("A table, a season or vote_history.json. ctrl+u empties a field."))]

    def submit(self) -> None:
        self._ask(Request.typed(self.file.path, **{str(field.name): field.text for field in self.options}))
