"""The odds and their history as one upright picture, for a phone."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from molehill.charts.colours import colour
from molehill.language import number
from molehill.text import printable

FONTS = Path(__file__).with_name("fonts")
MOST_ROWS = 12

# A phone shows the whole width in about 390 points, so the smallest text comes out at 12.
_WIDTH, _MARGIN, _SMALLEST = 1080, 64, 32
_RIGHT = _WIDTH - _MARGIN
_PAPER, _GRID, _FAINT, _QUIET, _INK = "#14181f", "#262d38", "#465060", "#9aa5b5", "#f4f6f9"
_MOST_LABELLED = 4
_PLOT_HEIGHT, _LABEL_HEIGHT = 380, 42


class Row(NamedTuple):
    """`slot` picks the colour. `history` has the chance at each episode from 0, or None if not playing."""

    name: str
    slot: int
    chance: str
    change: str
    history: Sequence[float | None]


class Poster(NamedTuple):
    """`rows` are those in the game, likeliest first. `rest` stands for any past MOST_ROWS."""

    heading: str
    title: str
    question: str
    rows: Sequence[Row]
    rest: str
    chart_title: str
    notes: Sequence[str]


def png_of(poster: Poster, system_fonts: bool = True) -> bytes:
    """The system's fonts only fill in the scripts that ours lacks."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_of_poster(poster), font_dirs=[str(FONTS)], skip_system_fonts=not system_fonts)


def svg_of_poster(poster: Poster) -> str:
    sheet = _Sheet()
    sheet.text(poster.heading, _MARGIN, 122, 76, bold=True, room=_RIGHT - _MARGIN)
    sheet.text(poster.title, _MARGIN, 180, 40, _QUIET, room=_RIGHT - _MARGIN)
    sheet.add("rect", x=_MARGIN, y=216, width=_RIGHT - _MARGIN, height=2, fill=_GRID)
    sheet.text(poster.question, _MARGIN, 286, 44, bold=True, room=_RIGHT - _MARGIN)
    y = _bars(sheet, poster.rows[:MOST_ROWS], 316)
    if poster.rest:
        sheet.text(poster.rest, _MARGIN, y := y + 44, _SMALLEST, _QUIET, room=_RIGHT - _MARGIN)
    if len(poster.rows[0].history) > 1:
        sheet.text(poster.chart_title, _MARGIN, y + 76, 36, bold=True, room=_RIGHT - _MARGIN)
        y = _chart(sheet, poster.rows, y + 126)
    y += 30
    for note in poster.notes:
        sheet.text(note, _MARGIN, y := y + 46, _SMALLEST, _QUIET, room=_RIGHT - _MARGIN)
    return sheet.finished(round(y + 56))


def _ems(letter: str) -> float:
    """About how wide Roboto sets a letter, erring on the wide side."""
    if cell_len(letter) != 1:
        return 0.62 * cell_len(letter)
    if letter in " .,:;'!|()fijlrtI":
        return 0.31
    if letter in "mwMW@%…" or letter > "\u024f":
        return 0.9
    return 0.69 if letter.isupper() else 0.57


def _width(text: str, size: int) -> float:
    return size * sum(map(_ems, text))


class _Sheet:
    def __init__(self) -> None:
        self.svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "Roboto"})
        self.add("rect", width="100%", height="100%", fill=_PAPER)

    def add(self, tag: str, **attributes: object) -> Element:
        written = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        return SubElement(self.svg, tag, written)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: int,
        ink: str = _INK,
        *,
        bold: bool = False,
        anchor: str = "start",
        room: float = _WIDTH,
    ) -> None:
        words = printable(words)
        if _width(words, size) > room + 1:
            fitting = sum((ems + _ems("…")) * size <= room for ems in accumulate(map(_ems, words)))
            words = words[:fitting].rstrip() + "…"
        weight = "bold" if bold else "normal"
        self.add(
            "text", x=x, y=y, font_size=size, fill=ink, font_weight=weight, text_anchor=anchor
        ).text = words

    def finished(self, height: int) -> str:
        self.svg.attrib |= {"width": str(_WIDTH), "height": str(height)}
        return tostring(self.svg, encoding="unicode")


