"""What an import makes of a table, whatever its layout."""

from typing import Any, NamedTuple

from molehill.importing.cells import Cell

# The most that a sheet in whole percentages would show as 0%.
SMALL_CHANCE = 0.005


class Made(NamedTuple):
    """An entry, and the cell that it is owed to."""

    entry: dict[str, Any]
    cell: Cell


class Log:
    """A cast and its entries, with what the summary has to mention."""

    def __init__(self, cast: list[str]) -> None:
        self.cast = cast
        self.made: list[Made] = []
        # Those who left without an x.
        self.unmarked: list[str] = []
        # The zeros that were given a small chance.
        self.lifted: list[Cell] = []
        # The headings of standings that did not add up.
        self.scaled: list[Cell] = []
        # How many columns were dropped, as they are still to come.
        self.unaired = 0

    def add(self, episode: int, kind: str, cell: Cell, **keys: object) -> None:
        self.made.append(Made({"episode": episode, "kind": kind, **keys}, cell))
