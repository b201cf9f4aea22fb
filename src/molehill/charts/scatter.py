"""Points against the diagonal on which both of their values would be equal."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.charts.axes import Y_AXIS_WIDTH, with_axes
from molehill.charts.forest import round_step
from molehill.charts.plotting import Canvas, Trace
from molehill.text import fit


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
    height = max(3, height - 1)
    y_ticks = _ticks(limits, min(5, height // 2), label)
    label_width = max(Y_AXIS_WIDTH - 1, *map(len, y_ticks.values()), 0)
    canvas = Canvas(max(8, width - label_width - 1), height, limits, limits)
    # A cell shows one mark, and plotext's cost is per point.
    traces = [
        Trace(
            tuple({(canvas.column(x), canvas.row(y)): (x, y) for x, y in zip(xs, ys, strict=True)}.values()),
            style,
            marker,
            joined=False,
        )
        for xs, ys, marker, style in clouds
    ]
    diagonal = Trace(tuple((end, end) for end in limits), "dim", "·")
    x_ticks = _ticks(limits, min(10, canvas.width // (label_width + 6)), label)
    lines = with_axes(canvas, canvas.draw([diagonal], traces), x_ticks, y_ticks)
    return [fit(row, label_width + 1 + canvas.width, ">") for row in lines]


def _ticks(limits: tuple[float, float], most: int, label: Callable[[float], str]) -> dict[float, str]:
    low, high = limits
    step = round_step(high - low, max(1, most))
    values = (multiple * step for multiple in range(int(low / step), int(high / step) + 2))
    return {value: label(value) for value in values if low - step / 1e6 <= value <= high + step / 1e6}
