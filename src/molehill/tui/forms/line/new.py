"""The line for new entries. A key may have chosen its word already."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets.input import Selection

from molehill.errors import MolehillError
from molehill.language import listed, tr
from molehill.lines.pasting import is_stamped, poll_in
from molehill.lines.tokens import tokens_of
from molehill.lines.vocabulary import word as written_word
from molehill.season.entries import Poll
from molehill.season.reading import Raw
from molehill.season.strengths import source_label
from molehill.store.lines.draft import Draft, lines_in, refuse_what_cannot_be
from molehill.text import Cell, dim, line, styled
from molehill.tui.editing import Trial, add_draft, follow_headings, tried_out
from molehill.tui.forms.entries.entry import most_used
from molehill.tui.forms.entries.test import TestForm
from molehill.tui.forms.form import Rows
from molehill.tui.forms.line.base import BaseLineForm
from molehill.tui.forms.line.field import LineField
from molehill.tui.forms.line.pasted import PastedLines
from molehill.tui.forms.panel import EntryPreviewed, EntrySaved, Outcome, ViewChanged
from molehill.tui.panes.log import row_of
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing
from molehill.views.lines import heading_words

_USUAL_SOURCE = "forum"


class LineForm(BaseLineForm):
    """Logs what is typed. For what comes in runs it stays open, and then has its own undo."""

    BINDINGS = [
        Binding("left", "episode(-1)", priority=True),
        Binding("right", "episode(1)", priority=True),
        Binding("ctrl+z", "reverse(False)", id="line_undo", priority=True),
        Binding("ctrl+y", "reverse(True)", priority=True),
    ]
    # Whether its entry goes before the test that was just logged.
    is_late = False

    def __init__(self, word: str, session: Session, text: str = "") -> None:
        self._opening_text = text
        super().__init__(word, session)
        self.expects = {"note": "words", "task": "words", "join": ""}.get(word, "names")
        self.latest = LatestEntries(session)
        self.field.select_on_focus = bool(word and self.first_text)
        self._tabs_pressed, self._has_text = 0, False
        # Which rows of a pasted poll were not understood.
        self._left_out = ""
        # What was last done here, shown while the line is empty.
        self._status: Cell = ""
        self._steps_to_undo = len(session.file.done)

    def suggested_text(self) -> str:
        return self.session.task if self.word == "task" else self._opening_text

    def compose(self) -> ComposeResult:
        if self.chosen.stays_open:
            yield self.latest
        yield from super().compose()

    def own_rows(self) -> Rows:
        return [[self.field]]

    def _title(self, task: str) -> str:
        given_in = self.session.given_in if self.word in ("", "answer") else None
        parts = [tr(self.label), task] if self.word in ("", "task") else [super()._title(task)]
        parts += [] if given_in is None else [tr("answers from {episode}", episode=given_in)]
        return " · ".join(filter(None, parts))

    @property
    def scene_choices(self) -> dict[str, Any]:
        own = ("task", "given_in", "marked", "highlighted")
        return super().scene_choices | {key: getattr(self.session, key) for key in own}

    def own_words(self, value: str) -> tuple[str, Sequence[str]]:
        entries = (entry for _, entry in reversed(self.session.timeline.season.entries))
        if self.word == "task":
            return value, [entry.task for entry in entries if entry.episode == self.episode]
        if self.word == "poll":
            used = most_used(entry.source for entry in entries if isinstance(entry, Poll))
            return value, [source_label(each) for each in (*used, _USUAL_SOURCE, "gut")]
        return super().own_words(value)

    @property
    def typed(self) -> str:
        """The text, without what the last Tab typed if nothing came after that."""
        value = self.field.with_own_word(self.field.value) or self.field.value
        return value.removesuffix(self._separator(self._tabs_pressed - 1)).strip()

    def _separator(self, number: int) -> str:
        """What Tab types once it has been pressed so many times, if anything."""
        if not 0 <= number < len(self.chosen.separators):
            return ""
        return re.sub(r"\{(\w+)\}", lambda found: written_word(found[1]), self.chosen.separators[number])

    def raws(self) -> list[Raw]:
        return list(self.meaning().entries)

    def tried(self, raws: Sequence[Raw]) -> Trial:
        trial = tried_out(self.session, raws, self.log_place.place)
        for step in trial.steps:
            refuse_what_cannot_be(step.entry, self.log_place)
        return trial

    def preview(self) -> list[Cell]:
        session, example = self.session, dim(self.wording.tr(self.chosen.example))
        if not (self.field.text or self.leaning):
            # With its word chosen, an empty line may be about the highlighted candidate.
            with suppress(MolehillError):
                if self.meaning().entries:
                    return [*super().preview(), example]
            self.post_message(EntryPreviewed(None))
            return [self._trouble() or self._status, self._what_next() or example]
        if (meaning := self.meaning()).entries:
            return [*super().preview(), styled(self._left_out or meaning.obstacle, "warn")]
        self.post_message(EntryPreviewed(None))
        return [*heading_words(meaning, session.season), example if self.word == "task" else ""]

    def _trouble(self) -> Cell:
        """A word on what is wrong with the file, as the line covers the pane that would say more."""
        session, file = self.session, self.session.file
        if file.damage or file.unsaved or file.clash or session.problems:
            return styled(tr("There is a problem with your file. Esc shows it."), "bad bold")
        if session.has_unwatched and session.watches_along:
            return styled(tr("{key} shows how this episode ends.", key="→"), "accent")
        return styled(tr("The file goes on past where you stopped."), "warn") if session.has_unwatched else ""

    def _what_next(self) -> Cell:
        """How to go on, once someone's leaving has ended the episode."""
        season, episode = self.session.timeline.season, self.session.episode
        if not self.chosen.stays_open or season.is_question or season.reveal or not season.has_ended(episode):
            return ""
        return styled(tr("{later} goes on to episode {episode}.", later="→", episode=episode + 1), "accent")

    def align_fields(self) -> None:
        if self._has_text and not self.field.value:
            self.leaning, self._tabs_pressed, self._left_out = 0, 0, ""
        self._has_text = bool(self.field.value)
        if len(done := self.session.file.done) > self._steps_to_undo:
            # By this line, or by a form that it opened.
            way_back = dim(tr("{key} undoes it.", key="ctrl+z"))
            self._status = line(styled(f"{done[-1].label}. ", "good"), way_back)
            self._steps_to_undo = len(done)
        self.follow_episode()
        self.latest.redraw()

    def submit(self) -> Outcome:
        session = self.session
        if self.chosen.stays_open and not (self.field.text or (self.word and session.marked)):
            return self
        session.refresh()
        meaning = self.meaning()
        steps = self.tried(meaning.entries).steps if meaning.entries else []
        is_test = bool(steps) and steps[0].entry.kind == "test"
        if is_test and (form := TestForm.asking_about(session, meaning.entries)):
            return self._handing_over_to(form)
        done = listed(list(heading_words(meaning, session.season)))
        done = done or tr("Logged {entry}", entry="; ".join(session.gist(step.entry) for step in steps))
        snapshot, on_view = session.file.snapshot, session.timeline.season
        draft = Draft([self.typed], snapshot, on_view, session.episode, self.is_late, **self.scene_choices)
        add_draft(session, done, draft)
        follow_headings(session, draft)
        if draft.changes_anything and steps:
            self.post_message(EntrySaved(steps[0].place))
        for raw in meaning.entries:
            if raw["kind"] == "answer":
                session.given_in = raw.get("given_in")
        if not self.chosen.stays_open:
            return None
        self.leaning = 0
        self.field.put("")
        self._say(styled(f"{done}.", "good"), is_saved=draft.changes_anything)
        return self

    def _handing_over_to(self, form: TestForm | PastedLines) -> Outcome:
        form.opener = self if self.chosen.stays_open else None
        self.field.put("")
        return form

    def _say(self, words: Cell, is_saved: bool = False) -> None:
        self._status, self._steps_to_undo = words, len(self.session.file.done) - is_saved
        self.follow_season()
        self.post_message(ViewChanged())

    def on_line_field_pasted_rows(self, event: LineField.PastedRows) -> None:
        self.conclude(partial(self._take_paste, event.text))

    def _take_paste(self, text: str) -> Outcome:
        """Makes a poll of pasted columns, and a list of other lines. Raises MolehillError."""
        field, roster, lines = self.field, self.scene.roster, lines_in(text)
        opening = [token.kind for token in tokens_of(field.value, roster)][:1]
        if self.word in ("poll", "gut") or opening == ["poll"]:
            picks, left_out = poll_in(text, roster)
            if not picks:
                raise MolehillError(tr("There is no name with a number in this."))
            source = self.typed.partition(":")[0].strip()
            field.put(picks if self.word == "gut" else f"{source or _USUAL_SOURCE}: {picks}")
            if not source and self.word == "poll":
                # What is typed next replaces it.
                field.selection = Selection(0, len(_USUAL_SOURCE))
            self._left_out = tr("Left out: {rows}", rows="; ".join(left_out)) if left_out else ""
        elif self.word == "task" or (len(lines) < 2 and not is_stamped(text)):
            field.replace(field.pasted(text), *field.selection)
        else:
            before, after = field.value[: min(field.selection)], field.value[max(field.selection) :]
            lines = lines_in(before + text.strip() + after)
            return self._handing_over_to(PastedLines(self.session, lines, self.word, self.is_late))
        return self

    def key_labels(self) -> dict[str, str]:
        labels = {"submit": tr(self.verb)} | ({"adjust": tr(self.arrows)} if self.arrows else {})
        labels |= {"next_field": tr("next part") if self.chosen.separators else tr("complete")}
        labels |= {"line_undo": tr("undo")} if self.chosen.stays_open else {}
        return labels | {"leave": tr("back to the keys")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stays_open = self.chosen.stays_open
        return {"episode": stays_open and not self.field.value, "reverse": stays_open}.get(action, True)

    def action_next_field(self, by: int) -> None:
        field = self.field
        if by > 0 and (separator := self._separator(self._tabs_pressed)):
            field.put(self.typed + separator)
            self._tabs_pressed += 1
        elif by > 0 and (suggested := field.suggested(field.value)):
            field.put(f"{suggested} ")

    def action_adjust(self, by: int) -> None:
        if not (self.word or self.field.value):
            self.session.highlight_next(-by)
            self.post_message(ViewChanged())
        elif self.arrows:
            super().action_adjust(by)

    def action_episode(self, by: int) -> None:
        self.session.go_to(self.session.episode + by)
        self.session.remember()
        self._say("")

    def action_reverse(self, again: bool) -> None:
        try:
            self._say(styled(f"{self.session.redo() if again else self.session.undo()}.", "good"))
        except MolehillError as error:
            self.complain(str(error))


class LatestEntries(Drawing):
    """The last entries of the log, the latest nearest to the line."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._drawn: tuple[object, list[Text]] = (None, [])

    def on_show(self) -> None:
        self.refresh()

    def draw(self, width: int, height: int) -> list[Text]:
        if self._drawn[0] != (key := (self.session.derived, width, height)):
            rows = [row_of(self.session, step, width) for step in self.session.timeline.steps[-height:]]
            self._drawn = key, [Text()] * (height - len(rows)) + rows
        return self._drawn[1]
