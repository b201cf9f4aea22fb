"""Axes whose ticks are round numbers a whole number of cells apart, and rows for labels."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from molehill.charts.grid import CharGrid, cell
from molehill.charts.rows import multiples, round_step
from molehill.language import number


class Axis(NamedTuple):
    """A scale from `low`, in cell 0, to `high`, with a tick at each multiple of `step`."""

    low: float
    high: float
    step: float
    cells_per_step: int

    def place(self, value: float) -> float:
        """Where a value lies, in cells from `low`."""
        return (value - self.low) / self.step * self.cells_per_step

    @property
    def cells(self) -> int:
        return cell(self.place(self.high)) + 1

    def ticks(self) -> dict[int, float]:
        """Each tick's value, by its cell."""
        return {cell(self.place(value)): value for value in multiples(self.step, self.low, self.high)}


def value_axis(highest: float, cells: int, in_percent: bool = True, least_gap: int = 2) -> Axis:
    """An axis from 0, with `highest` as far along as ticks at least `least_gap` cells apart allow."""
    unit = 0.01 if in_percent else 1
    highest = max(unit, highest)

    def score(axis: Axis) -> tuple[bool, float]:
        steps = len(axis.ticks()) - 1
        is_readable = steps >= 1 and axis.cells_per_step >= min(least_gap, cells - 1)
        # Of two that reach as far the finer wins, and not the one that a rounding error favours.
        reach = round(axis.place(highest), 6)
        return is_readable, reach * (0.75 if steps < 2 else 0.85 ** max(0, steps - 6))

    axes = []
    for step in (size * unit for size in _round_numbers(highest / unit)):
        if gap := math.floor((cells - 1) * min(1, step / highest) + 1e-9):
            high = (cells - 1) * step / gap
            axes.append(Axis(0, min(1, high) if in_percent else high, step, gap))
    return max(axes, key=score)


def count_axis(first: int, last: int, cells: int) -> Axis:
    """An axis of whole numbers, such as episodes. It may leave some of `cells` unused."""
    span = max(1, last - first)
    steps = (step for step in _round_numbers(span * 10) if step % 25 or step % 50 == 0)
    axes = (Axis(first, first + span, step, (cells - 1) * step // span) for step in steps)
    return next(axis for axis in axes if axis.cells_per_step > len(str(last)))


def percent_ticks(highest: float, rows: int) -> dict[float, str]:
    """Round percentages from 0 to the first that is at least `highest`."""
    highest = max(0.2, highest)
    step = round_step(highest, max(1, min(6, rows // 2)))
    step *= 2 if math.isclose(step, 0.025) else 1
    return {at * step: as_percent(at * step) for at in range(math.ceil(highest / step - 1e-9) + 1)}


def number_ticks(highest: float, rows: int) -> dict[float, str]:
    """Round numbers from 0 to the first that is at least `highest`."""
    step = math.ceil(round_step(max(1, highest), max(1, min(6, rows // 2))))
    return {at * step: as_number(at * step) for at in range(math.ceil(max(1, highest) / step) + 1)}


def as_percent(value: float) -> str:
    return number(value, ".0%")


def as_number(value: float) -> str:
    return number(round(value), ",")


def y_axis_width(axis: Axis, label: Callable[[float], str]) -> int:
    return max(len(label(value)) for value in axis.ticks().values()) + 1


def draw_y_axis(
    grid: CharGrid, column: int, rows: range, axis: Axis, label: Callable[[float], str] = as_percent
) -> None:
    """Draws an upright axis with its labels. Its cell 0 is the last of `rows`."""
    ticks = axis.ticks()
    for height, row in enumerate(reversed(rows)):
        words = label(ticks[height]) if height in ticks else ""
        grid.write(column - len(words), row, words, "dim")
        grid.write(column, row, "└" if not height else "┤" if words else "│", "dim")


def draw_x_axis(grid: CharGrid, left: int, row: int, axis: Axis) -> None:
    """Draws a level axis behind whatever is in its row."""
    ticks = axis.ticks()
    for column in range(axis.cells):
        grid.underlay(left + column, row, "┬" if column in ticks else "─", "dim")


def draw_x_labels(
    grid: CharGrid, left: int, row: int, axis: Axis, label: Callable[[float], str] = as_number
) -> None:
    """Writes each value under its tick."""
    for column, value in axis.ticks().items():
        words = label(value)
        grid.write(min(grid.width - len(words), left + column - (len(words) - 1) // 2), row, words, "dim")


def spread(preferred: Sequence[float], room: int, gap: int = 1) -> list[int]:
    """Places for labels, below `room` and `gap` apart, as near as can be to the rising `preferred` ones."""

    def start(run: list[float]) -> int:
        mean = sum(place - at * gap for at, place in enumerate(run)) / len(run)
        return max(0, min(room - 1 - (len(run) - 1) * gap, math.floor(mean + 0.49)))

    # Labels that touch move as one.
    runs: list[list[float]] = []
    for place in preferred:
        runs.append([place])
        while len(runs) > 1 and start(runs[-2]) + len(runs[-2]) * gap > start(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [start(run) + at * gap for run in runs for at in range(len(run))]


def _round_numbers(enough: float) -> Iterator[int]:
    """1, 2, 5, 10, 20, 25, 50, 100 and so on, until past `enough`."""
    for power in range(len(str(math.ceil(enough))) + 1):
        yield from (size * 10**power // 10 for size in (10, 20, 25, 50) if size * 10**power % 10 == 0)
