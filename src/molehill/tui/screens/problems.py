"""A file's problems and likely slips. A file that cannot be used opens here, until it is mended."""

from pathlib import Path

from molehill.errors import Problem, SeasonError
from molehill.store.loading import decode, read_bytes, snapshot_of
from molehill.store.places import shown_path
from molehill.text import Span, bold, dim, line, wrap
from molehill.tui import keys
from molehill.tui.editor import edit
from molehill.tui.screens.report import ReportScreen
from molehill.tui.screens.versions import VersionsScreen
from molehill.tui.session import SECONDS_BETWEEN_LOOKS, Session
from molehill.views.page import Page


class ProblemsScreen(ReportScreen):
    BINDINGS = [*keys.PROBLEMS]
    own_keys = keys.PROBLEMS

    def __init__(self, path: Path, session: Session | None, problems: tuple[Problem, ...] = ()) -> None:
        super().__init__("Problems")
        self.path, self.session, self._problems = path, session, problems
        self._checked: bytes | None = None

    def on_mount(self) -> None:
        if not self.session:
            self.set_interval(SECONDS_BETWEEN_LOOKS, self._try_again)

    def _try_again(self) -> None:
        content = None
        try:
            content = read_bytes(self.path)
            if content == self._checked:
                return
            snapshot_of(decode(content, self.path), self.path)
        except SeasonError as error:
            self._checked, self._problems = content, error.problems
            self.redraw()
        else:
            self.molehill.open_season(self.path)

    @property
    def problems(self) -> tuple[Problem, ...]:
        if not self.session:
            return self._problems
        return self.session.file.problems or self.session.slips

    def basis(self) -> object:
        return self.problems

    def build(self, tab: str, width: int, height: int) -> Page:
        page, problems = Page(width), self.problems
        page.say(bold(shown_path(self.path.absolute())))
        if not problems:
            page.say(Span("No problems, and nothing that looks like a slip.", "good"))
        elif problems[0].warning:
            page.say(dim("These are allowed, but may not be what you meant."))
        else:
            page.say(
                dim("Molehill writes nothing to this file until it is mended, and then goes on by itself.")
            )
        for problem in problems:
            page.gap()
            place = Span(
                f"line {problem.line}: " if problem.line else "", "warn" if problem.warning else "bad"
            )
            page.add(wrap(line(place, problem.in_full), width, indent=2))
        return page

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("editor", "versions") or not (self.session and self.session.file.is_example)

    def action_editor(self) -> None:
        with self.acting():
            edit(self.app, self.path, self.problems[0].line if self.problems else None)

    def action_versions(self) -> None:
        self.app.push_screen(VersionsScreen(self.path, self.session))

    def action_back(self) -> None:
        if self.session:
            super().action_back()
        else:
            self.molehill.action_picker()
