"""Keeping a word that is typed outside a form from acting as keys."""

from collections.abc import Mapping

from textual import events

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.store.season_file import Checkpoint
from molehill.text import fill, styled
from molehill.tui.forms.menu import Menu
from molehill.tui.letter_run import LetterRun
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session

# Kitty's keyboard protocol reports these as keys of their own.
_MODIFIERS = ("left_", "right_", "caps_lock", "iso_level")


class StrayLetters:
    def __init__(self) -> None:
        self._run = LetterRun()
        self._before: Checkpoint | None = None

    async def catch(
        self, event: events.Key, time: float, live: Mapping[str, str], screen: BaseScreen, session: Session
    ) -> bool:
        """True if the key must do nothing more. `live` has the id of what each key does now."""
        run, names, character = self._run, session.timeline.season.names, event.character or ""
        if event.key.startswith(_MODIFIERS):
            return True
        run.pause_until(time, character, names)
        if not (character.isalpha() or (run.text and event.is_printable)):
            spelt = run.spells(names)
            run.end()
            return bool(spelt and event.key == "enter") and _asks_first(screen, session, str(spelt))
        if not run.text:
            if screen.panel:
                return False
            self._before = session.file.checkpoint()
        action = "typing" if screen.panel and event.key not in live else live.get(event.key)
        if isinstance(screen.panel, Menu) and event.key not in live:
            action = None
        if not run.add(character, action, time, names, in_log="delete" in live.values()):
            return False
        try:
            taken_back = self._before is not None and session.return_to(self._before)
        except MolehillError:
            # An outside edit came in between. The notice of the change stays, and undo still works.
            return True
        if screen.panel and not taken_back:
            return False
        await screen.open(None)
        session.highlighted = run.starts(session.timeline.odds) or session.highlighted
        clue, note = (styled(session.keymap.shown(id), "accent bold") for id in ("suspicious", "note"))
        words = tr("For a clue, press {clue} first. For a note, press {note}. Those letters changed nothing.")
        screen.say(fill(words, clue=clue, note=note))
        screen.redraw()
        return True


def _asks_first(screen: BaseScreen, session: Session, name: str) -> bool:
    """The first letter of the name has opened a form or a menu, and the rest went into that."""
    if screen.panel:
        words = tr("That spelt {name}. For a clue, press Esc and then {key}; Enter again goes on.")
        screen.panel.complain(words.format(name=name, key=session.keymap.shown("suspicious")))
    return screen.panel is not None
