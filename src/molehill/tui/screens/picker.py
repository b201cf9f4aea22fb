"""The first screen: the viewer's seasons, a new one, and the examples."""

from pathlib import Path
from typing import Literal

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Label

from molehill.errors import BadValue
from molehill.language import N_, tr
from molehill.store.library import (
    ListedSeason,
    examples,
    first_example,
    opening_comment,
    own_seasons,
    why_the_folder_is_unreadable,
)
from molehill.system.folders import seasons_folder, shown_path
from molehill.text import Cell, bold, dim, fit, line, styled
from molehill.tui import keys
from molehill.tui.forms.files import PathField
from molehill.tui.forms.form import SimpleForm
from molehill.tui.forms.new_season import NewSeasonForm
from molehill.tui.keymap import Setup
from molehill.tui.screens.base import BaseScreen, OpenSeason
from molehill.tui.widgets.drawing import Paragraphs, set_titles
from molehill.tui.widgets.lists import Choices, option
from molehill.wording import Wording

_NARROWEST_TITLE, _WIDEST_TITLE = 20, 50
# A season, the row that starts a new one, or the row that unfolds into the other examples.
_PickerRow = ListedSeason | Literal["new", "more"]


class PickerScreen(BaseScreen):
    """A list of seasons to open, with a few words about the highlighted one."""

    BINDINGS = [*keys.PICKER]

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._own, self._unreadable = own_seasons(), why_the_folder_is_unreadable()
        self._choices: list[_PickerRow] = [*self._own, "new", first_example(), "more"]
        self.seasons = Choices(classes="framed main")
        self._about = Paragraphs("notice", "framed about")

    def compose(self) -> ComposeResult:
        motto = tr("log what you see, and see who the mole probably is")
        yield Label(line(styled(" Molehill", "accent bold"), dim(f" · {motto}")), classes="bar")
        yield self.seasons
        with self.panel_area:
            yield self._about
        yield self.key_bar()

    def on_mount(self) -> None:
        set_titles(self.seasons, tr("Seasons"))
        self.use_panes(self.seasons)
        self.recolour()

    def recolour(self) -> None:
        at = self.seasons.highlighted or 0
        widths = [cell_len(each.title) for each in self._choices if not isinstance(each, str)]
        width = min(_WIDEST_TITLE, max(_NARROWEST_TITLE, *widths)) + 2
        rows = map(self._row, self._choices)
        self.seasons.set_options(option(line(fit(title, width), remark)) for title, remark in rows)
        self.seasons.highlighted = at
        super().recolour()

    def _is_own(self, listed: ListedSeason) -> bool:
        return any(listed is each for each in self._own)

    def _row(self, listed: _PickerRow) -> tuple[Cell, Cell]:
        """A row's title, and the remark after it."""
        if listed == "more":
            return tr("More examples…"), dim(tr("real seasons to watch along, and puzzles"))
        if listed == "new":
            return styled(tr("New season…"), "accent bold"), dim(tr("with your own cast"))
        if not self._is_own(listed):
            return listed.title, dim((listed.season.wording if listed.season else Wording.SHOW).tr("example"))
        if not listed.season:
            return bold(listed.title), styled(tr("has a problem"), "bad")
        if listed.copy_of:
            return listed.title, styled(tr("a copy of {file}", file=listed.copy_of.name), "warn")
        if listed.is_friends:
            return listed.title, dim(tr("a friend's: {file}", file=listed.path.name))
        return bold(listed.title), dim(listed.path.name)

    def key_groups(self) -> keys.Groups:
        return {tr("Picking a season"): keys.PICKER}

    def footer_keys(self) -> list[str]:
        return ["open", "new_season", "import", "open_file", "quit", "new_question", "picker_rates"]

    @property
    def _chosen(self) -> _PickerRow:
        return self._choices[self.seasons.highlighted or 0]

    def redraw(self) -> None:
        if (chosen := self._chosen) == "more":
            about = ""
        elif chosen == "new":
            about = tr(
                "Type or paste the candidates' names, and start. Your seasons are kept in {folder}, "
                "as text files that you may also edit by hand.",
                folder=shown_path(seasons_folder()),
            )
        elif self._is_own(chosen):
            about = shown_path(chosen.path)
        else:
            about = opening_comment(chosen.path.read_text("utf-8"))
        trouble = self._unreadable and tr(
            "{folder} cannot be read: {reason}. Your seasons there are not listed.",
            folder=shown_path(seasons_folder()),
            reason=self._unreadable,
        )
        self._about.show([] if self.panel else [styled(trouble or "", "bad"), about])
        super().redraw()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    async def on_option_list_option_selected(self) -> None:
        if not self.panel:
            await self.action_choose()

    def _open(self, path: Path) -> None:
        self.post_message(OpenSeason(path))

    async def action_choose(self) -> None:
        if (chosen := self._chosen) == "more":
            self._choices[-1:] = [each for each in examples() if each.path != first_example().path]
            self.recolour()
        elif chosen == "new":
            await self.action_new("mole")
        else:
            self.post_message(OpenSeason(chosen.path, is_example=not self._is_own(chosen)))

    async def action_new(self, about: str) -> None:
        await self.open(NewSeasonForm(self._open, about))

    async def action_import(self) -> None:
        from molehill.tui.forms.import_sheet import ImportForm

        await self.open(ImportForm(self._open))

    async def action_open_file(self) -> None:
        field = PathField(hint=tr("the path of a season's .toml file"))

        def act() -> None:
            if not field.path.is_file():
                raise BadValue(tr("There is no such file."))
            self._open(field.path)

        await self.open(SimpleForm(tr("Open a file"), [field], act, verb=N_("open")))

    def action_rates(self) -> None:
        from molehill.tui.screens.rates import RatesScreen

        self.app.push_screen(RatesScreen(self.setup, None))
