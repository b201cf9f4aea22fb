"""Charts of the whole field: a bar each, a small line chart each, and everyone's share stacked."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import Grid, cell, excuse, name_style, shortened
from molehill.charts.lines import LineChart, Overlay, Series, height_at
from molehill.charts.plotting import SOLID, THIN, Point, Trace
from molehill.charts.rows import sparkline
from molehill.language import tr, trn
from molehill.text import printable

_WIDEST_SPACING = 4
_THICKEST = 5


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
        _name_panel(grid, column, name_row, panels.width - 1, series, series.name == highlight, overlay)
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


def _name_panel(
    grid: Grid, column: int, row: int, width: int, series: Series, is_highlighted: bool, overlay: Overlay
) -> None:
    if overlay.cursor is not None:
        words = f" {overlay.at_cursor[series.name].words}" if series.name in overlay.at_cursor else ""
    else:
        words = f" {series.last_words}"
    name = shortened(series.name, width - cell_len(words))
    after = grid.write(column, row, name, name_style(series.style, is_highlighted))
    grid.write(after, row, words, "dim" if series.ended and overlay.cursor is None else "")


class Segment(NamedTuple):
    """One that `is_last` is gone from the next band."""

    name: str
    share: float
    words: str
    style: str
    is_last: bool = False


class Band(NamedTuple):
    """`gone` names whoever was in the band before, and is not in this one."""

    label: str
    parts: Sequence[Segment]
    gone: Sequence[tuple[str, str]] = ()


def extents(parts: Sequence[Segment], columns: int) -> Iterator[tuple[Segment, int, int]]:
    """Each part that gets a column, with its first and the one after its last. Rounding does not pile up."""
    total, start = 0.0, 0
    for part in parts:
        total += part.share
        if (end := min(columns, cell(total * columns))) > start:
            yield part, start, end
            start = end


def draw_share(
    bands: Sequence[Band],
    width: int,
    height: int,
    highlight: str,
    ascii_only: bool,
    cursor: int | None = None,
) -> list[Text]:
    """The bands, one under the other. If not all fit, the last to show is the cursor's."""
    left = max(cell_len(band.label) for band in bands) + 1
    thickness = max(1, min(_THICKEST, (height - 1) // len(bands)))
    widest = max(sum(cell_len(name) + 2 for name, _ in band.gone) for band in bands)
    room = width - left - min(widest, max(7, width // 5))
    if instead := excuse(width, height, room >= 12 and height >= 2):
        return instead
    steps = 10 if room >= 100 else 4 if room >= 24 else 2
    columns = room // steps * steps
    end = max(min(len(bands), height - 1), len(bands) if cursor is None else cursor + 1)
    shown = list(enumerate(bands))[max(0, end - height + 1) : end]

    grid = Grid(width, height)
    rows = len(shown) * thickness
    grid.plot(
        left,
        0,
        columns,
        rows,
        _traces([band for _, band in shown], columns, thickness, highlight, ascii_only),
    )
    # A name that is cut short in every band would be a clutter, so that happens only in its last.
    parts = (
        (min(3, stop - start), at, part.name)
        for at, band in shown
        for part, start, stop in extents(band.parts, columns)
    )
    last_with_room = {name: at for _, at, name in sorted(parts)}
    for at, (position, band) in enumerate(shown):
        row = at * thickness + (thickness - 1) // 2
        style = "accent bold reverse" if position == cursor else "dim"
        grid.write(left - 1 - cell_len(band.label), row, band.label, style)
        for part, start, stop in extents(band.parts, columns):
            is_highlighted = part.name == highlight
            if is_highlighted or last_with_room[part.name] == position or cell_len(part.name) < stop - start:
                _name_band(grid, left + start, row, stop - start - 1, part, is_highlighted)
        _name_leavers(grid, left + columns + 1, range(row, (at + 1) * thickness), band.gone)
    axes.draw_numbers(grid, left - 1, rows, Axis(0, 1, 1 / steps, columns // steps), axes.as_percent)
    return grid.lines(ascii_only)


def _traces(
    bands: Sequence[Band], columns: int, thickness: int, highlight: str, ascii_only: bool
) -> list[Trace]:
    """A part's last cell leaves a gap, which tells parts apart without colour."""
    strokes: dict[tuple[str, str], list[tuple[Point, ...]]] = defaultdict(list)
    for at, band in enumerate(reversed(bands)):
        for part, start, stop in extents(band.parts, columns):
            if ascii_only:
                fill, edge = "." if part.is_last else "#" if part.name == highlight else "=", "|"
            else:
                fill, edge = ("░", "░") if part.is_last else (SOLID, "▊")
            for y in range(at * thickness, (at + 1) * thickness):
                if stop - start > 1:
                    strokes[part.style, fill].append(((start, y), (stop - 2, y)))
                strokes[part.style, edge].append(((stop - 1, y),))
    return [Trace(tuple(each), style, marker) for (style, marker), each in strokes.items()]


def _name_band(grid: Grid, column: int, row: int, room: int, part: Segment, is_highlighted: bool) -> None:
    """With its share if that fits, and else as much of the name as does."""
    words = f"{part.name} {part.words}"
    if cell_len(words) > room:
        words = set_cell_size(printable(part.name), room).rstrip()
    style = part.style if part.is_last else f"{part.style} reverse"
    grid.write(column, row, words, f"{style} bold underline" if is_highlighted else style)


def _name_leavers(grid: Grid, left: int, rows: range, gone: Sequence[tuple[str, str]]) -> None:
    """One under the other, and those for whom there is no row side by side in the last."""
    for at, (row, (name, style)) in enumerate(zip(rows, gone, strict=False)):
        sharing = gone[at:] if row == rows[-1] else [(name, style)]
        room = max(2, (grid.width - left) // len(sharing))
        for column, (name, style) in zip(range(left, grid.width, room), sharing, strict=False):
            grid.write(column, row, set_cell_size(f"×{printable(name)}", room), f"{style} bold")
