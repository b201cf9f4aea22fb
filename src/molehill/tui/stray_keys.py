"""Keys that were not meant as keys: words typed outside the line, and an Escape too many.

Words that are typed outside the line land in it, whole, and change nothing. Keys typed without a pause are
text once they make no sense as keys, or spell a name or a fact.
"""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from textual import events
from textual.widgets import Input

from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.season.names import bare
from molehill.store.saving.season_file import Checkpoint
from molehill.text import styled
from molehill.tui import keys
from molehill.tui.screens.base import BaseScreen
from molehill.tui.screens.season import SeasonScreen
from molehill.tui.session import Session

# A pause ends a word. A name may be spelt more slowly.
_SECONDS_IN_A_PAUSE, _SECONDS_IN_A_NAME = 0.5, 2.5
# What a key can change besides the file.
_VIEWING = ("chart", "at_face_value", "sorted_by_odds", "shows_money", "hides_odds", "marked", "named_task")
# The kinds of token that a list of names can start with.
_IN_A_LIST = ("name", "set", "number", "all", "rest", "not", "nobody")
_CONFIRMATIONS = {"delete": N_("Enter deletes this entry."), "mute": N_("Enter mutes or unmutes this entry.")}
_SECONDS_TO_SEE_A_NOTICE = 1.0


class _Before(NamedTuple):
    """The file and the view before the first of some keys, to return to if they turn out to be text."""

    checkpoint: Checkpoint
    viewing: dict[str, Any]


