"""Matching the names that people write to the names in the cast."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from molehill.errors import BadValue
from molehill.language import either, tr
from molehill.season.values import quoted

Sets = Mapping[str, tuple[str, ...]]

NOT = ("not", "niet", "geen")


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The form in which two spellings of one name, tag or source are equal."""
    return tidy(tidy(name).casefold())


_MOST_WORDS = 12
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


@lru_cache(maxsize=1024)
def bare(name: str) -> str:
    """`fold`, and without accents."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_UNDECOMPOSED)


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def nearest(word: str, choices: Iterable[str], closeness: float = 0.55) -> str | None:
    from difflib import get_close_matches

    by_bare = {bare(choice): choice for choice in choices}
    wanted = bare(word[:100])
    matches = get_close_matches(wanted, by_bare, n=1, cutoff=closeness) or [
        choice for choice in by_bare if wanted and choice.startswith(wanted)
    ]
    return by_bare[matches[0]] if matches else None


def suggestion(word: str, choices: Sequence[str]) -> str:
    if match := nearest(word, choices):
        return tr("Did you mean {match}?", match=quoted(match))
    shown = either(choices) if len(choices) <= 20 else ", ".join(choices[:20]) + "…"
    return tr("Choose from {choices}.", choices=shown)


def split_cast(text: str) -> list[str]:
    """The names in a typed or pasted list: by lines, commas or tabs, or else by spaces."""
    parts = re.split(r"[\n\r\t,;]", text.strip())
    words = text.split()
    # "Jan Willem" and "Jan van Dijk" are one name each.
    if len(parts) == 1 and len(words) > 2 and len({word[0].isupper() for word in words}) == 1:
        parts = words
    names = (tidy(re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+", "", part)) for part in parts)
    return [name for name in names if name]


class Reference(str):
    """A set in a list of names, as it is written in a file."""

    @property
    def subject(self) -> str:
        return str(self)


class Complement(Reference):
    """Everyone but a set, or but one person: "not man"."""

    @classmethod
    def of(cls, subject: str) -> "Complement":
        return cls(f"not {subject}")

    @property
    def subject(self) -> str:
        return self.removeprefix("not ")


def expand(items: Iterable[str], sets: Sets, pool: Sequence[str]) -> tuple[str, ...]:
    """The names that `items` stand for. A set gives only those in `pool`."""
    names: list[str] = []
    for item in items:
        if not isinstance(item, Reference):
            names.append(item)
            continue
        members = dict.fromkeys(sets.get(item.subject, [item.subject]))
        if isinstance(item, Complement):
            names += (name for name in pool if name not in members)
        else:
            names += filter(set(pool).__contains__, members)
    return tuple(dict.fromkeys(names))


class Roster:
    """The names and sets of a season. Its look-ups raise BadValue."""

    def __init__(self, names: Iterable[str], sets: Sets | None = None, is_question: bool = False) -> None:
        self._by_fold: dict[str, str] = {}
        for name in names:
            self._by_fold.setdefault(fold(name), tidy(name))
        self.names = tuple(self._by_fold.values())
        self.sets, self.is_question = sets or {}, is_question
        for name in self.sets:
            self._by_fold.setdefault(fold(name), Reference(name))
        self._bare = {name: bare(name) for name in self._by_fold.values()}
        self._by_bare: dict[str, list[str]] = {}
        for name, plain in self._bare.items():
            self._by_bare.setdefault(plain, []).append(name)

    def _exact(self, written: str) -> list[str]:
        match = self._by_fold.get(fold(written))
        return [match] if match else self._by_bare.get(bare(written), [])

    def _only(self, written: str, matches: Sequence[str]) -> str:
        if len(matches) == 1:
            return matches[0]
        name = quoted(written)
        if matches:
            raise BadValue(tr("{name} could be {matches}.", name=name, matches=either(matches)))
        parts = [part.strip() for part in written.split(",")]
        if len(parts) > 1 and all(map(self._exact, parts)):
            hint = tr("Write {text}.", text=f"[{', '.join(map(quoted, parts))}]")
            raise BadValue(tr("{name} is several names.", name=name), hint)
        if self.is_question:
            cause = tr("{name} is not one of the possibilities.", name=name)
        elif self.sets:
            cause = tr("{name} is not a candidate or a set.", name=name)
        else:
            cause = tr("{name} is not a candidate.", name=name)
        raise BadValue(cause, suggestion(written, list(self._bare)))

    def _person(self, item: str) -> str:
        if isinstance(item, Reference):
            raise BadValue(tr("{name} is a set.", name=quoted(item)), tr("Here each name stands by itself."))
        return item

    def find(self, written: str) -> str:
        """The candidate that a file means. Files never match by prefix."""
        return self._person(self.find_item(written))

    def find_item(self, written: str) -> str:
        """As `find`, where a set or "not" and a set will do too."""
        matches = self._exact(written)
        first, _, subject = tidy(written).partition(" ")
        if not matches and subject and fold(first) in NOT:
            return Complement.of(self._only(subject, self._exact(subject)))
        return self._only(written, matches)

    def starting(self, typed: str, likely: Iterable[str] = ()) -> list[str]:
        """Whom `typed` could be: exactly, else by prefix, else by a later word. The `likely` go first."""
        start = bare(typed)
        matches = self._exact(typed) or [
            name for name, plain in self._bare.items() if plain.startswith(start)
        ]
        matches = matches or [name for name, plain in self._bare.items() if f" {start}" in plain]
        return [name for name in matches if name in likely] or matches

    def complete(self, typed: str, likely: Iterable[str] = ()) -> str:
        return self._only(typed, self.starting(typed, likely))

    def complete_first(self, typed: str, likely: Iterable[str] = ()) -> tuple[str, str]:
        """The first candidate in a typed list, by as many words as fit one, and the rest of the list."""
        ends = [at for at, letter in enumerate(typed) if letter in ", "] + [len(typed)]
        end = next((at for at in reversed(ends[:_MOST_WORDS]) if self.starting(typed[:at])), ends[0])
        return self.complete(typed[:end], likely), typed[end:]

    def complete_all(self, typed: str, likely: Iterable[str] = ()) -> list[str]:
        """The candidates in a typed list. Spaces or commas separate them, but a name may hold either."""
        found: list[str] = []
        rest = tidy(typed)
        while rest := rest.lstrip(", "):
            name, rest = self.complete_first(rest, likely)
            found.append(name)
        return list(dict.fromkeys(found))
