"""The kinds of entry in a season's log. The docstrings and descriptions reach editors through the schema."""

from molehill.season.entries.base import Entry
from molehill.season.entries.comparisons import Balance, Belief, Note, Poll, Prize, Stake
from molehill.season.entries.facts import Answer, Attempts, Money, Suspicion
from molehill.season.entries.game import Exit, Join, NewMole, Return, Reveal, Test
from molehill.season.entries.judgements import Case, Clue, Group, Observation, Split

__all__ = [
    "KINDS", "Answer", "Attempts", "Balance", "Belief", "Case", "Clue", "Entry", "Exit", "Group", "Join",
    "Money", "NewMole", "Note", "Observation", "Poll", "Prize", "Return", "Reveal", "Split", "Stake",
    "Suspicion", "Test",
]  # fmt: skip

_ALL = (
    Clue, Split, Observation, Test, Exit, Return, Join, NewMole, Reveal,
    Answer, Suspicion, Money, Attempts, Prize, Poll, Belief, Stake, Balance, Note,
)  # fmt: skip
KINDS: dict[str, type[Entry]] = {model.model_fields["kind"].default: model for model in _ALL}