def _bars(sheet: _Sheet, rows: Sequence[Row], top: float) -> float:
    """Returns where they end."""
    pitch, size = (76, 44) if len(rows) <= 7 else (58, 38)
    name_room = min(400, max(_width(row.name, size) for row in rows))
    numbers_room = max(30 + _width(row.chance, size) + _width(row.change, _SMALLEST) for row in rows)
    start = _MARGIN + name_room + 24
    length = _RIGHT - numbers_room - start
    full = max(0.2, rows[0].history[-1] or 0)
    for at, row in enumerate(rows):
        middle, thickness = top + (at + 0.5) * pitch, pitch * 0.56
        baseline, leads = middle + size * 0.35, at == 0 and (len(rows) == 1 or rows[1].chance != row.chance)
        sheet.text(row.name, _MARGIN, baseline, size, bold=leads, room=name_room)
        end = start
        if chance := row.history[-1]:
            end += max(4, length * chance / full)
            ink = colour(row.slot, dark=True)
            sheet.add(
                "rect", x=start, y=middle - thickness / 2, width=end - start, height=thickness, rx=8, fill=ink
            )
        sheet.text(row.chance, end + 18, baseline, size, bold=True)
        sheet.text(row.change, end + 30 + _width(row.chance, size), baseline, _SMALLEST, _QUIET)
    return top + len(rows) * pitch


def _chart(sheet: _Sheet, rows: Sequence[Row], top: float) -> float:
    """The likeliest few in colour, and the others faintly behind them. Returns where it ends."""
    labelled, last = rows[:_MOST_LABELLED], len(rows[0].history) - 1
    name_room = min(250, max(_width(row.name, 34) for row in labelled))
    left, right, bottom = _MARGIN + 96, _RIGHT - name_room - 28, top + _PLOT_HEIGHT
    highest = max(chance or 0 for row in rows for chance in row.history)
    step = next(step for step in (0.05, 0.1, 0.2, 0.25) if 4 * step >= highest - 1e-9)
    steps = max(2, ceil(highest / step - 1e-9))

    def across(episode: int) -> float:
        return left + (right - left) * episode / last

    def down(chance: float) -> float:
        return bottom - _PLOT_HEIGHT * chance / (steps * step)

    for tick in (at * step for at in range(steps + 1)):
        sheet.add("line", x1=left, x2=right, y1=down(tick), y2=down(tick), stroke=_GRID, stroke_width=2)
        sheet.text(number(tick, ".0%"), left - 16, down(tick) + 11, _SMALLEST, _QUIET, anchor="end")
    for episode in range(0, last + 1, next(each for each in (1, 2, 5, 10, 20, 100) if last <= 10 * each)):
        sheet.text(str(episode), across(episode), bottom + 46, _SMALLEST, _QUIET, anchor="middle")
    for at, row in reversed(list(enumerate(rows))):
        ink, thickness = (colour(row.slot, dark=True), 6 if at else 9) if at < len(labelled) else (_FAINT, 3)
        path = " ".join(
            f"{'M' if before is None else 'L'}{across(episode):.1f},{down(chance):.1f}"
            for episode, (before, chance) in enumerate(zip([None, *row.history], row.history, strict=False))
            if chance is not None
        )
        pen = {"stroke_width": thickness, "stroke_linejoin": "round", "stroke_linecap": "round"}
        sheet.add("path", d=path, fill="none", stroke=ink, **pen)
        if at < len(labelled):
            sheet.add("circle", cx=right, cy=down(row.history[-1] or 0), r=thickness + 4, fill=ink)
    ends = [down(row.history[-1] or 0) for row in labelled]
    for row, y in zip(labelled, _apart(ends, top, bottom), strict=True):
        sheet.text(row.name, right + 28, y + 12, 34, colour(row.slot, dark=True), bold=True, room=name_room)
    return bottom + 46


def _apart(wishes: Sequence[float], top: float, bottom: float) -> list[float]:
    """Heights for labels, in order from the top, as near to `wishes` as a line each allows."""
    pushed_down = list(accumulate(wishes, lambda above, y: max(y, above + _LABEL_HEIGHT)))
    pushed_up = list(accumulate(reversed(wishes), lambda below, y: min(y, below - _LABEL_HEIGHT)))[::-1]
    return [
        min(max((low + high) / 2, top + at * _LABEL_HEIGHT), bottom - (len(wishes) - 1 - at) * _LABEL_HEIGHT)
        for at, (low, high) in enumerate(zip(pushed_down, pushed_up, strict=True))
    ]
