"""The pane that shows a form and hands it its keys. With none open, it shows what its screen says."""

from collections.abc import Callable

from textual import events

from molehill.errors import MolehillError
from molehill.text import Line
from molehill.tui.forms.form import Form
from molehill.tui.panes.lines import LinesPane


class FormPane(LinesPane):
    def __init__(self, idle: Callable[[int, int], list[Line]], idle_title: str) -> None:
        super().__init__(idle, classes="framed")
        self.form: Form | None = None
        self._idle_title = idle_title
        self._drawn: dict[int, list[Line]] = {}

    def open(self, form: Form | None) -> None:
        self.form = form
        self.forget()
        self.set_class(form is not None, "active")

    def forget(self) -> None:
        """Call when the form, or what it previews, may have changed."""
        self._drawn = {}

    def form_lines(self, width: int) -> list[Line]:
        if self.form and width not in self._drawn:
            self._drawn[width] = self.form.lines(width)
        return self._drawn.get(width, [])

    def lines(self, width: int, height: int) -> list[Line]:
        self.set_titles(self.form.title if self.form else self._idle_title)
        if not self.form:
            return super().lines(width, height)
        lines = self.form_lines(width)
        if len(lines) <= height:
            return lines
        # The fields scroll, and the preview or the error stays on view.
        foot = lines[len(lines) - self.form.foot_rows :][: height - 1]
        room = height - len(foot)
        top = max(0, self.form.focus_row - room + 1)
        return lines[top : top + room] + foot

    def take(self, event: events.Key | events.Paste) -> Form | str | None:
        """The form that is open after this key, if any, or else an action to run."""
        form = self.form
        assert form
        self.forget()
        if isinstance(event, events.Paste):
            form.paste(event.text)
            return form
        if event.key == "escape":
            return None
        try:
            return form.press(event.key, event.character if event.is_printable else None)
        except MolehillError as error:
            form.error = str(error)
            return form
