"""A few lines over time, each with its name at its end."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import CharGrid, cell, name_style, placeholder, shortened
from molehill.charts.plotting import THIN, Point, Trace
from molehill.language import tr
from molehill.text import seven_bit

# In cells: a line beside itself, one braille dot away, is thick without filling the cells of others.
_THICKENING = ((0, 0), (0, -0.25), (-0.5, 0))


class Series(NamedTuple):
    """A named line in one or more paths. All but the last end in a cross, and that too if it has `ended`."""

    name: str
    paths: list[list[Point]]
    style: str
    end_label: str = ""
    ended: bool = False
    dotted: bool = False
    faint: bool = False

    @property
    def end(self) -> Point:
        return self.paths[-1][-1]

    @property
    def crosses(self) -> list[Point]:
        return [path[-1] for path in (self.paths if self.ended else self.paths[:-1])]

    @property
    def highest(self) -> float:
        return max((y for path in self.paths for _, y in path), default=0)


class LineChart(NamedTuple):
    """Lines from x = `first` to `last`, with the even guess as a dotted `reference`.

    `least_top` and `name_width` hold the frame still as the lines change.
    """

    series: list[Series]
    first: int
    last: int
    in_percent: bool = True
    reference: Sequence[Point] = ()
    least_top: float = 0
    name_width: int = 0
    x_title: str = ""

    @property
    def highest(self) -> float:
        return max([self.least_top, *(y for _, y in self.reference), *(each.highest for each in self.series)])


class CursorValue(NamedTuple):
    """What a line reads at one x."""

    value: float
    label: str


class PointFlag(NamedTuple):
    """A letter that marks a point."""

    point: Point
    letter: str
    style: str


class Overlay(NamedTuple):
    """What lies over the lines, and so changes without plotext. `at_cursor` goes by a series' name."""

    cursor: float | None = None
    at_cursor: Mapping[str, CursorValue] = {}
    flags: Sequence[PointFlag] = ()


