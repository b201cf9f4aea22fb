"""What the line for a new entry and the line that edits one share: reading the text, and its preview."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from molehill.analysis.friends.compare import poll_odds
from molehill.engine.steps import Step
from molehill.errors import BadValue, Conflict, MolehillError
from molehill.language import tr
from molehill.lines.reading import Incomplete, read
from molehill.lines.scene import Meaning, Scene
from molehill.lines.tokens import tokens_of
from molehill.season.entries import KINDS, Answer, Clue, Entry, NewMole, Poll, Prize, Stake, Test
from molehill.season.roster import Reference
from molehill.season.strengths import STRENGTHS
from molehill.store.lines.draft import with_currency_of
from molehill.store.lines.scenes import LogPlace
from molehill.text import Cell, clip, dim, styled
from molehill.tui.editing import Trial, next_logged_test
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.line.field import CHOSEN_WORDS, LineField
from molehill.tui.forms.panel import EntryPreviewed
from molehill.tui.session import Session
from molehill.views.entries import clue_words, sets_in
from molehill.views.lines import about_currency, labelled_gist
from molehill.views.points.stakes import for_which_test, risk_words

_WIDEST_SUMMARY = 500
# How far the arrows go: through the strengths of a clue, or from 5% to 95%.
_MOST_STEPS = {"": len(STRENGTHS), "note": len(STRENGTHS), "poll": 9, "gut": 9}


class BaseLineForm(EntryForm):
    """A form whose field takes a line. `word` is the one that a key has chosen, if any."""

    def __init__(self, word: str, session: Session, step: Step | None = None) -> None:
        self.word, self.chosen = word, CHOSEN_WORDS[word]
        if word == "exit" and session.season.is_question:
            self.chosen = self.chosen._replace(arrows="")
        self.label, self.arrows, self.hides_odds = self.chosen.label, self.chosen.arrows, word == "gut"
        # The presses of ↑ less those of ↓.
        self.leaning = 0
        self._log_place: tuple[object, LogPlace] | None = None
        super().__init__(session, step)

    @property
    def joins_task(self) -> bool:
        return KINDS[self.word].joins_task if self.word in KINDS else self.word in ("", "egoism")

    def set_up(self) -> None:
        self.field = LineField(lambda: self.scene, self.own_words)
        self.first_text = self.suggested_text()
        self.field.put(self.first_text)

    def suggested_text(self) -> str:
        """The text that the field starts with."""
        raise NotImplementedError

    def own_words(self, value: str) -> tuple[str, Sequence[str]]:
        """The end of `value` that may be the start of a task, a source or a player, and those in use."""
        return "", ()

    @property
    def log_place(self) -> LogPlace:
        """Where the entry is or will go. Kept until the view changes, as each key asks for it."""
        if not self._log_place or self._log_place[0] is not self.session.derived:
            place = None
            # Saving says so if the entry was changed outside.
            with suppress(Conflict):
                place = self.edited_place()
            self._log_place = self.session.derived, self.session.log_place(place)
        return self._log_place[1]

    @property
    def scene_choices(self) -> dict[str, Any]:
        """The keys of the scene that the viewer has set."""
        return {"chosen": self.word, "leaning": self.leaning}

    @property
    def scene(self) -> Scene:
        return replace(self.log_place.scene, **self.scene_choices)

    @property
    def typed(self) -> str:
        return self.field.text

    def meaning(self) -> Meaning:
        """What the line says. If it says too little yet, the error is an example."""
        try:
            return read(self.typed, self.scene)
        except MolehillError as error:
            self.post_message(EntryPreviewed(None))
            if isinstance(error, Incomplete):
                raise BadValue(self.wording.tr(self.chosen.example)) from None
            raise

    def about(self, entry: Entry) -> Sequence[str]:
        # The first name of an answer or a suspicion is that of whoever gave it.
        return entry.named()[1:] if entry.kind in ("answer", "suspicion") else entry.named()

    def summary(self, trial: Trial) -> Cell:
        season = with_currency_of(self.meaning(), trial.timeline.season, self.session.season.log)
        entries = [step.entry for step in trial.steps]
        if isinstance(first := entries[0], Clue):
            names, strength = ", ".join(first.who), clue_words(first, season)
            return tr("Clue on {names}: {strength}", names=names, strength=strength)
        if first.reveals_mole:
            return tr("Reveal: {name}", name=first.unmasked)
        return clip(dim("; ").join(labelled_gist(entry, season) for entry in entries), _WIDEST_SUMMARY)

    def remark(self, trial: Trial) -> Cell:
        entry, meaning, season = trial.steps[0].entry, self.meaning(), self.session.season
        if other_currency := about_currency(meaning, with_currency_of(meaning, season, season.log)):
            return styled(other_currency, "warn")
        if any(isinstance(item, Reference) for item in entry.as_written.named()):
            return dim("; ".join(sets_in(entry)))
        match entry:
            case Stake():
                staking = self.log_place.staking(entry.by)
                return dim(f"{for_which_test(self.log_place, staking)} {risk_words(staking, entry.points)}")
            case Poll() if not poll_odds(entry, self.log_place.scene.playing):
                return dim(tr("Nobody in the game has any support, so this will not be scored."))
            case Prize() if next_logged_test(self.session):
                words = tr("The next test is in the log already: if this was used there, edit that too.")
                return styled(words, "warn")
            case Test() if entry.jokers or entry.exempt:
                words = tr("These jokers and exemptions count as played. To play none, add “nobody exempt”.")
                return dim(words)
            case Answer() if not entry.who:
                return dim(tr("It counts for nothing."))
            case NewMole():
                return dim(tr("What came before no longer counts."))
        if entry.reveals_mole:
            keys = self.session.keymap.keys_for("menu", "review")
            return dim(tr("After this, {keys} shows how well you did.", keys=keys))
        return ""

    def typed_set(self) -> str:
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
