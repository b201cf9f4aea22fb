"""Rich's `Text`, made from users' words without reading them as markup or letting them steer a terminal.

Styles are Rich's own, and these, which the app and the commands each give a colour: accent, good, bad, warn,
and c0, c1… for the candidates.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from string import Formatter
from typing import Literal

from rich.cells import cell_len, split_graphemes
from rich.console import Console
from rich.text import Span, Text

from molehill.language import number

Cell = str | Text

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Rich gives no width to what follows a joiner, but a terminal joins only emoji and some scripts.
_LOOSE_JOINERS = re.compile("\u200d+(?=[\x00-\u05ff]|$)")
# Half of a flag, or a consonant that is still to be joined to the next by its virama.
_FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))
_VIRAMA = 9
# To Rich this is a space without width: a place where a line may break.
_MAY_BREAK = "\x1f"
_SIDES: dict[str, Literal["left", "right", "center"]] = {"<": "left", ">": "right", "^": "center"}
_GUTTER = Text("  ")
_LEAST_COLUMN = 6


_ASCII_STAND_INS = {
    "-": "─━−–—┄▃",
    "|": "│▏┊",
    "+": "┌┐└┘├┤┬┴┼┿╭╮╰╯±",
    "#": "█▉▊▋▌▍▎■▀▄▐▇▓",
    "=": "▅▆",
    "_": "▁",
    ".": "·…░▂",
    ":": "▒",
    "x": "×✕",
    "o": "○□",
    "*": "●•✓★",
    "j": "♦",
    "E": "€",
    "L": "£",
    "~": "≈",
    ">": "→▸▶",
    "<": "←◂◀",
    "^": "↑",
    "v": "↓",
    '"': "“”„",
    "'": "‘’",
    " ": "\u00a0",
    "?": "\ufffd",
}
_TO_ASCII = {ord(mark): stand_in for stand_in, marks in _ASCII_STAND_INS.items() for mark in marks}


def printable(text: str) -> str:
    """`text` on one line, with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    return _LOOSE_JOINERS.sub("", _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text))


def styled(text: str, styles: str = "") -> Text:
    """`text` in the `styles`, which are words such as "accent bold"."""
    text = printable(text)
    return Text(text, spans=[Span(0, len(text), style) for style in styles.split() if text])


def dim(text: str) -> Text:
    return styled(text, "dim")


def bold(text: str) -> Text:
    return styled(text, "bold")


def line(*cells: Cell) -> Text:
    """The cells side by side, as one line."""
    return Text.assemble(*(printable(cell) if isinstance(cell, str) else cell for cell in cells))


def fill(sentence: str, styles: str = "", /, **values: Cell | float) -> Text:
    """`sentence` with its named placeholders filled in. Those that are styled keep their style."""
    cells: list[Cell] = []
    for words, name, spec, _ in Formatter().parse(sentence):
        cells.append(styled(words, styles))
        if name:
            value = values[name]
            shown = value if isinstance(value, str | Text) else number(value, spec or "")
            cells.append(styled(shown, styles) if isinstance(shown, str) else shown)
    return line(*cells)


def clip(cell: Cell, width: int) -> Text:
    """`cell`, cut with an ellipsis if it is wider than `width`. An emoji or a syllable goes whole."""
    text = line(cell if width > 0 else "")
    if width > 0 and text.cell_len > width:
        text.truncate(width - 1, overflow="crop")
        text.rstrip()
        while _is_inside_a_sign(text.plain):
            text.right_crop(len(text) - split_graphemes(text.plain)[0][-1][0])
        text.spans = [span.extend(span.end == len(text)) for span in text.spans]
        text.append("…")
    return text


def fit(cell: Cell, width: int, align: str = "<") -> Text:
    """`cell`, cut or padded to exactly `width` columns. `align` is <, > or ^."""
    text = clip(cell, width)
    text.align(_SIDES[align], max(0, width))
    return text


def wrap(cell: Cell, width: int, indent: int = 0) -> list[Text]:
    """`cell` broken to fit `width`, and a long path between its folders. Later lines are indented."""
    text, width = line(cell), max(2, width - indent)
    if text.cell_len <= width:
        return [text]
    long_words = (word for word in re.finditer(r"\S+", text.plain) if cell_len(word[0]) > width)
    breaks = [word.start() + slash.end() for word in long_words for slash in re.finditer(r"\w[/\\]", word[0])]
    lines = Text(_MAY_BREAK).join(text.divide(breaks)).wrap(_console(), width)
    first, *rest = (line(*each.split(_MAY_BREAK)) for each in lines)
    return [first, *(line(" " * indent, each) for each in rest)]


def table(
    rows: Iterable[Sequence[Cell]], align: str, width: int | None = None, shrink: int = 0
) -> list[Text]:
    """Rows in columns, aligned by one character of `align` each. Column `shrink` gives way to `width`.

    Rich's Table would settle the colours before a theme is known, and is too slow to build at each key.
    """
    cells = [list(map(line, row)) for row in rows]
    widths = [max((row[column].cell_len for row in cells), default=0) for column in range(len(align))]
    if width is not None:
        excess = sum(widths) + len(_GUTTER) * (len(widths) - 1) - width
        widths[shrink] = max(min(_LEAST_COLUMN, widths[shrink]), widths[shrink] - max(0, excess))
    lines = [_GUTTER.join(map(fit, row, widths, align)) for row in cells]
    for each in lines:
        each.rstrip()
    return lines if width is None else [clip(each, width) for each in lines]


def plain_marks(text: str) -> str:
    """`text` with Molehill's own marks in ASCII. Letters stay as they are."""
    return text.translate(_TO_ASCII)


def seven_bit(text: str) -> str:
    """`text` in ASCII alone, at the same width: accents go, and other signs become question marks."""
    text = plain_marks(text)
    if text.isascii():
        return text
    return "".join(
        unicodedata.normalize("NFD", text[start])[0].encode("ascii", "ignore").decode().ljust(width, "?")
        for start, _, width in split_graphemes(text)[0]
    )


def _is_inside_a_sign(kept: str) -> bool:
    """Whether a cut after `kept` would fall within a flag or a syllable."""
    flag_letters = len(kept) - len(kept.rstrip(_FLAG_LETTERS))
    return flag_letters % 2 == 1 or any(unicodedata.combining(last) == _VIRAMA for last in kept[-1:])


@cache
def _console() -> Console:
    return Console()
