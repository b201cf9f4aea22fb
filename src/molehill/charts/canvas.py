"""An SVG picture that is being drawn, and the colours and font that it is drawn in."""

from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from molehill.text import printable


class Look(NamedTuple):
    """A font and five greys, from the background to the text. `stretch` is the font's width over Roboto's."""

    font: str
    stretch: float
    is_dark: bool
    paper: str
    rule: str
    faint: str
    quiet: str
    ink: str


def _ems(letter: str) -> float:
    """About how wide Roboto sets a letter, erring on the wide side."""
    if cell_len(letter) != 1:
        return 0.62 * cell_len(letter)
    if letter in " .,:;'!|()fijlrtI":
        return 0.31
    if letter in "mwMW@%…" or letter > "\u024f":
        return 0.9
    return 0.69 if letter.isupper() else 0.57


class Canvas:
    """Takes shapes and text, each on top of those before. Its height is settled last."""

    def __init__(self, width: int, look: Look, title: str = "") -> None:
        self.width, self.look = width, look
        self._svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": look.font})
        if title:
            self.add("title").text = printable(title)
        self.add("rect", width="100%", height="100%", fill=look.paper)

    def add(self, tag: str, **attributes: object) -> Element:
        written = {
            key.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for key, value in attributes.items()
        }
        return SubElement(self._svg, tag, written)

    def width_of(self, words: str, size: float) -> float:
        return size * self.look.stretch * sum(map(_ems, words))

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
        element = self.add("text", x=x, y=y, fill=ink or self.look.ink, **font, **attributes)
        element.text = self.shortened(words, size, self.width if room is None else room)

    def finished(self, height: int) -> str:
        size = {"width": str(self.width), "height": str(height), "viewBox": f"0 0 {self.width} {height}"}
        self._svg.attrib |= size
        indent(self._svg)
        return tostring(self._svg, encoding="unicode") + "\n"
