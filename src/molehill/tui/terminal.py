"""Fitting the screen to a terminal: a theme's colours, plain ASCII, and borders that stay in line.

Rich gives प्रिया three cells, and tmux five. So after such text the cursor is told which column it is in.
"""

import re
from collections.abc import Mapping

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter

from molehill.charts.colours import ON_DARK, ON_LIGHT, style_of
from molehill.text import plain_marks

_VARIABLES = {"accent": "text-accent", "good": "text-success", "bad": "text-error", "warn": "text-warning"}
# Indic and South-East Asian scripts, and what makes one emoji of several signs.
_DISPUTED = re.compile("[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff\u200d\u20e3\ufe0f\U0001f3fb-\U0001f3ff]")
# Few casts need these, so they are not compiled at the start.
_MOVE = r"(\x1b\[\d+;(\d+)H)"
_CODE = r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x1b]*\x1b\\)"
_PART = rf"(?P<code>{_CODE}|\n)|(?P<blank> )|(?P<border>[│|╭╮╰╯─┤├])|[^\x1b\n │|╭╮╰╯─┤├]+|."
_CELLS_A_SIGN = 2


def rich_theme(variables: Mapping[str, str], dark: bool) -> Theme:
    """The styles that the views use by name, in the colours of a Textual theme."""
    styles = {word: Style(color=Color.parse(variables[name]).rich_color) for word, name in _VARIABLES.items()}
    styles |= {style_of(slot): Style(color=each) for slot, each in enumerate(ON_DARK if dark else ON_LIGHT)}
    background, foreground = Color.parse(variables["background"]), Color.parse(variables["foreground"])
    if background.ansi is None:
        styles["dim"] = Style(color=background.blend(foreground, 0.62 if dark else 0.7).rich_color)
    return Theme(styles)


class PlainMarks(LineFilter):
    """Turns box and block characters into ASCII, also in borders and in Textual's own widgets."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(plain_marks(text), style) for text, style, _ in segments]


def with_columns_kept(driver: type[Driver]) -> type[Driver]:
    """The driver, with all its output `pinned`."""

    class ColumnKeepingDriver(driver):  # type: ignore[valid-type,misc]
        def write(self, data: str) -> None:
            super().write(pinned(data))

    return ColumnKeepingDriver


def pinned(output: str) -> str:
    """Textual's output, with the cursor's column set after any text whose width is disputed.

    That output is stretches of one row, each after a move to its place.
    """
    if not _DISPUTED.search(output):
        return output
    first, *parts = re.split(_MOVE, output)
    stretches = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return first + "".join(move + _pinned_row(row, int(column)) for move, column, row in stretches)


def _pinned_row(row: str, column: int) -> str:
    """One stretch. Disputed text may run on into the next gap, so the cursor is set after that."""
    if not _DISPUTED.search(row):
        return row
    end = column + cell_len(re.sub(rf"{_CODE}|\n", "", row))
    written, doubt, blanks = [], 0, 0
    for part in re.finditer(_PART, row):
        if not part["code"]:
            # Blanks that are pushed on must stay clear of the end, since nothing is drawn over them there.
            if doubt and (part["border"] or (blanks > 1 and (not part["blank"] or end - column <= doubt))):
                written.append(f"\x1b[{column}G")
                doubt = 0
            if signs := len(_DISPUTED.findall(part[0])):
                # Text that comes out narrower leaves cells unwritten, so those are erased first.
                written.append("" if doubt else f"\x1b[{end - column}X")
                doubt += _CELLS_A_SIGN * signs
            blanks = blanks + 1 if part["blank"] else 0
            column += cell_len(part[0])
        written.append(part[0])
    return "".join(written)
