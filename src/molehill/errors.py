"""The errors that a user is meant to read. Each has a `cause`, and may have a `hint` of what to do."""

from collections.abc import Iterable
from typing import NamedTuple

from molehill.language import tr
from molehill.wording import Wording

KeyPath = tuple[str | int, ...]


class MolehillError(Exception):
    """Something the user can put right."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}" if hint else cause)
        self.cause, self.hint = cause, hint


class BadValue(MolehillError, ValueError):
    """A value, in a file or a form, that cannot be read."""


class Conflict(MolehillError):
    """A change that cannot be made, as what it is about has been changed from outside."""


class Problem(NamedTuple):
    """One thing wrong with a season.

    `where` is the path to it, such as ("log", 3, "who"), and `kind` and `episode` are its entry's.
    Showing it to someone who has not seen episode `hidden_before` could spoil.
    """

    cause: str
    where: KeyPath = ()
    warning: bool = False
    file: str | None = None
    line: int | None = None
    kind: str = ""
    episode: int | None = None
    hint: str = ""
    hidden_before: int = 0
    wording: Wording = Wording.SHOW

    @property
    def message(self) -> str:
        """The cause, and then the hint."""
        return f"{self.cause} {self.hint}" if self.hint else self.cause

    @property
    def is_in_entry(self) -> bool:
        return len(self.where) > 1 and self.where[0] == "log"

    @property
    def entry(self) -> str:
        """Its entry in words: "clue, episode 3"."""
        if self.episode is None:
            return self.kind
        when = self.wording.tr("episode {episode}", episode=self.episode)
        return f"{self.kind}, {when}" if self.kind else when

    @property
    def in_full(self) -> str:
        """The message, after the entry that it is about."""
        if not self.is_in_entry:
            return self.message
        values = {"number": int(self.where[1]) + 1, "entry": self.entry, "message": self.message}
        if self.entry:
            return tr("entry {number} ({entry}): {message}", **values)
        return tr("entry {number}: {message}", **values)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        text = tr("warning: {problem}", problem=self.in_full) if self.warning else self.in_full
        return f"{place}: {text}" if place else text


class SeasonError(MolehillError):
    """A season that cannot be used, with every problem that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


def later_problem(file: str | None, wording: Wording) -> Problem:
    """A warning that stands in for the problems that would spoil."""
    return Problem(wording.tr("a later episode has a problem."), file=file, warning=True)


def without_spoilers(problems: Iterable[Problem], episode: int | None, blocks: bool = False) -> list[Problem]:
    """The problems up to `episode`, and one that says only that there are later ones.

    If those are all, and their presence `blocks` reading the file, that one is an error.
    """
    problems = list(problems)
    shown = [problem for problem in problems if episode is None or problem.hidden_before <= episode]
    if len(shown) == len(problems):
        return shown
    later = later_problem(problems[0].file, problems[0].wording)
    if blocks and not shown:
        hint = tr("It keeps the whole file from being read. Run molehill check to see it, which may spoil.")
        return [later._replace(warning=False, hint=hint)]
    return [*shown, later]
