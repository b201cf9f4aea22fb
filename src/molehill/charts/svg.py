"""Drawing in SVG: a canvas, and a line chart for a forum or as a part of the poster."""

from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from molehill.charts import axes
from molehill.charts.colours import colour
from molehill.charts.lines import LineChart, Series
from molehill.charts.plotting import Point
from molehill.language import tr
from molehill.text import printable


class Appearance(NamedTuple):
    """A font and five greys, from the background to the text. `font_width` is relative to Roboto's."""

    font: str
    font_width: float
    is_dark: bool
    background: str
    gridline: str
    faint: str
    muted: str
    ink: str


# The reader's machine picks the font, and bold DejaVu Sans is the widest of these.
_LIGHT = Appearance(
    font="Helvetica, Arial, DejaVu Sans, sans-serif",
    font_width=1.2,
    is_dark=False,
    background="white",
    gridline="#e4e4e4",
    faint="#aaa",
    muted="#555",
    ink="#222",
)
_WIDTH, _HEIGHT, _MARGIN, _TOP, _FONT_SIZE = 900, 392, 16, 69, 17
# In font sizes.
_DIGIT, _LINE, _LONGEST_NAME, _CONNECTOR = 0.6, 1.25, 8, 1.1


class Box(NamedTuple):
    """Where a chart goes. Its lines stay within this, and the numbers of the episodes hang under it."""

    left: float
    top: float
    right: float
    bottom: float


class Canvas:
    """An SVG picture that takes shapes and text, each on top of those before. Its height is settled last."""

    def __init__(self, width: int, appearance: Appearance, title: str = "") -> None:
        self.width, self.appearance = width, appearance
        self._svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": appearance.font})
        if title:
            self.add("title").text = printable(title)
        self.add("rect", width="100%", height="100%", fill=appearance.background)

    def add(self, tag: str, **attributes: object) -> Element:
        """Adds an element. An underscore in an attribute's name stands for a hyphen."""
        written = {
            key.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for key, value in attributes.items()
        }
        return SubElement(self._svg, tag, written)

    def width_of(self, words: str, size: float) -> float:
        return size * self.appearance.font_width * sum(map(_ems, words))

    def shortened(self, words: str, size: float, room: float) -> str:
        """`words`, cut with an ellipsis if they are wider than `room`."""
        words = printable(words)
        if self.width_of(words, size) <= room + 1:
            return words
        ends = accumulate(self.width_of(letter, size) for letter in words)
        fitting = sum(end + self.width_of("…", size) <= room for end in ends)
        return words[:fitting].rstrip() + "…"

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        ink: str = "",
        *,
        bold: bool = False,
        room: float | None = None,
        **attributes: object,
    ) -> None:
        """Writes `words` on the baseline `y`, no wider than `room`."""
        font = {"font_size": size, "font_weight": "bold" if bold else "normal"}
        element = self.add("text", x=x, y=y, fill=ink or self.appearance.ink, **font, **attributes)
        element.text = self.shortened(words, size, self.width if room is None else room)

    def finished(self, height: int) -> str:
        """The picture as SVG text."""
        size = {"width": str(self.width), "height": str(height), "viewBox": f"0 0 {self.width} {height}"}
        self._svg.attrib |= size
        indent(self._svg)
        return tostring(self._svg, encoding="unicode") + "\n"


def svg_of(chart: LineChart, title: str) -> str:
    """The chart under a title, on white, and high enough to name everyone who is still in."""
    labels = sum(not series.ended for series in chart.series)
    bottom = _TOP + max(_HEIGHT, round(labels * _LINE * _FONT_SIZE))
    canvas = Canvas(_WIDTH, _LIGHT, title)
    canvas.text(title, _MARGIN, 34, 22, bold=True, room=_WIDTH - 2 * _MARGIN)
    draw_chart(canvas, chart, Box(_MARGIN, _TOP, _WIDTH - _MARGIN, bottom), _FONT_SIZE)
    canvas.text(chart.x_title, _WIDTH * 0.43, bottom + 52, _FONT_SIZE, _LIGHT.muted, text_anchor="middle")
    return canvas.finished(bottom + 66)


def draw_chart(canvas: Canvas, chart: LineChart, box: Box, font_size: int) -> None:
    """Draws chances or points, in candidates' colours. A faint series without a name is only a grey line."""
    _SvgChart(canvas, chart, box, font_size).draw()


