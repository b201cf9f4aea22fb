"""The errors that a user is meant to read."""

from collections.abc import Iterable
from typing import NamedTuple

KeyPath = tuple[str | int, ...]


class MolehillError(Exception):
    """Something the user can put right. Its text is the whole message."""


class Problem(NamedTuple):
    """One thing wrong with a season.

    `where` is the path to it, such as ("log", 3, "who"), and `kind` and `episode` are its entry's.
    """

    message: str
    where: KeyPath = ()
    warning: bool = False
    file: str | None = None
    line: int | None = None
    kind: str = ""
    episode: int | None = None

    @property
    def is_in_entry(self) -> bool:
        return len(self.where) > 1 and self.where[0] == "log"

    @property
    def entry(self) -> str:
        return ", ".join(filter(None, (self.kind, "" if self.episode is None else f"episode {self.episode}")))

    @property
    def in_full(self) -> str:
        """The message, after the entry that it is about."""
        if not self.is_in_entry:
            return self.message
        return f"entry {int(self.where[1]) + 1}{f' ({self.entry})' * bool(self.entry)}: {self.message}"

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        text = f"warning: {self.in_full}" if self.warning else self.in_full
        return f"{place}: {text}" if place else text


class SeasonError(MolehillError):
    """A season that cannot be used, with every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))
