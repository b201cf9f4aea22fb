"""Bars that fit in a row of a table."""

from rich.text import Text

from molehill.text import dim, line, styled


def small_bar(share: float, width: int) -> str:
    """`share` of `width` columns, to the eighth of a column."""
    whole, eighths = divmod(round(min(1, share) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def two_way_bar(share: float, half_width: int, styles: tuple[str, str] = ("good", "bad")) -> Text:
    """A bar from an upright in the middle: to the left for a `share` below 0, else to the right."""
    bar = "■" * max(bool(share), round(min(1, abs(share)) * half_width))
    left, right = (bar, "") if share < 0 else ("", bar)
    return line(
        styled(left.rjust(half_width), styles[0]), dim("│"), styled(right.ljust(half_width), styles[1])
    )
