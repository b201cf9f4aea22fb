"""The odds and their history as one upright picture, for a phone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from molehill.charts.colours import colour
from molehill.charts.lines import LineChart
from molehill.charts.svg import Appearance, Box, Canvas, draw_chart

FONTS = Path(__file__).with_name("fonts")
MOST_ROWS = 12

# A phone shows the whole width in about 390 points, so the smallest text comes out at 12.
_WIDTH, _MARGIN, _SMALLEST = 1080, 64, 32
_RIGHT = _WIDTH - _MARGIN
_ROOM = _RIGHT - _MARGIN
_CHART_HEIGHT = 380
_DARK = Appearance(
    font="Roboto",
    font_width=1,
    is_dark=True,
    background="#14181f",
    gridline="#262d38",
    faint="#465060",
    muted="#9aa5b5",
    ink="#f4f6f9",
)


class PosterRow(NamedTuple):
    """A candidate's or a player's bar, with its value in words as its `label`."""

    name: str
    colour_index: int
    value: float
    label: str
    change: str


class Poster(NamedTuple):
    """All that the picture says, from the top down. The highest row is first; `rest` sums up any left out."""

    heading: str
    title: str
    bars_title: str
    rows: Sequence[PosterRow]
    rest: str
    chart_title: str
    chart: LineChart
    notes: Sequence[str]


def png_of(poster: Poster, system_fonts: bool = True) -> bytes:
    """The poster as a PNG file. The system's fonts only fill in the scripts that ours lacks."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_of_poster(poster), font_dirs=[str(FONTS)], skip_system_fonts=not system_fonts)


def svg_of_poster(poster: Poster) -> str:
    canvas = Canvas(_WIDTH, _DARK)
    canvas.text(poster.heading, _MARGIN, 122, 76, bold=True, room=_ROOM)
    canvas.text(poster.title, _MARGIN, 180, 40, _DARK.muted, room=_ROOM)
    canvas.add("rect", x=_MARGIN, y=216, width=_ROOM, height=2, fill=_DARK.gridline)
    canvas.text(poster.bars_title, _MARGIN, 286, 44, bold=True, room=_ROOM)
    y = _draw_bars(canvas, poster.rows[:MOST_ROWS], 316)
    if poster.rest:
        canvas.text(poster.rest, _MARGIN, y := y + 44, _SMALLEST, _DARK.muted, room=_ROOM)
    if poster.chart.last > poster.chart.first:
        canvas.text(poster.chart_title, _MARGIN, y + 76, 36, bold=True, room=_ROOM)
        box = Box(_MARGIN, y + 126, _RIGHT, y + 126 + _CHART_HEIGHT)
        draw_chart(canvas, poster.chart, box, _SMALLEST)
        y = box.bottom + 46
    y += 30
    for note in poster.notes:
        canvas.text(note, _MARGIN, y := y + 46, _SMALLEST, _DARK.muted, room=_ROOM)
    return canvas.finished(round(y + 56))


def _draw_bars(canvas: Canvas, rows: Sequence[PosterRow], top: float) -> float:
    """Draws a bar for each row, and returns where they end."""
    pitch, size = (76, 44) if len(rows) <= 7 else (58, 38)
    name_room = min(400, max(canvas.width_of(row.name, size) for row in rows))
    numbers_room = max(
        30 + canvas.width_of(row.label, size) + canvas.width_of(row.change, _SMALLEST) for row in rows
    )
    start = _MARGIN + name_room + 24
    length = _RIGHT - numbers_room - start
    full = max(0.2, rows[0].value)
    for at, row in enumerate(rows):
        middle, thickness = top + (at + 0.5) * pitch, pitch * 0.56
        baseline, leads = middle + size * 0.35, at == 0 and (len(rows) == 1 or rows[1].label != row.label)
        canvas.text(row.name, _MARGIN, baseline, size, bold=leads, room=name_room)
        end = start
        if row.value:
            end += max(4, length * row.value / full)
            ink = colour(row.colour_index, dark=True)
            canvas.add(
                "rect", x=start, y=middle - thickness / 2, width=end - start, height=thickness, rx=8, fill=ink
            )
        canvas.text(row.label, end + 18, baseline, size, bold=True)
        canvas.text(row.change, end + 30 + canvas.width_of(row.label, size), baseline, _SMALLEST, _DARK.muted)
    return top + len(rows) * pitch
