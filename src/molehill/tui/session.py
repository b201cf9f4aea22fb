"""One open season and how it is being viewed. The screens read it, and the forms change it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from molehill.engine.replay import chance_of, replay
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, Problem, SeasonError, without_spoilers
from molehill.language import N_, tr, trn
from molehill.season.entries import Entry
from molehill.season.limits import LAST_EPISODE
from molehill.season.model import Season
from molehill.season.roster import Roster
from molehill.store.loading import Snapshot
from molehill.store.saving.losses import has_another_cast
from molehill.store.saving.season_file import SeasonFile
from molehill.store.spoilers import (
    Progress,
    changes_events,
    events_logged,
    only_its_line,
    progress_in,
    remember_progress,
    unwatched_among,
)
from molehill.store.text.document import Document
from molehill.store.text.edits import Edit
from molehill.system import preferences
from molehill.system.folders import shown_path
from molehill.text import Cell, dim, line, styled
from molehill.tui.keymap import Setup
from molehill.views.entries import gist
from molehill.views.odds.table import by_odds

if TYPE_CHECKING:
    from molehill.analysis.scoring.learn import Lesson
    from molehill.views.odds.charts import ChartView, OddsCharts

SECONDS_BETWEEN_LOOKS = 0.4


class _Sight:
    """What follows from the odds on view, each worked out when it is first needed."""

    def __init__(self, timeline: Timeline, file: SeasonFile) -> None:
        self.timeline, self._snapshot = timeline, file.snapshot

    @cached_property
    def charts(self) -> "OddsCharts":
        from molehill.views.odds.charts import OddsCharts

        return OddsCharts(self.timeline)

    @cached_property
    def slips(self) -> tuple[Problem, ...]:
        return tuple(self._snapshot.warnings(self.timeline.face_value))

    @cached_property
    def roster(self) -> Roster:
        from molehill.store.lines.scenes import roster_with_groups

        return roster_with_groups(self.timeline.season, self.timeline.episode)


class Session:
    def __init__(self, file: SeasonFile, setup: Setup, episode: int | None = None) -> None:
        self.file, self.setup, self.keymap = file, setup, setup.keymap
        self.marked: list[str] = []
        self.highlighted = self.season.candidates[0]
        self.chart = ""
        self.at_face_value = False
        self.sorted_by_odds = False
        self.shows_money = False
        self.hides_odds = False
        self.form_hides_odds = False
        self.notice: Cell = ""
        self.episode = self._furthest_asked = -1
        self.has_unwatched = False
        self.named_task: str | None = None
        # How many changes there were to undo when that task was named.
        self._named_after = -1
        # The earlier episode in which the answers that are being logged were given.
        self.given_in: int | None = None
        # What the viewer's finished seasons say about each tag, once that has been worked out.
        self.lessons: dict[str, Lesson] | None = None
        self._chance: Timeline | None = None
        known = None if file.is_example else progress_in(file.path, self.season, file.season_last_time)
        self.progress = self._remembered = known or Progress()
        self._last_viewed = file.snapshot
        self._asked_for = () if episode is None else file.problems
        self._unwatched_problems: set[Problem] = set()
        self.watches_along = episode is None and file.is_example and self._is_for_watching_along
        if episode is None and known and known.stops_short_of(self.season):
            self.view(max(1, known.episode))
            self.notice = "" if self.has_unwatched else tr("The file goes on past where you stopped.")
        elif self.watches_along:
            self.progress = Progress(1)
            self.view(1)
        elif episode is None and file.snapshot.sound_until is not None:
            # What could not be read may hold the reveal, so this may be a finished season.
            self.watch(max(1, self.progress.episode))
        else:
            self.watch(
                self.season.opening_episode if episode is None else min(episode, self.season.last_episode + 1)
            )
        self.highlighted = self.timeline.leaders[0]

    @property
    def season(self) -> Season:
        """The whole of it. What is shown comes from `timeline`, which ends at the episode on view."""
        return self.file.snapshot.season

    @property
    def _is_for_watching_along(self) -> bool:
        """A whole season with nothing in it but who left. Each episode then opens before its exit."""
        return bool(self.season.reveal) and all(entry.role == "rule" for entry in self.season.log)

    @property
    def last_played(self) -> Timeline:
        """The odds on view, or those of the episode before while this one is still empty."""
        steps = self.timeline.steps
        if not steps or steps[-1].entry.episode == self.episode:
            return self.timeline
        season = self.timeline.season.until(steps[-1].entry.episode)
        return replace(self.timeline, season=season)

    def watch(self, episode: int) -> None:
        """Views an episode, with all that the file has of it."""
        self.progress = self.progress.through(self.season.until(min(episode, self._last_readable)))
        self.view(episode)

    def go_to(self, episode: int) -> None:
        """Goes where the viewer asks. One step on from an episode with an unwatched part shows that part."""
        has_more = self.has_unwatched or any(
            problem.hidden_before == self.episode for problem in self._unwatched_problems
        )
        if (
            self.watches_along
            and not has_more
            and self.progress.episode < episode <= self.season.last_episode
        ):
            self.progress = self.progress._replace(episode=episode)
            self.view(episode)
        elif episode > self.episode and (has_more or episode > self.progress.episode):
            self.show_problems()
            self.watch(self.episode if has_more else episode)
        else:
            self.view(episode)

    def show_problems(self) -> None:
        """Those that the file has now are told in full, also if they lie in an unwatched part."""
        self._asked_for, self._unwatched_problems = self.file.problems, set()

    @property
    def _last_readable(self) -> int:
        return LAST_EPISODE if self.file.snapshot.sound_until is None else self.file.snapshot.sound_until

    def view(self, episode: int) -> None:
        """Views an episode as far as it has been watched."""
        file, snapshot = self.file, self.file.snapshot
        if self._holds_another_season():
            known = progress_in(file.path, self.season)
            self.progress = known or Progress()
            if known and known.stops_short_of(self.season):
                episode = min(episode, max(1, known.episode))
        self._last_viewed = snapshot
        self._furthest_asked = max(self._furthest_asked, episode)
        last = self.season.last_episode + 1 if self.season.reveal else LAST_EPISODE
        episode = max(0, min(episode, last, self._last_readable))
        if episode != self.episode:
            self.episode, self.named_task, self.given_in = episode, None, None
        season = self.season.until(episode)
        unwatched = self.progress.unwatched(season)
        self.has_unwatched = bool(unwatched)
        if not unwatched:
            self.progress = self.progress.through(season)
        unasked = [problem for problem in file.problems if problem not in self._asked_for]
        self._unwatched_problems = unwatched_among(unasked, file.content_on_disk, snapshot, self.progress)
        self.timeline = replay(season.hiding(unwatched), earlier=snapshot.timeline)
        if not self.at_face_value:
            self.timeline = self._chance = chance_of(self.timeline, self._chance)
        self.sight = _Sight(self.timeline, self.file)
        self.marked = [name for name in self.marked if name in self.timeline.odds]
        if self.highlighted not in self.timeline.odds:
            self.highlighted = self.season.candidates[0]

    def _holds_another_season(self) -> bool:
        """Than when it was last viewed. Each has its own progress."""
        before, now = self._last_viewed, self.file.snapshot
        is_same_cast = before.season.candidates == now.season.candidates
        return not is_same_cast and has_another_cast(before.document, now.document)

    def remember(self) -> None:
        """Notes that this season was open, and how far the viewer has watched it."""
        self._remembered = self.progress
        if not self.file.is_example:
            preferences.remember_season(self.file.path)
            remember_progress(self.file.path, self.season, self.progress)

    def refresh(self) -> bool:
        """Takes in an outside edit. True if there is anything new to show."""
        file = self.file
        before, was_waiting = file.snapshot, file.unsaved
        if not file.refresh():
            return False
        self.view(self.episode)
        if was_waiting and not (file.unsaved or file.clash or file.damage):
            self.notice = styled(tr("Saved what was waiting."), "good")
        elif file.snapshot is before:
            pass
        elif file.damage or self.has_unwatched:
            self.notice = ""
        elif self.season.last_episode > max(before.season.last_episode, self.progress.episode):
            self.notice = tr("The file goes on past where you stopped.")
        else:
            self.notice = tr("The file changed outside Molehill, and was read again.")
        return True

    def switch_face_value(self) -> None:
        self.at_face_value = not self.at_face_value
        self.view(self.episode)

    @property
    def problems(self) -> list[Problem]:
        return self.problems_shown_by(self.keymap.shown("later_episode"))

    def problems_shown_by(self, key: str) -> list[Problem]:
        """What is wrong with the file, as far as the viewer has asked to see. That `key` asks for more."""
        problems = without_spoilers(self.file.problems, self._furthest_asked)
        return [only_its_line(each, key) if each in self._unwatched_problems else each for each in problems]

    @property
    def odds_are_hidden(self) -> bool:
        return self.hides_odds or self.form_hides_odds

    def rows(self) -> list[str]:
        is_sorted = self.sorted_by_odds and not self.odds_are_hidden
        left = self.timeline.now.game.left
        as_listed = sorted(self.timeline.odds, key=lambda name: (name in left, -left.get(name, 0)))
        return by_odds(self.timeline) if is_sorted else as_listed

    def highlight_next(self, by: int) -> None:
        names = self.rows()
        self.highlighted = names[(names.index(self.highlighted) + by) % len(names)]

    @property
    def chosen(self) -> list[str]:
        """Whom a form is about if no name is typed."""
        return list(self.marked) or [self.highlighted]

    @property
    def chart_on_view(self) -> str:
        kinds = self.sight.charts.kinds()
        return self.chart if self.chart in kinds else kinds[0]

    def next_chart(self) -> None:
        kinds = self.sight.charts.kinds()
        self.chart = kinds[(kinds.index(self.chart_on_view) + 1) % len(kinds)]

    def chart_view(self, cursor: int | None = None) -> "ChartView":
        from molehill.views.odds.charts import ChartView

        return ChartView(self.highlighted, tuple(self.marked), self.setup.ascii_only, cursor)

    @property
    def task(self) -> str:
        """The one that new entries belong to: as it was last named, or else as the log has it."""
        if self.named_task is not None:
            return self.named_task
        for step in reversed(self.timeline.steps):
            if step.entry.episode != self.episode or step.entry.can_end_episode or step.entry.reveals_mole:
                break
            if step.entry.task or step.entry.role == "judgement":
                return step.entry.task
        return ""

    def name_task(self, task: str) -> None:
        self.named_task, self._named_after = task, len(self.file.done)

    def gist(self, entry: Entry) -> str:
        return gist(entry, self.season)

    def apply(self, label: str, edit: Edit) -> None:
        """`label` says what was done, as in "Deleted Bo ×2". Raises MolehillError."""
        before = self.file.snapshot

        def as_watched(now: Snapshot) -> Document:
            nonlocal before
            before, unwatched = now, self.progress.unwatched(now.season.until(self.episode))
            document = edit(now._replace(unwatched=tuple(unwatched)))
            # Refusing only the events that clash with the hidden ones would tell what those are.
            if unwatched and changes_events(now.document, document):
                raise MolehillError(self._watch_first)
            return document

        def act() -> None:
            self.file.apply(label, as_watched)
            self._count_as_seen(since=before)

        self._change(act, label)

    def restore(self, content: bytes, label: str) -> None:
        self._change(lambda: self.file.restore(label, content), label)

    def undo(self) -> str:
        """Says what it undid. Naming a task is a step too, until an entry follows."""
        if self.named_task and self._named_after == len(self.file.done) and not self.file.damage:
            done = tr("Undone: {change}", change=tr("Task: {task}", task=self.named_task))
            self.named_task, self.notice = None, f"{done}."
            return done
        self._reverse(lambda: tr("Undone: {change}", change=self.file.undo()), "undo", "redo")
        count = self.file.left_behind
        if count or self.file.may_lack_more:
            words = (
                trn("{count} change no longer fits.", "{count} changes no longer fit.", count)
                if count
                else tr("That save was from long ago, so older edits and deletions may stay undone.")
            )
            self.notice = line(styled(f"{words} {self.where_versions_are} ", "warn"), self.notice)
        return tr("Undone: {change}", change=self.file.undone[-1].label)

    def redo(self) -> str:
        self._reverse(lambda: tr("Redone: {change}", change=self.file.redo()), "redo", "undo")
        return tr("Redone: {change}", change=self.file.done[-1].label)

    def _reverse(self, reverse: Callable[[], str], key: str, other_key: str) -> None:
        try:
            self._change(reverse, way_back=other_key)
        except MolehillError as error:
            if not self.file.is_stuck:
                raise
            hint = tr("{key} again passes over this step.", key=self.keymap.shown(key))
            raise MolehillError(str(error), f"{hint} {self.where_versions_are}") from None

    @property
    def where_versions_are(self) -> str:
        return tr("{keys} has the file as it was.", keys=self.keymap.shown("menu", "versions"))

    def _change(self, act: Callable[[], str | None], label: str = "", way_back: str = "undo") -> None:
        self.refresh()
        path = self.file.path
        how = {"undo": N_("{key} undoes it."), "redo": N_("{key} redoes it.")}[way_back]
        try:
            self.notice = line(f"{act() or label}. ", dim(tr(how, key=self.keymap.shown(way_back))))
        except SeasonError as error:
            raise MolehillError(self._refusal(error.problems[0])) from None
        finally:
            self.view(self.episode)
        if self.file.path != path:
            self.announce_copy()
        elif self.progress != self._remembered:
            self.remember()

    def _count_as_seen(self, since: Snapshot) -> None:
        """What the viewer logs is no news to them, and shows that they have got to this episode."""
        logged = events_logged(since, self.file.snapshot, self.progress)
        episode = max(self.progress.episode, min(self.episode, self.season.last_episode))
        self.progress = Progress(episode, self.progress.seen | logged)

    @property
    def _watch_first(self) -> str:
        words = tr("The file has more of this episode than you have seen. {key} shows it; do that first.")
        return words.format(key=self.keymap.shown("later_episode"))

    def _refusal(self, problem: Problem) -> str:
        if problem.episode is None:
            return tr("Not done: {problem}", problem=problem.message)
        if problem.episode == self.episode and self.has_unwatched:
            return self._watch_first
        if problem.episode > self.episode:
            return tr("Not done, as it would break an entry in a later episode. View the last to see which.")
        return tr(
            "Not done, as it would break another entry ({entry}): {cause}",
            entry=problem.entry,
            cause=problem.cause,
        )

    def announce_copy(self) -> None:
        """For when the season has gone on in another file."""
        self.remember()
        where = tr("Your copy is {file}", file=shown_path(self.file.path))
        self.notice = line(self.notice, " ", where) if self.notice else where
