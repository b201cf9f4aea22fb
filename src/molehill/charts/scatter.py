"""Points against the diagonal on which both of their values would be equal."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import Grid, cell, excuse
from molehill.charts.plotting import Trace
from molehill.charts.rows import round_step


class Cloud(NamedTuple):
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
    """Both axes run over `limits`. Later clouds lie on top."""
    if instead := excuse(width, height, width >= 20 and height >= 5):
        return instead
    up = _axis(limits, height - 1, 2)
    left = axes.upright_width(up, label)
    across = _axis(limits, width - left, left + 3)
    diagonal = Trace((tuple((across.place(end), up.place(end)) for end in limits),), "dim", "·")
    traces = [diagonal]
    for xs, ys, marker, style in clouds:
        # A cell shows one mark, and plotext's cost is per point.
        cells = {(cell(across.place(x)), cell(up.place(y))) for x, y in zip(xs, ys, strict=True)}
        traces.append(Trace(tuple((each,) for each in cells), style, marker))
    grid = Grid(width, up.cells + 1)
    grid.plot(left, 0, across.cells, up.cells, traces)
    axes.draw_upright(grid, left - 1, range(up.cells), up, label)
    axes.draw_floor(grid, left, up.cells - 1, across)
    axes.draw_numbers(grid, left, up.cells, across, label)
    return grid.lines()


def _axis(limits: tuple[float, float], cells: int, least_gap: int) -> Axis:
    """The longest that fits."""
    low, high = limits
    steps = {round_step(high - low, most) for most in range(1, max(1, min(8, (cells - 1) // least_gap)) + 1)}
    choices = [Axis(low, high, step, int((cells - 1) * step / (high - low) + 1e-9)) for step in sorted(steps)]
    return max(choices, key=lambda axis: (len(axis.ticks()) > 2, len(axis.ticks()) > 1, axis.cells))
