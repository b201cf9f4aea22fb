"""What the line shows around its field: the last entries, and what the one being typed would be."""

from dataclasses import replace

from rich.text import Text

from molehill.analysis.polls import poll_odds
from molehill.analysis.purse import has_money
from molehill.language import tr
from molehill.season.entries import Answer, Clue, NewMole, Poll, Prize, Stake, Test
from molehill.season.names import Reference
from molehill.store.scenes import Spot
from molehill.text import Cell, clip, dim, styled
from molehill.tui.editing import Trial, next_test
from molehill.tui.panes.log_rows import row_of
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing
from molehill.views.entry_words import clue_words, sets_in
from molehill.views.lines import said_in
from molehill.views.stakes import for_which_test, risk_words

_WIDEST_SUMMARY = 500


class Latest(Drawing):
    """The last entries of the log, the latest nearest to the line."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._drawn: tuple[object, list[Text]] = (None, [])

    def on_show(self) -> None:
        self.refresh()

    def draw(self, width: int, height: int) -> list[Text]:
        if self._drawn[0] != (basis := (self.session.sight, width, height)):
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


def remark(trial: Trial, spot: Spot, session: Session) -> Cell:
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
        case Prize() if next_test(session):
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
