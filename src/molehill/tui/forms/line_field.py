"""The field in which a line is typed. It suggests names and words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from molehill.language import current
from molehill.lines.chat import is_stamped
from molehill.lines.scene import Scene
from molehill.lines.vocabulary import WORDS, spellings
from molehill.season.names import bare
from molehill.tui.forms.fields import Completer, Field

_LETTERS_FOR_A_WORD = 2


class LineField(Field):
    """`own_words` gives the tasks, sources or players that the end of a text may be the start of."""

    @dataclass
    class PastedRows(Message):
        text: str

    def __init__(
        self, scene: Callable[[], Scene], own_words: Callable[[str], tuple[str, Sequence[str]]]
    ) -> None:
        super().__init__("line", ">")
        self._scene, self._own_words = scene, own_words
        self.suggester = Completer(self.suggested)

    def with_own_word(self, value: str) -> str | None:
        """A space after it keeps it as typed."""
        typed, choices = self._own_words(value)
        if not typed or value.endswith(" ") or bare(typed) in map(bare, choices):
            return None
        fits = (choice for choice in choices if bare(choice).startswith(bare(typed)))
        return next((value.removesuffix(typed) + choice for choice in fits), None)

    def suggested(self, value: str) -> str | None:
        if own := self.with_own_word(value):
            return own
        scene, typed = self._scene(), re.split(r"[,;:\s]", value)[-1]
        if not typed or scene.chosen in ("note", "task", "join"):
            return None
        choices = scene.roster.starting(typed, scene.playing, sets=True)
        if not choices and len(typed) >= _LETTERS_FOR_A_WORD:
            every = [spelling for meaning in WORDS for spelling in spellings(meaning, current())]
            is_whole = bare(typed) in every
            choices = [] if is_whole else [each for each in every if each.startswith(bare(typed))][:1]
        fits = len(choices) == 1 and bare(choices[0][: len(typed)]) == bare(typed)
        return value + choices[0][len(typed) :] if fits else None

    def on_paste(self, event: events.Paste) -> None:
        if re.search(r"[\r\n\t]", event.text.strip()) or is_stamped(event.text):
            event.prevent_default().stop()
            self.post_message(self.PastedRows(event.text))
