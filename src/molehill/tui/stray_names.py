"""Telling a name that is typed without its key from keys that are meant."""

from collections.abc import Iterable
from time import monotonic

from molehill.season.names import bare

_SECONDS_WITHIN_A_NAME = 1.0


class LetterRun:
    """The letters typed in a row from the main screen, whatever they opened on the way."""

    def __init__(self) -> None:
        self.letters = ""
        self._last = 0.0

    def add(self, letter: str, may_start: bool) -> None:
        if monotonic() - self._last > _SECONDS_WITHIN_A_NAME:
            self.letters = ""
        if self.letters or may_start:
            self.letters, self._last = self.letters + letter, monotonic()

    def starts(self, names: Iterable[str]) -> str | None:
        return next(
            (name for name in names if self.letters and bare(name).startswith(bare(self.letters))), None
        )

    def spells(self, names: Iterable[str]) -> str | None:
        """Two letters are too often a key and an initial."""
        typed = bare(self.letters)
        return next((name for name in names if len(typed) > 2 and bare(name).split(" ")[0] == typed), None)
