"""Test answers, set against the mole of their time."""

from collections.abc import Iterator
from typing import NamedTuple

from molehill.analysis.score import steps_with_moles
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.season.entries import Answer


class Guess(NamedTuple):
    """An innocent's answer in `episode`. `by_chance` is how often a blind guess would fit the mole."""

    by: str
    episode: int
    mole: str
    is_hit: bool
    by_chance: float


def guesses(timeline: Timeline) -> Iterator[Guess]:
    """The answers whose mole is known, but for those that fit everyone or nobody."""
    replacements: list[tuple[Step, str | None]] = []
    for step, mole in steps_with_moles(timeline):
        if step.entry.restarts_odds:
            replacements.append((step, mole))
        if not isinstance(answer := step.entry, Answer):
            continue
        given_in = min(answer.happened_in, step.before.left.get(answer.by, answer.episode))
        then, mole = next((each for each in replacements if _comes_after(each[0], given_in)), (step, mole))
        if occasion := then.before.occasion(answer):
            # Everyone but the mole knows of one person that they are innocent.
            suspects = set(occasion.company.names) - {answer.by}
            fitting = suspects.intersection(answer.who)
            if mole in suspects and 0 < len(fitting) < len(suspects):
                yield Guess(answer.by, occasion.episode, mole, mole in fitting, len(fitting) / len(suspects))


def _comes_after(replacement: Step, episode: int) -> bool:
    """Whether the mole was replaced after the test of `episode`."""
    rounds = replacement.before.rounds.past
    return replacement.entry.episode > episode or any(each.episode == episode for each in rounds)
