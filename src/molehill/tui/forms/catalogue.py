"""The form for each kind of entry, and for each other action that logs one."""

from molehill.tui.forms.attempts import AttemptsForm
from molehill.tui.forms.clue import ClearingForm, ClueForm
from molehill.tui.forms.comparisons import BeliefForm, GutForm, NoteForm, PollForm, StakeForm
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.money import EgoismForm, MoneyForm, PrizeForm
from molehill.tui.forms.observation import ObservationForm
from molehill.tui.forms.opinions import AnswerForm, SuspicionForm
from molehill.tui.forms.split import SplitForm
from molehill.tui.forms.test import TestForm
from molehill.tui.forms.twists import ExitForm, JoinForm, NewMoleForm, ReturnForm, RevealForm

_ONE_FOR_EACH_KIND = (
    ClueForm, SplitForm, ObservationForm, TestForm, ExitForm, ReturnForm, JoinForm, NewMoleForm, RevealForm,
    AnswerForm, SuspicionForm, MoneyForm, AttemptsForm, PrizeForm, PollForm, StakeForm, BeliefForm, NoteForm,
)  # fmt: skip
FORMS: dict[str, type[EntryForm]] = {form.kind: form for form in _ONE_FOR_EACH_KIND}
FORMS |= {"suspicious": ClueForm, "clears": ClearingForm, "gut": GutForm, "egoism": EgoismForm}
