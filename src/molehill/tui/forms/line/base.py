"""What the line for a new entry and the line that edits one share: reading the text, and its preview."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rich.text import Text

from molehill.analysis.friends.compare import poll_odds
from molehill.analysis.record import has_money
from molehill.engine.steps import Step
from molehill.errors import BadValue, Conflict, MolehillError
from molehill.language import tr
from molehill.lines.reading import Incomplete, read
from molehill.lines.scene import Meaning, Scene
from molehill.lines.tokens import tokens_of
from molehill.season.entries import Answer, Clue, Entry, NewMole, Poll, Prize, Stake, Test
from molehill.season.names import Reference
from molehill.season.strengths import STRENGTHS
from molehill.store.lines.scenes import LogPlace
from molehill.text import Cell, clip, dim, styled
from molehill.tui.editing import Trial, next_logged_test
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.line import field
from molehill.tui.forms.line.field import LineField
from molehill.tui.forms.panel import EntryPreviewed
from molehill.tui.panes.log import row_of
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing
from molehill.views.entries import clue_words, sets_in
from molehill.views.lines import said_in
from molehill.views.points.stakes import for_which_test, risk_words

_WIDEST_SUMMARY = 500
# How far the arrows go: through the strengths of a clue, or from 5% to 95%.
_MOST_STEPS = {"": len(STRENGTHS), "note": len(STRENGTHS), "poll": 9, "gut": 9}


class LatestEntries(Drawing):
    """The last entries of the log, the latest nearest to the line."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._drawn: tuple[object, list[Text]] = (None, [])

    def on_show(self) -> None:
        self.refresh()

    def draw(self, width: int, height: int) -> list[Text]:
        if self._drawn[0] != (basis := (self.session.derived, width, height)):
            rows = [row_of(self.session, step, width) for step in self.session.timeline.steps[-height:]]
            self._drawn = basis, [Text()] * (height - len(rows)) + rows
        return self._drawn[1]


def summary(trial: Trial, currency: str, session: Session) -> Cell:
    """The first amount sets the season's `currency`."""
    season = trial.timeline.season
    if currency and not has_money(session.season):
        season = replace(season, currency=currency)
    entries = [step.entry for step in trial.steps]
    if isinstance(first := entries[0], Clue):
        return tr(
            "Clue on {names}: {strength}", names=", ".join(first.who), strength=clue_words(first, season)
        )
    if first.reveals_mole:
        return tr("Reveal: {name}", name=first.unmasked)
    return clip(dim("; ").join(said_in(entry, season) for entry in entries), _WIDEST_SUMMARY)


def remark(trial: Trial, spot: LogPlace, session: Session) -> Cell:
    """What is worth knowing about an entry of this kind."""
    entry = trial.steps[0].entry
    if any(isinstance(item, Reference) for item in entry.as_written.named()):
        return dim("; ".join(sets_in(entry)))
    match entry:
        case Stake():
            desk = spot.staking(entry.by)
            return dim(f"{for_which_test(spot, desk)} {risk_words(desk, entry.points)}")
        case Poll() if not poll_odds(entry, spot.scene.playing):
            return dim(tr("Nobody in the game has any support, so this will not be scored."))
        case Prize() if next_logged_test(session):
            return styled(
                tr("The next test is in the log already: if this was used there, edit that too."), "warn"
            )
        case Test() if entry.jokers or entry.exempt:
            return dim(tr("These jokers and exemptions count as played. To play none, add “nobody exempt”."))
        case Answer() if not entry.who:
            return dim(tr("It counts for nothing."))
        case NewMole():
            return dim(tr("What came before no longer counts."))
    if entry.reveals_mole:
        keys = session.keymap.shown("menu", "review")
        return dim(tr("After this, {keys} shows how well you did.", keys=keys))
    return ""


def what_next(session: Session) -> Cell:
    """Once someone's leaving has ended the episode."""
    season = session.timeline.season
    if season.is_question or season.reveal or not season.has_ended(session.episode):
        return ""
    return styled(
        tr("{later} goes on to episode {episode}.", later="→", episode=session.episode + 1), "accent"
    )


def trouble(session: Session) -> Cell:
    """The line stays open, and covers the pane that would say more."""
    file = session.file
    if file.damage or file.unsaved or file.clash or session.problems:
        return styled(tr("There is a problem with your file. Esc shows it."), "bad bold")
    return styled(tr("The file goes on past where you stopped.") * session.has_unwatched, "warn")


class WordedForm(EntryForm):
    """A form whose field takes a line. `word` is the one that is chosen, if any."""

    def __init__(self, word: str, session: Session, step: Step | None = None) -> None:
        self.word, self.chosen = word, field.CHOSEN_WORDS[word]
        if word == "exit" and session.season.is_question:
            self.chosen = self.chosen._replace(arrows="")
        self.label, self.arrows, self.hides_odds = self.chosen.label, self.chosen.arrows, word == "gut"
        self.joins_task = word in ("", "note", "suspicion", "money", "egoism", "prize", "attempts")
        self.leaning = 0
        self._spot: tuple[object, LogPlace] | None = None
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
    def spot(self) -> LogPlace:
        if not self._spot or self._spot[0] is not self.session.derived:
            place = None
            # Saving says so if the entry was changed outside.
            with suppress(Conflict):
                place = self.target.find(self.session.file.snapshot.document) if self.target else None
            self._spot = self.session.derived, self.session.log_place(place)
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
            raise (
                BadValue(self.wording.tr(self.chosen.example)) if isinstance(error, Incomplete) else error
            ) from None

    def about(self, entry: Entry) -> Sequence[str]:
        return entry.named()[entry.kind in ("answer", "suspicion") :]

    def summary(self, trial: Trial) -> Cell:
        return summary(trial, self.meaning().currency, self.session)

    def remark(self, trial: Trial) -> Cell:
        return remark(trial, self.spot, self.session)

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
