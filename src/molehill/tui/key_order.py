"""Letting each key finish before the next is looked at.

Textual sends a key to whatever has the focus at that moment. In a burst, that is before the key ahead of it
has opened its form, so the letters of a name would run as commands.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.screen import Screen

from molehill.tui.forms.panel import Panel

Typed = events.Key | events.Paste


class KeyQueue:
    """Hands keys and pastes to `handle` in order, each once the one before has had all its effects."""

    def __init__(self, app: App[None], handle: Callable[[Typed], Awaitable[None]]) -> None:
        self._app, self._handle = app, handle
        self._waiting: deque[Typed] = deque()
        self.has_a_screen = asyncio.Event()

    def put(self, event: Typed) -> None:
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self._app.run_worker(self._work_through(), group="keys")

    async def _work_through(self) -> None:
        app = self._app
        await self.has_a_screen.wait()
        # All that a key, or a burst, changes is painted at once.
        with app.batch_update():
            while self._waiting:
                await self._handle(self._waiting[0])
                await self._finish()
                self._waiting.popleft()
        app.screen.check_idle()

    async def _finish(self) -> None:
        """Waits while a key bubbles up to the app's bindings, and what those do bubbles up in its turn."""
        while True:
            nodes = self._way_up
            while _have_messages(nodes):
                await asyncio.sleep(0)
            # Only these have handlers that wait for something, such as a form being mounted.
            for node in nodes:
                if isinstance(node, Panel | Screen):
                    await _caught_up(node)
            if nodes == self._way_up and not _have_messages(nodes):
                return

    @property
    def _way_up(self) -> list[DOMNode]:
        """The widgets that a key bubbles through."""
        return (self._app.focused or self._app.screen).ancestors_with_self


def _have_messages(nodes: list[DOMNode]) -> bool:
    return any(node.message_queue_size and node.is_running for node in nodes)


async def _caught_up(node: DOMNode) -> None:
    """Waits until `node` has handled all that it was sent so far."""
    reached = asyncio.Event()
    if node.call_later(reached.set):
        await reached.wait()
