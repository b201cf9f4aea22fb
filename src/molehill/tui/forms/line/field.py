"""The field in which a line is typed, and the words that a key can choose for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.message import Message

from molehill.errors import MolehillError
from molehill.language import N_, current
from molehill.lines.pasting import is_stamped
from molehill.lines.reading import read
from molehill.lines.scene import Scene
from molehill.lines.tokens import tokens_of
from molehill.lines.vocabulary import WORDS, spellings
from molehill.season.names import bare
from molehill.tui.forms.fields import Completer, Field, completed_to

_LETTERS_FOR_A_WORD = 2


class ChosenWord(NamedTuple):
    """How the line looks and behaves once a key has chosen its word."""

    label: str
    example: str
    # What each Tab types in turn, with a word of the vocabulary in {braces}.
    separators: tuple[str, ...] = (": ",)
    # What ↑ and ↓ do.
    arrows: str = ""
    # Whether the line stays open after saving, for the next entry.
    stays_open: bool = False


# fmt: off
CHOSEN_WORDS = {
    "": ChosenWord(N_("What did you see?"),
        N_("ann suspects bo · bo lost 500 · cy gets a joker · dirk out · or any note"),
        (), N_("make it a clue"), stays_open=True),
    "note": ChosenWord(N_("Note"), N_("Anything that you saw. It is about whoever it names."),
        (), N_("make it a clue")),
    "task": ChosenWord(N_("Which task is this?"),
        N_("The next entries belong to it, until the test or the next episode. Empty means none."), ()),
    "answer": ChosenWord(N_("Test answer"),
        N_("Who, and whom it fits: ann bo cy · ann not man · ann nobody · ann bo in 2"),
        (" ", " {in} ", ": "), stays_open=True),
    "suspicion": ChosenWord(N_("Says whom they suspect"),
        N_("Who, and whom they suspect: ann bo · ann bo cy · ann and dirk bo"), (" ", ": "), stays_open=True),
    "money": ChosenWord(N_("Money"),
        N_("Who and how much: bo 500 · bo lost 500 with cy · all 2k"),
        (" ", " {with} ", ": "), N_("won or lost"), stays_open=True),
    "egoism": ChosenWord(N_("Takes a prize at the pot's cost"),
        N_("Who and what it cost: bo 500 · bo 500 for 2 jokers · bo 500, suspicious"),
        (" ", " {for} ", ", ×"), N_("prize")),
    "prize": ChosenWord(N_("Wins a prize"),
        N_("Who and what: bo · bo 2 · bo exempt · bo loses a joker"), ("; {exempt} ", ": ")),
    "attempts": ChosenWord(N_("Attempts"),
        N_("Who failed or passed: bo cy · bo failed 2, rest passed"), arrows=N_("failed or passed")),
    "stake": ChosenWord(N_("Stake your points"),
        N_("Names and points: ann 60 bo 40 · Sam: all on bo"), (" {by} ", ": ")),
    "balance": ChosenWord(N_("Points held"), N_("Who holds how many: 150 · Sam 150")),
    "poll": ChosenWord(N_("Poll"),
        N_("Whose view, and on whom: forum: ann 40% bo 25% · Sam: bo. Or paste columns."),
        (": ", " ", ": "), N_("how sure")),
    "gut": ChosenWord(N_("Your gut's pick"), N_("Your pick, and how sure you are: bo · bo 70%"),
        (" ", ": "), N_("how sure")),
    "exit": ChosenWord(N_("Leaves without a test"), N_("Who left: dirk"),
        arrows=N_("the mole or not")),
    "return": ChosenWord(N_("Comes back"), N_("Who, and with what chance if you know better: dirk 5%"),
        (" {with} ", ": ")),
    "join": ChosenWord(N_("Joins"), N_("New names, with commas between them: Noah, Zoë with 10%"),
        (" {with} ", ": ")),
    "new-mole": ChosenWord(N_("New mole"), N_("The old mole, or nothing if you were not told.")),
    "reveal": ChosenWord(N_("The reveal"), N_("Who it was: bo")),
}
# fmt: on


class LineField(Field):
    """The line's field, which suggests how its last word may end.

    `own_words` gives the tasks, sources or players that the end of a text may be the start of.
    """

    @dataclass
    class PastedRows(Message):
        """A paste of several rows or from a chat, which is for the form to take."""

        text: str

    def __init__(
        self, scene: Callable[[], Scene], own_words: Callable[[str], tuple[str, Sequence[str]]]
    ) -> None:
        super().__init__("line", ">")
        self._scene, self._own_words = scene, own_words
        self.suggester = Completer(self.suggested)

    def with_own_word(self, value: str) -> str | None:
        """`value` with its end completed to a word in use. A space after it keeps it as typed."""
        typed, choices = self._own_words(value)
        if not typed or value.endswith(" ") or bare(typed) in map(bare, choices):
            return None
        fits = (choice for choice in choices if bare(choice).startswith(bare(typed)))
        return next((value.removesuffix(typed) + choice for choice in fits), None)

    def suggested(self, value: str) -> str | None:
        """`value` with its last word completed: to a word in use, a name, or a word of the vocabulary."""
        if own := self.with_own_word(value):
            return own
        scene, typed = self._scene(), re.split(r"[,;:\s]", value)[-1]
        if not typed or scene.chosen in ("note", "task", "join"):
            return None
        names = scene.roster.starting(typed, scene.playing, sets=True)
        completed = completed_to(value, typed, names or _vocabulary_starting(typed)[:1])
        return completed if names or (completed and _may_be_a_fact(completed, scene)) else None

    def on_paste(self, event: events.Paste) -> None:
        if re.search(r"[\r\n\t]", event.text.strip()) or is_stamped(event.text):
            event.prevent_default().stop()
            self.post_message(self.PastedRows(event.text))


def _vocabulary_starting(typed: str) -> list[str]:
    """The words and phrases that start so, unless `typed` is one itself or is too short to tell."""
    if len(typed) < _LETTERS_FOR_A_WORD:
        return []
    every = [spelling for meaning in WORDS for spelling in spellings(meaning, current())]
    return [] if bare(typed) in every else [each for each in every if each.startswith(bare(typed))]


def _may_be_a_fact(text: str, scene: Scene) -> bool:
    """Whether the end of a line can be part of a fact. After an unknown word, it is mostly a note."""
    # What stands before a colon may be the name of a player, a source or a group.
    tokens = tokens_of(text.rpartition(":")[2], scene.roster, scene.playing)
    if all(token.kind != "word" for token in tokens):
        return True
    # The unknown word may be a newcomer's name.
    try:
        entries = read(text, scene).entries
    except MolehillError:
        return False
    return bool(entries) and all("note" not in entry for entry in entries)
