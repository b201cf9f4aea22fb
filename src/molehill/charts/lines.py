"""Chances over time, a line each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts.axes import Y_AXIS_WIDTH, Label, percent_ticks, with_axes, with_labels
from molehill.charts.plotting import THICK, THIN, Canvas, Caption, Trace
from molehill.text import clip, dim, line, seven_bit, styled

Point = tuple[float, float]


class Series(NamedTuple):
    """A line in `stretches`, with gaps between them. One that has `ended` gets a cross and a caption."""

    name: str
    stretches: list[list[Point]]
    style: str
    last_words: str = ""
    ended: bool = False
    dotted: bool = False


class LineChart(NamedTuple):
    series: list[Series]
    x_ticks: Mapping[float, str]
    x_limits: tuple[float, float]

    @property
    def highest(self) -> float:
        return max(
            (y for series in self.series for stretch in series.stretches for _, y in stretch), default=1
        )


def draw_lines(
    chart: LineChart, width: int, height: int, highlight: str | None = None, ascii_only: bool = False
) -> list[Text]:
    """The highlighted line is thick and on top, so it stands out without colour too."""
    shown = [series for series in chart.series if series.stretches]
    name_width = min(max((cell_len(series.name) for series in shown), default=0), max(6, width // 4))
    tail_width = 5 if width >= 50 else 0
    inner_width = width - Y_AXIS_WIDTH - name_width - tail_width - 1 - 2 * ascii_only
    if inner_width < 4 or height < 3:
        return [clip(dim("Too small for a chart"), width)]
    y_ticks = percent_ticks(chart.highest, height - 1)
    canvas = Canvas(inner_width, height - 1, chart.x_limits, (0, max(y_ticks)))
    letters = _letters([series.name for series in shown]) if ascii_only else {}

    under, over, labels, captions = [], [], [], []
    for series in sorted(shown, key=lambda series: (not series.ended, series.stretches[-1][-1][1])):
        chosen, end = series.name == highlight, series.stretches[-1][-1]
        under += _traces(series, letters.get(series.name, THIN), canvas.width)
        if chosen:
            over += _traces(series, "#" if ascii_only else THICK, canvas.width)
        if chosen or not series.ended:
            key = f"{'#' if chosen else letters[series.name]} " if ascii_only else ""
            name = clip(
                styled(series.name, f"{series.style} reverse" if chosen else series.style), name_width
            )
            text = line(styled(key, series.style), name, dim(f" {series.last_words}" if tail_width else ""))
            labels.append(Label(end[1], text, 2 if chosen else end[1]))
        elif cell_len(series.name) == len(series.name):
            captions.append(Caption(end, f" {series.name[:name_width]}", series.style))
    return with_labels(
        canvas, with_axes(canvas, canvas.draw(under, over, captions=captions), chart.x_ticks, y_ticks), labels
    )


def _traces(series: Series, marker: str, width: int) -> list[Trace]:
    traces = [Trace(_thinned(stretch, width), series.style, marker) for stretch in series.stretches]
    if series.dotted and marker == THIN:
        points = tuple(point for stretch in series.stretches for point in stretch)
        traces.append(Trace(points, series.style, "○", joined=False))
    if series.ended:
        traces.append(Trace((series.stretches[-1][-1],), series.style, "×", joined=False))
    return traces


def _thinned(points: Sequence[Point], width: int) -> tuple[Point, ...]:
    """plotext's cost is per point, and a column shows little more than one."""
    return (*points[: -1 : max(1, len(points) // width)], points[-1])


def _letters(names: list[str]) -> dict[str, str]:
    """A different character for each line, from its own name if possible."""
    letters: dict[str, str] = {}
    for name in names:
        own = seven_bit(name).lower()
        choices = (
            letter for letter in own + own.upper() + "0123456789" if letter.isalnum() and letter != "x"
        )
        letters[name] = next((letter for letter in choices if letter not in letters.values()), "*")
    return letters
