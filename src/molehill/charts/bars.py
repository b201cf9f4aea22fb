"""Horizontal bars: charts of chances, and bars that fit in a row of a table."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from molehill.charts.axes import percent_ticks
from molehill.charts.forest import Scale
from molehill.charts.plotting import SOLID, Canvas, Trace
from molehill.text import clip, dim, fit, line, styled


class Bar(NamedTuple):
    name: str
    value: float
    words: str
    style: str


def draw_bars(bars: Sequence[Bar], width: int, height: int, highlight: str | None = None) -> list[Text]:
    """Bars that do not fit are counted in the last row, in place of the scale."""
    name_width = min(max(cell_len(bar.name) for bar in bars), max(6, width // 4))
    inner_width = width - name_width - 6
    if inner_width < 4 or height < 2:
        return [clip(dim("Too small for a chart"), width)]
    shown = bars if len(bars) <= height else bars[: height - 1]
    spacing = 2 if height >= 2 * len(bars) else 1
    top = max(percent_ticks(max(bar.value for bar in bars), 10))
    rows = len(shown) * spacing - (spacing - 1)
    traces = [
        Trace(((0, y), (bar.value - top / inner_width / 2, y)), bar.style, SOLID)
        for at, bar in enumerate(shown)
        if (y := rows - at * spacing - 0.5) and bar.value >= top / inner_width / 2
    ]
    lines = Canvas(inner_width, rows, (0, top), (0, rows)).draw(traces)
    for at, bar in enumerate(shown):
        name = styled(bar.name, f"{bar.style} reverse" if bar.name == highlight else bar.style)
        lines[at * spacing] = line(fit(name, name_width), f"{bar.words:>5} ", lines[at * spacing])
    if len(shown) < len(bars):
        return [*lines, dim(f"and {len(bars) - len(shown)} more")]
    return [*lines, line(" " * (name_width + 6), Scale(0, top, inner_width).ruler())][:height]


def small_bar(share: float, width: int) -> str:
    """`share` of `width` columns, to the eighth of a column."""
    whole, eighths = divmod(round(min(1, share) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def two_way_bar(share: float, half_width: int, styles: tuple[str, str] = ("good", "bad")) -> Text:
    """A bar from an upright in the middle: to the left for a `share` below 0, else to the right."""
    bar = "■" * max(bool(share), round(min(1, abs(share)) * half_width))
    left, right = (bar, "") if share < 0 else ("", bar)
    return line(
        styled(left.rjust(half_width), styles[0]), dim("│"), styled(right.ljust(half_width), styles[1])
    )