class _SvgChart:
    """A line chart laid out in a box of a canvas."""

    def __init__(self, canvas: Canvas, chart: LineChart, box: Box, font_size: int) -> None:
        self.canvas, self.appearance, self.chart, self.size = canvas, canvas.appearance, chart, font_size
        # From the lowest end up. Of two that end level, the one that comes first in the chart is on top.
        with_points = (series for series in reversed(chart.series) if series.paths)
        self.drawn = sorted(with_points, key=lambda series: round(series.end[1], 9))
        self.labelled = [series for series in self.drawn if series.name and not series.ended]
        ticks = axes.percent_ticks if chart.in_percent else axes.number_ticks
        self.ticks = ticks(chart.highest, int((box.bottom - box.top) / (_LINE * font_size)))
        widest = max((canvas.width_of(self._label(each), font_size) for each in self.labelled), default=0)
        numbers = max(canvas.width_of(words, font_size) for words in self.ticks.values()) + font_size / 2
        self.left, self.right = (
            box.left + max(3 * font_size, numbers),
            box.right - widest - _CONNECTOR * font_size,
        )
        self.top, self.bottom = box.top, box.bottom

    def draw(self) -> None:
        self._add_axes()
        for series in sorted(self.drawn, key=lambda series: (not series.faint, not series.ended)):
            self._add_line(series)
        self._add_labels()
        self._name_crosses([series for series in reversed(self.drawn) if series.ended])

    def _place(self, point: Point) -> Point:
        share = (point[0] - self.chart.first) / max(1, self.chart.last - self.chart.first)
        lift = point[1] / max(self.ticks) * (self.bottom - self.top)
        return self.left + share * (self.right - self.left), self.bottom - lift

    def _name(self, series: Series) -> str:
        return self.canvas.shortened(
            series.name, self.size, _LONGEST_NAME * self.size * self.appearance.font_width
        )

    def _label(self, series: Series) -> str:
        return f"{self._name(series)} {series.end_label}".rstrip()

    def _ink(self, series: Series) -> str:
        return colour(int(series.style[1:]), self.appearance.is_dark)

    def _weight(self, series: Series) -> float:
        """How thick its line is, in font sizes. The leader's is the thickest."""
        if series.faint:
            return 0.08
        return 0.28 if series in self.labelled[-1:] else 0.19

    def _axis_text(self, words: str, x: float, y: float, anchor: str) -> None:
        self.canvas.text(words, x, y + 0.35 * self.size, self.size, self.appearance.muted, text_anchor=anchor)

    def _stroke(self, places: list[Point], ink: str, weight: float, dashes: str = "none") -> None:
        self.canvas.add(
            "polyline",
            points=" ".join(f"{x:.1f},{y:.1f}" for x, y in places),
            fill="none",
            stroke=ink,
            stroke_width=weight * self.size,
            stroke_dasharray=dashes,
            stroke_linejoin="round",
            stroke_linecap="round",
        )

    def _add_axes(self) -> None:
        chart, appearance = self.chart, self.appearance
        for value, words in self.ticks.items():
            _, y = self._place((chart.first, value))
            self._stroke([(self.left, y), (self.right, y)], appearance.gridline, 0.06)
            self._axis_text(words, self.left - self.size / 2, y, "end")
        digits = max(5, int((self.right - self.left) / (_DIGIT * self.size)))
        for value in axes.count_axis(chart.first, chart.last, digits).ticks().values():
            x, _ = self._place((value, 0))
            self._axis_text(str(round(value)), x, self.bottom + 1.1 * self.size, "middle")
        if chart.reference:
            self._stroke(list(map(self._place, chart.reference)), appearance.muted, 0.1, "1 6")
            x, y = self.left + self.size / 2, self.top + self.size
            self._stroke([(x, y), (x + 2 * self.size, y)], appearance.muted, 0.1, "1 6")
            self._axis_text(tr("even guess"), x + 2.4 * self.size, y, "start")

    def _add_line(self, series: Series) -> None:
        is_grey = series.faint and series not in self.labelled
        ink = self.appearance.faint if is_grey else self._ink(series)
        for path in series.paths:
            self._stroke(list(map(self._place, path)), ink, self._weight(series))
        arm, pen = self.size / 4, self.appearance.muted if series.faint else ink
        for x, y in map(self._place, series.crosses if series.name else ()):
            for side in (arm, -arm):
                self._stroke([(x - arm, y - side), (x + arm, y + side)], pen, 0.1)

    def _add_labels(self) -> None:
        """Names each line at its end. A label that had to make way is tied to it."""
        ends = [self._place(series.end) for series in self.labelled]
        room, gap = round(self.bottom - self.top) + 1, round(_LINE * self.size)
        lifts = axes.spread([self.bottom - y for _, y in ends], room, gap)
        for series, (x, y), lift in zip(self.labelled, ends, lifts, strict=True):
            ink, start, middle = self._ink(series), x + _CONNECTOR * self.size, self.bottom - lift
            self.canvas.add("circle", cx=x, cy=y, r=(self._weight(series) + 0.11) * self.size, fill=ink)
            if abs(middle - y) > self.size / 3:
                self._stroke([(x, y), (start - self.size / 5, middle)], ink, 0.05)
            baseline = middle + 0.35 * self.size
            self.canvas.text(self._label(series), start, baseline, self.size, ink, bold=not series.faint)

    def _name_crosses(self, ended: list[Series]) -> None:
        """Names each leaver above or below their cross, unless another name is there."""
        size, taken = 0.8 * self.size, list[tuple[float, float, float]]()
        for series in ended:
            name, (x, y) = self._name(series), self._place(series.end)
            half = self.canvas.width_of(name, size) / 2
            x = min(x, self.right + self.size - half)
            for at in (y - size, y + size):
                overlaps = any(
                    abs(x - other_x) <= half + other_half and abs(at - other_y) <= size
                    for other_x, other_y, other_half in taken
                )
                if at < self.bottom and not overlaps:
                    taken.append((x, at, half))
                    self.canvas.text(
                        name,
                        x,
                        at + 0.35 * self.size,
                        size,
                        self.appearance.muted,
                        text_anchor="middle",
                        stroke=self.appearance.background,
                        stroke_width=3,
                        paint_order="stroke",
                    )
                    break


def _ems(letter: str) -> float:
    """About how wide Roboto sets a letter, in font sizes, erring on the wide side."""
    if cell_len(letter) != 1:
        return 0.62 * cell_len(letter)
    if letter in " .,:;'!|()fijlrtI":
        return 0.31
    if letter in "mwMW@%…" or letter > "\u024f":
        return 0.9
    return 0.69 if letter.isupper() else 0.57
