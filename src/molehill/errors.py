"""The errors that a user is meant to read."""

from collections.abc import Iterable
from typing import NamedTuple

KeyPath = tuple[str | int, ...]


class MolehillError(Exception):
    """Something the user can put right. Its text is the whole message."""


class Problem(NamedTuple):
    """One thing wrong with a season. `where` is the path to it, such as ("log", 3, "who")."""

    message: str
    where: KeyPath = ()
    warning: bool = False
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        text = f"warning: {self.message}" if self.warning else self.message
        return f"{place}: {text}" if place else text


class SeasonError(MolehillError):
    """A season that cannot be used, with every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))
