"""What is on view of an open season: the episode, as far as it has been watched, and the viewer's choices."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from molehill.engine.replay import chance_of, replay
from molehill.engine.timeline import Timeline
from molehill.errors import Problem, without_spoilers
from molehill.language import tr
from molehill.season.entries import Entry
from molehill.season.limits import LAST_EPISODE
from molehill.season.model import Season
from molehill.season.roster import Roster
from molehill.store.library import finished_seasons
from molehill.store.saving.losses import has_another_cast
from molehill.store.saving.season_file import SeasonFile
from molehill.store.spoilers import (
    Progress,
    only_its_line,
    progress_in,
    remember_progress,
    unwatched_among,
    where_to_open,
)
from molehill.system import preferences
from molehill.text import Cell, styled
from molehill.tui.keymap import Setup
from molehill.views.entries import gist
from molehill.views.odds.table import by_odds

if TYPE_CHECKING:
    from molehill.analysis.scoring.learn import Lesson
    from molehill.lines.scene import Scene
    from molehill.store.lines.scenes import LogPlace
    from molehill.views.odds.charts import ChartView, OddsCharts

SECONDS_BETWEEN_POLLS = 0.4


class SeasonView:
    """A season's file, cut at the episode on view and at the first event that the viewer has not seen."""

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
        # The task that the viewer has named, until the log has an entry of it.
        self.named_task: str | None = None
        # The earlier episode in which the answers that are being logged were given.
        self.given_in: int | None = None
        # What the viewer's finished seasons say about each tag, once that has been worked out.
        self.lessons: dict[str, Lesson] | None = None
        self._chance: Timeline | None = None
        known = None if file.is_example else progress_in(file.path, self.season, file.season_last_time)
        self.progress = self._remembered = known or Progress()
        self._last_viewed = file.snapshot
        self._problems_asked_for = () if episode is None else file.problems
        self._unwatched_problems: set[Problem] = set()
        self.watches_along = episode is None and file.is_example and self._is_for_watching_along
        if episode is None:
            self._pick_up(known)
        else:
            self.watch(min(episode, self.season.last_episode + 1))
        self.highlighted = self.timeline.leaders[0]

    def _pick_up(self, known: Progress | None) -> None:
        """Opens where the viewer stopped, or else where that spoils nothing."""
        opening = where_to_open(self.season, known)
        if opening.is_resumed:
            self.view(opening.episode)
            self.notice = "" if self.has_unwatched else tr("The file goes on past where you stopped.")
        elif self.watches_along:
            self.progress = Progress(1)
            self.view(1)
        elif self.file.snapshot.sound_until is not None:
            # What could not be read may hold the reveal, so this may be a finished season.
            self.watch(max(1, self.progress.episode))
        else:
            self.watch(opening.episode)

    @property
    def season(self) -> Season:
        """The whole season. What is shown comes from `timeline`, which ends at the episode on view."""
        return self.file.snapshot.season

    @property
    def watched_season(self) -> Season:
        """The whole season, or only what is on view while this episode has an unwatched part."""
        return self.timeline.season if self.has_unwatched else self.season

    @property
    def _is_for_watching_along(self) -> bool:
        """Whether it is a whole season with nothing but who left. Each episode then opens before its exit."""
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
        is_new = self.progress.episode < episode <= self.season.last_episode
        if self.watches_along and is_new and not has_more:
            self.progress = self.progress._replace(episode=episode)
            self.view(episode)
        elif episode > self.episode and (has_more or episode > self.progress.episode):
            self.show_problems()
            self.watch(self.episode if has_more else episode)
        else:
            self.view(episode)

    def show_problems(self) -> None:
        """Lets the file's present problems be told in full, also those in an unwatched part."""
        self._problems_asked_for, self._unwatched_problems = self.file.problems, set()

    @property
    def _last_readable(self) -> int:
        return LAST_EPISODE if self.file.snapshot.sound_until is None else self.file.snapshot.sound_until

    def view(self, episode: int) -> None:
        """Views an episode as far as it has been watched."""
        file, snapshot = self.file, self.file.snapshot
        if self._holds_another_season():
            # Each season has its own progress.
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
        unasked = [problem for problem in file.problems if problem not in self._problems_asked_for]
        self._unwatched_problems = unwatched_among(unasked, file.content_on_disk, snapshot, self.progress)
        self.timeline = replay(season.hiding(unwatched), earlier=snapshot.timeline)
        if not self.at_face_value:
            self.timeline = self._chance = chance_of(self.timeline, self._chance)
        self.derived = Derived(self)
        self.marked = [name for name in self.marked if name in self.timeline.odds]
        if self.highlighted not in self.timeline.odds:
            self.highlighted = self.season.candidates[0]

    def _holds_another_season(self) -> bool:
        """Whether another season has been put in the file since it was last viewed."""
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
        return self.problems_shown_by(self.keymap.keys_for("later_episode"))

    def problems_shown_by(self, key: str) -> list[Problem]:
        """What is wrong with the file, as far as the viewer has asked to see. That `key` asks for more."""
        problems = without_spoilers(self.file.problems, self._furthest_asked)
        return [only_its_line(each, key) if each in self._unwatched_problems else each for each in problems]

    @property
    def odds_are_hidden(self) -> bool:
        return self.hides_odds or self.form_hides_odds

    def rows(self) -> list[str]:
        """The names in the order of the candidates' pane."""
        if self.sorted_by_odds and not self.odds_are_hidden:
            return by_odds(self.timeline)
        left = self.timeline.now.game.left
        return sorted(self.timeline.odds, key=lambda name: (name in left, -left.get(name, 0)))

    def highlight_next(self, by: int) -> None:
        names = self.rows()
        self.highlighted = names[(names.index(self.highlighted) + by) % len(names)]

    @property
    def chosen(self) -> list[str]:
        """Whom a form is about if no name is typed."""
        return list(self.marked) or [self.highlighted]

    @property
    def chart_on_view(self) -> str:
        kinds = self.derived.charts.kinds()
        return self.chart if self.chart in kinds else kinds[0]

    def next_chart(self) -> None:
        kinds = self.derived.charts.kinds()
        self.chart = kinds[(kinds.index(self.chart_on_view) + 1) % len(kinds)]

    def chart_view(self, cursor: int | None = None) -> "ChartView":
        from molehill.views.odds.charts import ChartView

        return ChartView(self.highlighted, tuple(self.marked), self.setup.ascii_only, cursor)

    @property
    def task(self) -> str:
        """The task that new entries belong to: as it was last named, or else as the log has it."""
        if self.named_task is not None:
            return self.named_task
        for step in reversed(self.timeline.steps):
            if step.entry.episode != self.episode or step.entry.can_end_episode or step.entry.reveals_mole:
                break
            if step.entry.task or step.entry.role == "judgement":
                return step.entry.task
        return ""

    def gist(self, entry: Entry) -> str:
        """An entry in a few words."""
        return gist(entry, self.season)

    def log_place(self, place: int | None = None) -> "LogPlace":
        """Where the entry at `place` is, or else where a new one goes."""
        from molehill.store.lines.scenes import LogPlace

        season = self.timeline.season
        if place is None:
            episode, place = self.episode, season.new_place(self.episode)
        else:
            episode = season.log[place].episode
        return LogPlace(season, episode, place, self.file.path, self.timeline)

    def other_finished_seasons(self) -> dict[Path, Season]:
        """The viewer's other seasons of the show that they have watched to the end. It reads their files."""
        listed = finished_seasons(self.file.snapshot)
        return {each.path: each.season for each in listed if each.season and not each.season.is_question}


class Derived:
    """What follows from the odds on view, each worked out when it is first needed.

    A new one is made whenever those odds may have changed, so it also serves as a key for other caches.
    """

    def __init__(self, view: "SeasonView") -> None:
        self._view, self._timeline, self._snapshot = view, view.timeline, view.file.snapshot

    @cached_property
    def charts(self) -> "OddsCharts":
        from molehill.views.odds.charts import OddsCharts

        return OddsCharts(self._timeline)

    @cached_property
    def slips(self) -> tuple[Problem, ...]:
        return tuple(self._snapshot.warnings(self._timeline.face_value))

    @cached_property
    def roster(self) -> Roster:
        """The names, the sets, and the groups of the latest splits."""
        from molehill.store.lines.scenes import roster_with_groups

        return roster_with_groups(self._timeline.season, self._timeline.episode)

    @cached_property
    def scene(self) -> "Scene":
        """What the text of a new entry is read against."""
        return self._view.log_place().scene