class StrayKeys:
    """Watches the keys, and moves those that turn out to be text into the line."""

    def __init__(self, session: Session, main: SeasonScreen) -> None:
        self._session, self._main = session, main
        # The keys in a row, and those of them that went into a form.
        self._text = self._in_the_form = ""
        self._last = 0.0
        self._before: _Before | None = None
        # A key that cannot wait to be taken back, with the id of what it does.
        self._held: tuple[events.Key, str] | None = None

    async def filter(
        self, key: events.Key, typed: events.Key, live: Mapping[str, str], screen: BaseScreen
    ) -> events.Key | None:
        """The key to act on, if any. `typed` is the key as it came, and `live` what each key does now."""
        held, self._held = self._held, None
        waited, self._last = typed.time - self._last, typed.time
        character = typed.character if typed.is_printable else key.character
        if held:
            if held[1] in _CONFIRMATIONS:
                screen.announce("")
            if key.key == "enter" or (not key.is_printable and held[1] in ("quit", "editor")):
                self._text = ""
                return held[0]
        is_in_a_form = isinstance(screen.focused, Input) or bool(screen.panel and not screen.panel.is_menu)
        if not (key.is_printable and character):
            return await self._after_the_letters(key, screen)
        is_in_a_name = not is_in_a_form and self._session.derived.roster.starting(self._text + character)
        pause = _SECONDS_IN_A_NAME if is_in_a_name else _SECONDS_IN_A_PAUSE
        if waited > pause and not (is_in_a_form and self._in_the_form):
            self._text = ""
        if is_in_a_form:
            return await self._in_a_form(key, character, screen)
        if not self._text:
            viewing = {name: copy(getattr(self._session, name)) for name in _VIEWING}
            self._before = _Before(self._session.file.checkpoint(), viewing)
        self._text, self._in_the_form = self._text + character, ""
        action, is_first = live.get(key.key) or live.get(character), len(self._text) == 1
        if is_first and action is None and (screen.panel or screen is not self._main or character == " "):
            return key
        if action is None or (held and not is_first) or self._spells_a_name():
            await self._move_to_the_line()
            return None
        return None if self._holds(key, action, screen) else key

    def _holds(self, key: events.Key, action: str, screen: BaseScreen) -> bool:
        """Holds back a risky key: deleting and muting until Enter, leaving the app until a pause."""
        if screen.panel:
            return False
        if action in _CONFIRMATIONS and self._main.log_pane.step:
            screen.announce(styled(tr(_CONFIRMATIONS[action]), "warn bold"))
        elif action in ("quit", "editor") and self._session.derived.roster.starting(self._text):
            screen.set_timer(_SECONDS_IN_A_PAUSE, lambda: self._let_go_of(key))
        else:
            return False
        self._held = key, action
        return True

    async def _let_go_of(self, key: events.Key) -> None:
        """Runs a key that was held back, if no other has followed it."""
        if self._held and self._held[0] is key:
            action, app = keys.ALL[self._held[1]].action, self._main.app
            self._held, self._text = None, ""
            await app.run_action(action, app.screen)

    async def _in_a_form(self, key: events.Key, character: str, screen: BaseScreen) -> events.Key | None:
        if self._text:
            self._text, self._in_the_form = self._text + character, self._in_the_form + character
            if self._is_text(screen, is_done=False):
                await self._move_to_the_line()
                return None
        return key

    async def _after_the_letters(self, key: events.Key, screen: BaseScreen) -> events.Key:
        if key.key == "backspace" and self._text and self._in_the_form:
            self._text, self._in_the_form = self._text[:-1], self._in_the_form[:-1]
            return key
        if key.key == "enter" and self._text and self._in_the_form and self._is_text(screen, is_done=True):
            await self._move_to_the_line()
        self._text = ""
        return key

    def _spells_a_name(self) -> bool:
        """Whether the keys so far are someone's first name and a space."""
        name = self._text.removesuffix(" ")
        firsts = (bare(each).replace("-", " ").split()[:1] for each in self._session.timeline.season.names)
        return name != self._text and len(name) > 1 and [bare(name)] in firsts

    def _is_text(self, screen: BaseScreen, is_done: bool) -> bool:
        """Whether the keys that opened a form were the first letters of a sentence."""
        from molehill.lines.tokens import tokens_of

        expects, typed = screen.panel.expects if screen.panel else "", self._in_the_form
        word, roster = typed.split(" ")[0], self._session.derived.roster
        # Where an undo that was no key is at stake, there is no waiting to see.
        has_changed = bool(self._before and self._before.checkpoint != self._session.file.checkpoint())
        if self._spells_a_name() or (has_changed and expects == "words" and word.isalpha()):
            return True
        if not (is_done or " " in typed) or not typed.strip():
            return False
        if expects == "nothing" and word.isalpha():
            return True
        if expects == "words" and word[:1] in tuple("aeiouy") and not roster.is_whole(word):
            return True
        # One or two unknown words may still become the name of a set or a group.
        is_judged = " " in typed.strip() and (is_done or has_changed or len(typed.split()) > 2)
        if expects == "names" and is_judged and ":" not in typed:
            kind = tokens_of(typed, roster)[0].kind
            if kind == "word" or not (word or kind in _IN_A_LIST):
                return True
        is_one_key = len(self._text) == len(typed) + 1
        return is_one_key and tokens_of(self._text, roster)[0].kind != "word" and self._reads_as_a_fact()

    def _reads_as_a_fact(self) -> bool:
        from molehill.lines.reading import read

        try:
            entries = read(self._text, self._session.derived.scene).entries
        except MolehillError:
            return True
        return [entry["kind"] for entry in entries] != ["note"]

    async def _move_to_the_line(self) -> None:
        """Takes back what the keys did, and opens the line with them as its text."""
        session, app, text = self._session, self._main.app, self._text.lstrip()
        self._text = ""
        if self._before:
            # If an outside edit came in between, the change stays and undo still works.
            with suppress(MolehillError):
                if session.file.return_to(self._before.checkpoint):
                    session.notice = ""
            vars(session).update(self._before.viewing)
            session.view(session.episode)
        while app.screen is not self._main:
            await app.pop_screen()
        await self._main.action_line(text)


class EscapeGuard:
    """Keeps an Escape too many from accepting a loss whose notice has only just come into view."""

    def __init__(self) -> None:
        self._covered_at = float("-inf")

    def blocks(self, key: str, time: float, screen: BaseScreen, session: Session) -> bool:
        is_covered = screen.panel is not None or screen is not screen.app.screen_stack[1]
        is_too_soon = (
            not is_covered
            and key in session.keymap.of("dismiss")
            and time - self._covered_at < _SECONDS_TO_SEE_A_NOTICE
        )
        if is_covered or is_too_soon:
            self._covered_at = time
        return is_too_soon and bool(session.file.damage or session.file.has_leftovers)
