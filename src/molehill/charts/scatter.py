"""Points against the diagonal on which both of their values would be equal."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import CharGrid, cell, placeholder
from molehill.charts.plotting import Trace
from molehill.charts.rows import round_step


class Cloud(NamedTuple):
    """Points that share a marker and a style."""

    xs: Iterable[float]
    ys: Iterable[float]
    marker: str
    style: str


def scatter(
    clouds: Sequence[Cloud],
    limits: tuple[float, float],
    label: Callable[[float], str],
    width: int,
    height: int,
) -> list[Text]:
    """Draws the clouds, later ones on top, with both axes running over `limits`."""
    if message := placeholder(width, height, width >= 20 and height >= 5):
        return message
    y_axis = _axis(limits, height - 1, 2)
    left = axes.y_axis_width(y_axis, label)
    x_axis = _axis(limits, width - left, left + 3)
    diagonal = Trace((tuple((x_axis.place(end), y_axis.place(end)) for end in limits),), "dim", "·")
    traces = [diagonal]
    for xs, ys, marker, style in clouds:
        # A cell shows one mark, and plotext's cost is per point.
        cells = {(cell(x_axis.place(x)), cell(y_axis.place(y))) for x, y in zip(xs, ys, strict=True)}
        traces.append(Trace(tuple((each,) for each in cells), style, marker))
    grid = CharGrid(width, y_axis.cells + 1)
    grid.plot(left, x_axis.cells, y_axis.cells, traces)
    axes.draw_y_axis(grid, left - 1, range(y_axis.cells), y_axis, label)
    axes.draw_x_axis(grid, left, y_axis.cells - 1, x_axis)
    axes.draw_x_labels(grid, left, y_axis.cells, x_axis, label)
    return grid.lines()


def _axis(limits: tuple[float, float], cells: int, least_gap: int) -> Axis:
    """The longest axis over `limits` that fits in `cells`, with three ticks or more if possible."""
    low, high = limits
    steps = {round_step(high - low, most) for most in range(1, max(1, min(8, (cells - 1) // least_gap)) + 1)}
    choices = [Axis(low, high, step, int((cells - 1) * step / (high - low) + 1e-9)) for step in sorted(steps)]
    return max(choices, key=lambda axis: (len(axis.ticks()) > 2, len(axis.ticks()) > 1, axis.cells))
