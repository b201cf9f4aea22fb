"""What one cell of a fan's sheet can say."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import bare
from molehill.season.values import read_chance
from molehill.sheets.sheet import cell_name


class Mark(Enum):
    """A sign that a cell can hold, with the ways in which it is written."""

    MOLE_GROUP = ("m", "mol", "mole")
    OTHER_GROUP = ("k", "p")
    NOTHING = ("o",)
    GONE = ("x", "×", "✗", "✕", "❌", "†", "out", "uit", "eruit", "af", "afgevallen")
    UNSEEN = ("a",)
    BLANK = ("", "-", "–", "—", "?", "/", "nvt", "n.v.t", "n/a")


_MARKS = {spelling: mark for mark in Mark for spelling in mark.value}
_NUMBER = re.compile(r"-?\d{1,15}(?:[.,]\d+)?(?:e-\d+|e\+\d\d?)?")


@lru_cache(maxsize=4096)
def _meaning(text: str) -> Mark | float | None:
    text = bare(text).strip(" .'\"\u200b\ufe0f") if not re.match(r"\.\d", text) else text
    if text in _MARKS:
        return _MARKS[text]
    try:
        return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else read_chance(text)
    except ValueError:
        return None


class SheetCell(NamedTuple):
    """A cell's text and its place in the sheet, whichever way that is read."""

    text: str
    row: int
    column: int

    @property
    def meaning(self) -> Mark | float | None:
        """The sign or number that it holds, or None for any other text."""
        return _meaning(self.text)

    @property
    def is_blank(self) -> bool:
        return self.meaning is Mark.BLANK

    @property
    def is_letter(self) -> bool:
        return isinstance(self.meaning, Mark) and not self.is_blank

    @property
    def is_number(self) -> bool:
        return isinstance(self.meaning, float)

    @property
    def number(self) -> float:
        """The number that it holds, or else 0."""
        return meaning if isinstance(meaning := self.meaning, float) else 0.0

    @property
    def is_words(self) -> bool:
        """Whether it could be a name."""
        return self.meaning is None and any(map(str.isalpha, self.text))

    @property
    def is_chance(self) -> bool:
        return isinstance(self.meaning, float) and 0 <= self.meaning <= 1

    @property
    def is_label(self) -> bool:
        """Whether it could head a task: words, or a number from 1 up."""
        return self.meaning is None or (isinstance(self.meaning, float) and self.meaning >= 1)

    @property
    def name(self) -> str:
        return cell_name(self.row, self.column)

    def touches(self, other: "SheetCell") -> bool:
        return abs(self.row - other.row) + abs(self.column - other.column) == 1

    def fault(self, cause: str, hint: str = "") -> BadValue:
        return BadValue(tr("cell {cell}: {cause}", cell=self.name, cause=cause), hint)
