"""What an import makes of a table, whatever its layout."""

from typing import Any, NamedTuple

from molehill.importing.cells import SheetCell
from molehill.season.names import one_or_list
from molehill.store.text.differences import as_list

# The most that a sheet in whole percentages would show as 0%.
SMALL_CHANCE = 0.005


class SourcedEntry(NamedTuple):
    """An entry, and the cell that it is owed to."""

    entry: dict[str, Any]
    cell: SheetCell


class ImportedLog:
    """A cast and its entries, with what the summary has to mention."""

    def __init__(self, cast: list[str]) -> None:
        self.cast = cast
        self.made: list[SourcedEntry] = []
        # Those who left without an x.
        self.unmarked: list[str] = []
        # Those who may have left in the last episode.
        self.in_doubt: list[str] = []
        # Those whose 0 was given a small chance, and the first episode in which it was.
        self.lifted: dict[str, int] = {}
        # The headings of standings that did not add up.
        self.scaled: list[SheetCell] = []
        # How many columns were dropped, as they are still to come.
        self.unaired = 0
        # The cells beside the table that were read.
        self.beside: set[SheetCell] = set()
        # The cells of a table of suspicions that name nobody.
        self.remarks: list[SheetCell] = []

    def add(self, episode: int, kind: str, cell: SheetCell, **keys: object) -> None:
        self.made.append(SourcedEntry({"episode": episode, "kind": kind, **keys}, cell))

    def goes_past(self, episode: int | None) -> bool:
        return episode is not None and any(made.entry["episode"] > episode for made in self.made)

    def leave_as_stated(self, name: str, episode: int | None, last_seen: int, cell: SheetCell) -> None:
        """Has someone leave at the end of `episode`, in place of an exit that the cells gave.

        Without an episode that exit stays, and if there is none they leave where they were `last_seen`.
        """
        tests = [made for made in self.made if name in as_list(made.entry.get("out", []))]
        self.unmarked = [other for other in self.unmarked if other != name]
        has_returned = any(name in as_list(each["who"]) for each, _ in self.made if each["kind"] == "return")
        if has_returned or (tests and (episode is None or tests[-1].entry.get("settles"))):
            return
        for made in tests:
            if others := [other for other in as_list(made.entry["out"]) if other != name]:
                made.entry["out"] = one_or_list(others)
            else:
                self.made.remove(made)
        self.add(last_seen if episode is None else episode, "test", cell, out=name)
        self.made.sort(key=lambda made: made.entry["episode"])
