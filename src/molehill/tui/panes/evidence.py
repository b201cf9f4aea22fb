"""What stands in the place of a form while none is open: trouble, a notice, and what to do next."""

from rich.text import Text
from textual.geometry import Size

from molehill.engine.steps import Step
from molehill.language import tr
from molehill.text import clip, line, wrap
from molehill.tui.panes.evidence_words import EvidenceWords
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import Drawing, set_titles

_ROWS_OF_A_TALL_SCREEN = 30


class EvidencePane(Drawing):
    def __init__(self, session: Session) -> None:
        super().__init__("evidence", "framed")
        self.session = session
        self.is_ready = False
        # The entry that is highlighted in the log, while that has the focus.
        self.entry: Step | None = None
        self._wrapped: dict[int, list[Text]] = {}

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 5 if viewport.height < _ROWS_OF_A_TALL_SCREEN else 7

    def redraw(self) -> None:
        self._wrapped = {}
        super().redraw()

    def follow_highlight(self) -> None:
        """For when only the highlighted candidate has changed."""
        super().redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if not self.is_ready:
            return []
        session, words = self.session, EvidenceWords(self.session)
        if width not in self._wrapped:
            set_titles(self, tr("Task: {task}", task=session.task) if session.task else tr("Evidence"))
            self._wrapped[width] = [
                part for each in words.paragraphs(self.entry) if each for part in wrap(each, width)
            ]
        if len(lines := self._wrapped[width]) > height:
            return [*lines[: height - 1], clip(line(lines[height - 1], " …"), width)]
        return lines + words.latest_about(session.highlighted, width, height - len(lines))
