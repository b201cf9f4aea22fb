"""The kept versions of a season, to restore one."""

from collections import Counter
from pathlib import Path

from molehill.errors import SeasonError
from molehill.language import tr, trn
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.store.loading import Snapshot, decode, read_bytes, snapshot_of
from molehill.store.saving.season_file import put_back
from molehill.store.saving.versions import Version, Versions
from molehill.text import Cell, dim, fill, styled
from molehill.tui import keys
from molehill.tui.keymap import Setup
from molehill.tui.screens.base import OpenSeason
from molehill.tui.screens.reports.report import ReportScreen
from molehill.tui.session import Session
from molehill.views.entries import describe
from molehill.views.page import Page
from molehill.views.words import episode_title

_TIME = "%Y-%m-%d %H:%M:%S"


class VersionsScreen(ReportScreen):
    """Lists the versions with what was new in each. There is no session if the file is broken."""

    BINDINGS = [*keys.VERSIONS]
    own_keys = keys.VERSIONS

    def __init__(self, setup: Setup, path: Path, session: Session | None) -> None:
        super().__init__(setup, tr("Earlier versions"))
        self.path, self.session = path, session
        self.versions = Versions(path).newest_first()

    def page(self, width: int) -> Page:
        page = Page(width)
        if not self.versions:
            page.paragraph(tr("No versions are kept yet. Molehill keeps one at every change."))
            return page
        page.paragraph(dim(tr("Whatever you restore, the file as it is now is kept here too.")))
        page.gap()
        snapshots: list[Snapshot | None] = []
        for version in self.versions:
            snapshots.append(_snapshot(version, next(filter(None, reversed(snapshots)), None)))
        rows: list[list[Cell]] = []
        for at, (version, snapshot) in enumerate(zip(self.versions, snapshots, strict=True)):
            size = trn("{count:,} entry", "{count:,} entries", len(snapshot.season.log)) if snapshot else ""
            before = next(filter(None, snapshots[at + 1 :]), None)
            when = version.time.strftime(_TIME) + " ★" * (version.mark == "held")
            rows.append([when, size, self._news(snapshot, before)])
        page.table([tr("kept at"), "", tr("what was new")], rows, "<><", 2, range(len(rows)))
        if any(version.mark == "held" for version in self.versions):
            page.paragraph(dim(tr("★ is kept for good, as it may have something that the file has lost.")))
        return page

    def _last_to_show(self, season: Season) -> int:
        """The last episode on view in which a version has no event that the viewer has not seen."""
        if not self.session:
            return -1
        unwatched = (season.log[place].episode - 1 for place in self.session.progress.unwatched(season))
        return min([self.session.episode, *unwatched])

    def _news(self, snapshot: Snapshot | None, before: Snapshot | None) -> Cell:
        """What a version changed in the one before, without giving an unwatched entry away."""
        if not snapshot:
            return styled(tr("a file with problems"), "bad")
        if not before:
            return ""
        added, removed = _only_in(snapshot, before), _only_in(before, snapshot)
        if not (added or removed):
            return tr("settings, comments or order")
        entry, season = (added[-1], snapshot.season) if added else (removed[-1], before.season)
        is_on_view = entry.episode <= self._last_to_show(season)
        what = describe(entry, season) if is_on_view else dim(episode_title(season, entry.episode))
        if (count := len(added or removed)) > 1:
            what = fill(tr("{entry} and {count} more"), "dim", entry=what, count=count - 1)
        if added and removed:
            return fill(tr("changed: {entry}"), "dim", entry=what)
        return fill(tr("added: {entry}") if added else tr("deleted: {entry}"), "dim", entry=what)

    async def action_restore(self) -> None:
        await self.built()
        if self.body.target is None:
            return
        version = self.versions[self.body.target]
        with self.showing_errors():
            content = read_bytes(version.path)
            if self.session:
                label = tr("Restored the version of {time}", time=version.time.strftime(_TIME))
                self.session.restore(content, label)
                self.app.pop_screen()
            else:
                put_back(self.path, content)
                self.post_message(OpenSeason(self.path))


def _snapshot(version: Version, similar: Snapshot | None) -> Snapshot | None:
    """A version as a season, or None if it has problems. `similar` saves parsing what they share."""
    try:
        return snapshot_of(decode(read_bytes(version.path), version.path), version.path, similar)
    except SeasonError:
        return None


def _only_in(snapshot: Snapshot, other: Snapshot) -> list[Entry]:
    """The entries of `snapshot` that `other` lacks."""
    written = list(map(repr, snapshot.document.log))
    entries = dict(zip(written, snapshot.season.log, strict=True))
    return [entries[text] for text in (Counter(written) - Counter(map(repr, other.document.log))).elements()]
