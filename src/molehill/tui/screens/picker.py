"""The first screen: the viewer's seasons, a new one, and the examples."""

from collections.abc import Sequence

from textual.binding import Binding

from molehill.store.library import Shelved, examples, opening_comment, own_seasons
from molehill.store.places import seasons_folder, shown_path
from molehill.text import Line, Span, bold, dim, fit, line, width_of, wrap
from molehill.tui import keys
from molehill.tui.forms.fields import Text
from molehill.tui.forms.files import NewSeasonForm, path_in
from molehill.tui.forms.form import Question
from molehill.tui.panes.rows import RowsPane
from molehill.tui.screens.base import BaseScreen

_ROWS_ABOUT = 3


class _Shelf(RowsPane):
    """None stands for a new season."""

    def __init__(self) -> None:
        super().__init__()
        self.own = own_seasons()
        self.choices: list[Shelved | None] = [*self.own, None, *examples()]

    @property
    def chosen(self) -> Shelved | None:
        return self.choices[self.cursor]

    @property
    def is_on_example(self) -> bool:
        return self.cursor > len(self.own)

    def count(self) -> int:
        return len(self.choices)

    def cursor_moved(self) -> None:
        assert isinstance(self.screen, PickerScreen)
        self.screen.say([])
        self.screen.redraw()

    def rows(self, shown: range, width: int) -> Sequence[Line]:
        self.set_titles("Seasons", f"↓ {self.count() - shown.stop} more" if shown.stop < self.count() else "")
        title_width = min(width * 2 // 3, 2 + max(width_of(each.title) for each in self.choices if each))
        rows = []
        for at in shown:
            if not (each := self.choices[at]):
                rows.append(
                    line(fit(Span("New season…", "accent bold"), title_width), dim("with your own cast"))
                )
            elif at < len(self.own):
                rows.append(
                    line(
                        fit(bold(each.title), title_width),
                        dim(each.path.name) if each.season else Span("has a problem", "bad"),
                    )
                )
            else:
                rows.append(line(fit(each.title, title_width), dim("example")))
        return rows


class PickerScreen(BaseScreen):
    BINDINGS = [*keys.PICKER]

    def __init__(self) -> None:
        self.shelf = _Shelf()
        super().__init__(self.shelf)

    def heading(self, width: int) -> Line:
        return line(
            Span(" Molehill", "accent bold"), dim(" · log what you see, and see who the mole probably is")
        )

    def key_groups(self) -> dict[str, Sequence[Binding]]:
        return {"Picking a season": keys.PICKER}

    def bar_keys(self) -> list[Binding]:
        return [*keys.PICKER, keys.ALL["quit"]]

    def idle_lines(self, width: int, height: int) -> list[Line]:
        chosen = self.shelf.chosen
        if not chosen:
            about = (
                "Type or paste the candidates' names, and start. Your seasons are kept in "
                f"{shown_path(seasons_folder())}, as text files that you may also edit by hand."
            )
        elif self.shelf.is_on_example:
            about = opening_comment(chosen.path.read_text("utf-8"))
        else:
            about = shown_path(chosen.path)
        lines = wrap(self.notice or about, width)
        return lines + [[]] * (_ROWS_ABOUT - len(lines))

    def action_choose(self) -> None:
        if chosen := self.shelf.chosen:
            self.molehill.open_season(chosen.path, is_example=self.shelf.is_on_example)
        else:
            self.action_new()

    def action_new(self) -> None:
        self.open(NewSeasonForm(self.molehill.open_season))

    def action_open_file(self) -> None:
        field = Text("File", hint="the path of a season's .toml file")

        def act() -> None:
            if not path_in(field).is_file():
                raise ValueError("There is no such file.")
            self.molehill.open_season(path_in(field))

        self.open(Question("Open a file", [field], act, verb="open"))

    def action_rates(self) -> None:
        from molehill.tui.screens.rates import RatesScreen

        self.app.push_screen(RatesScreen(None))
