"""Drives the real app by its keys and its mouse, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual._xterm_parser import XTermParser

from molehill import load
from molehill.tui.app import Molehill

_NAMED_CHARACTERS = {"space": " "}
_SECONDS_TO_SETTLE = 120
# The app tells words from keys by their timing, so the keys carry a clock that no slow machine can stretch.
_SECONDS_BETWEEN_PRESSES = 5


class Viewer:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._clock = 0.0

    def send(self, *keys, pace=0.0, after=_SECONDS_BETWEEN_PRESSES):
        """<name> is a special key, and anything else is typed, as a terminal would send it."""
        self._clock += after
        for text in keys:
            if text.startswith("<") and text.endswith(">"):
                presses = [events.Key(text[1:-1], _NAMED_CHARACTERS.get(text[1:-1]))]
            else:
                presses = XTermParser().feed(text)
            for event in presses:
                event.time = self._clock = self._clock + pace
                self.app.post_message(event)

    def _is_busy(self):
        nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
        return self.app.workers or any(node.message_queue_size for node in nodes)

    async def settle(self):
        async with asyncio.timeout(_SECONDS_TO_SETTLE):
            await asyncio.sleep(0.002)
            while True:
                while self._is_busy():
                    await asyncio.sleep(0.002)
                await self.pilot.pause(0.002)
                if not self._is_busy():
                    return

    async def press(self, *keys, pace=0.0):
        """In one burst, or `pace` seconds apart. Returns the text of the screen afterwards."""
        self.send(*keys, pace=pace)
        await self.settle()
        return self.screen

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()
        return self.screen

    async def click(self, words, times=1):
        """On the last place where `words` stand."""
        await self.wait_for(words)
        y, row = [(y, row) for y, row in enumerate(self.screen.splitlines()) if words in row][-1]
        await self.pilot.click(offset=(cell_len(row[: row.rindex(words)]), y), times=times)
        await self.settle()
        return self.screen

    async def wait_for(self, words):
        for _ in range(400):
            if words in self.screen:
                return self.screen
            await self.pilot.pause(0.05)
        raise AssertionError(f"{words!r} never showed on:\n{self.screen}")

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def text_in(self, selector):
        """Inside a pane's frame, without its line breaks."""
        pane = next(each for each in self.app.screen.query(selector) if each.display)
        region = pane.region.shrink((1, 1, 1, 1))
        rows = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return " ".join(" ".join(row.crop(region.x, region.right).text for row in rows).split())

    @property
    def said(self):
        """The open form, or what stands in its place."""
        return self.text_in("Panel" if self.app.screen.panel else "#evidence, #notice")

    @property
    def path(self):
        return self.app.session.file.path

    @property
    def log(self):
        """As it is on disk."""
        return load(self.path).log

    @property
    def odds(self):
        """At face value."""
        return self.app.session.timeline.face_value.odds

    @property
    def chances(self):
        return self.app.session.timeline.odds


@asynccontextmanager
async def watching(path=None, size=(80, 24), **options):
    async with Molehill(path, **options).run_test(size=size) as pilot:
        viewer = Viewer(pilot)
        await pilot.pause()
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
CLEAR, BACK_TAB = "<ctrl+u>", "<shift+tab>"
