"""A file's problems and likely slips. A file that cannot be used opens here, until it is mended."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from molehill.errors import Problem, SeasonError, without_spoilers
from molehill.language import tr
from molehill.store.loading import decode, load_snapshot, read_bytes, snapshot_of
from molehill.store.saving.versions import Versions
from molehill.store.spoilers import only_its_line, progress_in, unwatched_among
from molehill.system.folders import shown_path
from molehill.text import bold, dim, line, styled, wrap
from molehill.tui import keys
from molehill.tui.external_editor import edit
from molehill.tui.keymap import Setup
from molehill.tui.screens.base import OpenSeason
from molehill.tui.screens.reports.report import ReportScreen
from molehill.tui.screens.versions import VersionsScreen
from molehill.tui.season_view import SECONDS_BETWEEN_POLLS
from molehill.tui.session import Session
from molehill.views.page import Page


class _Problems(ReportScreen):
    """Lists problems, and offers the editor and the earlier versions to mend them."""

    BINDINGS = [*keys.PROBLEMS]
    own_keys = keys.PROBLEMS

    def __init__(self, setup: Setup, path: Path, session: Session | None) -> None:
        super().__init__(setup, tr("Problems"))
        self.path, self.session = path, session

    def problems(self) -> Sequence[Problem]:
        raise NotImplementedError

    def inputs(self) -> object:
        return self.problems()

    def show_all(self) -> None:
        """Stops hiding the problems in an unwatched part, as the viewer has asked for the file itself."""
        raise NotImplementedError

    def page(self, width: int) -> Page:
        page, problems = Page.of_paragraph(bold(shown_path(self.path.absolute())), width), self.problems()
        if not problems:
            page.paragraph(styled(tr("No problems, and nothing that looks like a slip."), "good"))
        elif problems[0].warning and problems[0].line:
            page.paragraph(dim(tr("These are allowed, but may not be what you meant.")))
        else:
            words = tr("Molehill writes nothing to this file until it is mended, and then goes on by itself.")
            page.paragraph(dim(words))
        for problem in problems:
            page.gap()
            place = tr("line {line}:", line=problem.line) if problem.line else tr("In the file:")
            style = "warn" if problem.warning else "bad"
            page.add(wrap(line(styled(f"{place} ", style), problem.in_full), width, 2))
        if self.session and any(problem.warning and not problem.line for problem in self.session.problems):
            page.gap()
            page.paragraph(dim(tr("Its line shows once you get that far.")))
        return page

    def action_editor(self) -> None:
        with self.showing_errors():
            try:
                edit(self.app, self.path, next((problem.line for problem in self.problems()), None))
            finally:
                self.show_all()

    def action_versions(self) -> None:
        self.app.push_screen(VersionsScreen(self.setup, self.path, self.session))


class ProblemsScreen(_Problems):
    """The problems of the open season, or else its likely slips."""

    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session.setup, session.file.path, session)

    def problems(self) -> Sequence[Problem]:
        return (
            self.session.problems_shown_by(self.setup.keymap.keys_for("mend")) or self.session.derived.slips
        )

    def show_all(self) -> None:
        self.session.refresh()
        self.session.show_problems()

    def applies(self, id: str) -> bool:
        return id not in keys.ids(keys.PROBLEMS) or not self.session.file.is_example


class BrokenFileScreen(_Problems):
    """Stands in for a season that cannot be opened, and opens it once it is mended.

    `watched` is the last episode whose problems may be shown.
    """

    def __init__(self, setup: Setup, path: Path, problems: Sequence[Problem], watched: int) -> None:
        super().__init__(setup, path, None)
        self._problems, self._watched = problems, watched
        self._checked: bytes | None = None
        self._progress = progress_in(path)
        self._unwatched = self._unwatched_problems()

    def _unwatched_problems(self) -> set[Problem]:
        """The problems past where the viewer stopped, unless they have asked for a later episode."""
        if self._progress and self._watched <= max(1, self._progress.episode):
            with suppress(SeasonError):
                last_good = snapshot_of(decode(Versions(self.path).last_seen() or b"", self.path), self.path)
                return unwatched_among(self._problems, read_bytes(self.path), last_good, self._progress)
        return set()

    def show_all(self) -> None:
        self._progress, self._unwatched = None, set()

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_POLLS, self._try_again)

    def problems(self) -> Sequence[Problem]:
        problems = without_spoilers(self._problems, self._watched, blocks=True)
        key = self.setup.keymap.keys_for("mend")
        return [only_its_line(each, key) if each in self._unwatched else each for each in problems]

    def _try_again(self) -> None:
        content = None
        try:
            if (content := read_bytes(self.path)) == self._checked:
                return
            load_snapshot(self.path, self._watched)
        except SeasonError as error:
            self._checked, self._problems = content, error.problems
            self._unwatched = self._unwatched_problems()
            self.redraw()
        else:
            self._checked = content
            self.post_message(OpenSeason(self.path))

    async def action_back(self) -> None:
        await self.app.run_action("picker")
