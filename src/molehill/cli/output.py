"""Writing a command's result to a terminal or a pipe."""

import json
import os
import shutil
import sys
from collections.abc import Iterable

from molehill.charts.colours import terminal_colour
from molehill.text import Line, Span, printable, seven_bit

_CODES = {
    "bold": "1",
    "dim": "2",
    "italic": "3",
    "reverse": "7",
    "bad": "31",
    "good": "32",
    "warn": "33",
    "accent": "36",
}


def terminal_width() -> int:
    return max(40, shutil.get_terminal_size().columns)


def print_lines(lines: Iterable[Line], ascii_only: bool = False) -> None:
    coloured = (
        sys.stdout.isatty()
        and not ascii_only
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )
    for spans in lines:
        text = "".join(_coloured(span) if coloured else printable(span.text) for span in spans).rstrip()
        print(seven_bit(text) if ascii_only else text)


def _coloured(span: Span) -> str:
    codes = [_CODES.get(word) or f"38;5;{terminal_colour(int(word[1:]))}" for word in span.style.split()]
    return f"\x1b[{';'.join(codes)}m{printable(span.text)}\x1b[0m" if codes else printable(span.text)


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def print_error(message: str) -> None:
    for text in message.split("\n"):
        print(printable(text), file=sys.stderr)
