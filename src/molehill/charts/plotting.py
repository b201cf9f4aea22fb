"""The one place that talks to plotext."""

import math
import re
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

THIN, SOLID = "braille", "█"
# plotext has a single global figure.
_FIGURE_LOCK = Lock()
_FIRST_COLOUR = 16
_ANSI_RUN = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m([^\x1b]*)")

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


@lru_cache(maxsize=64)
def plot(width: int, height: int, traces: tuple[Trace, ...]) -> Marks:
    """Draws the traces, later ones on top, once `load` has worked. The result is cached: do not change it."""
    # plotext's colours only stand for the styles here, so a change of theme needs no new drawing.
    styles = list(dict.fromkeys(trace.style for trace in traces))
    with _FIGURE_LOCK:
        drawing = _build(width, height, traces, styles)
    rows: Marks = [{} for _ in range(height)]
    for marks, text in zip(rows, drawing.split("\n"), strict=False):
        column = 0
        for colour, run, blank in _ANSI_RUN.findall(f"\x1b[0m{text}"):
            if colour:
                style = styles[int(colour) - _FIRST_COLOUR]
                marks.update((at, (mark, style)) for at, mark in enumerate(run, column) if mark != " ")
            column += len(run or blank)
    return rows


def _build(width: int, height: int, traces: tuple[Trace, ...], styles: list[str]) -> str:
    """plotext's drawing as ANSI text, in which each colour stands for one of `styles`."""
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
                # A point that is not finite aborts the process too.
                if math.isfinite(x + y):
                    xs.append(_clamped(x, width))
                    ys.append(_clamped(y, height))
        if xs:
            pixel = plotext.pixel(foreground=_FIRST_COLOUR + styles.index(trace.style))
            signal = figure.signal(xs, ys, marker=plotext.marker(trace.marker, pixel))
            if len(starts) < len(xs):
                signal.lines(True)
                for start in starts - {len(xs)}:
                    signal.line(start, False)
            figure.draw(signal)
    return str(figure.build().string())


def _clamped(cell: float, cells: int) -> float:
    """A coordinate moved inside the chart, as a point far outside it makes plotext abort the process."""
    # The nudge settles a tie between two dots.
    return min(cells - 0.51, max(-0.49, cell + 0.01))
