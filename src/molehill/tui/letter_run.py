"""Telling words that are typed outside a form, such as a name without its s, from keys that are meant."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import NamedTuple

from molehill.season.names import Roster, bare

# Within a word, letters follow each other this quickly. A name that is being spelt may take longer.
_SECONDS_IN_A_FLOW, _SECONDS_IN_A_WORD, _SECONDS_IN_A_NAME = 0.3, 1.5, 3.0
# A pause is this long at least, and so many times as long as the time between the letters around it.
_SECONDS_IN_A_PAUSE, _LETTERS_IN_A_PAUSE = 0.45, 2.5
_ERASING = ("delete", "mute", "jump_mute")
_REVERSING = ("undo", "redo", "jump_undo", "week_undo", "sets_undo")
MOVING = ("move_earlier", "move_later")
_ASKING_FOR_NAMES, _ASKING_FOR_WORDS = (
    ("suspicious", "clears", "split", "test"),
    ("note", "task", "edit", "jump_edit"),
)
_COMMON_WORDS = re.findall(
    r"\w+",
    "niet niets niemand niks nog nooit nu naar nadat natuurlijk net nee nieuwe nogal nou not nobody nothing "
    "kijk kijkt keek kan kon komt kwam krijgt kreeg klopt kiest koos kennelijk keeps knows knew kept "
    "een eerst eigenlijk even echt erg elke everyone",
)
TYPING = "typing"


class _Letter(NamedTuple):
    character: str
    action: str | None
    delay: float


class LetterRun:
    """The letters typed in a row, whatever they opened on the way."""

    def __init__(self) -> None:
        self._letters: list[_Letter] = []
        self._last = 0.0
        self._is_word = False

    @property
    def text(self) -> str:
        return "".join(letter.character for letter in self._letters)

    @property
    def is_one_key(self) -> bool:
        """As when it is held down."""
        return len({letter.character for letter in self._letters}) == 1

    def end(self) -> None:
        self._letters, self._is_word = [], False

    def starts(self, names: Iterable[str], more: str = "") -> str | None:
        typed = bare(self.text + more)
        return next((name for name in names if len(typed) > 1 and bare(name).startswith(typed)), None)

    def spells(self, names: Iterable[str]) -> str | None:
        """Two letters are too often a key and an initial."""
        typed = {word for word in (bare(self.text).split(" ")[0], self._opening_word) if len(word) > 2}
        return next((name for name in names if bare(name).split(" ")[0] in typed), None)

    @property
    def common_word(self) -> str | None:
        return self._opening_word if self._opening_word in _COMMON_WORDS else None

    @property
    def _opening_word(self) -> str:
        """The one whose first letter opened a form for free text."""
        openers = (at for at, letter in enumerate(self._letters) if letter.action in _ASKING_FOR_WORDS)
        return bare(self.text[next(openers, len(self.text)) :]).split(" ")[0]

    @property
    def has_an_undo(self) -> bool:
        return any(letter.action in _REVERSING for letter in self._letters)

    def pause_until(self, time: float, character: str, names: Iterable[str]) -> None:
        """Ends the run if `character`, typed at `time`, comes too late to belong to it."""
        if time - self._last > (_SECONDS_IN_A_NAME if self.starts(names, character) else _SECONDS_IN_A_WORD):
            self.end()

    def add(self, character: str, action: str | None, time: float, roster: Roster, in_log: bool) -> bool:
        """True once the letters are a word. `action` is the id of what this one would do as a key."""
        self._letters.append(_Letter(character, action, time - self._last))
        self._last = time
        if self._is_word or len(self._letters) < 2:
            return self._is_word
        if not self.starts(roster.names):
            if self._is_after_a_pause(len(self._letters) - 2):
                self._letters = self._letters[-2:]
            elif self._is_after_a_pause(len(self._letters) - 1) and action not in _ERASING:
                # The next letter will tell a pause from slow typing.
                return False
        self._is_word = self._reads_as_a_word(roster, in_log)
        return self._is_word

    def _is_after_a_pause(self, at: int) -> bool:
        """An undo or a move that is followed by one was meant, whatever is typed next."""
        others = (letter.delay for index, letter in enumerate(self._letters) if index not in (0, at))
        return (
            at > 0
            and all(letter.action in (*_REVERSING, *MOVING) for letter in self._letters[:at])
            and self._letters[at].delay
            > max(_SECONDS_IN_A_PAUSE, _LETTERS_IN_A_PAUSE * max(others, default=0))
        )

    def _reads_as_a_word(self, roster: Roster, in_log: bool) -> bool:
        *earlier, action = actions = [letter.action for letter in self._letters]
        last, dead_keys = self._letters[-1], actions.count(None)
        is_name, changes = self.starts(roster.names) is not None, _changes(actions)
        reads_on = is_name or bare(last.character) in "aeioy"
        return (
            dead_keys > 1
            or (earlier[-1] == "quit" and action != "quit")
            or (dead_keys > 0 and (is_name or in_log or changes))
            or _erases_in_passing(earlier, action, last.delay < _SECONDS_IN_A_FLOW, reads_on)
            or (changes and ((is_name and len(earlier) > 1) or self._runs_on_into_a_form(roster)))
        )

    def _runs_on_into_a_form(self, roster: Roster) -> bool:
        """As "use the joker" does, which undoes, opens the clue's form and types what is nobody's name."""
        keys = list(takewhile(lambda letter: letter.action != TYPING, self._letters))
        typed = self.text[len(keys) :]
        if any(one.character == " " and other.delay < _SECONDS_IN_A_FLOW for one, other in pairwise(keys)):
            return True
        if keys[-1].action in _ASKING_FOR_WORDS:
            return bool(typed) and keys[-1].delay < _SECONDS_IN_A_FLOW
        words = takewhile(lambda word: not any(map(str.isdigit, word)), re.findall(r"\w[\w'-]*", typed))
        return keys[-1].action in _ASKING_FOR_NAMES and not all(map(roster.may_start, words))


def _changes(actions: list[str | None]) -> bool:
    return any(action in (*_ERASING, *_REVERSING, *MOVING) for action in actions)


def _erases_in_passing(earlier: list[str | None], action: str | None, flows: bool, reads_on: bool) -> bool:
    """Deleting and muting count only on their own: undone, or pressed again after a look at the result."""
    if action in _ERASING:
        return flows or (earlier[-1] in _ERASING and earlier[-1] != action)
    return action not in _REVERSING and earlier[-1] in _ERASING and (flows or reads_on)
