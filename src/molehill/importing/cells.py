"""What one cell of a fan's sheet can say."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import bare
from molehill.season.values import quoted, read_chance
from molehill.sheets.sheet import cell_name

EPISODE_WORD = r"aflevering(?:en)?|afl|episodes?|ep|week|wk|ronde|round"
DAGGERS = "†✝☠💀"
_CROSS = "[x×✗✘✕✖❌]"
_LEFT = (
    rf"{_CROSS}|[{DAGGERS}]|out|left|exit|went home|eliminated|executed|"
    r"(?:er)?uit|(?:valt |viel )?af|weg|geelimineerd|afgevallen|afvallers?|naar huis|rood scherm"
)
# How a cell, a heading or the end of a name says that someone left. The group is the episode, if it is given.
LEAVING = rf"(?:{_LEFT})(?:\W+(?:in|na|after))?(?:\W*(?:{EPISODE_WORD}|[ae]))?\W*(\d{{1,3}})?\W*"


class Mark(Enum):
    """A sign that a cell can hold, with a pattern for the ways in which it is written."""

    MOLE_GROUP = "m|mole?"
    OTHER_GROUP = "[kp]"
    NOTHING = "o"
    UNSEEN = "a"
    TICKED = "[vjy✓✔✅☑√]|true|waar|ja|yes"
    UNTICKED = "[n☐]|false|onwaar|nee|no"
    GONE = LEAVING
    BLANK = r"|[-?/]|nvt|n\.v\.t|n/a"


LETTERS = (Mark.MOLE_GROUP, Mark.OTHER_GROUP, Mark.NOTHING, Mark.UNSEEN)
TICKS = (Mark.TICKED, Mark.UNTICKED)

_MARK = re.compile("|".join(f"(?P<{mark.name}>{mark.value})" for mark in Mark))
_NUMBER = re.compile(r"[-+]?\d{1,15}(?:[.,]\d+)?(?:e-\d+|e\+\d\d?)?")
_TALLY = re.compile(r"([-+|i*★⭐])\1{0,19}|([xv]|[^\w -~])\2{1,19}")


@lru_cache(maxsize=4096)
def _meaning(text: str) -> Mark | float | None:
    text = re.sub("[\u200b\ufe0f]", "", bare(text)).replace("−", "-")
    text = text if re.match(r"\.\d", text) else text.strip(" .'\"")
    if found := _MARK.fullmatch(text[:100]):
        return Mark[found.lastgroup or ""]
    if text in ("+/-", "+-", "±"):
        return 0.0
    if _TALLY.fullmatch(text):
        return float(-len(text) if text[0] == "-" else len(text))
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
        """The sign or number that it holds, or None for any other text. A tally such as ||| is a number."""
        return _meaning(self.text)

    @property
    def is_blank(self) -> bool:
        return self.meaning is Mark.BLANK

    @property
    def is_gone(self) -> bool:
        return self.meaning is Mark.GONE

    @property
    def is_cross(self) -> bool:
        """Whether it is an x or the like, which can be a tick too. A word or a dagger is always an exit."""
        return self.is_gone and bool(re.fullmatch(_CROSS, self.text.lower().strip("\ufe0f")))

    @property
    def is_mark(self) -> bool:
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
        """Whether it could head a task: words, or figures from 1 up."""
        return self.meaning is None or (self.number >= 1 and self.text[0].isdecimal())

    @property
    def name(self) -> str:
        return cell_name(self.row, self.column)

    def saying(self, value: str | float) -> "SheetCell":
        """A cell in the same place that holds `value`."""
        return self._replace(text=value if isinstance(value, str) else f"{value:.12g}")

    def touches(self, other: "SheetCell") -> bool:
        return abs(self.row - other.row) + abs(self.column - other.column) == 1

    def fault(self, cause: str, hint: str = "") -> BadValue:
        return BadValue(tr("cell {cell}: {cause}", cell=self.name, cause=cause), hint)

    def not_a_chance(self) -> BadValue:
        return self.fault(
            tr("{text} is not a chance.", text=quoted(self.text)), tr("Write it as 60% or 0.6.")
        )
