"""Taking a change back: to the very bytes if nothing else has changed since, and by its inverse otherwise."""

from bisect import bisect_left
from typing import NamedTuple

from molehill.store.changes import Change
from molehill.store.document import Document, parse


class Reversal(NamedTuple):
    """Holds only the part of the text that differed, so a long history stays small."""

    inverse: Change
    changed_hash: int
    start: int
    end: int
    original: str

    @classmethod
    def of(cls, before: str, after: str, inverse: Change) -> "Reversal":
        start = _shared_start(before, after)
        tail = _shared_start(before[start:][::-1], after[start:][::-1])
        return cls(inverse, hash(after), start, len(after) - tail, before[start : len(before) - tail])

    def apply(self, document: Document) -> tuple[Document, Change]:
        reverted, inverse = self.inverse.apply(document)
        if hash(text := document.text) == self.changed_hash:
            reverted = parse(text[: self.start] + self.original + text[self.end :], document)
        return reverted, inverse


def _shared_start(first: str, second: str) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: not second.startswith(first[:length]))
