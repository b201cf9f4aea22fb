"""Hit rates: a ranked forest plot to scroll through, search and compare in."""

from collections.abc import Sequence
from pathlib import Path

from textual.geometry import Region

from molehill.errors import MolehillError
from molehill.store.csv_text import csv_bytes, csv_text
from molehill.store.places import examples_folder, seasons_folder, unused_path
from molehill.text import Line, Span, dim, line, plain, wrap
from molehill.tui import keys
from molehill.tui.forms.fields import Text
from molehill.tui.forms.files import write_file
from molehill.tui.forms.form import Form, Outcome, Rows
from molehill.tui.forms.rates import RatesForm, Request
from molehill.tui.panes.rows import RowsPane
from molehill.tui.screens.base import Places
from molehill.tui.screens.report import ReportScreen
from molehill.tui.session import Session
from molehill.views import rates as views
from molehill.views.page import Page
from molehill.views.rates_export import player_rows
from molehill.views.rates_plots import GroupPlot, PlayerPlot
from molehill.views.rates_ranking import Options, Ranking, rankings

_PLAYERS, _SUMMARY, _SHRINKAGE = _TABS = ("Players", "Summary and groups", "Raw against shrunk")


class _Players(RowsPane):
    """`places` are those in the ranking that the search leaves on view."""

    heading_rows = 1

    def __init__(self) -> None:
        super().__init__()
        self.ranking: Ranking | None = None
        self.places: Sequence[int] = ()
        self._plot: tuple[int, PlayerPlot] | None = None

    def show(self, ranking: Ranking | None, search: str) -> None:
        if ranking is not self.ranking:
            self._plot = None
        self.ranking, self.cursor = ranking, 0
        self.places = () if not ranking else ranking.search(search) if search else range(len(ranking.shown))

    @property
    def player(self) -> int | None:
        return int(self.ranking.shown[self.places[self.cursor]]) if self.ranking and self.places else None

    def count(self) -> int:
        return len(self.places)

    def rows(self, shown: range, width: int) -> Sequence[Line]:
        if not self.ranking:
            return []
        if not self._plot or self._plot[0] != width:
            self._plot = width, PlayerPlot(self.ranking, width - 1)
        position = f"{self.cursor + 1:,} of {self.count():,}" if self.places else "nobody"
        self.set_titles(
            views.title(self.ranking), f"{plain(views.legend(self.ranking, 200)[0])}   {position}"
        )
        return [self._plot[1].header, *(self._plot[1].row(self.places[at]) for at in shown)]


class _Search(Form):
    title = "Search"
    verb = "keep these"

    def __init__(self, players: _Players) -> None:
        super().__init__()
        self.players, self.field = players, Text("Name", hint="part of a name; Enter with nothing shows all")
        self._narrow()

    def _narrow(self) -> None:
        self.players.show(self.players.ranking, self.field.text)
        self.players.redraw()

    def rows(self) -> Rows:
        return [[self.field]]

    def press(self, key: str, character: str | None) -> Outcome:
        outcome = super().press(key, character)
        self._narrow()
        return outcome

    def submit(self) -> Outcome:
        return None


class RatesScreen(ReportScreen):
    """From a season it starts on that season's attempts and answers, up to the episode on view."""

    BINDINGS = [*keys.RATES]
    own_keys = keys.RATES

    def __init__(self, session: Session | None) -> None:
        self.players = _Players()
        super().__init__("Hit rates", _TABS, self.players)
        self.request = Request(examples_folder() / "hit-rates.csv", Options())
        self._episodes: dict[Path, int] = {}
        if session:
            self.request = Request(session.file.path.absolute(), Options())
            self._episodes[self.request.path] = session.episode
        self._fitted: tuple[Request | None, list[Ranking]] = (None, [])
        self._turn = 0
        self._picked: int | None = None
        self._pair: tuple[int, int] | None = None

    @property
    def ranking(self) -> Ranking | None:
        request, found = self._fitted
        return found[self._turn % len(found)] if found and request == self.request else None

    def subject(self) -> object:
        return self.tab, self.request, self._turn

    def build(self, tab: str, width: int, height: int) -> Page:
        request = self.request
        if self._fitted[0] != request:
            options = request.options._replace(episode=self._episodes.get(request.path))
            try:
                self._fitted = request, rankings([request.path], options)
            except MolehillError as error:
                raise MolehillError(
                    f"{error} Press {self.molehill.keys.shown('rates_options')} to choose otherwise."
                ) from None
        page, ranking = Page(width), self.ranking
        if ranking and tab == _SHRINKAGE:
            page.add(views.shrinkage(ranking, width, height))
        elif ranking and tab == _SUMMARY:
            page.add(views.summary(ranking, width))
            if ranking.groups:
                page.gap()
                page.add([*GroupPlot(ranking, width).lines(), *views.legend(ranking, width, of_groups=True)])
        return page

    @property
    def _shows_players(self) -> bool:
        return self.tab == _PLAYERS and self.ranking is not None

    def redraw(self) -> None:
        if self.ranking is not self.players.ranking:
            self.players.show(self.ranking, "")
            self._picked = self._pair = None
        super().redraw()
        self.focused = self.players if self._shows_players else self.body

    def arrange_panes(self, area: Region) -> Places:
        places = super().arrange_panes(area)
        main, hidden = places[self.body], Region()
        return places | (
            {self.body: hidden, self.players: main} if self._shows_players else {self.players: hidden}
        )

    def idle_lines(self, width: int, height: int) -> list[Line]:
        ranking = self.ranking
        if self.notice or not (ranking and self._shows_players):
            return super().idle_lines(width, height)
        if self._pair:
            return views.head_to_head(ranking, *self._pair, width)
        if self._picked is not None:
            return wrap(
                line(Span(ranking.label(self._picked), "bold"), " against whom? Pick a second player."), width
            )
        if caveat := views.confounding(ranking):
            return wrap(Span(caveat, "warn"), width)
        return wrap(
            dim(f"From {self.request.path.name}. A short record is pulled towards the average."), width
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "other_count":
            return len(self._fitted[1]) > 1
        return {
            "search": self._shows_players,
            "compare": self._shows_players,
            "export": bool(self.ranking),
        }.get(action, True)

    def action_search(self) -> None:
        self.open(_Search(self.players))

    def action_compare(self) -> None:
        player, self.notice = self.players.player, []
        first, self._pair = self._picked, None
        self._picked = player if first is None else None
        if first is not None and player is not None and player != first:
            self._pair = (first, player)
        self.redraw()

    def action_other_count(self) -> None:
        self._turn += 1
        self.redraw()

    def action_options(self) -> None:
        def ask(request: Request) -> None:
            self.request, self.notice = request, []
            if request.options.by or request.options.against:
                self.tab = _SUMMARY

        self.open(RatesForm(self.request, self.ranking, ask))

    def action_export(self) -> None:
        if ranking := self.ranking:
            suggested = unused_path(seasons_folder(), f"{self.request.path.stem} ranked", ".csv")
            self.open(
                write_file(
                    "Export as CSV", suggested, lambda: csv_bytes(csv_text(player_rows([ranking]))), self.say
                )
            )
