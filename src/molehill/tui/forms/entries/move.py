"""The form that moves an entry to another episode, alone or with all that follows it."""

from contextlib import suppress

from molehill.engine.steps import Step
from molehill.errors import BadValue
from molehill.language import N_, tr, trn
from molehill.season.entries.game import is_counted_test
from molehill.season.fields import read_episode
from molehill.store.text import edits
from molehill.text import Cell, styled
from molehill.tui.editing import target_at
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Form, Rows
from molehill.tui.forms.panel import EntryMoved
from molehill.tui.session import Session
from molehill.views.entries import describe
from molehill.views.words import episode_title


class MoveForm(Form):
    """Asks for the episode, and whether the entries that follow go along."""

    verb = N_("move")
    arrows = N_("choose")

    def __init__(self, session: Session, step: Step) -> None:
        wording = session.season.wording
        super().__init__(wording.tr("Move to another episode"))
        self.session, self.target, self.entry = session, target_at(session, step.place), step.entry
        hint = tr("now {episode}", episode=step.entry.episode)
        self.episode = Field("episode", wording.tr("Episode"), hint=hint)
        self._places = edits.following(session.season, step.place)
        # The number that the arrows picked. They leave one that was typed alone, if there is more to choose.
        self._picked = ""
        self._followers = len(self._places) - 1
        along = trn("with the entry after it", "with the {count} entries after it", self._followers)
        self.extent = Choice("extent", tr("Move it"), {"alone": tr("alone"), "with": along}, "alone")

    def rows(self) -> Rows:
        return [[self.episode], [self.extent]] if self._followers else [[self.episode]]

    def preview(self) -> list[Cell]:
        return [describe(self.entry, self.session.season), styled(self._second_test(), "warn")]

    def _second_test(self) -> str:
        """A warning if the move would give an episode a second test."""
        season, places = self.session.season, self._places[: None if self.extent.chosen == "with" else 1]
        with suppress(BadValue):
            episode = read_episode(self.episode.text)
            there = (entry for entry in season.log if entry.episode == episode != self.entry.episode)
            if any(is_counted_test(season.log[at]) for at in places) and any(map(is_counted_test, there)):
                return tr("Episode {episode} had its test already.", episode=episode)
        return ""

    def action_adjust(self, by: int) -> None:
        is_typed = self.episode.text not in ("", self._picked)
        if self.focused is self.extent or (is_typed and self._followers):
            self.extent.action_step(by)
            return
        now = self.entry.episode
        with suppress(BadValue):
            now = read_episode(self.episode.text)
        self._picked = str(max(0, now + by))
        self.episode.put(self._picked)

    def submit(self) -> None:
        if not self.episode.text:
            raise BadValue(tr("Type the number, or pick it with ↑ and ↓."))
        session, episode, along = self.session, read_episode(self.episode.text), self.extent.chosen == "with"
        if episode == self.entry.episode:
            raise BadValue(tr("It is there already."), tr("Type another number."))
        what = session.gist(self.entry)
        what = tr("{entry} and {count} more", entry=what, count=self._followers) if along else what
        # Going on to an episode that held nothing before spoils nothing.
        goes_along = along and episode == session.season.last_episode + 1
        where = episode_title(session.season, episode).lower()
        label = tr("Moved {entry} to {episode}", entry=what, episode=where)
        session.apply(label, lambda now: edits.move_to_episode(now, self.target, episode, along))
        if goes_along:
            session.view(episode)
            session.remember()
        self.post_message(EntryMoved(self.entry.model_copy(update={"episode": episode})))
