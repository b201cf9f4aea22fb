"""The form for each kind of entry, and for each key that logs one."""

from molehill.tui.forms.clue import ClearingForm, ClueForm
from molehill.tui.forms.comparisons import BeliefForm, GutForm, NoteForm, PollForm
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.facts import AnswerForm, AttemptsForm, MoneyForm
from molehill.tui.forms.game import ExitForm, JoinForm, NewMoleForm, ReturnForm, RevealForm, TestForm
from molehill.tui.forms.observation import ObservationForm
from molehill.tui.forms.split import SplitForm

_ONE_FOR_EACH_KIND = (
    ClueForm, SplitForm, ObservationForm, TestForm, ExitForm, ReturnForm, JoinForm, NewMoleForm, RevealForm,
    AnswerForm, MoneyForm, AttemptsForm, PollForm, BeliefForm, NoteForm,
)  # fmt: skip
FORMS: dict[str, type[EntryForm]] = {form.kind: form for form in _ONE_FOR_EACH_KIND}
FORMS |= {"suspicious": ClueForm, "clears": ClearingForm, "gut": GutForm}