def draw_lines(
    chart: LineChart,
    width: int,
    height: int,
    highlight: str | None = None,
    ascii_only: bool = False,
    overlay: Overlay | None = None,
) -> list[Text]:
    """Draws a line chart. The highlighted line is thick, so it stands out without colour too."""
    overlay = overlay or Overlay()
    drawn = sorted(
        (series for series in chart.series if series.paths),
        key=lambda series: (series.name == highlight, not series.ended, series.end[1]),
    )
    label = axes.as_percent if chart.in_percent else axes.as_number
    rows = max(2, height - 1)
    y_axis = axes.value_axis(chart.highest, rows, chart.in_percent)
    left = axes.y_axis_width(y_axis, label)
    beside_name = 2 + ascii_only + max([4, *(cell_len(series.end_label) for series in drawn)])
    widest = max([chart.name_width, *(cell_len(series.name) for series in drawn)])
    name_width = min(widest, max(8, width // 5) if chart.name_width else max(6, width // 3))
    before_title = 1 + len(str(chart.last)) // 2
    columns = width - left - max(beside_name + name_width, before_title + cell_len(chart.x_title))
    if message := placeholder(width, height, columns >= 5 and height >= 4):
        return message

    frame = _Frame(left, rows, axes.count_axis(chart.first, chart.last, columns), y_axis)
    markers = _ascii_markers(drawn, highlight) if ascii_only else {}
    grid = CharGrid(width, height)
    if chart.reference:
        # A layer of its own: its dots do not take the colour of a line, and it outlasts a change of lines.
        grid.plot(
            left,
            frame.x_axis.cells,
            rows,
            [_dotted_trace(chart.reference, frame, "." if ascii_only else THIN)],
        )
    # The highlighted line lies under the others, except in ASCII, where it is no thicker than they are.
    layers = sorted(drawn, key=lambda series: (series.name == highlight) == ascii_only)
    traces = [_trace(each, frame, markers.get(each.name, THIN), each.name == highlight) for each in layers]
    grid.plot(left, frame.x_axis.cells, rows, traces)
    axes.draw_y_axis(grid, left - 1, range(rows), y_axis, label)
    axes.draw_x_axis(grid, left, rows - 1, frame.x_axis)
    axes.draw_x_labels(grid, left, rows, frame.x_axis, lambda x: str(round(x)) if x >= 0 else "")
    grid.write(left + frame.x_axis.cells + before_title, rows, chart.x_title, "dim")
    _mark_points(grid, frame, drawn)
    for flag in overlay.flags:
        _draw_flag(grid, frame, flag)
    name_room = width - left - frame.x_axis.cells - beside_name
    _Labels(grid, frame, drawn, highlight, markers, name_room).draw(overlay)
    if chart.reference:
        end = chart.reference[-1]
        with_chance = [tr("even guess {chance}", chance=label(end[1]))] if overlay.cursor is None else []
        _name_reference(grid, frame, end, [*with_chance, tr("even guess")])
    return grid.lines(ascii_only)


def thinned(points: Sequence[Point], columns: int) -> list[Point]:
    """The lowest and highest point of each column. No more would show, and plotext's cost is per point."""
    size = len(points) // columns
    if size < 3:
        return list(points)
    parts = (sorted(points[at : at + size], key=lambda point: point[1]) for at in range(0, len(points), size))
    return sorted({points[0], points[-1], *(part[end] for part in parts for end in (0, -1))})


def height_at(points: Sequence[Point], x: float) -> float:
    """The y at `x` of the straight lines through `points`."""
    after = bisect_right(points, x, key=lambda point: point[0])
    (x0, y0), (x1, y1) = points[max(0, after - 1)], points[min(after, len(points) - 1)]
    return y0 if x0 == x1 else y0 + (y1 - y0) * (x - x0) / (x1 - x0)


class _Frame(NamedTuple):
    """Where a chart's values lie on its grid."""

    left: int
    rows: int
    x_axis: Axis
    y_axis: Axis

    def place(self, point: Point) -> Point:
        return self.x_axis.place(point[0]), self.y_axis.place(point[1])

    def column(self, x: float) -> int:
        return self.left + cell(self.x_axis.place(x))

    def row(self, y: float) -> int:
        return self.rows - 1 - cell(self.y_axis.place(y))


def _trace(series: Series, frame: _Frame, marker: str, is_thick: bool) -> Trace:
    strokes = [list(map(frame.place, thinned(path, frame.x_axis.cells))) for path in series.paths]
    shifts = _THICKENING if is_thick and marker == THIN else ((0, 0),)
    shifted = (tuple((x + dx, y + dy) for x, y in stroke) for stroke in strokes for dx, dy in shifts)
    return Trace(tuple(shifted), series.style, marker)


def _dotted_trace(points: Sequence[Point], frame: _Frame, marker: str) -> Trace:
    """A dot in each column, along the lines through `points`."""
    places = list(map(frame.place, points))
    columns = range(cell(places[0][0]), cell(places[-1][0]) + 1)
    return Trace(tuple(((column, height_at(places, column)),) for column in columns), "dim", marker)


def _ascii_markers(drawn: Sequence[Series], highlight: str | None) -> dict[str, str]:
    """A different character to draw each line with, from its own name if possible."""
    markers: dict[str, str] = {}
    for name in sorted(series.name for series in drawn):
        own = seven_bit(name).lower() + "*o+=~@%&"
        choices = (key for key in own if (key.isalpha() or key in "*+=~@%&") and key != "x")
        unused = next((key for key in choices if key not in markers.values()), "*")
        markers[name] = "#" if name == highlight else unused
    return markers


def _mark_points(grid: CharGrid, frame: _Frame, drawn: Sequence[Series]) -> None:
    """Puts a ring on each point of a dotted line, and a cross where a path ends."""
    for series in drawn:
        if series.dotted:
            for x, y in chain.from_iterable(series.paths):
                grid.write(frame.column(x), frame.row(y), "○", series.style)
    for series in drawn:
        for x, y in series.crosses:
            grid.write(frame.column(x), frame.row(y), "×", f"{series.style} bold")


def _draw_flag(grid: CharGrid, frame: _Frame, flag: PointFlag) -> None:
    """Writes a flag on the nearest free cell above or below its point."""
    column, row = frame.column(flag.point[0]), frame.row(flag.point[1])
    near = (row + offset for offset in (-1, 1, -2, 2, -3, 3) if row + offset < frame.rows)
    free_row = next((each for each in near if grid.is_free(column, each, 1)), row)
    grid.write(column, free_row, flag.letter, flag.style)


def _name_reference(grid: CharGrid, frame: _Frame, end: Point, words: Sequence[str]) -> None:
    """Names the reference with the first of `words` that fits at its end, or else in a free corner."""
    column, row = frame.column(end[0]) + 1, frame.row(end[1])
    spots = [(column + 1, row, each) for each in words]
    for key in (f" ··· {each} " for each in words):
        sides = (frame.left, max(frame.left, column - cell_len(key)))
        spots += [(side, row, key) for row in (0, 1, frame.rows - 2, 2) for side in sides]
    if spot := next((spot for spot in spots if grid.is_free(spot[0], spot[1], cell_len(spot[2]))), None):
        grid.write(*spot, "dim")


class _Labels(NamedTuple):
    """Writes the names and the cursor. When rows run short, the last of `drawn` keep their labels."""

    grid: CharGrid
    frame: _Frame
    drawn: Sequence[Series]
    highlight: str | None
    markers: Mapping[str, str]
    name_width: int

    def draw(self, overlay: Overlay) -> None:
        frame, last_x = self.frame, max((series.end[0] for series in self.drawn), default=0)
        early = [series for series in self.drawn if series.ended and series.end[0] < last_x]
        ends = {
            each.name: CursorValue(each.end[1], each.end_label) for each in self.drawn if each not in early
        }
        has_values = overlay.cursor is not None and overlay.cursor < last_x
        column = frame.column(last_x) + 1
        for series, row in self._rows(ends):
            own_row = frame.row(series.end[1])
            lead_in = self.markers.get(series.name) or (
                " " if row == own_row else "╭" if row < own_row else "╰"
            )
            self.grid.underlay(column, row, lead_in, series.style if lead_in != " " else "")
            words = "" if has_values else f" {series.end_label}"
            self._write(column + 1 + bool(self.markers), row, series, words)
        for series in early:
            self._name_cross(series)
        if overlay.cursor is not None:
            self._cursor(frame.column(overlay.cursor), overlay.at_cursor if has_values else {})

    def _rows(self, values: Mapping[str, CursorValue]) -> list[tuple[Series, int]]:
        """A row of its own for each series that has a value, as near to that value as can be."""
        kept = [series for series in self.drawn if series.name in values][-self.frame.rows :]
        kept.sort(key=lambda series: (round(values[series.name].value, 9), series.name == self.highlight))
        heights = axes.spread(
            [self.frame.y_axis.place(values[each.name].value) + 0.02 for each in kept], self.frame.rows
        )
        return [(series, self.frame.rows - 1 - height) for series, height in zip(kept, heights, strict=True)]

    def _write(self, column: int, row: int, series: Series, words: str) -> None:
        style = name_style(series.style, series.name == self.highlight)
        after = self.grid.write(column, row, shortened(series.name, self.name_width), style)
        is_past = series.ended and words.strip() == series.end_label
        self.grid.write(after, row, words, "dim" if is_past else "")

    def _name_cross(self, series: Series) -> None:
        """Names a line that ended early, beside its cross."""
        column, row = self.frame.column(series.end[0]), self.frame.row(series.end[1])
        width = min(self.name_width, cell_len(series.name))
        spots = [(column + 1, row), (column, row - 1), (column, row + 1), (column - width, row)]
        # With a free cell after it, and not at all if it would run into another name.
        free = (spot for spot in spots if spot[1] < self.frame.rows and self.grid.is_free(*spot, width + 1))
        if (spot := next(free, None)) and spot[0] >= self.frame.left:
            self._write(*spot, series, "")

    def _cursor(self, column: int, values: Mapping[str, CursorValue]) -> None:
        """Draws the cursor, with what each line reads there."""
        for row in range(self.frame.rows):
            self.grid.underlay(column, row, "│", "accent")
        rows = self._rows(values)
        for series, _ in rows:
            row = self.frame.row(values[series.name].value)
            is_cross = any(self.frame.column(x) == column for x, _ in series.crosses)
            self.grid.write(column, row, "×" if is_cross else "●", f"{series.style} bold")
        for series, row in rows:
            words = f" {values[series.name].label} "
            width = min(self.name_width, cell_len(series.name)) + cell_len(words) + 1
            # To the right if it fits, since what comes later matters less.
            fits = column + self.name_width + 7 < self.frame.left + self.frame.x_axis.cells
            start = column + 1 if fits or column - width < self.frame.left else column - width
            self._write(self.grid.write(start, row, " "), row, series, words)
