"""The one place that talks to plotext."""

import math
import re
import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from threading import Lock
from types import ModuleType
from typing import NamedTuple

from rich.text import Text

from molehill.text import line, styled

THIN, THICK, SOLID = "braille", "hd", "full"
# plotext has a single global figure.
_ONE_AT_A_TIME = Lock()
_MANUAL = "plotext._doc.doc"
_FIRST_COLOUR = 16
_PAINTED = re.compile(r"\x1b\[(?:38;5;(\d+)|[\d;]*)m([^\x1b]*)")

# For each row, the marks in it by column.
_Marks = list[dict[int, tuple[str, str]]]


class Trace(NamedTuple):
    """`marker` is THIN, THICK, SOLID or one narrow character. `style` is as in molehill.text."""

    points: tuple[tuple[float, float], ...]
    style: str = ""
    marker: str = THIN
    joined: bool = True


class Caption(NamedTuple):
    """Narrow characters to the right of a point. It is left out where it would cover anything."""

    point: tuple[float, float]
    text: str
    style: str


class Canvas(NamedTuple):
    """The area inside a chart's axes: its size in cells, and the values at its edges."""

    width: int
    height: int
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]

    def column(self, x: float) -> int:
        low, high = self.x_limits
        return min(self.width - 1, max(0, int((x - low) / (high - low) * self.width)))

    def row(self, y: float) -> int:
        """From the top."""
        low, high = self.y_limits
        return self.height - 1 - min(self.height - 1, max(0, int((y - low) / (high - low) * self.height)))

    def draw(self, *layers: Sequence[Trace], captions: Sequence[Caption] = ()) -> list[Text]:
        """Later layers lie on top. Each is remembered, so changing one does not draw the others again."""
        with _ONE_AT_A_TIME:
            drawn = [_plot(self, tuple(layer)) for layer in layers if layer]
        lines = []
        for row in range(self.height):
            marks: dict[int, tuple[str, str]] = {}
            for layer in drawn:
                marks |= layer[row]
            for (x, y), text, style in captions:
                columns = range(self.column(x) + 1, self.column(x) + len(text) + 1)
                if self.row(y) == row and columns.stop <= self.width and marks.keys().isdisjoint(columns):
                    marks.update((at, (letter, style)) for at, letter in zip(columns, text, strict=True))
            cells = [marks.get(column, (" ", "")) for column in range(self.width)]
            runs = groupby(cells, itemgetter(1))
            lines.append(line(*(styled("".join([mark for mark, _ in run]), style) for style, run in runs)))
        return lines


def load() -> None:
    """Imports plotext, which takes a while: safe to call from any thread, ahead of the first chart."""
    # Over half of that time goes to building its interactive manual, which no chart needs.
    manual = ModuleType(_MANUAL)
    vars(manual)["docs"] = None
    sys.modules.setdefault(_MANUAL, manual)
    import plotext  # noqa: F401


def _inside(value: float, limits: tuple[float, float]) -> float:
    margin = (limits[1] - limits[0]) * 1e-4
    return min(limits[1] - margin, max(limits[0] + margin, value))


@lru_cache(maxsize=32)
def _plot(canvas: Canvas, traces: tuple[Trace, ...]) -> _Marks:
    import plotext

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(canvas.width, canvas.height)
    figure.theme("colorless")
    figure.axes(False)
    for axis, limits in (("x", canvas.x_limits), ("y", canvas.y_limits)):
        figure.ruler(axis).lim(*limits).ticks([]).alignment(lim="edge")
    # plotext's colours only stand for the styles here, so a change of theme needs no new drawing.
    styles = list(dict.fromkeys(trace.style for trace in traces))
    for trace in traces:
        # A point that is not finite, or far outside the limits, aborts the whole process.
        points = [point for point in trace.points if all(map(math.isfinite, point))]
        if points:
            pixel = plotext.pixel(foreground=_FIRST_COLOUR + styles.index(trace.style))
            signal = figure.signal(
                [_inside(x, canvas.x_limits) for x, _ in points],
                [_inside(y, canvas.y_limits) for _, y in points],
                marker=plotext.marker(trace.marker, pixel),
            )
            figure.draw(signal.lines(trace.joined))
    rows: _Marks = [{} for _ in range(canvas.height)]
    for marks, text in zip(rows, figure.build().string().split("\n"), strict=False):
        column = 0
        for colour, run in _PAINTED.findall(f"\x1b[0m{text}"):
            if colour:
                style = styles[int(colour) - _FIRST_COLOUR]
                marks.update((at, (mark, style)) for at, mark in enumerate(run, column) if mark != " ")
            column += len(run)
    return rows
