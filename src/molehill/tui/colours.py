"""The styles of molehill.text in the colours of a theme, and the screen in plain ASCII."""

from collections.abc import Mapping

from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme
from textual.color import Color
from textual.filter import LineFilter

from molehill.charts.colours import ON_DARK, ON_LIGHT, style_of
from molehill.text import plain_marks

_VARIABLES = {"accent": "text-accent", "good": "text-success", "bad": "text-error", "warn": "text-warning"}


def rich_theme(variables: Mapping[str, str], dark: bool) -> Theme:
    styles = {word: Style(color=Color.parse(variables[name]).rich_color) for word, name in _VARIABLES.items()}
    styles |= {style_of(slot): Style(color=each) for slot, each in enumerate(ON_DARK if dark else ON_LIGHT)}
    background, foreground = Color.parse(variables["background"]), Color.parse(variables["foreground"])
    if background.ansi is None:
        styles["dim"] = Style(color=background.blend(foreground, 0.62 if dark else 0.7).rich_color)
    return Theme(styles)


class PlainMarks(LineFilter):
    """For a font without box or block characters. It also reaches borders and Textual's own widgets."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(plain_marks(text), style) for text, style, _ in segments]
