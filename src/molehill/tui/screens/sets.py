"""A grid of candidates by sets, to tick before the season starts."""

from textual.app import ComposeResult
from textual.widgets import DataTable, Label

from molehill.language import tr
from molehill.store.text import edits
from molehill.text import Cell, dim, fit, line, styled
from molehill.tui import keys
from molehill.tui.editing import remove_name
from molehill.tui.forms.settings import SetForm
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Paragraphs


class SetsScreen(BaseScreen):
    """A row for each candidate and a column for each set."""

    BINDINGS = [keys.BACK, *keys.SETS]

    def __init__(self, session: Session) -> None:
        super().__init__(session.setup, session.season.wording)
        self.session = session
        self.grid: DataTable[Cell] = DataTable(fixed_columns=1, classes="framed main")
        self._notice = Paragraphs("notice", "framed")
        self._sets: list[str] = []

    def compose(self) -> ComposeResult:
        yield Label(line(tr("Sets: who is in which?")), id="title", classes="bar")
        yield self.grid
        with self.panel_area:
            yield self._notice
        yield self.key_bar()

    def on_mount(self) -> None:
        self.session.notice = ""
        self.use_panes(self.grid)
        self.redraw()

    def key_groups(self) -> keys.Groups:
        return {tr("Sets"): [keys.BACK, *keys.SETS]}

    def applies(self, id: str) -> bool:
        return bool(self._sets) or id not in ("tick", "edit_set", "remove_set")

    def show_notice(self, notice: Cell) -> None:
        self.session.notice = notice

    def redraw(self) -> None:
        roster, grid = self.session.timeline.season.roster, self.grid
        row, column = grid.cursor_coordinate
        if len(roster.sets) > len(self._sets) > 0:
            column = len(roster.sets)
        self._sets = list(roster.sets)
        grid.clear(columns=True)
        headings = list(map(line, self._sets))
        # A DataTable draws its first rows before it has measured them.
        grid.add_column("", width=max(line(name).cell_len for name in roster.names))
        grid.add_columns(*headings)
        for name in roster.names:
            ticks = (styled("✓", "good bold") if name in each else dim("·") for each in roster.sets.values())
            cells = (fit(tick, each.cell_len, "^") for tick, each in zip(ticks, headings, strict=True))
            grid.add_row(line(name), *cells)
        grid.move_cursor(row=row, column=max(1, column))
        about = tr(
            "A set, such as “man” or “has a dog”, can be typed wherever names can. "
            "An entry that uses an empty set waits until you fill it."
        )
        self._notice.show([] if self.panel else [self.session.notice, dim(about)])
        super().redraw()

    @property
    def _set(self) -> str:
        """The set under the cursor."""
        return self._sets[max(0, self.grid.cursor_column - 1)]

    def on_data_table_cell_selected(self) -> None:
        if self._sets and not self.panel:
            self.action_tick()

    def action_tick(self) -> None:
        session, name = self.session, self._set
        roster = session.timeline.season.roster
        person, members = roster.names[self.grid.cursor_row], roster.sets[name]
        ticked = [each for each in roster.names if (each in members) != (each == person)]
        label = tr("Took {name} out of “{set}”") if person in members else tr("Put {name} in “{set}”")
        label = label.format(name=person, set=name)
        with self.showing_errors():
            if self.grid.cursor_column:
                session.apply(label, lambda now: edits.set_sets(now, {name: ticked}, session.episode))

    async def action_new(self) -> None:
        await self.open(SetForm(self.session))

    async def action_edit(self) -> None:
        await self.open(SetForm(self.session, self._set, renames=True))

    def action_remove(self) -> None:
        with self.showing_errors():
            remove_name(self.session, self._set)

    def action_undo(self) -> None:
        with self.showing_errors():
            self.session.undo()
