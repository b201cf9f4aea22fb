"""The kept versions of a season, to restore one."""

from collections import Counter
from pathlib import Path

from molehill.errors import SeasonError
from molehill.season.entries import Entry
from molehill.store.loading import Snapshot, decode, read_bytes, snapshot_of
from molehill.store.season_file import put_back
from molehill.store.versions import Version, Versions
from molehill.text import Cell, Span, counted, dim, line
from molehill.tui import keys
from molehill.tui.screens.report import ReportScreen
from molehill.tui.session import Session
from molehill.views.page import Page
from molehill.views.words import describe


def _snapshot(version: Version, similar: Snapshot | None) -> Snapshot | None:
    try:
        return snapshot_of(decode(read_bytes(version.path), version.path), version.path, similar)
    except SeasonError:
        return None


def _only_in(snapshot: Snapshot, other: Snapshot) -> list[Entry]:
    written = list(map(repr, snapshot.document.log))
    entries = dict(zip(written, snapshot.season.log, strict=True))
    return [entries[text] for text in (Counter(written) - Counter(map(repr, other.document.log))).elements()]


class VersionsScreen(ReportScreen):
    BINDINGS = [*keys.VERSIONS]
    own_keys = keys.VERSIONS

    def __init__(self, path: Path, session: Session | None) -> None:
        super().__init__("Earlier versions")
        self.path, self.session = path, session
        self.versions = Versions(path).newest_first()

    def build(self, tab: str, width: int, height: int) -> Page:
        if not self.versions:
            return Page.saying("No versions are kept yet. Molehill keeps one at every change.", width)
        page = Page.saying(dim("Whatever you restore, the file as it is now is kept here too."), width)
        page.gap()
        snapshots: list[Snapshot | None] = []
        for version in self.versions:
            snapshots.append(_snapshot(version, next(filter(None, reversed(snapshots)), None)))
        rows: list[list[Cell]] = []
        for at, (version, snapshot) in enumerate(zip(self.versions, snapshots, strict=True)):
            size = counted(len(snapshot.season.log), "entry", "entries") if snapshot else ""
            before = next(filter(None, snapshots[at + 1 :]), None)
            rows.append([f"{version.time:%Y-%m-%d %H:%M:%S}", size, self._news(snapshot, before)])
        page.table(["kept at", "", "what was new"], rows, "<><", 2, range(len(rows)))
        return page

    def _news(self, snapshot: Snapshot | None, before: Snapshot | None) -> Cell:
        if not snapshot:
            return Span("a file with problems", "bad")
        if not before:
            return ""
        added, removed = _only_in(snapshot, before), _only_in(before, snapshot)
        if not (added or removed):
            return "settings, comments or order"
        entry, verb = (
            (added or removed)[-1],
            "changed" if added and removed else "added" if added else "deleted",
        )
        if not self.session or entry.episode > self.session.episode:
            return dim(f"{verb} in episode {entry.episode}")
        return line(dim(f"{verb} "), describe(entry), dim(" and more" * (len(added or removed) > 1)))

    def action_restore(self) -> None:
        if self.body.target is None:
            return
        version = self.versions[self.body.target]
        with self.acting():
            content = read_bytes(version.path)
            if self.session:
                self.session.restore(content, f"Restored the version of {version.time:%Y-%m-%d %H:%M:%S}")
                self.app.pop_screen()
            else:
                put_back(self.path, content)
                self.molehill.open_season(self.path)
