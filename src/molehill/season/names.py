"""Matching the names that people write to the names in the cast."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from itertools import chain, islice

from molehill.errors import BadValue
from molehill.language import either, tr
from molehill.season.values import quoted
from molehill.wording import Wording

Sets = Mapping[str, tuple[str, ...]]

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
_THE_REST = rf"(?i)(?:\*|{'|'.join(REST + ALL)})(?![^, ])"
_SEPARATORS = ",; "


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name, tag or source are equal."""
    return tidy(tidy(name).casefold())


_MOST_WORDS = 12
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
_MARKS = dict.fromkeys("‘’", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐–—", "-")
_UNDECOMPOSED = str.maketrans(_LETTERS | _MARKS)


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """`fold`, without accents, and with the quotes and dashes of a keyboard."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_UNDECOMPOSED)


def _spaced(name: str) -> str:
    """`bare`, as a name is typed: a space will do for a hyphen."""
    return bare(name).replace("-", " ")


def one_or_list(names: Sequence[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)


def holds_word(bare_text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(bare(name))}(?!\w)", bare_text))


def nearest(word: str, choices: Iterable[str], closeness: float = 0.55) -> str | None:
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
    parts = [
        _within(sets.get(item.subject, (item.subject,)), tuple(pool), isinstance(item, Complement))
        if isinstance(item, Reference)
        else (item,)
        for item in items
    ]
    return parts[0] if len(parts) == 1 else tuple(dict.fromkeys(chain.from_iterable(parts)))


@lru_cache(maxsize=256)
def _within(members: tuple[str, ...], pool: tuple[str, ...], others: bool) -> tuple[str, ...]:
    return without(pool, members) if others else tuple(filter(set(pool).__contains__, members))


def without(names: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    unwanted = set(others)
    return tuple(name for name in names if name not in unwanted)


class Roster:
    """The names and sets of a season. Its look-ups raise BadValue."""

    def __init__(
        self, names: Iterable[str], sets: Sets | None = None, wording: Wording = Wording.SHOW
    ) -> None:
        self._by_fold: dict[str, str] = {}
        for name in names:
            self._by_fold.setdefault(fold(name), tidy(name))
        self.names = tuple(self._by_fold.values())
        self._as_in_cast = {name: name for name in self.names}
        self.sets, self.wording = sets or {}, wording
        self.groups: Sets = {}
        # Those who have yet to join, and whom no hint may give away.
        self.unsuggested: Collection[str] = ()
        for name in self.sets:
            self._by_fold.setdefault(fold(name), Reference(name))
        self._bare = {name: bare(name) for name in self._by_fold.values()}
        self._by_bare: dict[str, list[str]] = {}
        for name, plain in self._bare.items():
            self._by_bare.setdefault(plain, []).append(name)

    def as_in_cast(self, written: object) -> str | None:
        """The candidate, if that is just how they are spelt. Most are, and need no closer look."""
        return self._as_in_cast.get(written) if type(written) is str else None

    def _exact(self, written: str) -> list[str]:
        match = self._by_fold.get(fold(written))
        return [match] if match else self._by_bare.get(bare(written), [])

    def _only(self, written: str, matches: Sequence[str], sets: bool = True) -> str:
        if len(matches) == 1:
            return matches[0]
        name = quoted(written)
        if matches:
            raise BadValue(tr("{name} could be {matches}.", name=name, matches=either(matches)))
        parts = [part.strip() for part in written.split(",")]
        if len(parts) > 1 and all(map(self._exact, parts)):
            hint = tr("Write {text}.", text=f"[{', '.join(map(quoted, parts))}]")
            raise BadValue(tr("{name} is several names.", name=name), hint)
        if self.sets and sets:
            cause = self.wording.tr("{name} is not a candidate or a set.", name=name)
        else:
            cause = self.wording.tr("{name} is not a candidate.", name=name)
        raise BadValue(
            cause, suggestion(written, without(self._bare if sets else self.names, self.unsuggested))
        )

    def _person(self, item: str) -> str:
        if isinstance(item, Reference):
            raise BadValue(tr("{name} is a set.", name=quoted(item)), tr("Here each name stands by itself."))
        return item

    def means_nobody(self, written: str) -> bool:
        return fold(written) in NOBODY and not self._exact(written)

    def find(self, written: str) -> str:
        """The candidate that a file means. Files never match by prefix."""
        return self._person(self.find_item(written, sets=False))

    def find_item(self, written: str, sets: bool = True) -> str:
        """As `find`, where a set or "not" and a set will do too. Only with `sets` does a hint offer one."""
        matches = self._exact(written)
        first, _, subject = tidy(written).partition(" ")
        if not matches and subject and fold(first) in NOT:
            return Complement.of(self._only(subject, self._exact(subject)))
        return self._only(written, matches, sets)

    def with_groups(self, groups: Mapping[str, Sequence[str]]) -> "Roster":
        """A roster in which a recent split's groups can be typed too. They go in the file as names."""
        free = {
            tidy(name): tuple(who) for name, who in groups.items() if tidy(name) and not self._exact(name)
        }
        roster = Roster(self.names, {**self.sets, **free}, self.wording)
        roster.groups = free
        return roster

    def expand(self, items: Iterable[str], pool: Sequence[str] | None = None) -> tuple[str, ...]:
        """The names that completed `items` stand for. A set gives only those in `pool`."""
        return expand(items, self.sets, self.names if pool is None else pool)

    def waiting_for(self, items: Iterable[str]) -> list[str]:
        """The empty sets among completed `items`."""
        subjects = (item.subject for item in items if isinstance(item, Reference))
        return [name for name in subjects if self.sets.get(name) == ()]

    def starting(self, typed: str, likely: Iterable[str] = (), sets: bool = False) -> list[str]:
        """Whom `typed` could be: exactly, else by prefix, else by a later word.

        The `likely` go first, or else everyone; then come the sets, if they are asked for.
        """
        start, choices = _spaced(typed), self._as_typed[sets]
        matches = (
            [item for item in self._exact(typed) if item in choices]
            or [item for item, plain in choices.items() if plain == start]
            or [item for item, plain in choices.items() if plain.startswith(start)]
            or [item for item, plain in choices.items() if f" {start}" in plain]
        )
        first = set(likely) or set(self.names)
        return (
            [item for item in matches if item in first]
            or [item for item in matches if isinstance(item, Reference)]
            or matches
        )

    @cached_property
    def _as_typed(self) -> dict[bool, dict[str, str]]:
        """The names as they are typed, with the sets and without."""
        every = {item: _spaced(item) for item in self._bare}
        return {True: every, False: {name: every[name] for name in self.names}}

    def is_whole(self, typed: str) -> bool:
        """Whether that is all of a name or a set."""
        return _spaced(typed) in self._as_typed[True].values()

    def complete(self, typed: str, likely: Iterable[str] = ()) -> str:
        return self._person(self._only(typed, self.starting(typed, likely) or self._exact(typed), sets=False))

    def length_of_first(self, typed: str, sets: bool = False, exactly: bool = False) -> int:
        """How much of a typed list is its first item, by as many words as fit one. 0 if none do."""
        ends = [found.start() for found in islice(re.finditer(r"(?<=\S)(?:[,;:=(\s]|$)", typed), _MOST_WORDS)]
        fits = self._exact if exactly else partial(self.starting, sets=sets)
        return next((end for end in reversed(ends) if fits(typed[:end])), 0)

    def complete_first(self, typed: str, likely: Iterable[str] = ()) -> tuple[str, str]:
        """The first candidate in a typed list, and the rest of the list."""
        end = self.length_of_first(typed) or len(_first_word(typed))
        return self.complete(typed[:end], likely), typed[end:]

    def complete_item(self, typed: str, likely: Iterable[str] = ()) -> tuple[str, str]:
        """As `complete_first`, where a set or "not" and a set will do too."""
        word, end = _first_word(typed), self.length_of_first(typed, sets=True)
        if self.opens_with(NOT, typed) and (subject := typed[len(word) :].lstrip(_SEPARATORS)):
            end = self.length_of_first(subject, sets=True) or len(_first_word(subject))
            item = self._only(subject[:end], self.starting(subject[:end], likely, sets=True))
            return Complement.of(item), subject[end:]
        end = end or len(word)
        return self._only(typed[:end], self.starting(typed[:end], likely, sets=True)), typed[end:]

    def opens_with(self, words: Sequence[str], typed: str) -> bool:
        """Whether a typed list starts with one of `words`, which is not meant as the start of a name."""
        word, end = _first_word(typed), self.length_of_first(typed, sets=True)
        if fold(word) not in words or end > len(word) or self._exact(word):
            return False
        return not end or bool(typed[len(word) :].split(",")[0].strip())

    def complete_all(
        self, typed: str, likely: Sequence[str] = (), rest: Sequence[str] | None = None
    ) -> list[str]:
        """The items of a typed list as they go in the file: names, sets and "not man".

        Spaces, commas or "and" separate them, but a name may hold any of those. "rest" stands for `rest`, by
        default the `likely`. After "except", or "not" and a person, the names that follow are taken out.
        """
        pool = likely or self.names
        kept: list[str] = []
        taken_out: list[str] = []
        current, text = kept, tidy(typed)
        if self.means_nobody(text) and not self.starting(text, sets=True):
            return []
        while text := text.lstrip(_SEPARATORS):
            if found := re.match(rf"(?i)maar (?=(?:{'|'.join(NOT)}) )", text) if kept else None:
                text = text[found.end() :]
            elif kept and self.opens_with(OR, text) and not self.starting(_first_word(text), sets=True):
                text = text[len(_first_word(text)) :]
            elif self.opens_with(AND + EXCEPT, text):
                word = _first_word(text)
                current, text = taken_out if fold(word) in EXCEPT else current, text[len(word) :]
            elif (found := re.match(_THE_REST, text)) and self.length_of_first(text, sets=True) < found.end():
                current += pool if rest is None else rest
                text = text[found.end() :]
            else:
                item, text = self.complete_item(text, likely)
                if (
                    isinstance(item, Complement)
                    and item.subject not in self.sets
                    and (kept or taken_out or text)
                ):
                    current, item = taken_out, item.subject
                current += self.written(item, pool)
        if taken_out:
            return self._without(kept or pool, taken_out, pool)
        return list(dict.fromkeys(kept))

    def written(self, item: str, pool: Sequence[str]) -> Sequence[str]:
        """What goes in the file for a completed item: a split's group has no name there."""
        return (
            self.expand([item], pool)
            if isinstance(item, Reference) and item.subject in self.groups
            else [item]
        )

    def _without(self, items: Sequence[str], others: Sequence[str], pool: Sequence[str]) -> list[str]:
        if waiting := self.waiting_for([*items, *others]):
            raise BadValue(tr("{name} is still empty.", name=quoted(waiting[0])), tr("Fill that set first."))
        return list(without(self.expand(items, pool), self.expand(others, pool)))


def _first_word(typed: str) -> str:
    return typed[:1] + re.split(r"[,;:=\s]", typed[1:], maxsplit=1)[0]
