"""Several lines that were pasted: what each will be, to correct before they are saved as one step."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from molehill.errors import MolehillError
from molehill.language import N_, tr, trn
from molehill.lines.pasting import sorted_chat
from molehill.lines.reading import without_chat_stamp
from molehill.season.entries import Stake
from molehill.season.entries.game import is_counted_test
from molehill.store.lines.draft import Draft
from molehill.text import Cell, clip, dim, line, styled
from molehill.tui.editing import add_draft, follow_headings
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows
from molehill.tui.forms.panel import Outcome
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing
from molehill.tui.widgets.long_list import CURSOR
from molehill.views.lines import outcome_words

_MOST_ROWS, _LONGEST_IN_FULL = 9, 300
# A longer list is read again only when the cursor leaves a line.
_MOST_LINES_AT_EACH_KEY = 40


class PastedLines(Form):
    """Lists the lines, with a field to correct each. Of a chat with stakes, only those are ticked.

    `word` is the one that was chosen for the line, and `is_late` puts them before the last test.
    """

    BINDINGS = [Binding("ctrl+t", "switch_test", id="switch_test", priority=True)]
    verb = N_("save the ticked")
    arrows = N_("another line")

    def __init__(self, session: Session, lines: list[str], word: str, is_late: bool = False) -> None:
        super().__init__(tr("Pasted lines"))
        log_place = session.log_place()
        self.session, self.is_late, self.word = session, is_late, "" if word == "stake" else word
        self.lines, talk = sorted_chat(lines, log_place.scene, word == "stake", _settled_stakes(session))
        self._may_be_late = talk is not None and log_place.just_before_the_last_test is not None
        self._unticked = talk or set()
        self.field, self.list = Field("line", ">"), _Outcomes()
        self.list.styles.height = min(len(self.lines), _MOST_ROWS)
        self._draft_key: object = None
        self._put_cursor(self._first_error() or 0)

    def compose(self) -> ComposeResult:
        yield self.list
        yield from super().compose()

    def rows(self) -> Rows:
        return [[self.field]]

    def own_key_labels(self) -> dict[str, str]:
        return {"next_field": tr("tick")} | ({"switch_test": tr("which test")} if self._may_be_late else {})

    def _draft(self) -> Draft:
        """What the ticked lines come to. They are read again only if they or the view have changed."""
        session = self.session
        ticked = ["" if at in self._unticked else each for at, each in enumerate(self.lines)]
        self.list.left_out = {at: self.lines[at] for at, each in enumerate(ticked) if not each.strip()}
        if self._draft_key != (key := (session.derived, ticked, self.is_late)):
            snapshot, on_view = session.file.snapshot, session.timeline.season
            picks = {"chosen": self.word, "task": session.task}
            self.list.draft = Draft(ticked, snapshot, on_view, session.episode, self.is_late, **picks)
            self._draft_key = key
        return self.list.draft

    def _first_error(self) -> int | None:
        return next((at for at, outcome in enumerate(self._draft().outcomes) if outcome.error), None)

    def _put_cursor(self, at: int) -> None:
        self.list.cursor = max(0, min(at, len(self.lines) - 1))
        self.field.put(self.lines[self.list.cursor])

    def _take_the_field(self) -> None:
        """Puts a correction in the list, and ticks that line."""
        if self.lines[at := self.list.cursor] != self.field.value:
            self.lines[at] = self.field.value
            self._unticked.discard(at)

    def preview(self) -> list[Cell]:
        if len(self.lines) <= _MOST_LINES_AT_EACH_KEY:
            self._take_the_field()
        draft = self._draft()
        outcomes, own = draft.outcomes, draft.outcomes[self.list.cursor]
        self.list.redraw()
        counts = tr(
            "Line {number} of {count}. New: {added}, of which notes: {notes}. Logged already: {skipped}.",
            number=self.list.cursor + 1,
            count=len(outcomes),
            added=sum(len(each.added) for each in outcomes),
            notes=sum(raw["kind"] == "note" for each in outcomes for raw in each.added),
            skipped=sum(len(each.skipped) for each in outcomes),
        )
        in_full = outcome_words(own, draft.season)
        is_cut = in_full.cell_len > self.list.size.width - len("  ✓ ")
        return [styled(own.error, "bad") or (clip(in_full, _LONGEST_IN_FULL) if is_cut else ""), dim(counts)]

    def action_adjust(self, by: int) -> None:
        self._take_the_field()
        self._put_cursor(self.list.cursor - by)
        self.follow_season()

    def action_next_field(self, by: int) -> None:
        self._take_the_field()
        self._unticked ^= {self.list.cursor}
        self.follow_season()

    def action_switch_test(self) -> None:
        self.is_late ^= self._may_be_late
        self.follow_season()

    def submit(self) -> Outcome:
        self._take_the_field()
        self.session.refresh()
        draft = self._draft()
        if (at := self._first_error()) is not None:
            self._put_cursor(at)
            self.list.redraw()
            raise MolehillError(draft.outcomes[at].error, tr("Correct this line, or untick it with Tab."))
        count = sum(len(outcome.added) for outcome in draft.outcomes)
        add_draft(self.session, trn("Logged {count} entry", "Logged {count} entries", count), draft)
        follow_headings(self.session, draft)
        return None


class _Outcomes(Drawing):
    """A row for each line. One that is `left_out` shows as it was pasted."""

    draft: Draft
    cursor = 0
    left_out: dict[int, str]

    def draw(self, width: int, height: int) -> list[Text]:
        outcomes, season = self.draft.outcomes, self.draft.season
        top = max(0, min(self.cursor - height // 2, len(outcomes) - height))

        def row(at: int) -> Text:
            mark = styled(CURSOR if at == self.cursor else " ", "accent")
            if at in self.left_out:
                return line(mark, dim(f"· {without_chat_stamp(self.left_out[at])}"))
            return line(mark, styled("✓ ", "good"), outcome_words(outcomes[at], season))

        return [clip(row(at), width) for at in range(top, min(len(outcomes), top + height))]


def _settled_stakes(session: Session) -> list[Stake]:
    """The stakes from before the last test at which someone left."""
    entries = [entry for _, entry in session.timeline.season.entries]
    tests = (at for at, entry in enumerate(entries) if is_counted_test(entry) and entry.out)
    return [entry for entry in entries[: max(tests, default=0)] if isinstance(entry, Stake)]
