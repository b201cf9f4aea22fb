"""Where the season screen's four panes go."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from molehill.tui.screens.base import FORM_MARGIN, FRAME

_ROOMY = (110, 28)
_LEAST_FOOT = 7
_NARROWEST_FOR_TWO = 60


class Layout(NamedTuple):
    candidates: Region
    chart: Region
    log: Region
    form: Region


def season_layout(area: Region, candidates: int, form_rows: Callable[[int], int] | None) -> Layout:
    """`form_rows` gives the height that an open form needs at a width. It lies over the other panes if it must."""
    roomy = area.width >= _ROOMY[0] and area.height >= _ROOMY[1]
    if roomy:
        left, right = area.split_vertical(54 if area.width < 150 else 60)
        top, form = left.split_horizontal(min(candidates + FRAME + 1, area.height - 13))
        chart, log = right.split_horizontal(area.height - min(14, area.height // 3))
    else:
        upper, lower = area.split_horizontal(
            max(area.height // 2, area.height - max(_LEAST_FOOT, area.height // 3))
        )
        if area.width >= _NARROWEST_FOR_TWO:
            (top, chart), (form, log) = (
                upper.split_vertical(min(44, area.width // 2 - 2)),
                lower.split_vertical(min(44, area.width // 2 - 2)),
            )
        else:
            top, chart, (form, log) = upper, Region(), lower.split_vertical(area.width // 2)
    if form_rows:
        width = form.width if roomy else area.width
        height = min(area.height, max(form.height, form_rows(width - FORM_MARGIN) + FRAME))
        form = Region(0, area.bottom - height, width, height)
    return Layout(top, chart, log, form)
