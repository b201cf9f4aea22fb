"""A few lines over time, each with its name at its end."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import Grid, cell, excuse, name_style, shortened
from molehill.charts.plotting import THIN, Trace
from molehill.language import tr
from molehill.text import seven_bit

Point = tuple[float, float]
# In cells: a line beside itself, one braille dot away, is thick without filling the cells of others.
_THICKENING = ((0, 0), (0, -0.25), (-0.5, 0))


class Series(NamedTuple):
    """A line in `stretches`. Each but the last ends in a cross, and so does the last if it has `ended`."""

    name: str
    stretches: list[list[Point]]
    style: str
    last_words: str = ""
    ended: bool = False
    dotted: bool = False
    faint: bool = False

    @property
    def end(self) -> Point:
        return self.stretches[-1][-1]

    @property
    def crosses(self) -> list[Point]:
        return [stretch[-1] for stretch in self.stretches[: None if self.ended else -1]]

    @property
    def highest(self) -> float:
        return max((y for stretch in self.stretches for _, y in stretch), default=0)


class LineChart(NamedTuple):
    """`reference` is an even guess. `least_top` and `name_width` hold the frame still as lines change."""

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
    value: float
    words: str


class Overlay(NamedTuple):
    """What lies over the lines, so that it changes without plotext. Readings go by a series' name."""

    cursor: float | None = None
    at_cursor: Mapping[str, CursorValue] = {}
    flags: Sequence[tuple[Point, str, str]] = ()


class _Frame(NamedTuple):
    """Where a chart's values lie on its grid."""

    left: int
    rows: int
    across: Axis
    up: Axis

    def place(self, point: Point) -> Point:
        return self.across.place(point[0]), self.up.place(point[1])

    def column(self, x: float) -> int:
        return self.left + cell(self.across.place(x))

    def row(self, y: float) -> int:
        return self.rows - 1 - cell(self.up.place(y))


