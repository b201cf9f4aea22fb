"""Drives the real app by its keys, and reads its screen."""

from contextlib import asynccontextmanager

from textual import events

from molehill import load
from molehill.tui.app import Molehill

_NAMED_CHARACTERS = {"space": " "}


class Viewer:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def send(self, *keys):
        """In one burst. <name> is a special key, and anything else is typed."""
        for text in keys:
            if text.startswith("<") and text.endswith(">"):
                self.app.post_message(events.Key(text[1:-1], _NAMED_CHARACTERS.get(text[1:-1])))
                continue
            for character in text:
                name = {" ": "space", "?": "question_mark", "-": "minus", "+": "plus", "/": "slash"}.get(
                    character, character
                )
                self.app.post_message(events.Key(name, character))

    async def settle(self):
        await self.pilot.pause()
        while self.app.workers or self.app.message_queue_size:
            await self.pilot.pause(0.01)
        await self.pilot.pause()

    async def press(self, *keys):
        """Returns the text of the screen afterwards."""
        self.send(*keys)
        await self.settle()
        return self.screen

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def wait_for(self, words):
        for _ in range(200):
            if words in self.screen:
                return self.screen
            await self.pilot.pause(0.05)
        raise AssertionError(f"{words!r} never showed on:\n{self.screen}")

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def said(self):
        """The text of the form's pane, without its line breaks."""
        region = self.app.screen.form_pane.content_region
        rows = self.screen.splitlines()[region.y : region.bottom]
        return " ".join(" ".join(row[region.x : region.right] for row in rows).split())

    @property
    def path(self):
        return self.app.session.file.path

    @property
    def log(self):
        """As it is on disk."""
        return load(self.path).log

    @property
    def odds(self):
        return self.app.session.timeline.odds


@asynccontextmanager
async def watching(path=None, size=(80, 24), **options):
    async with Molehill(path, **options).run_test(size=size) as pilot:
        viewer = Viewer(pilot)
        await viewer.settle()
        yield viewer


ENTER, TAB, ESCAPE, UP, DOWN, LEFT, RIGHT = (
    "<enter>",
    "<tab>",
    "<escape>",
    "<up>",
    "<down>",
    "<left>",
    "<right>",
)
CLEAR = "<ctrl+u>"
