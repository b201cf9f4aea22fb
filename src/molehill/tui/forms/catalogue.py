"""The form for each kind of entry, and for each other action that logs one. Most are the line."""

from collections.abc import Callable
from functools import partial

from molehill.engine.steps import Step
from molehill.tui.forms.belief import BeliefForm
from molehill.tui.forms.clue import ClearingForm, ClueForm
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.line import LineForm
from molehill.tui.forms.line_editor import LineEditor
from molehill.tui.forms.line_words import WORDS
from molehill.tui.forms.observation import ObservationForm
from molehill.tui.forms.split import SplitForm
from molehill.tui.forms.stake import StakeLine
from molehill.tui.forms.test import TestForm
from molehill.tui.session import Session

_OWN_FORMS = {form.kind: form for form in (ClueForm, SplitForm, ObservationForm, TestForm, BeliefForm)}
# By the id of the key that opens it. Each takes the session.
FORMS: dict[str, Callable[..., EntryForm]] = {
    **{word: partial(LineForm, word) for word in WORDS},
    **_OWN_FORMS,
    "stake": StakeLine,
    "suspicious": ClueForm,
    "clears": ClearingForm,
}


def editor_for(session: Session, step: Step) -> EntryForm:
    form = _OWN_FORMS.get(step.entry.kind)
    return form(session, step) if form else LineEditor(session, step)
