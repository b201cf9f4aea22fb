"""The chart on the whole screen, with a cursor that reads off its values. It can play the season back."""

from textual.app import ComposeResult

from molehill.language import tr
from molehill.tui import keys
from molehill.tui.panes.chart import ChartPane
from molehill.tui.panes.top_bar import TopBar
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session

SECONDS_AN_EPISODE = 1.5


class ZoomScreen(BaseScreen):
    """Shows one chart. Going back returns to the episode at which it was opened."""

    BINDINGS = [keys.BACK, *keys.ZOOM]

    def __init__(self, session: Session, plays: bool = False) -> None:
        super().__init__(session.setup, session.season.wording)
        self.session, self.top_bar, self.chart = session, TopBar(session), ChartPane(session, can_zoom=False)
        self.chart.add_class("main")
        self._opened_at, self._plays = session.episode, plays
        # Playing goes no further by itself than the viewer has watched.
        self._stop_at = max(session.episode, session.progress.episode)

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self.chart, self.key_bar())

    async def on_mount(self) -> None:
        self._clock = self.set_interval(SECONDS_AN_EPISODE, self._play_on, pause=not self._plays)
        if self._plays:
            self.session.view(1)
        await self.chart.start_drawing()

    def key_groups(self) -> keys.Groups:
        return {tr("The chart"): [keys.BACK, *keys.ZOOM]}

    def footer_keys(self) -> list[str]:
        return ["back", "cursor_right", "zoom_chart", "play", "zoom_later", "zoom_down", "zoom_face_value"]

    def redraw(self) -> None:
        self.top_bar.redraw()
        self.chart.redraw()
        super().redraw()

    def action_cursor(self, by: int) -> None:
        if stops := self.session.derived.charts.stops(self.session.chart_on_view):
            at = self.chart.cursor
            self.chart.cursor = stops - 1 if at is None else max(0, min(stops - 1, at + by))
            self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_cursor(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_cursor(-1)

    def action_candidate(self, by: int) -> None:
        self.session.highlight_next(by)
        self.redraw()

    def action_next_chart(self) -> None:
        self.session.next_chart()
        self.chart.cursor = None
        self.redraw()

    def action_face_value(self) -> None:
        self.session.switch_face_value()
        self.redraw()

    def _show(self, episode: int) -> None:
        self.session.go_to(min(episode, max(self._opened_at, self.session.season.last_episode)))
        self.chart.cursor = None
        self.redraw()

    def _set_playing(self, plays: bool) -> None:
        self._plays = plays
        if plays:
            self._clock.reset()
        else:
            self._clock.pause()

    def action_episode(self, by: int) -> None:
        self._set_playing(False)
        self._show(self.session.episode + by)

    def action_play(self) -> None:
        last = self.session.season.last_episode
        if not self._plays and self.session.episode >= last:
            self._show(1)
        self._stop_at = last
        self._set_playing(not self._plays)

    def _play_on(self) -> None:
        session = self.session
        last = min(self._stop_at, session.season.last_episode)
        if self.is_active and session.episode < last and not session.has_unwatched:
            self._show(session.episode + 1)
        else:
            self._set_playing(False)

    async def action_back(self) -> None:
        self.session.remember()
        self.session.view(self._opened_at)
        await super().action_back()
