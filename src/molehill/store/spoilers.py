"""Keeping a problem in a later episode from stopping, or spoiling, an earlier one."""

from collections.abc import Iterable

from molehill.errors import Problem
from molehill.language import tr


def later_problem(file: str | None, in_question: bool) -> Problem:
    cause = tr("a later step has a problem.") if in_question else tr("a later episode has a problem.")
    return Problem(cause, file=file, warning=True)


def without_spoilers(problems: Iterable[Problem], episode: int | None, blocks: bool = False) -> list[Problem]:
    """Those up to `episode`. Of the rest it says only that there are some, and that this `blocks` all."""
    problems = list(problems)
    shown = [problem for problem in problems if episode is None or problem.hidden_before <= episode]
    if len(shown) == len(problems):
        return shown
    later = later_problem(problems[0].file, problems[0].in_question)
    if blocks and not shown:
        hint = tr("It keeps the whole file from being read. Run molehill check to see it, which may spoil.")
        return [later._replace(warning=False, hint=hint)]
    return [*shown, later]
