"""The words of a row in the log."""

from rich.text import Text

from molehill.analysis.surprise import is_a_surprise
from molehill.analysis.why import effect_of
from molehill.engine.steps import Step
from molehill.season.entries import Entry
from molehill.text import clip, dim, fit, line, styled
from molehill.tui.session import Session
from molehill.views.entry_words import describe
from molehill.views.words import percent, points

_WIDTH_FOR_BOTH_ODDS = 70


def row_of(session: Session, step: Step | Entry, width: int) -> Text:
    if not isinstance(step, Step):
        return clip(line(dim(f"{step.episode} "), styled(step.task, "accent")), width)
    entry, effect = step.entry, _effect(session, step, width)
    margin = f"{'│':>{len(str(entry.episode))}} " if entry.task else f"{entry.episode} "
    words = describe(entry.model_copy(update={"task": ""}) if entry.task else entry, session.season)
    return line(fit(line(dim(margin), words), width - effect.cell_len), effect)


def _effect(session: Session, step: Step, width: int) -> Text:
    if session.odds_are_hidden or not step.entry.moves_odds:
        return Text()
    shift = effect_of(session.timeline, step)
    if not (change := points(shift.after - shift.before)):
        return Text()
    if width >= _WIDTH_FOR_BOTH_ODDS:
        change = f"{percent(shift.before):>4} → {percent(shift.after):>4}"
    surprise = styled(" !" if is_a_surprise(session.timeline, step) else " ", "warn bold")
    return line(surprise, clip(dim(shift.name), max(8, width // 8)), dim(f" {change:>3}"))
