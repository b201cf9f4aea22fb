"""The form that moves an entry to another episode."""

from molehill.season.fields import read_episode
from molehill.store import edits
from molehill.store.changes import Target
from molehill.text import Line
from molehill.tui.forms.fields import Text
from molehill.tui.forms.form import Form, Outcome, Rows
from molehill.tui.session import Session
from molehill.views.words import describe, gist


class MoveForm(Form):
    title = "Move to another episode"
    verb = "move"
    arrows = "episode"

    def __init__(self, session: Session, target: Target) -> None:
        super().__init__()
        self.session, self.target, self.entry = session, target, session.season.log[target.near]
        self.episode = Text("Episode", hint=f"now {self.entry.episode}")

    def rows(self) -> Rows:
        return [[self.episode]]

    def preview(self) -> list[Line]:
        return [describe(self.entry)]

    def adjust(self, by: int) -> None:
        now = (
            int(self.episode.text)
            if self.episode.text.isdecimal() and len(self.episode.text) < 4
            else self.entry.episode
        )
        self.episode.set(str(max(0, now + by)))

    def submit(self) -> Outcome:
        if not self.episode.text:
            raise ValueError("Type the episode, or pick it with ↑ and ↓.")
        episode = read_episode(self.episode.text)
        if episode != self.entry.episode:
            self.session.apply(
                f"Moved {gist(self.entry)} to episode {episode}",
                lambda now: edits.move_to_episode(now, self.target, episode),
            )
            self.session.just_moved = self.entry.model_copy(update={"episode": episode})
        return None
