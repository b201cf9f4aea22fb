"""The chart. plotext loads after the first frame, so the candidates never wait for it."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module

from rich.text import Text

from molehill.language import tr
from molehill.text import dim, line, wrap
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing, clickable, set_titles

# Enough to go up and down a cast, and not draw any chart twice.
_VIEWS_KEPT = 32


class ChartPane(Drawing):
    """The chart that the session has on view. It stays empty until `start_drawing`."""

    def __init__(self, session: Session, can_zoom: bool = True) -> None:
        super().__init__("chart", "framed")
        self.session, self._can_zoom = session, can_zoom
        self.cursor: int | None = None
        self._can_draw = False
        self._drawn: tuple[object, Callable[..., list[Text]]] = (None, list)

    async def start_drawing(self) -> None:
        await asyncio.to_thread(_load)
        self._can_draw = True
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if not self._can_draw:
            return []
        session = self.session
        charts, kind, view = session.derived.charts, session.chart_on_view, session.chart_view(self.cursor)
        kinds = charts.kinds()
        set_titles(self, charts.title(kind, view), self._subtitle(kinds.index(kind) + 1, len(kinds)))
        if session.odds_are_hidden:
            return wrap(dim(tr("Hidden, so that your gut speaks first.")), width)
        if self._drawn[0] is not charts:
            self._drawn = charts, lru_cache(_VIEWS_KEPT)(charts.draw)
        return self._drawn[1](kind, width, height, view)

    def _subtitle(self, number: int, count: int) -> Text:
        keymap = self.session.keymap
        key = keymap.keys_for("chart" if self._can_zoom else "zoom_chart")
        which = tr("{key} chart {number}/{count}", key=key, number=number, count=count)
        others = clickable(which, "screen.next_chart")
        zoom = clickable(tr("{key} zoom", key=keymap.keys_for("zoom")), "screen.show('zoom')")
        return line(others, " · ", zoom) if self._can_zoom else others


def _load() -> None:
    import_module("molehill.views.odds.charts")
    import_module("molehill.charts.plotting").load()
