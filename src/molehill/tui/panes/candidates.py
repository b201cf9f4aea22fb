"""The candidates and their chances."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size
from textual.reactive import var

from molehill.engine.timeline import Timeline
from molehill.language import tr
from molehill.text import styled
from molehill.tui import keys
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import set_titles
from molehill.tui.widgets.long_list import LongList
from molehill.views.odds.table import odds_table


class CandidatesPane(LongList):
    """The table of names. Its cursor is the session's highlighted candidate."""

    BINDINGS = [*keys.CANDIDATES]

    # The odds as an open form would make them.
    preview: var[Timeline | None] = var(None, init=False, always_update=True)

    def __init__(self, session: Session) -> None:
        super().__init__("candidates")
        self.session = session
        self._count = self.count()
        self._table: tuple[object, list[Text]] = (None, [])

    def watch_preview(self) -> None:
        self._table = (None, [])

    def count(self) -> int:
        return len(self.session.timeline.odds)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return min(self.count() + 1, viewport.height * 3 // 5)

    def _lines_for(self, width: int) -> list[Text]:
        session = self.session
        names, marked, hidden = session.rows(), tuple(session.marked), session.odds_are_hidden
        key = (session.derived, names, width, marked, session.shows_money, hidden)
        if self._table[0] != key:
            table = odds_table(
                session.timeline,
                names,
                width,
                marked=marked,
                preview=None if hidden else self.preview,
                with_purses=session.shows_money,
                hidden=hidden,
                ascii_only=session.setup.ascii_only,
            )
            self._table = key, table
        return self._table[1]

    def heading(self, width: int) -> list[Text]:
        """The table's first line, which gives way if that lets everyone fit."""
        return [] if self.size.height == self.count() else self._lines_for(width)[:1]

    def rows(self, visible: range, width: int) -> Sequence[Text]:
        return self._lines_for(width)[visible.start + 1 : visible.stop + 1]

    def redraw(self) -> None:
        session = self.session
        self.cursor = session.rows().index(session.highlighted)
        if self._count != self.count():
            self._count = self.count()
            self.refresh(layout=True)
        super().redraw()
        if session.at_face_value:
            title = styled(tr("At face value: as you typed it"), "warn")
        else:
            title = styled(session.season.wording.tr("Who is the mole?"))
        unseen = self.count() - self.size.height + 1
        set_titles(self, title, tr("↑↓ {count} more", count=unseen) if unseen > 1 else "")

    def action_move(self, by: int) -> None:
        super().action_move(by)
        self.session.highlighted = self.session.rows()[self.cursor]

    def action_mark(self) -> None:
        marked, name = self.session.marked, self.session.highlighted
        if name in marked:
            marked.remove(name)
        else:
            marked.append(name)
        self.post_message(self.Moved())

    def on_long_list_chosen(self, event: LongList.Chosen) -> None:
        event.stop()
        self.action_mark()
