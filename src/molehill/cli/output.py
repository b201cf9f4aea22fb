"""Writing a command's result to a terminal or a pipe."""

import json
import os
import shutil
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text
from rich.theme import Theme

from molehill.charts.colours import ON_EITHER, style_of
from molehill.text import printable, seven_bit

_COLOURS = {"bad": "red", "good": "green", "warn": "yellow", "accent": "cyan"}
_COLOURS |= {style_of(slot): f"color({code})" for slot, code in enumerate(ON_EITHER)}


def terminal_width() -> int:
    return max(40, shutil.get_terminal_size().columns)


def print_lines(lines: Iterable[Text], ascii_only: bool = False) -> None:
    coloured = (
        sys.stdout.isatty()
        and not ascii_only
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
    )
    console = Console(theme=Theme(_COLOURS), soft_wrap=True)
    for text in lines:
        if coloured:
            console.print(text)
        else:
            print((seven_bit(text.plain) if ascii_only else text.plain).rstrip())


def print_json(result: object) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def print_error(message: str) -> None:
    for text in message.split("\n"):
        print(printable(text), file=sys.stderr)
