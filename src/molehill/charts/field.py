"""Charts of the whole field: a bar each, a small line chart each, and everyone's share stacked."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import CharGrid, cell, name_style, placeholder, shortened
from molehill.charts.lines import LineChart, Overlay, Series, height_at
from molehill.charts.plotting import SOLID, THIN, Point, Trace
from molehill.charts.rows import sparkline
from molehill.language import tr, trn
from molehill.text import printable

_WIDEST_BAR_SPACING = 4
_THICKEST_BAND = 5
_Y_AXIS_WIDTH = len("100%┤")


class Bar(NamedTuple):
    """Someone's bar, with its value in words as its `label`."""

    name: str
    value: float
    label: str
    style: str


class Segment(NamedTuple):
    """Someone's share of a band. One that `is_last` is gone from the next band."""

    name: str
    share: float
    label: str
    style: str
    is_last: bool = False


class Band(NamedTuple):
    """The whole 100% at one moment. `gone` has the name and style of whoever left since the band before."""

    label: str
    segments: Sequence[Segment]
    gone: Sequence[tuple[str, str]] = ()


def draw_bars(bars: Sequence[Bar], width: int, height: int, highlight: str, ascii_only: bool) -> list[Text]:
    """Draws a bar a row, or thicker if there is room. Any that do not fit are counted under them."""
    left = min(max(cell_len(bar.name) for bar in bars), max(6, width // 4)) + 6
    columns = width - left
    if message := placeholder(width, height, columns >= 6 and height >= 2):
        return message
    visible = list(bars if len(bars) <= height else bars[: height - 1])
    if hidden := [bar for bar in bars[len(visible) :] if bar.name == highlight]:
        visible[-1:] = hidden
    spacing = max(1, min(_WIDEST_BAR_SPACING, (height - 1) // len(bars)))
    thickness = max(1, spacing - 1)
    rows = (len(visible) - 1) * spacing + thickness
    highest = max(bar.value for bar in bars)
    # Cell 0 of the axis is the column before the bars, so that a bar ends above its number.
    axis = axes.value_axis(max(axes.percent_ticks(highest, 10)), columns + 1, least_gap=6)
    grid = CharGrid(width, height)
    traces = [
        Trace(tuple(((0, y - down), (length - 1, y - down)) for down in range(thickness)), bar.style, SOLID)
        for bar, y in zip(visible, range(rows - 1, -1, -spacing), strict=True)
        if (length := cell(axis.place(bar.value)))
    ]
    grid.plot(left, columns, rows, traces)
    for bar, top in zip(visible, range(0, rows, spacing), strict=True):
        row = top + (thickness - 1) // 2
        grid.write(0, row, shortened(bar.name, left - 6), name_style(bar.style, bar.name == highlight))
        grid.write(left - 1 - cell_len(bar.label), row, bar.label)
    if len(visible) < len(bars):
        grid.write(0, rows, _more(len(bars) - len(visible)), "dim")
    else:
        axes.draw_x_labels(grid, left - 1, rows, axis, axes.as_percent)
    if height > rows + 1:
        even = left - 1 + max(1, cell(axis.place(1 / len(bars))))
        for row in range(rows):
            grid.underlay(even, row, "·", "dim")
        words = tr("even guess")
        start = even if even + cell_len(words) + 2 <= width else even - cell_len(words) - 1
        grid.write(start, rows + 1, f"↑ {words}" if start == even else f"{words} ↑", "dim")
    return grid.lines(ascii_only)


def draw_panels(
    chart: LineChart, width: int, height: int, highlight: str, ascii_only: bool, overlay: Overlay
) -> list[Text]:
    """Draws a small area chart for each series, or for the page of them that has the highlighted one.

    Without room for axes, a last line gives the scale.
    """
    if message := placeholder(width, height, width >= _BARE_PANEL.width and height > _BARE_PANEL.height):
        return message
    names = [series.name for series in chart.series]
    layout = _best_layout(len(names), width - _Y_AXIS_WIDTH, height, _PANEL_WITH_AXES)
    if has_axes := layout.panels >= len(names):
        left, rows = _Y_AXIS_WIDTH, layout.height - 2
        # The lowest row is the floor, so an area starts in its middle.
        y_axis, floor = axes.value_axis(chart.highest, rows), 0.0
    else:
        layout = _best_layout(len(names), width + 1, height - 1, _BARE_PANEL)
        left, rows, top = 0, layout.height - 1, max(axes.percent_ticks(chart.highest, 12))
        y_axis, floor = Axis(0, top, top, rows), -0.5
    x_axis = axes.count_axis(chart.first, chart.last, layout.width - 1 - has_axes)
    page_start = names.index(highlight) // layout.panels * layout.panels
    visible = chart.series[page_start : page_start + layout.panels]
    bottom = rows - 1 + has_axes
    corners = [
        (left + at % layout.per_row * layout.width, bottom + at // layout.per_row * layout.height)
        for at in range(len(visible))
    ]

    grid = CharGrid(width, height)
    areas = [
        trace
        for series, (column, row) in zip(visible, corners, strict=True)
        for trace in _area(series, x_axis, y_axis, (column, height - 1 - row + floor), ascii_only)
    ]
    grid.plot(0, width, height, areas)
    for series, (column, row) in zip(visible, corners, strict=True):
        # Without axes between the panels, a name above would seem to belong to the area over it.
        name_row = row - rows if has_axes else row + 1
        _name_panel(grid, column, name_row, layout.width - 1, series, series.name == highlight, overlay)
        for x, y in series.crosses:
            lift = min(rows - 1, cell(y_axis.place(y) + floor))
            grid.write(column + cell(x_axis.place(x)), row - lift, "×", f"{series.style} bold")
        if overlay.cursor is not None:
            for each in range(row - rows + 1, row + 1):
                grid.underlay(column + cell(x_axis.place(overlay.cursor)), each, "│", "accent")
        if has_axes:
            axes.draw_x_axis(grid, column, row, x_axis)
            axes.draw_x_labels(grid, column, row + 1, x_axis)
        if has_axes and column == left:
            axes.draw_y_axis(grid, left - 1, range(row - rows + 1, row + 1), y_axis)
    if not has_axes:
        notes = [tr("each from 0 to {top}", top=axes.as_percent(y_axis.high))]
        if hidden := len(names) - len(visible):
            notes.append(_more(hidden))
        grid.write(0, layout.per_column * layout.height, " · ".join(notes), "dim")
    return grid.lines(ascii_only)


def draw_bands(
    bands: Sequence[Band], width: int, height: int, highlight: str, ascii_only: bool, cursor: int | None
) -> list[Text]:
    """Draws the bands, one under the other. If not all fit, the last to show is the cursor's."""
    left = max(cell_len(band.label) for band in bands) + 1
    thickness = max(1, min(_THICKEST_BAND, (height - 1) // len(bands)))
    widest = max(sum(cell_len(name) + 2 for name, _ in band.gone) for band in bands)
    room = width - left - min(widest, max(7, width // 5))
    if message := placeholder(width, height, room >= 12 and height >= 2):
        return message
    steps = 10 if room >= 100 else 4 if room >= 24 else 2
    columns = room // steps * steps
    end = max(min(len(bands), height - 1), len(bands) if cursor is None else cursor + 1)
    visible = list(enumerate(bands))[max(0, end - height + 1) : end]

    grid = CharGrid(width, height)
    rows = len(visible) * thickness
    traces = _band_traces([band for _, band in visible], columns, thickness, highlight, ascii_only)
    grid.plot(left, columns, rows, traces)
    # A name that is cut short in every band would be a clutter, so that happens only in its last.
    rooms = (
        (min(3, stop - start), at, segment.name)
        for at, band in visible
        for segment, start, stop in extents(band.segments, columns)
    )
    last_with_room = {name: at for _, at, name in sorted(rooms)}
    for at, (position, band) in enumerate(visible):
        row = at * thickness + (thickness - 1) // 2
        style = "accent bold reverse" if position == cursor else "dim"
        grid.write(left - 1 - cell_len(band.label), row, band.label, style)
        for segment, start, stop in extents(band.segments, columns):
            is_highlighted = segment.name == highlight
            if (
                is_highlighted
                or last_with_room[segment.name] == position
                or cell_len(segment.name) < stop - start
            ):
                _name_segment(grid, left + start, row, stop - start - 1, segment, is_highlighted)
        _name_leavers(grid, left + columns + 1, range(row, (at + 1) * thickness), band.gone)
    axes.draw_x_labels(grid, left - 1, rows, Axis(0, 1, 1 / steps, columns // steps), axes.as_percent)
    return grid.lines(ascii_only)


def extents(segments: Sequence[Segment], columns: int) -> Iterator[tuple[Segment, int, int]]:
    """Each segment that gets a column, with its first and the one after its last."""
    # The running total is rounded, so that errors do not pile up.
    total, start = 0.0, 0
    for segment in segments:
        total += segment.share
        if (end := min(columns, cell(total * columns))) > start:
            yield segment, start, end
            start = end


def _more(count: int) -> str:
    return trn("and {count} more", "and {count} more", count)


class _PanelSize(NamedTuple):
    """The smallest panel, with the gap beside it, and how many of its rows are text."""

    width: int
    height: int
    text_rows: int


_BARE_PANEL, _PANEL_WITH_AXES = _PanelSize(10, 2, 1), _PanelSize(15, 7, 2)


class _PanelLayout(NamedTuple):
    """How many panels go side by side and one under the other, and the size of each."""

    per_row: int
    per_column: int
    width: int
    height: int

    @property
    def panels(self) -> int:
        return self.per_row * self.per_column


def _best_layout(count: int, width: int, height: int, least: _PanelSize) -> _PanelLayout:
    """A layout for as many of `count` panels as fit, each about five times as wide as it is tall."""

    def score(layout: _PanelLayout) -> tuple[int, float]:
        return min(count, layout.panels), min(layout.width / 5, layout.height - least.text_rows)

    layouts = [_PanelLayout(0, 0, 0, 0)]
    for per_row in range(1, min(count, width // least.width) + 1):
        if per_column := min(math.ceil(count / per_row), height // least.height):
            layouts.append(_PanelLayout(per_row, per_column, width // per_row, height // per_column))
    return max(layouts, key=score)


def _area(series: Series, x_axis: Axis, y_axis: Axis, origin: Point, ascii_only: bool) -> list[Trace]:
    """The area under a line, as upright strokes. In ASCII the top cell shows how full it is."""
    left, bottom = origin
    strokes: dict[str, list[tuple[Point, ...]]] = defaultdict(list)
    for path in series.paths:
        places = [(x_axis.place(x), y_axis.place(y)) for x, y in path]
        for column in range(cell(places[0][0]), cell(places[-1][0]) + 1):
            for x in (column,) if ascii_only else (column - 0.25, column + 0.25):
                top = bottom + max(0, height_at(places, x) - (0.02 if ascii_only else 0.125))
                strokes["#" if ascii_only else THIN].append(((left + x, bottom), (left + x, top)))
                if ascii_only:
                    strokes[sparkline([top + 0.51 - cell(top)], 1, True)].append(((left + x, top),))
    return [Trace(tuple(each), series.style, marker) for marker, each in strokes.items()]


def _name_panel(
    grid: CharGrid, column: int, row: int, width: int, series: Series, is_highlighted: bool, overlay: Overlay
) -> None:
    if overlay.cursor is not None:
        words = f" {overlay.at_cursor[series.name].label}" if series.name in overlay.at_cursor else ""
    else:
        words = f" {series.end_label}"
    name = shortened(series.name, width - cell_len(words))
    after = grid.write(column, row, name, name_style(series.style, is_highlighted))
    grid.write(after, row, words, "dim" if series.ended and overlay.cursor is None else "")


def _band_traces(
    bands: Sequence[Band], columns: int, thickness: int, highlight: str, ascii_only: bool
) -> list[Trace]:
    """The bands' fill. A segment's last cell leaves a gap, which tells segments apart without colour."""
    strokes: dict[tuple[str, str], list[tuple[Point, ...]]] = defaultdict(list)
    for at, band in enumerate(reversed(bands)):
        for segment, start, stop in extents(band.segments, columns):
            if ascii_only:
                fill, edge = "." if segment.is_last else "#" if segment.name == highlight else "=", "|"
            else:
                fill, edge = ("░", "░") if segment.is_last else (SOLID, "▊")
            for y in range(at * thickness, (at + 1) * thickness):
                if stop - start > 1:
                    strokes[segment.style, fill].append(((start, y), (stop - 2, y)))
                strokes[segment.style, edge].append(((stop - 1, y),))
    return [Trace(tuple(each), style, marker) for (style, marker), each in strokes.items()]


def _name_segment(
    grid: CharGrid, column: int, row: int, room: int, segment: Segment, is_highlighted: bool
) -> None:
    """Names a segment: with its share if that fits, and else with as much of the name as does."""
    words = f"{segment.name} {segment.label}"
    if cell_len(words) > room:
        words = set_cell_size(printable(segment.name), room).rstrip()
    style = segment.style if segment.is_last else f"{segment.style} reverse"
    grid.write(column, row, words, f"{style} bold underline" if is_highlighted else style)


def _name_leavers(grid: CharGrid, left: int, rows: range, gone: Sequence[tuple[str, str]]) -> None:
    """Names the leavers one under the other. Those for whom there is no row share the last."""
    for at, (row, (name, style)) in enumerate(zip(rows, gone, strict=False)):
        sharing = gone[at:] if row == rows[-1] else [(name, style)]
        room = max(2, (grid.width - left) // len(sharing))
        for column, (name, style) in zip(range(left, grid.width, room), sharing, strict=False):
            grid.write(column, row, set_cell_size(f"×{printable(name)}", room), f"{style} bold")
