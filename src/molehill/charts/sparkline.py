"""A chart of one character a value, for a row of a table."""

from collections.abc import Sequence

_LEVELS, _ASCII_LEVELS = "▁▂▃▄▅▆▇█", "_.-=*#"


def sparkline(values: Sequence[float | None], top: float, ascii_only: bool = False) -> str:
    """Each value on a scale from 0 to `top`, which rows share so that they compare. None is a gap."""
    levels = _ASCII_LEVELS if ascii_only else _LEVELS
    return "".join(
        " " if value is None else levels[min(len(levels) - 1, int(value / (top or 1) * len(levels)))]
        for value in values
    )
