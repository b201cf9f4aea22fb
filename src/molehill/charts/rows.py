"""Charts that fit in a row of a table: bars, sparklines and forest plots."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.language import number
from molehill.text import dim, line, styled

_LEVELS, _ASCII_LEVELS = "▁▂▃▄▅▆▇█", "_.-=*#"


def small_bar(share: float, width: int) -> str:
    """A bar that fills `share` of `width` columns, to the eighth of a column."""
    whole, eighths = divmod(round(min(1, share) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def two_way_bar(share: float, half_width: int, styles: tuple[str, str] = ("good", "bad")) -> Text:
    """A bar from an upright in the middle: to the left for a `share` below 0, else to the right."""
    bar = "■" * max(bool(share), round(min(1, abs(share)) * half_width))
    left, right = (bar, "") if share < 0 else ("", bar)
    return line(
        styled(left.rjust(half_width), styles[0]), dim("│"), styled(right.ljust(half_width), styles[1])
    )


def sparkline(values: Sequence[float | None], top: float, ascii_only: bool = False) -> str:
    """A block for each value, from 0 to `top`, which rows share so that they compare. None is a gap."""
    levels = _ASCII_LEVELS if ascii_only else _LEVELS
    return "".join(
        " " if value is None else levels[min(len(levels) - 1, int(value / (top or 1) * len(levels)))]
        for value in values
    )


def _percent(value: float) -> str:
    return number(value * 100, ".3g") + "%"


class Scale(NamedTuple):
    """A range of values laid out over `width` columns, which the rows of a forest plot share."""

    low: float
    high: float
    width: int

    def column(self, value: float) -> int:
        share = (value - self.low) / (self.high - self.low)
        return min(self.width - 1, max(0, round(share * (self.width - 1))))

    def interval(
        self, low: float, middle: float, high: float, style: str = "", reference: float | None = None
    ) -> Text:
        """An interval as ━━●━━, with an upright at `reference`."""
        first, last = self.column(low), self.column(high)
        marks = ["━"] * (last - first + 1)
        background = [" "] * self.width
        if reference is not None:
            upright = self.column(reference)
            background[upright] = "│"
            if first <= upright <= last:
                marks[upright - first] = "┿"
        marks[self.column(middle) - first] = "●"
        return line(
            dim("".join(background[:first])),
            styled("".join(marks), style),
            dim("".join(background[last + 1 :])),
        )

    def ruler(self, label: Callable[[float], str] = _percent) -> Text:
        """A heading of round values, each written at its place."""
        step = round_step(self.high - self.low, max(1, self.width // 8))
        text = ""
        for value in multiples(step, self.low, self.high):
            words = label(value)
            start = max(0, min(self.width - len(words), self.column(value) - len(words) // 2))
            if start > len(text) or not text:
                text = text.ljust(start) + words
        return dim(text.ljust(self.width))


def multiples(step: float, low: float, high: float) -> list[float]:
    """The multiples of `step` from `low` to `high`, with any that only a rounding error puts outside."""
    return [each * step for each in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def round_step(extent: float, most_steps: int) -> float:
    """The smallest of 1, 2, 2.5 or 5 times a power of ten that covers `extent` in `most_steps`."""
    power = 10.0 ** math.floor(math.log10(extent / most_steps))
    return next(power * size for size in (1, 2, 2.5, 5, 10) if power * size * most_steps >= extent - 1e-12)
