"""Names as people write them: when two spellings are the same, and which name a slip was meant for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

from molehill.language import either, tr
from molehill.season.values import quoted

# English and Dutch are both understood, whatever the language on screen.
NOT = ("not", "niet", "geen")
AND = ("and", "en", "&", "+")
OR = ("or", "of")
EXCEPT = ("but", "except", "without", "behalve", "zonder")
# A phrase stands before any shorter one that it starts with.
REST = (
    *(f"{article}{word}" for article in ("", "the ", "de ") for word in ("rest", "others", "anderen")),
    *("everyone else", "everybody else"),
)
ALL = ("all", "everyone", "everybody", "iedereen", "allemaal", "allen")
NOBODY = ("nobody", "no one", "none", "niemand")

_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_MARKS = dict.fromkeys("‘’", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐–—", "-")
_UNDECOMPOSED = str.maketrans(_LETTERS | _MARKS)


def tidy(name: str) -> str:
    """`name` with single spaces, and its accents in one Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name, tag or source are equal."""
    return tidy(tidy(name).casefold())


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """The folded form without accents, and with the quotes and dashes of a keyboard."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_UNDECOMPOSED)


def one_or_list(names: Sequence[str]) -> str | list[str]:
    """Names as they go in the file, where a single one needs no list."""
    return names[0] if len(names) == 1 else list(names)


def holds_word(bare_text: str, name: str) -> bool:
    """Whether `name` stands as a whole word in a text that has been through `bare`."""
    return bool(re.search(rf"(?<!\w){re.escape(bare(name))}(?!\w)", bare_text))


def nearest(word: str, choices: Iterable[str], closeness: float = 0.55) -> str | None:
    """The choice that `word` may be a slip for, or else the first that starts with it."""
    by_bare = {bare(choice): choice for choice in choices}
    wanted = bare(word[:100])
    matches = get_close_matches(wanted, by_bare, n=1, cutoff=closeness) or [
        choice for choice in by_bare if wanted and choice.startswith(wanted)
    ]
    return by_bare[matches[0]] if matches else None


def suggestion(word: str, choices: Sequence[str]) -> str:
    """A hint for an unknown word: the nearest choice, or else the list of them."""
    if match := nearest(word, choices):
        return tr("Did you mean {match}?", match=quoted(match))
    shown = either(choices) if len(choices) <= 20 else ", ".join(choices[:20]) + "…"
    return tr("Choose from {choices}.", choices=shown)


def without(names: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    unwanted = set(others)
    return tuple(name for name in names if name not in unwanted)
