"""Likelihoods: how probable something is under each "m is the mole"."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from molehill.season.entries import Clue, Entry, Observation, Split
from molehill.season.names import listed
from molehill.stats.logs import IMPOSSIBLE, log


class Impossible(ValueError):
    """An entry that cannot be so, given those before it. The text is in a viewer's words."""

    def __init__(self, message: str, key: str = "kind") -> None:
        super().__init__(message)
        self.key = key


class Likelihood(NamedTuple):
    """Natural logs: `named` for some candidates, and `rest` for all others."""

    named: dict[str, float]
    rest: float = 0.0

    def of(self, name: str) -> float:
        return self.named.get(name, self.rest)

    def to_power(self, power: float) -> "Likelihood":
        if power == 1:
            return self
        if power == 0:
            return Likelihood({})
        return Likelihood({name: value * power for name, value in self.named.items()}, self.rest * power)

    @property
    def rules_out(self) -> bool:
        return self.rest == IMPOSSIBLE or IMPOSSIBLE in self.named.values()

    def certain_part(self) -> "Likelihood":
        """Whom this rules out, and nothing else."""
        return Likelihood(
            {name: value if value == IMPOSSIBLE else 0.0 for name, value in self.named.items()},
            self.rest if self.rest == IMPOSSIBLE else 0.0,
        )

    def graded_part(self) -> "Likelihood":
        """All but whom this rules out, who count as the least likely of the others."""
        if not self.rules_out:
            return self
        floor = min((value for value in (*self.named.values(), self.rest) if value > IMPOSSIBLE), default=0.0)
        return Likelihood(
            {name: max(value, floor) for name, value in self.named.items()}, max(self.rest, floor)
        )


class Effect(NamedTuple):
    """What one entry does to the odds at one step. An observed fact may have effects at later steps too.

    `source` is the entry's index in the log, `word` what it counts under in `[trust]`, `face_value` its
    likelihood, and `counted` that likelihood to the power of its trust.
    """

    source: int
    role: Literal["judgement", "rule", "fact"]
    word: str
    face_value: Likelihood
    counted: Likelihood


def judged(entry: Entry, playing: Iterable[str]) -> Likelihood:
    """The likelihood that a judgement states."""
    if isinstance(entry, Clue):
        if_mole, if_not = entry.likelihoods
        return Likelihood(dict.fromkeys(entry.who, log(if_mole)), log(if_not))
    if isinstance(entry, Split):
        scale = sum(len(group.who) for group in entry.groups) / math.fsum(
            group.chance for group in entry.groups
        )
        return Likelihood(
            {name: log(group.chance * scale / len(group.who)) for group in entry.groups for name in group.who}
        )
    assert isinstance(entry, Observation)
    cases = [(case.chance, case.likelihoods) for case in entry.cases or ()] or [(1, entry.likelihoods or {})]
    unlisted = [name for name in playing if any(name not in table for _, table in cases)]
    if unlisted and entry.others is None:
        raise Impossible(f'there is no likelihood for {listed(unlisted)}. List them, or add others = "50%".')
    others, total = entry.others or 0, math.fsum(chance for chance, _ in cases)
    return Likelihood(
        {
            name: log(math.fsum(chance * table.get(name, others) for chance, table in cases) / total)
            for name in entry.named()
        },
        0.0 if entry.others is None else log(others),
    )
