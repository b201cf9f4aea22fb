"""What forms tell the main screen. They stand apart, as the forms load after that screen does."""

from dataclasses import dataclass

from textual.message import Message

from molehill.engine.timeline import Timeline
from molehill.season.entries import Entry


@dataclass
class EntryPreviewed(Message):
    """The odds as the open form would make them, if it holds an entry that moves them."""

    timeline: Timeline | None


@dataclass
class EntrySaved(Message):
    place: int


class ViewChanged(Message):
    """A form that stays open has changed the season, the episode or the highlight."""


@dataclass
class EntryMoved(Message):
    entry: Entry
