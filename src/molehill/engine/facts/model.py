"""What the replay asks of a model of observed facts."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.season.entries import Entry


class Finding(NamedTuple):
    """A factor on the odds from now on, owed to the entry at index `source`, which may be an earlier one.

    It rules out nobody.
    """

    source: int
    likelihood: Likelihood


class FactModel(Protocol):
    """An immutable summary of the log so far. A new mole starts again from the empty one."""

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["FactModel", Sequence[Finding]]:
        """Called for each counted fact and each entry of the rules, with the game as it was before it."""
        ...
