"""One open season and how it is being viewed. The screens read it, and the forms change it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from molehill.engine.game import Game
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, Problem, SeasonError
from molehill.season.entries import KINDS, Entry
from molehill.season.limits import LAST_EPISODE
from molehill.season.model import Season
from molehill.season.names import Roster
from molehill.store import edits
from molehill.store.changes import Target
from molehill.store.places import shown_path
from molehill.store.preferences import remember_season
from molehill.store.season_file import Plan, SeasonFile
from molehill.text import Line, Span, dim, line
from molehill.tui.keys import Keys
from molehill.views.odds_charts import OddsCharts
from molehill.views.standings import by_odds
from molehill.views.words import gist

SECONDS_BETWEEN_LOOKS = 0.4


class Session:
    def __init__(self, file: SeasonFile, keys: Keys, episode: int | None = None) -> None:
        self.file = file
        self.keys = keys
        self.marked: list[str] = []
        self.highlighted = self.season.candidates[0]
        self.chart = "episodes"
        self.sorted_by_odds = False
        self.shows_money = False
        self.hides_odds = False
        self.form_hides_odds = False
        self.just_logged: int | None = None
        self.just_moved: Entry | None = None
        self.notice: Line = []
        self.view(self.season.opening_episode if episode is None else episode)

    @property
    def season(self) -> Season:
        """The whole of it. What is shown comes from `timeline`, which ends at the episode on view."""
        return self.file.snapshot.season

    def view(self, episode: int) -> None:
        self.episode = max(0, min(episode, self.season.last_episode + 1, LAST_EPISODE))
        self.timeline = replay(self.season.until(self.episode), earlier=self.file.snapshot.timeline)
        self.charts = OddsCharts(self.timeline)
        self._slips: tuple[Problem, ...] | None = None
        self.roster = Roster(self.timeline.season.names)
        self.marked = [name for name in self.marked if name in self.timeline.odds]
        if self.highlighted not in self.timeline.odds:
            self.highlighted = self.season.candidates[0]

    def refresh(self) -> bool:
        """Takes in an outside edit. True if there is anything new to show."""
        before, was_waiting = self.file.snapshot, bool(self.file.unsaved)
        if not self.file.refresh():
            return False
        self.view(self.episode)
        if was_waiting and not (self.file.unsaved or self.file.clash):
            self.notice = line(Span("Saved what was waiting.", "good"))
        elif self.file.snapshot is not before:
            self.notice = line("The file changed outside Molehill, and was read again.")
        return True

    @property
    def odds_are_hidden(self) -> bool:
        return self.hides_odds or self.form_hides_odds

    @property
    def slips(self) -> tuple[Problem, ...]:
        if self._slips is None:
            self._slips = tuple(self.file.snapshot.warnings(self.timeline))
        return self._slips

    def rows(self) -> list[str]:
        is_sorted = self.sorted_by_odds and not self.odds_are_hidden
        return by_odds(self.timeline) if is_sorted else list(self.timeline.odds)

    @property
    def chosen(self) -> list[str]:
        """Whom a form is about if no name is typed."""
        return list(self.marked) or [self.highlighted]

    def apply(self, label: str, plan: Plan) -> None:
        """`label` says what was done, as in "Deleted Bo ×2". Raises MolehillError."""
        self._change(lambda: self.file.apply(label, plan), label)

    def toggle_mute(self, place: int) -> None:
        entry, target = self.season.log[place], edits.target_at(self.file.snapshot, place)
        self.apply(
            f"{'Unmuted' if entry.off else 'Muted'} {gist(entry)}", lambda _: edits.toggle_mute(target)
        )

    def restore(self, content: bytes, label: str) -> None:
        self._change(lambda: self.file.restore(label, content), label)

    def undo(self) -> None:
        self._reverse(self.file.undo, "Undone", "undo", "redo")

    def redo(self) -> None:
        self._reverse(self.file.redo, "Redone", "redo", "undo")

    def _reverse(self, reverse: Callable[[], str], done: str, key: str, other_key: str) -> None:
        try:
            self._change(lambda: f"{done}: {reverse()}", way_back=other_key)
        except MolehillError as error:
            skip = f" {self.keys.shown(key)} again passes over this step." * self.file.is_stuck
            raise MolehillError(f"{error}{skip}") from None

    def _change(self, act: Callable[[], str | None], label: str = "", way_back: str = "undo") -> None:
        path = self.file.path
        try:
            self.notice = line(f"{act() or label}. ", dim(f"{self.keys.shown(way_back)} {way_back}es it."))
        except SeasonError as error:
            raise MolehillError(self._refusal(error.problems[0])) from None
        finally:
            self.view(self.episode)
        if self.file.path != path:
            self.moved_house()

    def _refusal(self, problem: Problem) -> str:
        if problem.episode is None:
            return f"Not done: {problem.message}"
        if problem.episode > self.episode:
            return "Not done, as it would break an entry in a later episode. View the last to see which."
        cause = problem.message.split(". ")[0].rstrip(".")
        return f"Not done, as it would break another entry ({problem.entry}): {cause}."

    def moved_house(self) -> None:
        remember_season(self.file.path)
        self.notice = line(self.notice, " " * bool(self.notice), f"Your copy is {shown_path(self.file.path)}")

    def game_before(self, kind: str, target: Target | None) -> Game:
        """Who was in the game just before an entry, or at the place where a new one would go."""
        place = (
            target.near
            if target
            else self.season.place_for(KINDS[kind].model_construct(episode=self.episode))
        )
        for step in reversed(self.timeline.steps):
            if step.place == place and (target or step.entry.episode == self.episode):
                return step.before.game
        return self.timeline.now.game

    def trial(self, entries: Sequence[Entry], instead_of: Target | None) -> Timeline:
        """The odds on view as they would be with these entries. Raises MolehillError."""
        log = self.season.log
        if instead_of:
            start = instead_of.find(self.file.snapshot.document)
        else:
            start = self.season.place_for(entries[0])
        log = (*log[:start], *entries, *log[start + bool(instead_of) :])
        try:
            return replay(replace(self.timeline.season, log=log), earlier=self.timeline)
        except SeasonError as error:
            problem = error.problems[0]
            culprit = int(problem.where[1])
            if start <= culprit < start + len(entries):
                raise MolehillError(problem.message) from None
            other = log[culprit]
            raise MolehillError(
                f"This would break the {other.kind} in episode {other.episode}: {problem.message}"
            ) from None
