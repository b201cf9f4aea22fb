"""Styled lines of text. Views and charts make them; the app and the commands paint them.

Nothing here is markup, so a user's text cannot act as any.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Span(NamedTuple):
    """`style` is words from: bold, dim, italic, reverse, accent, good, bad, warn, and c0, c1… for a
    candidate's colour."""

    text: str
    style: str = ""


Line = list[Span]
Cell = str | Span | Line


def printable(text: str) -> str:
    """`text` on one line, with nothing left in it that a terminal would obey."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def line(*cells: Cell) -> Line:
    spans: Line = []
    for cell in cells:
        if isinstance(cell, list):
            spans += cell
        else:
            spans.append(Span(cell) if isinstance(cell, str) else cell)
    return spans


def plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else "".join(span.text for span in line(cell))


def width_of(cell: Cell) -> int:
    """How many columns of a terminal `cell` takes."""
    text = plain(cell)
    return len(text) if text.isascii() else _columns(text)


@lru_cache(maxsize=4096)
def _columns(text: str) -> int:
    return sum(
        0
        if unicodedata.category(character) in ("Mn", "Me", "Cf")
        else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in printable(text)
    )


def head(text: str, width: int) -> str:
    """The longest start of `text` that fits in `width` columns."""
    text = text[: max(0, width) * (1 if text.isascii() else 2)]
    while text and width_of(text) > width:
        text = text[:-1]
    return text


def clip(cell: Cell, width: int) -> Line:
    """`cell`, cut with an ellipsis if it is wider than `width`."""
    if width_of(cell) <= width:
        return line(cell)
    kept: Line = []
    room = width - 1
    for text, style in line(cell) if width > 0 else ():
        if width_of(text) > room:
            return [*kept, Span(head(text, room) + "…", style)]
        kept.append(Span(text, style))
        room -= width_of(text)
    return kept


def fit(cell: Cell, width: int, align: str = "<") -> Line:
    """`cell`, cut or padded to exactly `width` columns. `align` is <, > or ^."""
    spans = clip(cell, width)
    spare = width - width_of(spans)
    left = {"<": 0, ">": spare, "^": spare // 2}[align]
    return [span for span in (Span(" " * left), *spans, Span(" " * (spare - left))) if span.text]


def wrap(cell: Cell, width: int, indent: int = 0) -> list[Line]:
    """`cell` broken at spaces or slashes to fit `width`. All lines but the first are indented."""
    width = max(width, indent + 2)
    lines: list[Line] = [[]]
    used = 0
    for text, style in line(cell):
        for word in re.findall(r" +|[^ ][^ /]*/? *", printable(text)):
            if used > indent and used + width_of(word.rstrip()) > width:
                lines.append([Span(" " * indent)])
                used = indent
            while used + width_of(word.rstrip()) > width:
                start = head(word, width - used)
                lines[-1].append(Span(start, style))
                lines.append([Span(" " * indent)])
                word, used = word[len(start) :], indent
            lines[-1].append(Span(head(word, width - used), style))
            used += width_of(word)
    return lines


def table(
    rows: Iterable[Sequence[Cell]], align: str, width: int | None = None, shrink: int = 0
) -> list[Line]:
    """Rows in columns, aligned by one character of `align` each. Column `shrink` gives way to `width`."""
    rows = list(rows)
    widths = [max((width_of(row[column]) for row in rows), default=0) for column in range(len(align))]
    if width is not None:
        excess = sum(widths) + 2 * (len(widths) - 1) - width
        widths[shrink] = max(min(6, widths[shrink]), widths[shrink] - max(0, excess))
    return [
        join([fit(cell, size, side) for cell, size, side in zip(row, widths, align, strict=True)], "  ")
        for row in rows
    ]


def join(cells: Iterable[Cell], separator: Cell) -> Line:
    spans: Line = []
    for position, cell in enumerate(cells):
        spans += line(separator, cell) if position else line(cell)
    return spans


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def dim(text: str) -> Span:
    return Span(text, "dim")


def bold(text: str) -> Span:
    return Span(text, "bold")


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
        or "?" * width_of(character)
        for character in plain_marks(text)
    )
