"""The form that chooses the file, the model and who is shown on the hit rates screen."""

from collections.abc import Callable
from pathlib import Path

from molehill.language import N_, tr
from molehill.rates.browser import Browser, Request, holds_votes
from molehill.text import Cell, dim
from molehill.tui.forms.fields import Field, WordField
from molehill.tui.forms.files import PathField
from molehill.tui.forms.form import Form, Rows, show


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
