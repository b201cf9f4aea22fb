"""Copying text for a chat."""

import asyncio

from textual.app import App

from molehill.language import tr
from molehill.store import clipboard
from molehill.text import Cell, styled


async def copied(app: App[object], text: str, way_out: str) -> Cell:
    """The notice to show. The terminal is asked too, but never says whether it did."""
    app.copy_to_clipboard(text)
    if await asyncio.to_thread(clipboard.copy_text, text):
        return styled(tr("Copied. Paste it in your chat."), "good")
    words = tr("No clipboard could be reached. If pasting gives nothing, {keys} writes it to a file.")
    return styled(words.format(keys=way_out), "warn")
