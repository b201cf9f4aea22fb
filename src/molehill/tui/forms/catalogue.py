"""The form for each kind of entry, and for each other action that logs one. Most are the line."""

from collections.abc import Callable
from functools import partial

from molehill.tui.forms.belief import BeliefForm
from molehill.tui.forms.clue import ClearingForm, ClueForm
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.line import LineForm
from molehill.tui.forms.line_words import WORDS
from molehill.tui.forms.observation import ObservationForm
from molehill.tui.forms.split import SplitForm
from molehill.tui.forms.stake import StakeLine
from molehill.tui.forms.test import TestForm

# Each takes the session and, to edit an entry, its step.
FORMS: dict[str, Callable[..., EntryForm]] = {
    **{word: partial(LineForm, word) for word in WORDS},
    **{form.kind: form for form in (ClueForm, SplitForm, ObservationForm, TestForm, BeliefForm)},
    "stake": StakeLine,
    "suspicious": ClueForm,
    "clears": ClearingForm,
}
