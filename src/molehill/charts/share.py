"""Everyone's share, stacked to 100%: a band for each episode, from the top down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from molehill.charts import axes
from molehill.charts.axes import Axis
from molehill.charts.grid import Grid, cell, excuse
from molehill.charts.plotting import SOLID, Point, Trace
from molehill.text import printable

_THICKEST = 5


class Part(NamedTuple):
    """One that `is_last` is gone from the next band."""

    name: str
    share: float
    words: str
    style: str
    is_last: bool = False


class Band(NamedTuple):
    """`gone` names whoever was in the band before, and is not in this one."""

    label: str
    parts: Sequence[Part]
    gone: Sequence[tuple[str, str]] = ()


def extents(parts: Sequence[Part], columns: int) -> Iterator[tuple[Part, int, int]]:
    """Each part that gets a column, with its first and the one after its last. Rounding does not pile up."""
    total, start = 0.0, 0
    for part in parts:
        total += part.share
        if (end := min(columns, cell(total * columns))) > start:
            yield part, start, end
            start = end


def draw_share(
    bands: Sequence[Band],
    width: int,
    height: int,
    highlight: str,
    ascii_only: bool,
    cursor: int | None = None,
) -> list[Text]:
    """The bands, one under the other. If not all fit, the last to show is the cursor's."""
    left = max(cell_len(band.label) for band in bands) + 1
    thickness = max(1, min(_THICKEST, (height - 1) // len(bands)))
    widest = max(sum(cell_len(name) + 2 for name, _ in band.gone) for band in bands)
    room = width - left - min(widest, max(7, width // 5))
    if instead := excuse(width, height, room >= 12 and height >= 2):
        return instead
    steps = 10 if room >= 100 else 4 if room >= 24 else 2
    columns = room // steps * steps
    end = max(min(len(bands), height - 1), len(bands) if cursor is None else cursor + 1)
    shown = list(enumerate(bands))[max(0, end - height + 1) : end]

    grid = Grid(width, height)
    rows = len(shown) * thickness
    grid.plot(
        left,
        0,
        columns,
        rows,
        _traces([band for _, band in shown], columns, thickness, highlight, ascii_only),
    )
    # A name that is cut short in every band would be a clutter, so that happens only in its last.
    parts = (
        (min(3, stop - start), at, part.name)
        for at, band in shown
        for part, start, stop in extents(band.parts, columns)
    )
    last_with_room = {name: at for _, at, name in sorted(parts)}
    for at, (position, band) in enumerate(shown):
        row = at * thickness + (thickness - 1) // 2
        style = "accent bold reverse" if position == cursor else "dim"
        grid.write(left - 1 - cell_len(band.label), row, band.label, style)
        for part, start, stop in extents(band.parts, columns):
            is_highlighted = part.name == highlight
            if is_highlighted or last_with_room[part.name] == position or cell_len(part.name) < stop - start:
                _name(grid, left + start, row, stop - start - 1, part, is_highlighted)
        _name_leavers(grid, left + columns + 1, range(row, (at + 1) * thickness), band.gone)
    axes.draw_numbers(grid, left - 1, rows, Axis(0, 1, 1 / steps, columns // steps), axes.as_percent)
    return grid.lines(ascii_only)


def _traces(
    bands: Sequence[Band], columns: int, thickness: int, highlight: str, ascii_only: bool
) -> list[Trace]:
    """A part's last cell leaves a gap, which tells parts apart without colour."""
    strokes: dict[tuple[str, str], list[tuple[Point, ...]]] = defaultdict(list)
    for at, band in enumerate(reversed(bands)):
        for part, start, stop in extents(band.parts, columns):
            if ascii_only:
                fill, edge = "." if part.is_last else "#" if part.name == highlight else "=", "|"
            else:
                fill, edge = ("░", "░") if part.is_last else (SOLID, "▊")
            for y in range(at * thickness, (at + 1) * thickness):
                if stop - start > 1:
                    strokes[part.style, fill].append(((start, y), (stop - 2, y)))
                strokes[part.style, edge].append(((stop - 1, y),))
    return [Trace(tuple(each), style, marker) for (style, marker), each in strokes.items()]


def _name(grid: Grid, column: int, row: int, room: int, part: Part, is_highlighted: bool) -> None:
    """With its share if that fits, and else as much of the name as does."""
    words = f"{part.name} {part.words}"
    if cell_len(words) > room:
        words = set_cell_size(printable(part.name), room).rstrip()
    style = part.style if part.is_last else f"{part.style} reverse"
    grid.write(column, row, words, f"{style} bold underline" if is_highlighted else style)


def _name_leavers(grid: Grid, left: int, rows: range, gone: Sequence[tuple[str, str]]) -> None:
    """One under the other, and those for whom there is no row side by side in the last."""
    for at, (row, (name, style)) in enumerate(zip(rows, gone, strict=False)):
        sharing = gone[at:] if row == rows[-1] else [(name, style)]
        room = max(2, (grid.width - left) // len(sharing))
        for column, (name, style) in zip(range(left, grid.width, room), sharing, strict=False):
            grid.write(column, row, set_cell_size(f"×{printable(name)}", room), f"{style} bold")
