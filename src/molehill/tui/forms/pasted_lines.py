"""Several lines that were pasted: what each will be, to correct before they are saved as one step."""

from rich.text import Text
from textual.app import ComposeResult

from molehill.errors import MolehillError
from molehill.language import later, tr, trn
from molehill.store.draft import Draft
from molehill.text import Cell, clip, dim, line, styled
from molehill.tui.editing import add_draft
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows
from molehill.tui.forms.panel import Outcome
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing
from molehill.tui.widgets.long_list import CURSOR
from molehill.views.lines import outcome_words

_MOST_ROWS = 9
# A longer list is read again only when the cursor leaves a line.
_MOST_LINES_AT_EACH_KEY = 40


class _Outcomes(Drawing):
    draft: Draft
    cursor = 0

    def draw(self, width: int, height: int) -> list[Text]:
        outcomes, season = self.draft.outcomes, self.draft.season
        top = max(0, min(self.cursor - height // 2, len(outcomes) - height))
        return [
            clip(
                line(
                    styled(CURSOR if at == self.cursor else " ", "accent"), " ", outcome_words(each, season)
                ),
                width,
            )
            for at, each in enumerate(outcomes[top : top + height], top)
        ]


class PastedLines(Form):
    """`word` is the one that was chosen for the line."""

    verb = later("save all")
    arrows = later("another line")

    def __init__(self, session: Session, lines: list[str], word: str) -> None:
        super().__init__(tr("Pasted lines"))
        self.session, self.lines, self.word = session, lines, word
        self.field, self.list = Field("line", ">", hint=tr("an empty line is left out")), _Outcomes()
        self.list.styles.height = min(len(lines), _MOST_ROWS)
        self._basis: object = None
        self._put_cursor(self._first_error() or 0)

    def compose(self) -> ComposeResult:
        yield self.list
        yield from super().compose()

    def rows(self) -> Rows:
        return [[self.field]]

    def _draft(self) -> Draft:
        session = self.session
        if self._basis != (basis := (session.sight, [*self.lines])):
            on_view, picks = session.timeline.season, {"chosen": self.word, "task": session.task}
            self.list.draft = Draft(self.lines, session.file.snapshot, on_view, session.episode, **picks)
            self._basis = basis
        return self.list.draft

    def _first_error(self) -> int | None:
        return next((at for at, outcome in enumerate(self._draft().outcomes) if outcome.error), None)

    def _put_cursor(self, at: int) -> None:
        self.list.cursor = max(0, min(at, len(self.lines) - 1))
        self.field.put(self.lines[self.list.cursor])

    def preview(self) -> list[Cell]:
        if len(self.lines) <= _MOST_LINES_AT_EACH_KEY:
            self.lines[self.list.cursor] = self.field.value
        outcomes = self._draft().outcomes
        self.list.redraw()
        counts = tr(
            "Line {number} of {count}. New: {added}, of which notes: {notes}. Logged already: {skipped}.",
            number=self.list.cursor + 1,
            count=len(outcomes),
            added=sum(len(each.added) for each in outcomes),
            notes=sum(raw["kind"] == "note" for each in outcomes for raw in each.added),
            skipped=sum(len(each.skipped) for each in outcomes),
        )
        own = outcomes[self.list.cursor]
        return [styled(own.error, "bad") or styled(own.meaning.obstacle, "warn"), dim(counts)]

    def action_adjust(self, by: int) -> None:
        self.lines[self.list.cursor] = self.field.value
        self._put_cursor(self.list.cursor - by)
        self.follow_season()

    def submit(self) -> Outcome:
        self.lines[self.list.cursor] = self.field.value
        self.session.refresh()
        if (at := self._first_error()) is not None:
            self._put_cursor(at)
            self.list.redraw()
            raise MolehillError(self._draft().outcomes[at].error, tr("Correct this line, or empty it."))
        count = sum(len(outcome.added) for outcome in self._draft().outcomes)
        add_draft(self.session, trn("Logged {count} entry", "Logged {count} entries", count), self._draft())
        return None
