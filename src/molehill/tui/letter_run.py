"""Telling words that are typed outside a form, such as a name without its s, from keys that are meant."""

from collections.abc import Iterable
from typing import NamedTuple

from molehill.season.names import bare

# Within a word, letters follow each other this quickly. A name that is being spelt may take longer.
_SECONDS_IN_A_FLOW, _SECONDS_IN_A_WORD, _SECONDS_IN_A_NAME = 0.3, 1.5, 3.0
_ERASING = ("delete", "mute", "jump_mute")
_REVERSING = ("undo", "redo", "jump_undo", "week_undo", "sets_undo")


class _Letter(NamedTuple):
    character: str
    action: str | None


class LetterRun:
    """The letters typed in a row, whatever they opened on the way."""

    def __init__(self) -> None:
        self._letters: list[_Letter] = []
        self._last = 0.0
        self._is_word = False

    @property
    def text(self) -> str:
        return "".join(letter.character for letter in self._letters)

    def end(self) -> None:
        self._letters, self._is_word = [], False

    def starts(self, names: Iterable[str], more: str = "") -> str | None:
        typed = bare(self.text + more)
        return next((name for name in names if len(typed) > 1 and bare(name).startswith(typed)), None)

    def spells(self, names: Iterable[str]) -> str | None:
        """Two letters are too often a key and an initial."""
        typed = bare(self.text)
        return next((name for name in names if len(typed) > 2 and bare(name).split(" ")[0] == typed), None)

    def pause_until(self, time: float, character: str, names: Iterable[str]) -> None:
        """Ends the run if `character`, typed at `time`, comes too late to belong to it."""
        if time - self._last > (_SECONDS_IN_A_NAME if self.starts(names, character) else _SECONDS_IN_A_WORD):
            self.end()

    def add(
        self, character: str, action: str | None, time: float, names: Iterable[str], in_log: bool
    ) -> bool:
        """True once the letters are a word. `action` is the id of what this one would do as a key."""
        is_flowing, self._last = time - self._last < _SECONDS_IN_A_FLOW, time
        earlier = [letter.action for letter in self._letters]
        self._letters.append(_Letter(character, action))
        if earlier and not self._is_word:
            dead_keys = [*earlier, action].count(None)
            is_name = self.starts(names) is not None
            self._is_word = (
                dead_keys > 1
                or (dead_keys > 0 and (is_name or in_log or _changes(*earlier, action)))
                or _erases_in_passing(earlier, action, is_flowing, is_name or bare(character) in "aeioy")
                or (is_name and len(earlier) > 1 and _changes(*earlier, action))
            )
        return self._is_word


def _changes(*actions: str | None) -> bool:
    return any(action in (*_ERASING, *_REVERSING) for action in actions)


def _erases_in_passing(earlier: list[str | None], action: str | None, flows: bool, reads_on: bool) -> bool:
    """Deleting and muting count only on their own: repeated or undone, but not among other letters."""
    if action in _ERASING:
        return flows and earlier[-1] != action
    return action not in _REVERSING and earlier[-1] in _ERASING and (flows or reads_on)
