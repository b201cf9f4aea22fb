"""A line chart as a picture, for a forum or a group chat."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from molehill.charts import axes
from molehill.charts.colours import colour
from molehill.charts.grid import shortened
from molehill.charts.lines import LineChart, Point, Series
from molehill.language import tr
from molehill.text import printable

_WIDTH, _HEIGHT, _TOP, _FONT_SIZE = 900, 440, 52, 17
_GREY, _FAINT, _RULE = "#555", "#aaa", "#e4e4e4"
# In font sizes: about what a letter and a line of text take.
_LETTER, _LINE = 0.6, 1.25
_LONGEST_NAME = 15


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    written = {
        key.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for key, value in attributes.items()
    }
    SubElement(parent, tag, written).text = text and printable(text)


def svg_of(chart: LineChart, title: str, x_title: str) -> str:
    """The series' styles must be candidates' colours."""
    labels = sum(not series.ended for series in chart.series)
    chart_height = max(_HEIGHT, round((labels + 4) * _LINE * _FONT_SIZE))
    height = _TOP + chart_height + 34
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {_WIDTH} {height}")
    svg.attrib |= {"width": str(_WIDTH), "height": str(height)}
    svg.set("font-family", "Helvetica, Arial, DejaVu Sans, sans-serif")
    _add(svg, "title", title)
    _add(svg, "rect", width=_WIDTH, height=height, fill="white")
    _add(svg, "text", shortened(title, 66), x=16, y=34, font_size=22, font_weight="bold", fill="#222")
    svg.append(group := chart_group(chart, _WIDTH, chart_height, _FONT_SIZE))
    group.set("transform", f"translate(0 {_TOP})")
    _add(
        svg,
        "text",
        x_title,
        x=_WIDTH * 0.43,
        y=height - 14,
        font_size=_FONT_SIZE,
        text_anchor="middle",
        fill=_GREY,
    )
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def chart_group(chart: LineChart, width: float, height: float, font_size: float) -> Element:
    """A chart of chances in a box of that size, for a light background."""
    return _Picture(chart, width, height, font_size).group


class _Picture:
    def __init__(self, chart: LineChart, width: float, height: float, font_size: float) -> None:
        self.group = Element("g", {"font-size": f"{font_size:g}", "stroke-linejoin": "round"})
        self.chart, self.size = chart, font_size
        shown = sorted((each for each in chart.series if each.stretches), key=lambda each: each.end[1])
        playing = [series for series in shown if not series.ended]
        widest = max((min(_LONGEST_NAME, cell_len(series.name)) for series in playing), default=0)
        self.left, self.right = 3.8 * font_size, width - (widest + 10) * _LETTER * font_size
        self.top, self.bottom = font_size, height - 1.8 * font_size
        self.ticks = axes.percent_ticks(chart.highest, 12)
        self._add_axes()
        for series in sorted(shown, key=lambda series: (not series.faint, not series.ended)):
            self._add_line(series)
        self._add_labels(playing)
        self._name_crosses([series for series in reversed(shown) if series.ended])

    def place(self, point: Point) -> Point:
        share = (point[0] - self.chart.first) / max(1, self.chart.last - self.chart.first)
        lift = point[1] / max(self.ticks) * (self.bottom - self.top)
        return self.left + share * (self.right - self.left), self.bottom - lift

    def _write(self, words: str, x: float, y: float, **attributes: object) -> None:
        _add(self.group, "text", words, x=x, y=y + 0.35 * self.size, **attributes)

    def _stroke(self, places: list[Point], ink: str, weight: float, dashes: str = "none") -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        pen = {"stroke": ink, "stroke_width": weight * self.size, "stroke_dasharray": dashes}
        _add(self.group, "polyline", None, points=points, fill="none", **pen)

    def _add_axes(self) -> None:
        chart = self.chart
        for value, words in self.ticks.items():
            _, y = self.place((chart.first, value))
            self._stroke([(self.left, y), (self.right, y)], _RULE, 0.06)
            self._write(words, self.left - self.size / 2, y, text_anchor="end", fill=_GREY)
        letters = max(5, int((self.right - self.left) / self.size))
        for value in axes.count_axis(chart.first, chart.last, letters).ticks().values():
            x, _ = self.place((value, 0))
            self._write(str(round(value)), x, self.bottom + self.size, text_anchor="middle", fill=_GREY)
        if chart.reference:
            self._stroke(list(map(self.place, chart.reference)), _GREY, 0.1, "2 5")
            x, y = self.left + self.size / 2, self.top + self.size
            self._stroke([(x, y), (x + 2 * self.size, y)], _GREY, 0.1, "2 5")
            self._write(tr("even guess"), x + 2.4 * self.size, y, fill=_GREY)

    def _add_line(self, series: Series) -> None:
        ink, weight = _ink(series), 0.07 if series.faint else 0.2
        for stretch in series.stretches:
            self._stroke(
                list(map(self.place, stretch)), _FAINT if series.ended and series.faint else ink, weight
            )
        arm = self.size / 4
        for x, y in map(self.place, series.crosses):
            for side in (arm, -arm):
                self._stroke([(x - arm, y - side), (x + arm, y + side)], _GREY if series.faint else ink, 0.1)

    def _add_labels(self, playing: list[Series]) -> None:
        """From the lowest up, each tied to the end of its line."""
        row = _LINE * self.size
        rows = int((self.bottom - self.top) / row) + 1
        kept = playing[-rows:]
        # Whole rows from the highest line's end, so that it has its label exactly beside it.
        ends = [self.place(series.end) for series in kept]
        base = self.bottom - (self.bottom - ends[-1][1]) % row if ends else 0
        for series, (x, y), lift in zip(
            kept, ends, axes.spread([(base - y) / row for _, y in ends], rows), strict=True
        ):
            ink, label_y = _ink(series), base - lift * row
            _add(self.group, "circle", cx=x, cy=y, r=self.size * (0.15 if series.faint else 0.28), fill=ink)
            self._stroke([(x, y), (x + 1.2 * self.size, label_y)], ink, 0.05)
            words = f"{shortened(series.name, _LONGEST_NAME)} {series.last_words}"
            weight = "normal" if series.faint else "bold"
            self._write(words, x + 1.4 * self.size, label_y, fill=ink, font_weight=weight)

    def _name_crosses(self, ended: list[Series]) -> None:
        """Above or below the cross, unless another name is there."""
        size, taken = 0.8 * self.size, list[tuple[float, float, float]]()
        for series in ended:
            name, (x, y) = shortened(series.name, _LONGEST_NAME), self.place(series.end)
            half = cell_len(name) * _LETTER * size / 2
            x = min(x, self.right + self.size - half)
            for at in (y - size, y + size):
                if at < self.bottom and all(abs(x - a) > half + c or abs(at - b) > size for a, b, c in taken):
                    taken.append((x, at, half))
                    halo = {"stroke": "white", "stroke_width": 3, "paint_order": "stroke"}
                    self._write(name, x, at, font_size=size, text_anchor="middle", fill=_GREY, **halo)
                    break


def _ink(series: Series) -> str:
    return colour(int(series.style[1:]), dark=False)
