"""The names and sets of a season, and finding the one that someone means."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain

from molehill.errors import BadValue
from molehill.language import either, tr
from molehill.season.names import NOBODY, NOT, bare, fold, suggestion, tidy, without
from molehill.season.values import quoted
from molehill.wording import Wording

Sets = Mapping[str, tuple[str, ...]]


class Reference(str):
    """A set in a list of names, as it is written in a file."""

    @property
    def subject(self) -> str:
        """The set or the person that it goes by."""
        return str(self)


class Complement(Reference):
    """Everyone but a set, or but one person: "not man"."""

    @classmethod
    def of(cls, subject: str) -> "Complement":
        return cls(f"not {subject}")

    @property
    def subject(self) -> str:
        return self.removeprefix("not ")


class Roster:
    """The names and sets of a season, to look up what is written or typed.

    A look-up of one name raises BadValue if there is none, or more than one.
    """

    def __init__(
        self, names: Iterable[str], sets: Sets | None = None, wording: Wording = Wording.SHOW
    ) -> None:
        self._by_fold: dict[str, str] = {}
        for name in names:
            self._by_fold.setdefault(fold(name), tidy(name))
        self.names = tuple(self._by_fold.values())
        self._as_in_cast = {name: name for name in self.names}
        self.sets, self.wording = sets or {}, wording
        # Those among the sets that are groups of a recent split.
        self.groups: Sets = {}
        # Those who have yet to join, and whom no hint may give away.
        self.unsuggested: Collection[str] = ()
        for name in self.sets:
            self._by_fold.setdefault(fold(name), Reference(name))
        self._items = tuple(self._by_fold.values())
        self._by_bare: dict[str, list[str]] = {}
        for item in self._items:
            self._by_bare.setdefault(bare(item), []).append(item)

    def as_in_cast(self, written: object) -> str | None:
        """The candidate who is spelt just like this, if any: a short cut, as most names in a file are."""
        return self._as_in_cast.get(written) if type(written) is str else None

    def find(self, written: str) -> str:
        """The candidate that a file means. Files never match by prefix."""
        return self._person(self.find_item(written, sets=False))

    def find_item(self, written: str, sets: bool = True) -> str:
        """The candidate, set or "not man" that a file means. Only with `sets` does a hint offer a set."""
        matches = self.matching(written)
        first, _, subject = tidy(written).partition(" ")
        if not matches and subject and fold(first) in NOT:
            return Complement.of(self.the_one(subject, self.matching(subject)))
        return self.the_one(written, matches, sets)

    def complete(self, typed: str, likely: Iterable[str] = ()) -> str:
        """The one candidate whom `typed` is the start of."""
        return self._person(
            self.the_one(typed, self.starting(typed, likely) or self.matching(typed), sets=False)
        )

    def starting(self, typed: str, likely: Iterable[str] = (), sets: bool = False) -> list[str]:
        """Whom `typed` could be: exactly, else by prefix, else by a later word.

        The `likely` go first, or else everyone; then come the sets, if they are asked for.
        """
        start, choices = _spaced(typed), self._as_typed if sets else self._names_as_typed
        matches = (
            [item for item in self.matching(typed) if item in choices]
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

    def matching(self, written: str) -> list[str]:
        """The names and sets that are written so, but for capitals, or else but for accents."""
        match = self._by_fold.get(fold(written))
        return [match] if match else self._by_bare.get(bare(written), [])

    def the_one(self, written: str, matches: Sequence[str], sets: bool = True) -> str:
        """The only one of `matches`. If there are none or several, the error says what `written` could be."""
        if len(matches) == 1:
            return matches[0]
        name = quoted(written)
        if matches:
            raise BadValue(tr("{name} could be {matches}.", name=name, matches=either(matches)))
        parts = [part.strip() for part in written.split(",")]
        if len(parts) > 1 and all(map(self.matching, parts)):
            hint = tr("Write {text}.", text=f"[{', '.join(map(quoted, parts))}]")
            raise BadValue(tr("{name} is several names.", name=name), hint)
        if self.sets and sets:
            cause = self.wording.tr("{name} is not a candidate or a set.", name=name)
        else:
            cause = self.wording.tr("{name} is not a candidate.", name=name)
        choices = without(self._items if sets else self.names, self.unsuggested)
        raise BadValue(cause, suggestion(written, choices))

    def is_whole(self, typed: str) -> bool:
        """Whether `typed` is all of a name or a set, and not only its start."""
        return _spaced(typed) in self._as_typed.values()

    def means_nobody(self, written: str) -> bool:
        """Whether it is a word such as "nobody", and nobody is called so."""
        return fold(written) in NOBODY and not self.matching(written)

    def with_groups(self, groups: Mapping[str, Sequence[str]]) -> "Roster":
        """A roster in which a recent split's groups can be typed too. They go in the file as names."""
        free = {
            tidy(name): tuple(who) for name, who in groups.items() if tidy(name) and not self.matching(name)
        }
        roster = Roster(self.names, {**self.sets, **free}, self.wording)
        roster.groups = free
        return roster

    def expand(self, items: Iterable[str], pool: Sequence[str] | None = None) -> tuple[str, ...]:
        """The names that `items` stand for. A set gives only those in `pool`."""
        return expand(items, self.sets, self.names if pool is None else pool)

    def waiting_for(self, items: Iterable[str]) -> list[str]:
        """The sets among `items` that are still empty."""
        subjects = (item.subject for item in items if isinstance(item, Reference))
        return [name for name in subjects if self.sets.get(name) == ()]

    @cached_property
    def _as_typed(self) -> dict[str, str]:
        return {item: _spaced(item) for item in self._items}

    @cached_property
    def _names_as_typed(self) -> dict[str, str]:
        return {name: self._as_typed[name] for name in self.names}

    def _person(self, item: str) -> str:
        if isinstance(item, Reference):
            raise BadValue(tr("{name} is a set.", name=quoted(item)), tr("Here each name stands by itself."))
        return item


def expand(items: Iterable[str], sets: Sets, pool: Sequence[str]) -> tuple[str, ...]:
    """The names that `items` stand for. A set gives only those in `pool`."""
    parts = [
        _members_in(sets.get(item.subject, (item.subject,)), tuple(pool), isinstance(item, Complement))
        if isinstance(item, Reference)
        else (item,)
        for item in items
    ]
    return parts[0] if len(parts) == 1 else tuple(dict.fromkeys(chain.from_iterable(parts)))


@lru_cache(maxsize=256)
def _members_in(members: tuple[str, ...], pool: tuple[str, ...], is_complement: bool) -> tuple[str, ...]:
    return without(pool, members) if is_complement else tuple(filter(set(pool).__contains__, members))


def _spaced(name: str) -> str:
    """The bare form of a name as it is typed: a space will do for a hyphen."""
    return bare(name).replace("-", " ")
