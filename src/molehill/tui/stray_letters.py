"""Keeping a word that is typed outside a form from acting as keys."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from textual import events

from molehill.errors import MolehillError
from molehill.language import tr
from molehill.season.names import bare
from molehill.store.season_file import Checkpoint
from molehill.text import clip, fill, styled
from molehill.tui.letter_run import MOVING, TYPING, LetterRun
from molehill.tui.screens.base import BaseScreen
from molehill.tui.session import Session

# Kitty's keyboard protocol reports these as keys of their own.
_MODIFIERS = ("left_", "right_", "caps_lock", "iso_level")
_SECONDS_TO_GO_ON_WITH_A_NAME, _SECONDS_TO_GO_ON_WITH_A_NOTE = 0.8, 0.3
_SECONDS_TO_SEE_A_NOTICE = 1.0
_LETTERS_QUOTED = 12


class _Before(NamedTuple):
    """How things were ahead of a letter."""

    screen: BaseScreen
    checkpoint: Checkpoint
    at_face_value: bool


class StrayLetters:
    def __init__(self) -> None:
        self._run = LetterRun()
        self._before: list[_Before] = []
        self._notice_covered_at = float("-inf")
        self._is_about_to_quit = False

    async def catch(
        self, event: events.Key, time: float, live: Mapping[str, str], screen: BaseScreen, session: Session
    ) -> bool:
        """True if the key must do nothing more. `live` has the id of what each key does now."""
        run, names, character = self._run, session.timeline.season.names, event.character or ""
        if event.key.startswith(_MODIFIERS):
            return True
        if self._accepts_unseen(event, time, screen, session):
            return True
        run.pause_until(time, character, names)
        if not (character.isalpha() or (event.is_printable and (run.text or live.get(event.key) in MOVING))):
            if self._is_about_to_quit:
                await self._quit_after_all(screen)
                return True
            name, word = run.spells(names), run.common_word
            run.end()
            return event.key == "enter" and _asks_first(screen, session, name, word)
        if screen.panel and not run.text:
            return False
        self._before.append(_Before(screen, session.file.checkpoint(), session.at_face_value))
        action = TYPING if screen.panel and event.key not in live else live.get(event.key)
        if screen.panel and screen.panel.is_menu and event.key not in live:
            action = None
        in_log = "delete" in live.values()
        is_word = run.add(character, action, time, session.sight.roster, in_log)
        self._before = self._before[-len(run.text) :]
        if not is_word:
            return action == "quit" and self._puts_off_quitting(screen, names, in_log)
        self._is_about_to_quit = False
        return await self._take_back(self._before[0], screen, session)

    def _puts_off_quitting(self, screen: BaseScreen, names: Iterable[str], in_log: bool) -> bool:
        """The q may be the first letter of Quinten, or of "quiz"."""
        may_be_a_name = any(bare(name).startswith(bare(self._run.text)) for name in names)
        self._is_about_to_quit = may_be_a_name or in_log
        if self._is_about_to_quit:
            wait = _SECONDS_TO_GO_ON_WITH_A_NAME if may_be_a_name else _SECONDS_TO_GO_ON_WITH_A_NOTE
            screen.set_timer(wait, partial(self._quit_after_all, screen))
        return self._is_about_to_quit

    def _accepts_unseen(self, event: events.Key, time: float, screen: BaseScreen, session: Session) -> bool:
        """An Escape too many, on the way out of a form, must not accept a loss whose notice that hid."""
        is_covered = screen.panel is not None or screen is not screen.app.screen_stack[1]
        is_too_soon = (
            not is_covered
            and event.key in session.keymap.of("dismiss")
            and time - self._notice_covered_at < _SECONDS_TO_SEE_A_NOTICE
        )
        if is_covered or is_too_soon:
            self._notice_covered_at = time
        return is_too_soon and bool(session.file.damage or session.file.has_leftovers)

    async def _quit_after_all(self, screen: BaseScreen) -> None:
        if self._is_about_to_quit:
            self._is_about_to_quit = False
            await screen.app.action_quit()

    async def _take_back(self, before: _Before, screen: BaseScreen, session: Session) -> bool:
        try:
            taken_back = session.return_to(before.checkpoint)
        except MolehillError:
            # An outside edit came in between. The notice of the change stays, and undo still works.
            return True
        if screen.panel and not (taken_back or screen.panel.is_menu):
            return False
        if session.at_face_value != before.at_face_value:
            session.switch_face_value()
        if name := self._run.starts(session.timeline.odds):
            session.highlighted, app = name, screen.app
            while before.screen in app.screen_stack[:-1]:
                app.pop_screen()
                screen = before.screen
        await screen.open(None)
        clue, note = (styled(session.keymap.shown(id), "accent bold") for id in ("suspicious", "note"))
        words = (
            tr("Typing “{letters}” changed nothing. Press a key once, and see what it did before the next.")
            if self._run.is_one_key
            else tr(
                "For a clue, press {clue} first. For a note, press {note}. "
                "Typing “{letters}” changed nothing."
            )
        )
        if self._run.has_an_undo:
            words += " " + tr("It undid nothing either.")
        screen.say(fill(words, clue=clue, note=note, letters=clip(self._run.text, _LETTERS_QUOTED)))
        screen.redraw()
        return True


def _asks_first(screen: BaseScreen, session: Session, name: str | None, word: str | None) -> bool:
    """The first letter of a name or a word has opened a form or a menu, and the rest went into that."""
    if not (screen.panel and (name or word)):
        return False
    if name:
        words = tr("That spelt {name}. For a clue, press Esc and then {key}; Enter again goes on.")
        screen.panel.complain(words.format(name=name, key=session.keymap.shown("suspicious")))
    else:
        words = tr("The first letter of “{word}” opened this form. Esc leaves it; Enter again goes on.")
        screen.panel.complain(words.format(word=word))
    return True
