"""Axes and end labels around a canvas. plotext's own legend covers the data, and its labels collide."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.charts.forest import round_step
from molehill.charts.plotting import Canvas
from molehill.text import dim, line

Y_AXIS_WIDTH = 5


class Label(NamedTuple):
    """When rows run short, the labels of the highest `priority` stay."""

    height: float
    text: Text
    priority: float


def percent_ticks(highest: float, rows: int) -> dict[float, str]:
    """Round percentages from 0 to the first that is at least `highest`."""
    highest = max(0.2, highest)
    step = round_step(highest, max(1, min(6, rows // 2)))
    count = next(count for count in range(1, 101) if count * step >= highest - 1e-9)
    return {at * step: f"{at * step:.0%}" for at in range(count + 1)}


def with_axes(
    canvas: Canvas, drawing: Sequence[Text], x_ticks: Mapping[float, str], y_ticks: Mapping[float, str]
) -> list[Text]:
    """Y_AXIS_WIDTH columns wider and one row taller than the canvas."""
    by_row = {canvas.row(value): text for value, text in y_ticks.items()}
    lines = [
        line(dim(f"{by_row.get(row, ''):>{Y_AXIS_WIDTH - 1}}{'┤' if row in by_row else '│'}"), marks)
        for row, marks in enumerate(drawing)
    ]
    axis = ""
    for value, text in x_ticks.items():
        start = max(0, min(canvas.width - len(text), canvas.column(value) - len(text) // 2))
        if start > len(axis) or not axis:
            axis = axis.ljust(start, "─") + text
    return [*lines, dim("└".rjust(Y_AXIS_WIDTH) + axis.ljust(canvas.width, "─"))]


def with_labels(canvas: Canvas, lines: Sequence[Text], labels: Sequence[Label]) -> list[Text]:
    """Each label on a row of its own, in order, as near to its height as the others allow."""
    kept = sorted(labels, key=lambda label: -label.priority)[: len(lines)]
    # The row of the axis takes a label only if there is no other.
    room = max(len(kept), len(lines) - 1)
    kept.sort(key=lambda label: -label.height)
    # Runs of labels that touch move as one, to the mean of where their first would like to be.
    runs: list[list[int]] = []
    for label in kept:
        runs.append([canvas.row(label.height)])
        while len(runs) > 1 and _top(runs[-2], room) + len(runs[-2]) > _top(runs[-1], room):
            runs[-2:] = [runs[-2] + runs[-1]]
    rows = [_top(run, room) + offset for run in runs for offset in range(len(run))]
    by_row = {row: line(" ", label.text) for row, label in zip(rows, kept, strict=True)}
    return [marks + by_row.get(row, "") for row, marks in enumerate(lines)]


def _top(wishes: list[int], rows: int) -> int:
    top = round(sum(wish - offset for offset, wish in enumerate(wishes)) / len(wishes))
    return max(0, min(rows - len(wishes), top))