def draw_lines(
    chart: LineChart,
    width: int,
    height: int,
    highlight: str | None = None,
    ascii_only: bool = False,
    overlay: Overlay | None = None,
) -> list[Text]:
    """The highlighted line is thick, so it stands out without colour too. The others are drawn over it."""
    overlay = overlay or Overlay()
    shown = sorted(
        (series for series in chart.series if series.stretches),
        key=lambda series: (series.name == highlight, not series.ended, series.end[1]),
    )
    label = axes.as_percent if chart.in_percent else axes.as_number
    rows = max(2, height - 1)
    up = axes.value_axis(chart.highest, rows, chart.in_percent)
    left = axes.upright_width(up, label)
    beside_name = 2 + ascii_only + max([4, *(cell_len(series.last_words) for series in shown)])
    widest = max([chart.name_width, *(cell_len(series.name) for series in shown)])
    columns = (
        width
        - left
        - beside_name
        - min(widest, max(8, width // 5) if chart.name_width else max(6, width // 3))
    )
    columns = min(columns, width - left - 1 - len(str(chart.last)) // 2 - cell_len(chart.x_title))
    if instead := excuse(width, height, columns >= 5 and height >= 4):
        return instead

    frame = _Frame(left, rows, axes.count_axis(chart.first, chart.last, columns), up)
    keys = _keys(shown, highlight) if ascii_only else {}
    grid = Grid(width, height)
    if chart.reference:
        # A layer of its own: its dots do not take the colour of a line, and it outlasts a change of lines.
        grid.plot(
            left, 0, frame.across.cells, rows, [_dots(chart.reference, frame, "." if ascii_only else THIN)]
        )
    layers = sorted(shown, key=lambda series: (series.name == highlight) == ascii_only)
    traces = [_trace(each, frame, keys.get(each.name, THIN), each.name == highlight) for each in layers]
    grid.plot(left, 0, frame.across.cells, rows, traces)
    axes.draw_upright(grid, left - 1, range(rows), up, label)
    axes.draw_floor(grid, left, rows - 1, frame.across)
    axes.draw_numbers(grid, left, rows, frame.across, lambda x: str(round(x)) if x >= 0 else "")
    grid.write(left + frame.across.cells + 1 + len(str(chart.last)) // 2, rows, chart.x_title, "dim")
    _mark_points(grid, frame, shown)
    for (x, y), words, style in overlay.flags:
        _flag(grid, frame, x, y, words, style)
    _Labels(grid, frame, shown, highlight, keys).draw(
        overlay, width - left - frame.across.cells - beside_name
    )
    if chart.reference:
        end = chart.reference[-1]
        names = [tr("even guess {chance}", chance=label(end[1])), tr("even guess")]
        _name_reference(grid, frame, end, names[overlay.cursor is not None :])
    return grid.lines(ascii_only)


def thinned(points: Sequence[Point], columns: int) -> list[Point]:
    """plotext's cost is per point, and a column shows no more than its lowest and its highest."""
    size = len(points) // columns
    if size < 3:
        return list(points)
    parts = (sorted(points[at : at + size], key=lambda point: point[1]) for at in range(0, len(points), size))
    return sorted({points[0], points[-1], *(part[end] for part in parts for end in (0, -1))})


def height_at(points: Sequence[Point], x: float) -> float:
    """Of the straight lines through `points`."""
    after = bisect_right(points, x, key=lambda point: point[0])
    (x0, y0), (x1, y1) = points[max(0, after - 1)], points[min(after, len(points) - 1)]
    return y0 if x0 == x1 else y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def _trace(series: Series, frame: _Frame, marker: str, is_thick: bool) -> Trace:
    strokes = [list(map(frame.place, thinned(stretch, frame.across.cells))) for stretch in series.stretches]
    shifts = _THICKENING[: None if is_thick and marker == THIN else 1]
    shifted = (tuple((x + dx, y + dy) for x, y in stroke) for stroke in strokes for dx, dy in shifts)
    return Trace(tuple(shifted), series.style, marker)


def _dots(points: Sequence[Point], frame: _Frame, marker: str) -> Trace:
    places = list(map(frame.place, points))
    columns = range(cell(places[0][0]), cell(places[-1][0]) + 1)
    return Trace(tuple(((column, height_at(places, column)),) for column in columns), "dim", marker)


def _keys(shown: Sequence[Series], highlight: str | None) -> dict[str, str]:
    """A different character to draw each line with, from its own name if possible."""
    keys: dict[str, str] = {}
    for name in sorted(series.name for series in shown):
        own = seven_bit(name).lower() + "*o+=~@%&"
        choices = (key for key in own if (key.isalpha() or key in "*+=~@%&") and key != "x")
        keys[name] = (
            "#" if name == highlight else next((key for key in choices if key not in keys.values()), "*")
        )
    return keys


def _mark_points(grid: Grid, frame: _Frame, shown: Sequence[Series]) -> None:
    for series in shown:
        for x, y in (point for stretch in series.stretches for point in stretch) if series.dotted else ():
            grid.write(frame.column(x), frame.row(y), "○", series.style)
    for series in shown:
        for x, y in series.crosses:
            grid.write(frame.column(x), frame.row(y), "×", f"{series.style} bold")


def _flag(grid: Grid, frame: _Frame, x: float, y: float, words: str, style: str) -> None:
    """On the nearest free cell above or below its point."""
    column, row = frame.column(x), frame.row(y)
    near = (row + offset for offset in (-1, 1, -2, 2, -3, 3) if row + offset < frame.rows)
    grid.write(column, next((each for each in near if grid.is_free(column, each, 1)), row), words, style)


def _name_reference(grid: Grid, frame: _Frame, end: Point, words: Sequence[str]) -> None:
    """At its end with the first of `words` that fits there, or else in a free corner."""
    column, row = frame.column(end[0]) + 1, frame.row(end[1])
    spots = [(column + 1, row, each) for each in words]
    for key in (f" ··· {each} " for each in words):
        sides = (frame.left, max(frame.left, column - cell_len(key)))
        spots += [(side, row, key) for row in (0, 1, frame.rows - 2, 2) for side in sides]
    if spot := next((spot for spot in spots if grid.is_free(spot[0], spot[1], cell_len(spot[2]))), None):
        grid.write(*spot, "dim")


class _Labels(NamedTuple):
    """`shown` is in rising importance: when rows run short, the last keep their labels."""

    grid: Grid
    frame: _Frame
    shown: Sequence[Series]
    highlight: str | None
    keys: Mapping[str, str]

    def draw(self, overlay: Overlay, name_width: int) -> None:
        frame, last_x = self.frame, max((series.end[0] for series in self.shown), default=0)
        early = [series for series in self.shown if series.ended and series.end[0] < last_x]
        ends = {
            each.name: CursorValue(each.end[1], each.last_words) for each in self.shown if each not in early
        }
        is_reading = overlay.cursor is not None and overlay.cursor < last_x
        column = frame.column(last_x) + 1
        for series, row in self._rows(ends):
            wish = frame.row(series.end[1])
            lead_in = self.keys.get(series.name) or (" " if row == wish else "╭" if row < wish else "╰")
            self.grid.underlay(column, row, lead_in, series.style if lead_in != " " else "")
            words = "" if is_reading else f" {series.last_words}"
            self._write(column + 1 + bool(self.keys), row, series, name_width, words)
        for series in early:
            self._name_cross(series, name_width)
        if overlay.cursor is not None:
            self._cursor(frame.column(overlay.cursor), overlay.at_cursor if is_reading else {}, name_width)

    def _rows(self, readings: Mapping[str, CursorValue]) -> list[tuple[Series, int]]:
        kept = [series for series in self.shown if series.name in readings][-self.frame.rows :]
        kept.sort(key=lambda series: (round(readings[series.name].value, 9), series.name == self.highlight))
        heights = axes.spread(
            [self.frame.up.place(readings[each.name].value) + 0.02 for each in kept], self.frame.rows
        )
        return [(series, self.frame.rows - 1 - height) for series, height in zip(kept, heights, strict=True)]

    def _write(self, column: int, row: int, series: Series, name_width: int, words: str) -> None:
        style = name_style(series.style, series.name == self.highlight)
        after = self.grid.write(column, row, shortened(series.name, name_width), style)
        self.grid.write(
            after, row, words, "dim" if series.ended and words.strip() == series.last_words else ""
        )

    def _name_cross(self, series: Series, name_width: int) -> None:
        column, row = self.frame.column(series.end[0]), self.frame.row(series.end[1])
        width = min(name_width, cell_len(series.name))
        spots = [(column + 1, row), (column, row - 1), (column, row + 1), (column - width, row)]
        # With a free cell after it, and not at all if it would run into another name.
        free = (spot for spot in spots if spot[1] < self.frame.rows and self.grid.is_free(*spot, width + 1))
        if (spot := next(free, None)) and spot[0] >= self.frame.left:
            self._write(*spot, series, width, "")

    def _cursor(self, column: int, readings: Mapping[str, CursorValue], name_width: int) -> None:
        """The readings stand on the right if they fit there, since what comes later matters less."""
        for row in range(self.frame.rows):
            self.grid.underlay(column, row, "│", "accent")
        rows = self._rows(readings)
        for series, _ in rows:
            row = self.frame.row(readings[series.name].value)
            is_cross = any(self.frame.column(x) == column for x, _ in series.crosses)
            self.grid.write(column, row, "×" if is_cross else "●", f"{series.style} bold")
        for series, row in rows:
            words = f" {readings[series.name].words} "
            width = min(name_width, cell_len(series.name)) + cell_len(words) + 1
            fits = column + name_width + 7 < self.frame.left + self.frame.across.cells
            start = column + 1 if fits or column - width < self.frame.left else column - width
            self._write(self.grid.write(start, row, " "), row, series, name_width, words)
