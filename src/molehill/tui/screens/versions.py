"""The kept versions of a season, to restore one."""

from pathlib import Path

from molehill.errors import SeasonError
from molehill.store.loading import Snapshot, decode, read_bytes, snapshot_of
from molehill.store.season_file import put_back
from molehill.store.versions import Version, Versions
from molehill.text import Cell, Span, counted, dim
from molehill.tui import keys
from molehill.tui.screens.report import ReportScreen
from molehill.tui.session import Session
from molehill.views.page import Page
from molehill.views.words import describe


class VersionsScreen(ReportScreen):
    BINDINGS = [*keys.VERSIONS]  # noqa: RUF012
    own_keys = keys.VERSIONS

    def __init__(self, path: Path, session: Session | None) -> None:
        super().__init__("Earlier versions")
        self.path, self.session = path, session
        self.versions = Versions(path).newest_first()

    def build(self, tab: str, width: int, height: int) -> Page:
        if not self.versions:
            return Page.saying("No versions are kept yet. Molehill keeps one at every change.", width)
        page = Page.saying(dim("Restoring one is a change like any other: it can be undone."), width)
        page.gap()
        rows, earlier = [], None
        for version in self.versions:
            row, earlier = self._row(version, earlier)
            rows.append(row)
        page.table(["kept at", "", "its last entry"], rows, "<><", 2, range(len(rows)))
        return page

    def _row(self, version: Version, earlier: Snapshot | None) -> tuple[list[Cell], Snapshot | None]:
        when = f"{version.time:%Y-%m-%d %H:%M:%S}"
        try:
            snapshot = snapshot_of(decode(read_bytes(version.path), version.path), version.path, earlier)
        except SeasonError:
            return [when, "", Span("cannot be used", "bad")], earlier
        steps = snapshot.timeline.steps
        on_view = steps and self.session and steps[-1].entry.episode <= self.session.episode
        last = (
            describe(steps[-1].entry)
            if on_view
            else dim(f"in episode {steps[-1].entry.episode}" if steps else "")
        )
        return [when, counted(len(steps), "entry", "entries"), last], snapshot

    def action_restore(self) -> None:
        if self.body.target is None:
            return
        version = self.versions[self.body.target]
        with self.acting():
            content = read_bytes(version.path)
            snapshot_of(decode(content, version.path), version.path)
            if self.session:
                self.session.restore(content, f"Restored the version of {version.time:%Y-%m-%d %H:%M:%S}")
                self.app.pop_screen()
            else:
                put_back(self.path, content)
                self.molehill.open_season(self.path)
