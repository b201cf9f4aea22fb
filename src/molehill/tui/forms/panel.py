"""What forms and menus share: they take the keys while they are open, and tell their screen what follows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.message import Message

from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import tr
from molehill.season.entries import Entry
from molehill.text import styled
from molehill.tui.widgets.drawing import Paragraphs, set_titles

# What follows a panel: itself or another, an action of the screen, or nothing.
Outcome: TypeAlias = "Panel | str | None"


class Panel(VerticalGroup):
    """A form or a menu, in a frame at the foot of the screen."""

    BINDINGS = [Binding("escape", "leave", id="leave", priority=True)]
    hides_odds = False
    is_menu = False
    # What is typed here straight after the key that opens it: "names", free "words", or "nothing".
    expects = ""

    @dataclass(eq=False, repr=False)
    class Closed(Message):
        """Tells the screen that the panel is done, and what follows."""

        outcome: Outcome

    def __init__(self, title: str) -> None:
        super().__init__(classes="framed")
        self.heading = title
        self.feedback = Paragraphs(shrinks=False)
        # A panel that this one was opened from, and that gets the keys back.
        self.opener: Panel | None = None

    def on_mount(self) -> None:
        set_titles(self, self.heading)

    def take_focus(self) -> None:
        raise NotImplementedError

    def key_labels(self) -> dict[str, str]:
        """What the footer says of this panel's bindings, by their ids."""
        return {"leave": tr("leave")}

    def letter_keys(self) -> dict[str, str]:
        """What each character does here. In a form, they are just typed."""
        return {}

    def follow_season(self) -> None:
        """Brings the panel up to date: when it opens, and whenever what it shows may have changed."""

    def complain(self, message: str) -> None:
        self.feedback.show([styled(message, "bad bold")])

    def conclude(self, act: Callable[[], Outcome]) -> None:
        """Runs `act`, and goes on to its outcome. If it refuses, the panel stays and says why."""
        try:
            outcome = act()
        except MolehillError as error:
            self.complain(str(error))
        else:
            if outcome is not self:
                self.post_message(self.Closed(outcome or self.opener))

    def action_leave(self) -> None:
        self.conclude(lambda: None)


@dataclass
class EntryPreviewed(Message):
    """The odds as the open form would make them, if it holds an entry that moves them."""

    timeline: Timeline | None


@dataclass
class EntrySaved(Message):
    """A new entry is at this place in the log."""

    place: int


class ViewChanged(Message):
    """A form that stays open has changed the season, the episode or the highlight."""


@dataclass
class EntryMoved(Message):
    """This entry has gone to another episode."""

    entry: Entry
