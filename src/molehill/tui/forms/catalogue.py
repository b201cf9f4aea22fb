"""The form for each kind of entry, and for each other action that logs one. Most are the line."""

from collections.abc import Callable
from functools import partial

from molehill.engine.steps import Step
from molehill.tui.forms.entries.chances import BeliefForm, ObservationForm
from molehill.tui.forms.entries.clue import ClearingForm, ClueForm
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.entries.split import SplitForm
from molehill.tui.forms.entries.test import TestForm
from molehill.tui.forms.line.editor import LineEditor
from molehill.tui.forms.line.field import CHOSEN_WORDS
from molehill.tui.forms.line.new import LineForm
from molehill.tui.forms.line.stake import StakeLine
from molehill.tui.session import Session

_OWN_FORMS = {form.kind: form for form in (ClueForm, SplitForm, ObservationForm, TestForm, BeliefForm)}
# By the id of the key that opens it. Each takes the session.
FORMS: dict[str, Callable[..., EntryForm]] = {
    **{word: partial(LineForm, word) for word in CHOSEN_WORDS},
    **_OWN_FORMS,
    "stake": StakeLine,
    "suspicious": ClueForm,
    "clears": ClearingForm,
}


def editor_for(session: Session, step: Step) -> EntryForm:
    """The form that edits an entry: its kind's own, or else the line."""
    form = _OWN_FORMS.get(step.entry.kind)
    return form(session, step) if form else LineEditor(session, step)
