"""The cells of a chart, in which plotext's drawing meets the axes and the words."""

import math
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Span, Text

from molehill.charts import plotting
from molehill.charts.plotting import Trace
from molehill.language import tr
from molehill.text import clip, dim, fit, plain_marks, printable, styled, wrap

_REINSTALL = 'pip install --force-reinstall "plotext>=6.1,<7"'
_width = lru_cache(1024)(cell_len)


class CharGrid:
    """A chart as rows of styled characters, counted from the top. Each comes out exactly `width` wide."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._rows: plotting.Marks = [{} for _ in range(height)]

    def plot(self, left: int, width: int, height: int, traces: Sequence[Trace]) -> None:
        """Has plotext draw the traces in the top `height` rows, from column `left`."""
        for row, marks in zip(self._rows, plotting.plot(width, height, tuple(traces)), strict=False):
            row.update({left + column: mark for column, mark in marks.items()})

    def write(self, column: int, row: int, words: str, style: str = "") -> int:
        """Writes as much of `words` as fits, and returns the column after it."""
        words = shortened(words, self.width - column)
        if column < 0 or not 0 <= row < self.height or not words:
            return column
        # An emoji or a syllable may be several characters, so such words stay whole, in their first cell.
        is_simple = all(_width(mark) == 1 for mark in words)
        cells = list(words) if is_simple else [words, *[""] * (cell_len(words) - 1)]
        self._rows[row].update({at: (mark, style) for at, mark in enumerate(cells, column)})
        return column + len(cells)

    def underlay(self, column: int, row: int, mark: str, style: str) -> None:
        """Writes one narrow character, unless something is there."""
        self._rows[row].setdefault(column, (mark, style))

    def is_free(self, column: int, row: int, width: int) -> bool:
        inside = 0 <= row < self.height and 0 <= column <= self.width - width
        return inside and self._rows[row].keys().isdisjoint(range(column, column + width))

    def lines(self, ascii_only: bool = False) -> list[Text]:
        return [self._line(row, ascii_only) for row in self._rows]

    def _line(self, row: dict[int, tuple[str, str]], ascii_only: bool) -> Text:
        """A row as one Text, with a span for each run of one style."""
        text, filled = "", 0
        starts: list[tuple[int, str]] = [(0, "")]
        for column, (mark, style) in sorted(row.items()):
            if column >= filled and mark:
                if column > filled:
                    starts.append((len(text), ""))
                    text += " " * (column - filled)
                if style != starts[-1][1]:
                    starts.append((len(text), style))
                text += mark
                filled = column + _width(mark)
        ends = [start for start, _ in starts[1:]] + [len(text)]
        spans = [
            Span(start, end, word)
            for (start, style), end in zip(starts, ends, strict=True)
            for word in style.split()
        ]
        return Text((plain_marks(text) if ascii_only else text) + " " * (self.width - filled), spans=spans)


def placeholder(width: int, height: int, has_room: bool) -> list[Text] | None:
    """The message that takes a chart's place if it cannot be drawn, or else None."""
    if trouble := plotting.load():
        sentences = [
            styled(tr("No chart: plotext, which draws it, will not load. The rest still works."), "warn"),
            styled(tr("To mend it, run: {command}", command=_REINSTALL)),
            dim(trouble),
        ]
    elif not has_room:
        sentences = [dim(tr("Too small for a chart"))]
    else:
        return None
    rows = [row for sentence in sentences for row in wrap(sentence, width)]
    return fitted(rows, width, max(1, height), ascii_only=True)


def fitted(lines: Sequence[Text], width: int, height: int, ascii_only: bool = False) -> list[Text]:
    """`lines`, cut or padded to exactly `height` lines of `width` columns."""
    exact = [fit(text, width) for text in [*lines, *[Text()] * (height - len(lines))][:height]]
    for text in exact if ascii_only else ():
        text.plain = plain_marks(text.plain)
    return exact


def cell(place: float) -> int:
    """The cell that a coordinate lies in."""
    return math.floor(place + 0.51)


def shortened(words: str, width: int) -> str:
    """`words`, cut with an ellipsis if they are wider than `width`."""
    words = printable(words)
    return words if cell_len(words) <= width else clip(words, width).plain


def name_style(colour: str, is_highlighted: bool) -> str:
    return f"{colour} bold reverse" if is_highlighted else f"{colour} bold"
