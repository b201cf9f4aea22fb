"""Attempts: does someone fail more than the cast's spread of clumsiness explains?"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import NOTHING, added
from molehill.engine.facts.model import Finding
from molehill.engine.facts.records import Record, Records
from molehill.engine.game import Game
from molehill.engine.likelihood import Likelihood
from molehill.engine.tables import LARGE_CAST, Table, columns_of, table_of, united
from molehill.season.entries import Attempts, Entry

# Weighing this many records takes plain Python as long as importing numpy.
_WORTH_NUMPY = 15_000


class AttemptsModel(NamedTuple):
    """Each person's log ratio against a non-starter, and in that order their records."""

    log_ratios: Table
    records: Records
    weighed: int = 0

    @classmethod
    def empty(cls) -> "AttemptsModel":
        return cls(NOTHING, Records())

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AttemptsModel", Sequence[Finding]]:
        if type(entry) is not Attempts or not (entry.failed or entry.passed):
            return self, ()
        failed, passed, records = entry.failed, entry.passed, self.records
        tried = tuple(failed | passed)
        names = united(self.log_ratios.names, tried)
        if type(records) is Records and (len(names) > LARGE_CAST or self.weighed > _WORTH_NUMPY):
            from molehill.engine.facts.array_records import ArrayRecords

            records = ArrayRecords().plus(dict(enumerate(records.counts)))
        columns = columns_of(names)
        more: dict[int, Record] = {
            columns[name]: (failed.get(name, 0), passed.get(name, 0)) for name in tried
        }
        records = records.plus(more)
        log_ratios = table_of(names, records.log_ratios())
        finding = Finding(index, Likelihood(added(log_ratios, self.log_ratios, -1)))
        return AttemptsModel(log_ratios, records, self.weighed + len(names)), [finding]
