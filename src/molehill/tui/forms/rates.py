"""The form that chooses the file, the model and who is shown on the hit rates screen."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from molehill.store.places import shown_path
from molehill.text import Line, dim
from molehill.tui.forms import typed
from molehill.tui.forms.fields import Text, Word
from molehill.tui.forms.files import path_in
from molehill.tui.forms.form import Form, Outcome, Rows
from molehill.views.rates_ranking import Options, Ranking


class Request(NamedTuple):
    path: Path
    options: Options


def _count(field: Text) -> int | None:
    count = typed.whole(field.text, "") if field.text else None
    if count is not None and count < 1:
        raise ValueError(f"{field.label} needs a number from 1 up.")
    return count


class RatesForm(Form):
    title = "Hit rates"
    verb = "show"

    def __init__(self, request: Request, ranking: Ranking | None, ask: Callable[[Request], None]) -> None:
        super().__init__()
        self._ask = ask
        options = request.options
        groupings, numbers = ranking.records.usable_columns()[:2] if ranking else ([], [])
        self.file = Text("File", shown_path(request.path))
        self.by = Word("Groups by", options.by or "", ", ".join(groupings) or "a column", groupings)
        self.against = Word(
            "Against", options.against or "", ", ".join(numbers) or "a column of numbers", numbers
        )
        self.only = Text("Only", "; ".join(options.only), "column=value; …")
        self.top, self.bottom = (
            Text("Top", str(options.top or ""), size=4),
            Text("Bottom", str(options.bottom or ""), size=4),
        )
        self.country = Text("Country", options.country or "", "for survivoR's votes")
        self.seasons = Text("Seasons", options.seasons or "", "such as 1-39")

    def rows(self) -> Rows:
        rows: Rows = [[self.file], [self.by, self.against], [self.only, self.top, self.bottom]]
        return [*rows, [self.country, self.seasons]] if self._is_votes else rows

    @property
    def _is_votes(self) -> bool:
        return ".json" in self.file.text.lower()

    def preview(self) -> list[Line]:
        return [[dim("A table, a season or vote_history.json. ctrl+u empties a field.")]]

    def submit(self) -> Outcome:
        if self.by.text and self.against.text:
            raise ValueError("Groups and a regression are different models. Fill in one.")
        only = tuple(part.strip() for part in self.only.text.split(";") if part.strip())
        options = Options(
            self.by.text or None, self.against.text or None, only, _count(self.top), _count(self.bottom)
        )
        if self._is_votes:
            options = options._replace(country=self.country.text or None, seasons=self.seasons.text or None)
        self._ask(Request(path_in(self.file), options))
        return None
