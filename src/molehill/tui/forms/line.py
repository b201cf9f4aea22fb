"""The line: one field for all that can be said in a sentence. A key may have chosen its word already."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets.input import Selection

from molehill.engine.steps import Step
from molehill.errors import BadValue, Conflict, MolehillError
from molehill.language import listed, tr
from molehill.lines.columns import poll_in
from molehill.lines.reading import Incomplete, named_in, read
from molehill.lines.scene import Meaning, Scene
from molehill.lines.tokens import tokens_of
from molehill.lines.vocabulary import word as written_word
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Poll, Stake
from molehill.season.names import one_or_list, without
from molehill.season.reading import Raw, plain
from molehill.season.strengths import STRENGTHS, source_label
from molehill.store.draft import Draft, lines_in, refuse_what_cannot_be
from molehill.store.scenes import Spot
from molehill.text import Cell, dim, line, styled
from molehill.tui.editing import Trial, add_draft, spot_at
from molehill.tui.forms import line_preview, line_words
from molehill.tui.forms.entry import EntryForm, most_used
from molehill.tui.forms.form import Rows
from molehill.tui.forms.line_field import LineField
from molehill.tui.forms.messages import EntryPreviewed, EntrySaved, ViewChanged
from molehill.tui.forms.panel import Outcome
from molehill.tui.forms.pasted_lines import PastedLines
from molehill.tui.forms.test import TestForm
from molehill.tui.session import Session
from molehill.views.lines import heading_words

_USUAL_SOURCE = "forum"
# How far the arrows go: through the strengths of a clue, or from 5% to 95%.
_MOST_STEPS = {"": len(STRENGTHS), "note": len(STRENGTHS), "poll": 9, "gut": 9}


class LineForm(EntryForm):
    """Given a `step`, it edits that entry, whose kind is then its word."""

    BINDINGS = [
        Binding("left", "episode(-1)", priority=True),
        Binding("right", "episode(1)", priority=True),
        Binding("ctrl+z", "reverse(False)", id="line_undo", priority=True),
        Binding("ctrl+y", "reverse(True)", priority=True),
    ]

    def __init__(self, word: str, session: Session, step: Step | None = None, text: str = "") -> None:
        self.word, self.step, self._opening_text = word, step, text
        for_a_question = line_words.FOR_A_QUESTION if session.season.is_question else {}
        self.chosen = (line_words.WORDS | for_a_question)[word]
        self.label, self.arrows, self.hides_odds = self.chosen.label, self.chosen.arrows, word == "gut"
        self.joins_task = word in ("", "note", "suspicion", "money", "egoism", "prize", "attempts")
        super().__init__(session, step)
        if not step:
            self.expects = {"note": "words", "task": "words", "join": ""}.get(word, "names")

    @property
    def is_late(self) -> bool:
        """Whether its entry goes before the test that was just logged."""
        return False

    def set_up(self) -> None:
        self.field = LineField(lambda: self.scene, self._own_words)
        self.latest = line_preview.Latest(self.session)
        self._spot: tuple[object, Spot] | None = None
        self._leaning = self._tabs = 0
        self._has_text, self._left_out = False, ""
        self._said: Cell = ""
        self._steps_to_undo = len(self.session.file.done)
        self.first_text = self._opening_text or self.suggested_text()
        self.field.put(self.first_text)
        self.field.select_on_focus = not self.step and self.word in ("stake", "task")
        if self.word == "note" and self.step:
            self.note.put("")

    def suggested_text(self) -> str:
        if self.step:
            return Writer(self.session.timeline.season).typeable(self.step.entry)
        return self.session.task if self.word == "task" else ""

    def compose(self) -> ComposeResult:
        if self.chosen.repeats and not self.step:
            yield self.latest
        yield from super().compose()

    def own_rows(self) -> Rows:
        return [[self.field], *[[self.note]] * bool(self.step and self.word != "note")]

    @property
    def spot(self) -> Spot:
        if not self._spot or self._spot[0] is not self.session.sight:
            place = None
            # Saving says so if the entry was changed outside.
            with suppress(Conflict):
                place = self.target.find(self.session.file.snapshot.document) if self.target else None
            self._spot = self.session.sight, spot_at(self.session, place)
        return self._spot[1]

    @property
    def scene(self) -> Scene:
        return replace(self.spot.scene, **self._picks)

    @property
    def _picks(self) -> dict[str, Any]:
        """The keys of the scene that the viewer has set. An entry that is edited stands by itself."""
        own = () if self.step else ("task", "given_in", "marked", "highlighted")
        return {"chosen": self.word, "leaning": self._leaning} | {
            key: getattr(self.session, key) for key in own
        }

    def _own_words(self, value: str) -> tuple[str, Sequence[str]]:
        if self.word not in ("task", "poll", "stake"):
            return "", ()
        entries = [entry for _, entry in self.session.timeline.season.entries]
        if self.word == "task":
            return value, [entry.task for entry in reversed(entries) if entry.episode == self.episode]
        if self.word == "poll":
            used = most_used(entry.source for entry in entries if isinstance(entry, Poll))
            return value, [source_label(each) for each in (*used, _USUAL_SOURCE, "gut")]
        players = most_used(entry.by for entry in entries if isinstance(entry, Stake))
        return value.partition(f" {written_word('by')} ")[2], [*players, *(f.name for f in self.spot.friends)]

    @property
    def _typed(self) -> str:
        """Without what the last Tab typed, if nothing came after that."""
        value = self.field.with_own_word(self.field.value) or self.field.value
        return value.removesuffix(self._joint(self._tabs - 1)).strip()

    def _joint(self, number: int) -> str:
        joint = "".join(self.chosen.joints[number : number + 1]) if number >= 0 else ""
        return re.sub(r"\{(\w+)\}", lambda found: written_word(found[1]), joint)

    @property
    def _is_as_it_was(self) -> bool:
        return bool(self.step) and self.field.value == self.first_text and not self._leaning

    def meaning(self) -> Meaning:
        try:
            return read(self._typed, self.scene)
        except Incomplete:
            raise BadValue(tr(self.chosen.example)) from None

    def raws(self) -> list[Raw]:
        if not self.step:
            return list(self.meaning().entries)
        first, *others = [self.raw] if self._is_as_it_was else self.meaning().entries or [{}]
        if not first:
            raise BadValue(tr(self.chosen.example))
        kept = {"task": self._kept(self.task_field), "tag": self.was("tag"), "off": self.was("off")}
        if self.word != "note":
            kept["note"] = self._kept(self.note)
        elif not self._is_as_it_was:
            own = without(self.old.who, named_in(self.old.note, self.scene))
            who = list(dict.fromkeys([*own, *named_in(self._typed, self.scene)]))
            first = first | ({"who": plain(one_or_list(who))} if who else {})
        typed = {key: value for key, value in first.items() if not (self._is_as_it_was and key in kept)}
        return [{key: value for key, value in kept.items() if value} | raw for raw in (typed, *others)]

    def tried(self, raws: Sequence[Raw]) -> Trial:
        trial = super().tried(raws)
        for step in () if self._is_as_it_was else trial.steps:
            refuse_what_cannot_be(step.entry, self.spot, self.old)
        return trial

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()[entry.kind in ("answer", "suspicion") :]

    def summary(self, trial: Trial) -> Cell:
        currency = "" if self._is_as_it_was else self.meaning().currency
        return line_preview.summary(trial, currency, self.session)

    def preview(self) -> list[Cell]:
        example, is_empty = dim(tr(self.chosen.example)), not (self.field.text or self._leaning or self.step)
        try:
            meaning = Meaning([self.raw]) if self._is_as_it_was else self.meaning()
            if meaning.entries:
                closing = example if is_empty else styled(self._left_out or meaning.obstacle, "warn")
                return [*super().preview(), closing]
        except MolehillError:
            self.post_message(EntryPreviewed(None))
            if not is_empty:
                raise
        else:
            self.post_message(EntryPreviewed(None))
        if is_empty:
            return [
                line_preview.trouble(self.session) or self._said,
                (self.chosen.repeats and line_preview.what_next(self.session)) or example,
            ]
        return [*heading_words(meaning, self.session.season), example if self.word == "task" else ""]

    def remark(self, trial: Trial) -> Cell:
        return line_preview.remark(trial, self.spot, self.session, self._is_as_it_was)

    def align_fields(self) -> None:
        if self._has_text and not self.field.value:
            self._leaning = self._tabs = 0
            self._left_out = ""
        self._has_text = bool(self.field.value)
        if len(done := self.session.file.done) > self._steps_to_undo:
            # By this line, or by a form that it opened.
            self._said = line(
                styled(f"{done[-1].label}. ", "good"), dim(tr("{key} undoes it.", key="ctrl+z"))
            )
            self._steps_to_undo = len(done)
        if not self.step:
            self.follow_episode()
            self.latest.redraw()

    def _title(self, task: str) -> str:
        given_in = None if self.step or self.word not in ("", "answer") else self.session.given_in
        parts = [tr(self.label), task] if self.word in ("", "task") else [super()._title(task)]
        parts += [] if given_in is None else [tr("answers from {episode}", episode=given_in)]
        return " · ".join(filter(None, parts))

    def done(self, entries: Sequence[Entry]) -> str:
        return tr("Logged {entry}", entry="; ".join(map(self.session.gist, entries)))

    def submit(self) -> Outcome:
        session = self.session
        if self.step:
            return super().submit()
        if self.chosen.repeats and not (self.field.text or (self.word and session.marked)):
            return self
        session.refresh()
        meaning, done = self.meaning(), ""
        if meaning.entries:
            steps = self.tried(meaning.entries).steps
            done = self.done([step.entry for step in steps])
            if meaning.entries[0]["kind"] == "test" and (
                form := TestForm.asking_about(session, meaning.entries)
            ):
                form.opener = self if self.chosen.repeats else None
                self.field.put("")
                return form
        done = done or listed(list(heading_words(meaning, self.session.season)))
        draft = Draft(
            [self._typed],
            session.file.snapshot,
            session.timeline.season,
            session.episode,
            self.is_late,
            **self._picks,
        )
        if add_draft(session, done, draft) and meaning.entries:
            self.post_message(EntrySaved(steps[0].place))
        for raw in meaning.entries:
            session.given_in = raw.get("given_in") if raw["kind"] == "answer" else session.given_in
        if not self.chosen.repeats:
            return None
        self._leaning = 0
        self.field.put("")
        self._say(styled(f"{done}.", "good"), is_saved=draft.changes_anything)
        return self

    def _say(self, words: Cell, is_saved: bool = False) -> None:
        self._said, self._steps_to_undo = words, len(self.session.file.done) - is_saved
        self.follow_season()
        self.post_message(ViewChanged())

    def set_in_mind(self) -> str:
        """The first word that is nobody yet, or else the last set that is typed."""
        tokens = tokens_of(self.field.value, self.scene.roster)
        sets = [self.scene.roster.starting(each.text, sets=True)[0] for each in tokens if each.kind == "set"]
        unknown = next((self.field.value[each.start :] for each in tokens if each.kind == "word"), "")
        return unknown or "".join(sets[-1:])

    def on_line_field_pasted_rows(self, event: LineField.PastedRows) -> None:
        self.conclude(partial(self.take_paste, event.text))

    def take_paste(self, text: str) -> Outcome:
        """Columns go into a poll, and other lines into a list. Raises MolehillError."""
        field, roster, lines = self.field, self.scene.roster, lines_in(text)
        opening = [token.kind for token in tokens_of(field.value, roster)][:1]
        if self.word in ("poll", "gut") or opening == ["poll"]:
            picks, left_out = poll_in(text, roster)
            if not picks:
                raise MolehillError(tr("There is no name with a number in this."))
            source = self._typed.partition(":")[0].strip()
            field.put(picks if self.word == "gut" else f"{source or _USUAL_SOURCE}: {picks}")
            if not source and self.word == "poll":
                # What is typed next replaces it.
                field.selection = Selection(0, len(_USUAL_SOURCE))
            self._left_out = tr("Left out: {rows}", rows="; ".join(left_out)) if left_out else ""
        elif self.step or self.word == "task" or len(lines) < 2:
            field.replace(field.pasted(text), *field.selection)
        else:
            before, after = field.value[: min(field.selection)], field.value[max(field.selection) :]
            form = PastedLines(self.session, lines_in(before + text.strip() + after), self.word, self.is_late)
            form.opener = self if self.chosen.repeats else None
            field.put("")
            return form
        return self

    def key_labels(self) -> dict[str, str]:
        labels = {"submit": tr(self.verb)} | ({"adjust": tr(self.arrows)} if self.arrows else {})
        if self.step:
            return labels | {"next_field": tr("next field"), "leave": tr("leave")}
        labels |= {"next_field": tr("next part") if self.chosen.joints else tr("complete")}
        labels |= {"line_undo": tr("undo")} if self.chosen.repeats else {}
        return labels | {"leave": tr("back to the keys")}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        stays_open = self.chosen.repeats and not self.step
        return {"episode": stays_open and not self.field.value, "reverse": stays_open}.get(action, True)

    def action_next_field(self, by: int) -> None:
        field = self.field
        if self.step:
            super().action_next_field(by)
        elif by > 0 and (joint := self._joint(self._tabs)):
            field.put(self._typed + joint)
            self._tabs += 1
        elif by > 0 and (suggested := field.suggested(field.value)):
            field.put(f"{suggested} ")

    def action_adjust(self, by: int) -> None:
        if not (self.word or self.field.value):
            self.session.highlight_next(-by)
            self.post_message(ViewChanged())
        elif self.arrows:
            limit = _MOST_STEPS.get(self.word, math.inf)
            self._leaning += by if abs(self._leaning + by) <= limit else 0
            self.follow_season()
        else:
            self.action_next_field(-by if self.step else 0)

    def action_episode(self, by: int) -> None:
        self.session.go_to(self.session.episode + by)
        self.session.remember()
        self._say("")

    def action_reverse(self, again: bool) -> None:
        try:
            self._say(styled(f"{self.session.redo() if again else self.session.undo()}.", "good"))
        except MolehillError as error:
            self.complain(str(error))
