"""The form that starts a season from a fan's spreadsheet."""

from collections.abc import Callable
from pathlib import Path

from molehill.importing.readings import NONE_FITS, READINGS, SeveralReadings
from molehill.importing.season import RATIO, TASKS, import_sheet
from molehill.language import N_, number, tr
from molehill.season import typed
from molehill.season.fields import read_episode
from molehill.season.values import read_ratio
from molehill.store.loading import load
from molehill.store.spoilers import Progress, remember_progress
from molehill.text import Cell, bold, dim, line, styled
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.files import PathField
from molehill.tui.forms.form import Rows, show
from molehill.tui.forms.new_season import StartsASeason
from molehill.tui.forms.panel import Outcome


class ImportForm(StartsASeason):
    """The form for an import. Enter shows what was understood, and Enter again starts the season."""

    verb = N_("go on")

    def __init__(self, open_season: Callable[[Path], None]) -> None:
        super().__init__(tr("Import a spreadsheet"), open_season)
        self.file = PathField(hint=tr("type the path of a .csv, .xlsx or .ods file, or drag it here"))
        self.ratio = Field("ratio", tr("Each m is ×"), hint=number(RATIO), columns=6)
        self.tasks = Field("tasks", tr("Tasks in an episode"), hint=str(TASKS), columns=4)
        self.tab = Field("tab", tr("Sheet"), hint=tr("if there are several"))
        self.watched = Field("watched", tr("Watched up to episode"))
        self.reading = Choice("reading", tr("Read as"), {}, None)
        # The sheet that fits several readings, and why.
        self._in_doubt: tuple[object, SeveralReadings | None] = (None, None)
        self._answer: str | None = None
        self._last_read: object = None
        self._may_spoil = False
        self._understood: tuple[object, list[str]] = (None, [])

    def rows(self) -> Rows:
        return [
            [self.file],
            [self.ratio, self.tasks, self.tab],
            [self.reading],
            [self.watched],
            [self.folder],
        ]

    def align_fields(self) -> None:
        super().align_fields()
        if self._last_read not in (None, self._sheet):
            self._last_read, self._may_spoil = None, False
            self.watched.put("")
        show(self.watched, self._may_spoil)
        show(self.reading, is_in_doubt := self._in_doubt[0] == self._sheet)
        if not is_in_doubt:
            self.reading.chosen = None

    @property
    def _sheet(self) -> object:
        return self.file.text, self.tab.text

    @property
    def _asked(self) -> object:
        return self._sheet, self.ratio.text, self.tasks.text, self.watched.text, self.reading.chosen

    def preview(self) -> list[Cell]:
        if self._understood[0] == self._asked:
            return [*self._understood[1], styled(tr("Enter again starts this season."), "accent")]
        is_open = self.reading.chosen is None or self.reading.chosen != self._answer
        if self.reading in self.stops and is_open and (doubt := self._in_doubt[1]):
            meanings = [self._meaning_of(option, meaning) for option, meaning in doubt.options.items()]
            how = tr("Press Enter.") if self.reading.chosen else tr("Choose with ← and →.")
            return [doubt.cause, *meanings, styled(f"{how} {tr(NONE_FITS)}", "accent")]
        if self._may_spoil:
            return [tr("The sheet says who left. Type the last episode that you have watched, or 0.")]
        return [dim(tr("Candidates with m, k and x, ticks, points, standings, or whom they suspect."))]

    def _meaning_of(self, option: str, meaning: str) -> Cell:
        word = self.reading.options[option]
        is_open = self.reading.chosen in (None, option)
        return line(bold(word), ": ", meaning) if is_open else dim(f"{word}: {meaning}")

    def submit(self) -> Outcome:
        ratio = read_ratio(self.ratio.text or self.ratio.hint)
        tasks = typed.whole(self.tasks.text) if self.tasks.text else None
        watched = read_episode(self.watched.text) if self.watched.text else None
        try:
            imported = import_sheet(
                self.file.path,
                ratio,
                tasks,
                self.tab.text or None,
                watched=watched,
                read_as=self.reading.chosen,
            )
        except SeveralReadings as doubt:
            self._in_doubt = self._sheet, doubt
            self.reading.options = {option: tr(READINGS[option][0]) for option in doubt.options}
            self.reading.chosen = next(iter(doubt.options)) if len(doubt.options) == 1 else None
            self._answer = None
            self.follow_season()
            self.go_to(self.reading)
            return self
        self._last_read = self._sheet
        self._answer, self._may_spoil = self.reading.chosen, imported.has_events
        if self._may_spoil and watched is None:
            self.follow_season()
            self.go_to(self.watched)
            return self
        if self._understood[0] != self._asked:
            self._understood = self._asked, imported.summary
            self.follow_season()
            return self

        def save(path: Path) -> None:
            imported.save(path)
            if watched is not None:
                remember_progress(path, season := load(path), Progress().through(season.until(watched)))

        self.start(self.file.path.stem, save)
        return None
