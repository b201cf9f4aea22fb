"""A bar for each chance."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts import axes
from molehill.charts.grid import Grid, cell, excuse, name_style, shortened
from molehill.charts.plotting import SOLID, Trace
from molehill.language import tr, trn

_WIDEST_SPACING = 4


class Bar(NamedTuple):
    name: str
    value: float
    words: str
    style: str


def draw_bars(bars: Sequence[Bar], width: int, height: int, highlight: str, ascii_only: bool) -> list[Text]:
    """A bar a row, or thicker if there is room. Those that do not fit are counted in place of the scale."""
    left = min(max(cell_len(bar.name) for bar in bars), max(6, width // 4)) + 6
    columns = width - left
    if instead := excuse(width, height, columns >= 6 and height >= 2):
        return instead
    shown = list(bars if len(bars) <= height else bars[: height - 1])
    if hidden := [bar for bar in bars[len(shown) :] if bar.name == highlight]:
        shown[-1:] = hidden
    spacing = max(1, min(_WIDEST_SPACING, (height - 1) // len(bars)))
    thickness = max(1, spacing - 1)
    rows = (len(shown) - 1) * spacing + thickness
    highest = max(bar.value for bar in bars)
    # Cell 0 of the axis is the column before the bars, so that a bar ends above its number.
    axis = axes.value_axis(max(axes.percent_ticks(highest, 10)), columns + 1, least_gap=6)
    grid = Grid(width, height)
    traces = [
        Trace(tuple(((0, y - down), (length - 1, y - down)) for down in range(thickness)), bar.style, SOLID)
        for bar, y in zip(shown, range(rows - 1, -1, -spacing), strict=True)
        if (length := cell(axis.place(bar.value)))
    ]
    grid.plot(left, 0, columns, rows, traces)
    for bar, top in zip(shown, range(0, rows, spacing), strict=True):
        row = top + (thickness - 1) // 2
        grid.write(0, row, shortened(bar.name, left - 6), name_style(bar.style, bar.name == highlight))
        grid.write(left - 1 - cell_len(bar.words), row, bar.words)
    if len(shown) < len(bars):
        grid.write(0, rows, trn("and {count} more", "and {count} more", len(bars) - len(shown)), "dim")
    else:
        axes.draw_numbers(grid, left - 1, rows, axis, axes.as_percent)
    if height > rows + 1:
        even = left - 1 + max(1, cell(axis.place(1 / len(bars))))
        for row in range(rows):
            grid.underlay(even, row, "·", "dim")
        words = tr("even guess")
        start = even if even + cell_len(words) + 2 <= width else even - cell_len(words) - 1
        grid.write(start, rows + 1, f"↑ {words}" if start == even else f"{words} ↑", "dim")
    return grid.lines(ascii_only)
