"""The lost entries and changes that the viewer has not answered for."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from molehill.store.comparing import comparable
from molehill.store.document import Document
from molehill.store.lost_entries import Loss
from molehill.store.state_files import read_record, write_record


class Tally(NamedTuple):
    """Entries that were removed or replaced, and saves that undid other changes."""

    removed: int
    replaced: int
    undoing: int


class LostEntries:
    """The list outlives the app."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lost.json"
        self._is_on_disk = True
        self.entries: list[Loss] = []
        self.reload()

    def reload(self) -> None:
        """Another Molehill may have added to the list, or answered for it."""
        if self._is_on_disk:
            self.entries = read_record(self._path) or []

    def set_to(self, entries: list[Loss]) -> None:
        if entries == self.entries:
            return
        self.entries = entries
        self._is_on_disk = False
        with suppress(OSError):
            write_record(self._path, entries)
            self._is_on_disk = True

    def drop_those_in(self, document: Document) -> None:
        if self.entries:
            copies = Counter(map(comparable, document.log))
            self.set_to([each for each in self.entries if not each.is_back_in(document, copies)])

    def tally(self) -> Tally:
        kinds = Counter(each.kind for each in self.entries)
        return Tally(kinds["removed"], kinds["replaced"], kinds["undone"])
