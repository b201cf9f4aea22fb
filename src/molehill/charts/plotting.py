"""The one place that talks to plotext."""

import math
import re
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

THIN, SOLID = "braille", "█"
# plotext has a single global figure.
_ONE_AT_A_TIME = Lock()
_FIRST_COLOUR = 16
_PAINTED = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m([^\x1b]*)")

Point = tuple[float, float]
# For each row from the top, by column: a character and its style.
Marks = list[dict[int, tuple[str, str]]]


class Trace(NamedTuple):
    """Strokes of one pen, in cells: (0, 0) is the middle of the lowest cell on the left.

    `marker` is THIN or one narrow character, and `style` is as in molehill.text. A lone point is a dot.
    """

    strokes: tuple[tuple[Point, ...], ...]
    style: str = ""
    marker: str = THIN


@cache
def load() -> str | None:
    """Imports plotext, and returns None or what went wrong. Any thread may call it ahead of time."""
    try:
        from plotext import figure  # noqa: F401
    except (ImportError, OSError, AttributeError) as error:
        return str(error).partition("\n")[0]
    return None


def _inside(cell: float, cells: int) -> float:
    """A point far outside the limits aborts the whole process. The nudge settles a tie between two dots."""
    return min(cells - 0.51, max(-0.49, cell + 0.01))


@lru_cache(maxsize=64)
def plot(width: int, height: int, traces: tuple[Trace, ...]) -> Marks:
    """After a `load` that worked. Later traces lie on top. The result is shared: do not change it."""
    # plotext's colours only stand for the styles here, so a change of theme needs no new drawing.
    styles = list(dict.fromkeys(trace.style for trace in traces))
    with _ONE_AT_A_TIME:
        drawing = _build(width, height, traces, styles)
    rows: Marks = [{} for _ in range(height)]
    for marks, text in zip(rows, drawing.split("\n"), strict=False):
        column = 0
        for colour, run, blank in _PAINTED.findall(f"\x1b[0m{text}"):
            if colour:
                style = styles[int(colour) - _FIRST_COLOUR]
                marks.update((at, (mark, style)) for at, mark in enumerate(run, column) if mark != " ")
            column += len(run or blank)
    return rows


def _build(width: int, height: int, traces: tuple[Trace, ...], styles: list[str]) -> str:
    import plotext

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, height)
    figure.theme("colorless")
    figure.axes(False)
    for axis, cells in (("x", width), ("y", height)):
        figure.ruler(axis).lim(-0.5, cells - 0.5).ticks([]).alignment(lim="edge")
    for trace in traces:
        xs: list[float] = []
        ys: list[float] = []
        starts = set()
        for stroke in trace.strokes:
            starts.add(len(xs))
            for x, y in stroke:
                # So does a point that is not finite.
                if math.isfinite(x + y):
                    xs.append(_inside(x, width))
                    ys.append(_inside(y, height))
        if xs:
            pixel = plotext.pixel(foreground=_FIRST_COLOUR + styles.index(trace.style))
            signal = figure.signal(xs, ys, marker=plotext.marker(trace.marker, pixel))
            if len(starts) < len(xs):
                signal.lines(True)
                for start in starts - {len(xs)}:
                    signal.line(start, False)
            figure.draw(signal)
    return str(figure.build().string())
