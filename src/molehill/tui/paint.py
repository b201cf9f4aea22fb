"""From styled lines to Textual's strips, in the colours of the theme."""

from collections.abc import Mapping

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from molehill.charts.colours import colour
from molehill.text import Line, plain_marks, printable

_THEME_COLOURS = {
    "accent": "text-accent",
    "good": "text-success",
    "bad": "text-error",
    "warn": "text-warning",
}


class Painter:
    """For one theme. Besides the styles of molehill.text it knows "cursor", for a highlighted row."""

    def __init__(self, variables: Mapping[str, str], dark: bool, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self._dark = dark
        self._words = {
            word: Style(color=Color.parse(variables[name]).rich_color)
            for word, name in _THEME_COLOURS.items()
        }
        background, foreground = Color.parse(variables["background"]), Color.parse(variables["foreground"])
        if background.ansi is None:
            self._words["cursor"] = Style(bgcolor=background.blend(foreground, 0.13).rich_color)
            self._words["dim"] = Style(
                color=background.blend(foreground, 0.62 if self._dark else 0.7).rich_color
            )
        else:
            self._words["cursor"] = Style(bold=True)
        self._styles: dict[tuple[Style, str], Style] = {}

    def _style(self, base: Style, words: str) -> Style:
        if (base, words) not in self._styles:
            self._styles[base, words] = Style.combine([base, *map(self._word, words.split())])
        return self._styles[base, words]

    def _word(self, word: str) -> Style:
        if word in self._words:
            return self._words[word]
        return Style(color=colour(int(word[1:]), self._dark)) if word[1:].isdecimal() else Style.parse(word)

    def text(self, text: str) -> str:
        return plain_marks(printable(text)) if self.ascii_only else printable(text)

    def strip(self, spans: Line, width: int, base: Style) -> Strip:
        segments = [Segment(self.text(text), self._style(base, style)) for text, style in spans if text]
        return Strip(segments).adjust_cell_length(width, base)
