"""The chart. plotext loads after the first frame, so the candidates never wait for it."""

import asyncio

from molehill.charts import plotting
from molehill.text import Line, dim
from molehill.tui.panes.lines import LinesPane
from molehill.tui.session import Session


class ChartPane(LinesPane):
    def __init__(self, session: Session) -> None:
        super().__init__(classes="framed")
        self.session = session
        self._can_draw = False

    async def start_drawing(self) -> None:
        await asyncio.to_thread(plotting.load)
        self._can_draw = True
        self.redraw()

    def lines(self, width: int, height: int) -> list[Line]:
        session = self.session
        self.set_titles(
            session.charts.title(session.chart, session.highlighted),
            f"{session.keys.shown('chart')} next chart",
        )
        if session.odds_are_hidden:
            return [[dim(" Hidden, so that your gut speaks first.")]]
        if not self._can_draw:
            return []
        return session.charts.draw(
            session.chart, width, height, session.highlighted, self.molehill.ascii_only
        )
