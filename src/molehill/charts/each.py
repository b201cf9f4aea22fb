"""One small chart a line, all on one scale."""

import math
from collections import defaultdict
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import Grid, cell, excuse, name_style, shortened
from molehill.charts.lines import LineChart, Overlay, Series, height_at
from molehill.charts.plotting import THIN, Point, Trace
from molehill.charts.sparkline import sparkline
from molehill.language import tr, trn


class _Needs(NamedTuple):
    """The smallest panel, with the gap beside it, and how many of its rows are text."""

    width: int
    height: int
    text_rows: int


_BARE, _WITH_AXES = _Needs(10, 2, 1), _Needs(15, 7, 2)
_UPRIGHT_WIDTH = len("100%┤")


class _Panels(NamedTuple):
    """How many there are, and the size of one."""

    across: int
    down: int
    width: int
    height: int


def _layout(count: int, width: int, height: int, needs: _Needs) -> _Panels:
    """As many of `count` panels as fit, about five times as wide as they are tall."""

    def merit(panels: _Panels) -> tuple[int, float]:
        return min(count, panels.across * panels.down), min(panels.width / 5, panels.height - needs.text_rows)

    layouts = [_Panels(0, 0, 0, 0)]
    for across in range(1, min(count, width // needs.width) + 1):
        if down := min(math.ceil(count / across), height // needs.height):
            layouts.append(_Panels(across, down, width // across, height // down))
    return max(layouts, key=merit)


def draw_each(
    chart: LineChart, width: int, height: int, highlight: str, ascii_only: bool, overlay: Overlay
) -> list[Text]:
    """Without room for axes, a last line gives the scale. Of many, it shows the highlighted one's page."""
    if instead := excuse(width, height, width >= _BARE.width and height > _BARE.height):
        return instead
    names = [series.name for series in chart.series]
    panels = _layout(len(names), width - _UPRIGHT_WIDTH, height, _WITH_AXES)
    if has_axes := panels.across * panels.down >= len(names):
        left, rows = _UPRIGHT_WIDTH, panels.height - 2
        # The lowest row is the floor, so an area starts in its middle.
        up, floor = axes.value_axis(chart.highest, rows), 0.0
    else:
        panels = _layout(len(names), width + 1, height - 1, _BARE)
        left, rows, top = 0, panels.height - 1, max(axes.percent_ticks(chart.highest, 12))
        up, floor = Axis(0, top, top, rows), -0.5
    across = axes.count_axis(chart.first, chart.last, panels.width - 1 - has_axes)
    per_page = panels.across * panels.down
    shown = chart.series[names.index(highlight) // per_page * per_page :][:per_page]
    corners = [
        (left + at % panels.across * panels.width, at // panels.across * panels.height + rows - 1 + has_axes)
        for at in range(len(shown))
    ]

    grid = Grid(width, height)
    areas = [
        trace
        for series, (column, row) in zip(shown, corners, strict=True)
        for trace in _area(series, across, up, (column, height - 1 - row + floor), ascii_only)
    ]
    grid.plot(0, 0, width, height, areas)
    for series, (column, row) in zip(shown, corners, strict=True):
        # Without axes between the panels, a name above would seem to belong to the area over it.
        name_row = row - rows if has_axes else row + 1
        _name(grid, column, name_row, panels.width - 1, series, series.name == highlight, overlay)
        for x, y in series.crosses:
            lift = min(rows - 1, cell(up.place(y) + floor))
            grid.write(column + cell(across.place(x)), row - lift, "×", f"{series.style} bold")
        if overlay.cursor is not None:
            for each in range(row - rows + 1, row + 1):
                grid.underlay(column + cell(across.place(overlay.cursor)), each, "│", "accent")
        if has_axes:
            axes.draw_floor(grid, column, row, across)
            axes.draw_numbers(grid, column, row + 1, across)
        if has_axes and column == left:
            axes.draw_upright(grid, left - 1, range(row - rows + 1, row + 1), up)
    if not has_axes:
        notes = [tr("each from 0 to {top}", top=axes.as_percent(up.high))]
        if hidden := len(names) - len(shown):
            notes.append(trn("and {count} more", "and {count} more", hidden))
        grid.write(0, panels.down * panels.height, " · ".join(notes), "dim")
    return grid.lines(ascii_only)


def _area(series: Series, across: Axis, up: Axis, origin: Point, ascii_only: bool) -> list[Trace]:
    """An upright stroke for each column of dots. In ASCII the highest cell shows how full it is."""
    left, bottom = origin
    strokes: dict[str, list[tuple[Point, ...]]] = defaultdict(list)
    for stretch in series.stretches:
        places = [(across.place(x), up.place(y)) for x, y in stretch]
        for column in range(cell(places[0][0]), cell(places[-1][0]) + 1):
            for x in (column,) if ascii_only else (column - 0.25, column + 0.25):
                top = bottom + max(0, height_at(places, x) - (0.02 if ascii_only else 0.125))
                strokes["#" if ascii_only else THIN].append(((left + x, bottom), (left + x, top)))
                if ascii_only:
                    strokes[sparkline([top + 0.51 - cell(top)], 1, True)].append(((left + x, top),))
    return [Trace(tuple(each), series.style, marker) for marker, each in strokes.items()]


def _name(
    grid: Grid, column: int, row: int, width: int, series: Series, is_highlighted: bool, overlay: Overlay
) -> None:
    if overlay.cursor is not None:
        words = f" {overlay.at_cursor[series.name].words}" if series.name in overlay.at_cursor else ""
    else:
        words = f" {series.last_words}"
    name = shortened(series.name, width - cell_len(words))
    after = grid.write(column, row, name, name_style(series.style, is_highlighted))
    grid.write(after, row, words, "dim" if series.ended and overlay.cursor is None else "")
