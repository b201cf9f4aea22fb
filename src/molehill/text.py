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

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from molehill.language import number

Cell = str | Text

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SIDES: dict[str, Literal["left", "right", "center"]] = {"<": "left", ">": "right", "^": "center"}


def printable(text: str) -> str:
    """`text` on one line, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def styled(text: str, styles: str = "") -> Text:
    """`styles` are words, such as "accent bold"."""
    result = Text(printable(text))
    for style in styles.split():
        result.stylize(style)
    return result


def dim(text: str) -> Text:
    return styled(text, "dim")


def bold(text: str) -> Text:
    return styled(text, "bold")


def line(*cells: Cell) -> Text:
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
    """`cell`, cut with an ellipsis if it is wider than `width`."""
    text = line(cell if width > 0 else "")
    text.truncate(max(1, width), overflow="ellipsis")
    return text


def fit(cell: Cell, width: int, align: str = "<") -> Text:
    """`cell`, cut or padded to exactly `width` columns. `align` is <, > or ^."""
    text = clip(cell, width)
    text.align(_SIDES[align], max(0, width))
    return text


@cache
def _console() -> Console:
    return Console()


def wrap(cell: Cell, width: int, indent: int = 0) -> list[Text]:
    """`cell` broken to fit `width`. All lines but the first are indented."""
    first, *rest = line(cell).wrap(_console(), max(2, width - indent))
    return [first, *(line(" " * indent, each) for each in rest)]


def table(
    rows: Iterable[Sequence[Cell]], align: str, width: int | None = None, shrink: int = 0
) -> list[Text]:
    """Rows in columns, aligned by one character of `align` each. Column `shrink` gives way to `width`."""
    cells = [list(map(line, row)) for row in rows]
    widths = [max((row[column].cell_len for row in cells), default=0) for column in range(len(align))]
    if width is not None:
        excess = sum(widths) + 2 * (len(widths) - 1) - width
        widths[shrink] = max(min(6, widths[shrink]), widths[shrink] - max(0, excess))
    return [Text("  ").join(map(fit, row, widths, align)) for row in cells]


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


_ASCII_STAND_INS = {
    "-": "─━−–—┄",
    "|": "│┃▏",
    "+": "┌┐└┘├┤┬┴┼┿╭╮╰╯±",
    "#": "█▉▊▋▌▍▎■▀▄▐",
    ".": "·…░",
    "x": "×✕",
    "o": "○",
    "*": "●•✓",
    ">": "→▸▶",
    "<": "←◂◀",
    "^": "↑",
    "v": "↓",
    '"': "“”",
    "?": "\ufffd",
}
_TO_ASCII = {ord(mark): stand_in for stand_in, marks in _ASCII_STAND_INS.items() for mark in marks}


def plain_marks(text: str) -> str:
    """`text` with Molehill's own marks in ASCII. Letters stay as they are."""
    return text.translate(_TO_ASCII)


def seven_bit(text: str) -> str:
    """`text` in ASCII alone, at the same width: accents go, and other letters become question marks."""
    return "".join(
        unicodedata.normalize("NFD", character)[0].encode("ascii", "ignore").decode()
        or "?" * cell_len(character)
        for character in plain_marks(text)
    )
