"""What the line for a new entry and the line that edits one share: reading the text, and its preview."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from molehill.engine.steps import Step
from molehill.errors import BadValue, Conflict, MolehillError
from molehill.language import tr
from molehill.lines.reading import Incomplete, read
from molehill.lines.scene import Meaning, Scene
from molehill.lines.tokens import tokens_of
from molehill.season.entries import Entry
from molehill.season.strengths import STRENGTHS
from molehill.store.scenes import Spot
from molehill.text import Cell
from molehill.tui.editing import Trial, spot_at
from molehill.tui.forms import line_preview, line_words
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.line_field import LineField
from molehill.tui.forms.messages import EntryPreviewed
from molehill.tui.session import Session

# How far the arrows go: through the strengths of a clue, or from 5% to 95%.
_MOST_STEPS = {"": len(STRENGTHS), "note": len(STRENGTHS), "poll": 9, "gut": 9}


class WordedForm(EntryForm):
    """A form whose field takes a line. `word` is the one that is chosen, if any."""

    def __init__(self, word: str, session: Session, step: Step | None = None) -> None:
        for_a_question = line_words.FOR_A_QUESTION if session.season.is_question else {}
        self.word, self.chosen = word, (line_words.WORDS | for_a_question)[word]
        self.label, self.arrows, self.hides_odds = self.chosen.label, self.chosen.arrows, word == "gut"
        self.joins_task = word in ("", "note", "suspicion", "money", "egoism", "prize", "attempts")
        self.leaning = 0
        self._spot: tuple[object, Spot] | None = None
        super().__init__(session, step)

    def set_up(self) -> None:
        self.field = LineField(lambda: self.scene, self.own_words)
        self.first_text = self.suggested_text()
        self.field.put(self.first_text)

    def suggested_text(self) -> str:
        raise NotImplementedError

    def own_words(self, value: str) -> tuple[str, Sequence[str]]:
        """The end of `value` that may be the start of a task, a source or a player, and those in use."""
        return "", ()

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
    def picks(self) -> dict[str, Any]:
        """The keys of the scene that the viewer has set."""
        return {"chosen": self.word, "leaning": self.leaning}

    @property
    def scene(self) -> Scene:
        return replace(self.spot.scene, **self.picks)

    @property
    def typed(self) -> str:
        return self.field.text

    def meaning(self) -> Meaning:
        try:
            return read(self.typed, self.scene)
        except MolehillError as error:
            self.post_message(EntryPreviewed(None))
            raise BadValue(tr(self.chosen.example)) if isinstance(error, Incomplete) else error from None

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()[entry.kind in ("answer", "suspicion") :]

    def summary(self, trial: Trial) -> Cell:
        return line_preview.summary(trial, self.meaning().currency, self.session)

    def remark(self, trial: Trial) -> Cell:
        return line_preview.remark(trial, self.spot, self.session)

    def set_in_mind(self) -> str:
        """The first word that is nobody yet, or else the last set that is typed."""
        roster, text = self.scene.roster, self.field.value
        tokens = tokens_of(text, roster)
        sets = [roster.starting(each.text, sets=True)[0] for each in tokens if each.kind == "set"]
        return next((text[each.start :] for each in tokens if each.kind == "word"), "".join(sets[-1:]))

    def action_adjust(self, by: int) -> None:
        if not self.arrows:
            super().action_adjust(by)
        elif abs(self.leaning + by) <= _MOST_STEPS.get(self.word, math.inf):
            self.leaning += by
            self.follow_season()
