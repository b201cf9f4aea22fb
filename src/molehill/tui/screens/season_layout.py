"""Where the season screen's four panes go."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from molehill.tui.screens.base import FORM_MARGIN, FRAME

_ROOMY = (110, 33)
_LEAST_FOOT = 7
_NARROWEST_FOR_TWO = 60


class Layout(NamedTuple):
    candidates: Region
    chart: Region
    log: Region
    form: Region


def season_layout(area: Region, candidates: int, form_rows: Callable[[int], int] | None) -> Layout:
    """`form_rows` gives the height that an open form needs at a width. It may lie over other panes."""
    roomy = area.width >= _ROOMY[0] and area.height >= _ROOMY[1]
    layout = _roomy(area, candidates) if roomy else _compact(area)
    if not form_rows:
        return layout
    width = layout.form.width if roomy else area.width
    height = min(area.height, max(layout.form.height, form_rows(width - FORM_MARGIN) + FRAME))
    form = Region(0, min(layout.form.y, area.bottom - height), width, height)
    # Covering their last border hides less than making the panes above one row shorter would.
    room = form.y - area.y
    if roomy or room == candidates + FRAME:
        return layout._replace(form=form)
    return Layout(
        layout.candidates._replace(height=room), layout.chart._replace(height=room), layout.log, form
    )


def _roomy(area: Region, candidates: int) -> Layout:
    upper, log = area.split_horizontal(area.height - min(13, area.height * 2 // 7))
    left, chart = upper.split_vertical(52 if area.width < 150 else 60)
    top, form = left.split_horizontal(min(candidates + FRAME + 1, left.height - _LEAST_FOOT - 2))
    return Layout(top, chart, log, form)


def _compact(area: Region) -> Layout:
    foot = min(area.height // 2, max(_LEAST_FOOT, area.height // 3))
    upper, lower = area.split_horizontal(area.height - foot)
    left = min(46, area.width // 2 - 2)
    top, chart = upper.split_vertical(left if area.width >= _NARROWEST_FOR_TWO else area.width)
    form, log = lower.split_vertical(max(0, left))
    return Layout(top, chart, log, form)
