"""Tables of numbers by name: in plain Python for a usual cast, and in numpy for a large one."""

from collections.abc import Mapping, Sequence
from functools import cache

from molehill.engine.tables.plain import Names, Table, columns_of, united

__all__ = ["LARGE_CAST", "Names", "Table", "columns_of", "spread", "table_of", "united"]

# Past this many names, numpy repays the time that it takes to import.
LARGE_CAST = 30


@cache
def _in_numpy() -> type[Table]:
    from molehill.engine.tables.arrays import ArrayTable

    return ArrayTable


def table_of(names: Names, numbers: Sequence[float]) -> Table:
    return (_in_numpy() if len(names) > LARGE_CAST else Table).of(names, numbers)


def spread(some: Mapping[str, float], names: Names, default: float = 0.0) -> Table:
    """A table of `names`, with `default` for those whom `some` lacks."""
    return (_in_numpy() if len(names) > LARGE_CAST else Table).spread(some, names, default)
