"""Likelihoods: how probable something is under each "m is the mole"."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, cast

from molehill.engine.tables import Names, Table, spread, table_of
from molehill.errors import MolehillError
from molehill.stats.logs import IMPOSSIBLE

# A dict with more numbers than this takes more memory than a table.
_WORTH_PACKING = 5


class Impossible(MolehillError):
    """An entry that cannot be so, given those before it. `key` is the one at fault."""

    def __init__(self, cause: str, hint: str, key: str = "kind") -> None:
        super().__init__(cause, hint)
        self.key = key


class Likelihood(NamedTuple):
    """Natural logs: `named` for some candidates, and `rest` for all others."""

    named: Mapping[str, float]
    rest: float = 0.0

    def of(self, name: str) -> float:
        return self.named.get(name, self.rest)

    def over(self, names: Names) -> Table:
        return spread(self.named, names, self.rest)

    def packed(self) -> "Likelihood":
        if type(self.named) is dict and len(self.named) > _WORTH_PACKING:
            return Likelihood(self._table(), self.rest)
        return self

    def _table(self) -> Table:
        named = self.named
        return table_of(tuple(named), list(named.values())) if type(named) is dict else cast(Table, named)

    def to_power(self, power: float) -> "Likelihood":
        if power == 1:
            return self
        if power == 0:
            return Likelihood({})
        return Likelihood(self._table().times(power), self.rest * power)

    @property
    def rules_out(self) -> bool:
        named, rest = self
        if type(named) is dict:
            return rest == IMPOSSIBLE or IMPOSSIBLE in named.values()
        return IMPOSSIBLE in (rest, cast(Table, named).lowest())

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


Role = Literal["judgement", "rule", "fact"]


class Effect(NamedTuple):
    """What one entry does to the odds at one step. An entry may have effects at later steps too.

    `source` is the entry's index in the log, `word` what it counts under in `[trust]`, `face_value` its
    likelihood, and `counted` that likelihood to the power of its trust. An effect that is `for_overlap`
    takes back, or restores, the part of an entry that another one about the same event also says.
    `lifts` gives how far an entry about a task moves each of those whom it names, as a log ratio.
    """

    source: int
    role: Role
    word: str
    face_value: Likelihood
    counted: Likelihood
    for_overlap: bool = False
    lifts: Callable[[], Table] | None = None

    @classmethod
    def trusted(cls, source: int, role: Role, word: str, found: Likelihood, trust: float = 1) -> "Effect":
        found = found.packed()
        return cls(source, role, word, found, found.to_power(trust))
