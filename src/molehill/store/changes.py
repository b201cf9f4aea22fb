"""Changes to a season's text. Each finds its place by content, and gives back its own inverse.

So a change, or its undoing, still applies after the file was edited from outside.
"""

from collections.abc import Callable, Iterator
from operator import eq
from typing import Any, NamedTuple, Protocol

from molehill.errors import Conflict, MolehillError
from molehill.language import tr
from molehill.season.fields import Holds
from molehill.season.names import Complement, fold
from molehill.season.places import holding_at
from molehill.season.reading import Raw, roster_of
from molehill.store import log_text
from molehill.store.document import Document, parse
from molehill.store.toml.patching import Patcher
from molehill.store.toml.spots import read_string, spots_in
from molehill.store.toml.writing import key_text, value_text


class Change(Protocol):
    def apply(self, document: Document) -> tuple[Document, "Change"]:
        """The changed document, and the change that takes it back."""
        ...


def _neighbours(index: int, log: list[Raw]) -> tuple[list[Raw], list[Raw]]:
    return log[max(0, index - 1) : index], log[index + 1 : index + 2]


class Target(NamedTuple):
    """An entry as it was last seen. Equal entries are common, so it also knows its place among them."""

    raw: Raw
    near: int
    copies: int
    neighbours: tuple[list[Raw], list[Raw]]

    @classmethod
    def at(cls, index: int, log: list[Raw]) -> "Target":
        return cls(log[index], index, log.count(log[index]), _neighbours(index, log))

    def index_in(self, log: list[Raw]) -> int | None:
        likeness = {
            index: sum(map(eq, _neighbours(index, log), self.neighbours))
            for index, raw in enumerate(log)
            if raw == self.raw
        }
        if len(likeness) < self.copies:
            # One of the copies was changed or removed, and it may have been this one.
            likeness = {index: alike for index, alike in likeness.items() if alike == len(self.neighbours)}
        return min(likeness, key=lambda index: (-likeness[index], abs(index - self.near)), default=None)

    def find(self, document: Document) -> int:
        if (index := self.index_in(document.log)) is None:
            raise Conflict(tr("That entry has been changed or removed in the file."))
        return index


class Gap(NamedTuple):
    """A place in the log, known by its neighbours."""

    above: Target | None
    below: Target | None
    near: int

    @classmethod
    def at(cls, index: int, log: list[Raw]) -> "Gap":
        above = Target.at(index - 1, log) if index else None
        return cls(above, Target.at(index, log) if index < len(log) else None, index)

    def index_in(self, log: list[Raw]) -> int:
        if self.below and (index := self.below.index_in(log)) is not None:
            return index
        if self.above and (index := self.above.index_in(log)) is not None:
            return index + 1
        return min(self.near, len(log))


def _verified(text: str, document: Document, **intended: Any) -> Document:
    """`text` parsed, provided that it differs from `document` as intended. None removes a key."""
    merged: Raw = {"log": [], **document.data, **intended}
    wanted = {key: value for key, value in merged.items() if value is not None}
    try:
        changed = parse(text, document)
        if {"log": []} | changed.data == wanted:
            return changed
    except ValueError:
        pass
    raise MolehillError(
        tr("This change does not fit the way the file is laid out."), tr("Make it in your editor.")
    )


def _patched(document: Document, path: tuple[str | int, ...], old: Any, new: Any) -> str:
    number, inner = document.locate(path)
    patcher = Patcher(document.pieces[number], document.newline)
    if old is None:
        patcher.add_key(inner[:-1], inner[-1], new)
    elif new is None:
        patcher.delete(inner)
    else:
        patcher.patch(inner, old, new)
    return "".join([*document.pieces[:number], patcher.text, *document.pieces[number + 1 :]])


class Add(NamedTuple):
    """`copies` is how many there were before a removal, which a stale save may have undone already."""

    raw: Raw
    gap: Gap
    copies: int | None = None

    def apply(self, document: Document) -> tuple[Document, Change]:
        if self.copies is not None and document.log.count(self.raw) >= self.copies:
            return document, Several(())
        index = self.gap.index_in(document.log)
        log = [*document.log[:index], self.raw, *document.log[index:]]
        document = _verified(log_text.with_entry(document, index, self.raw), document, log=log)
        return document, Remove(Target.at(index, document.log))


class Remove(NamedTuple):
    target: Target

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.target.find(document)
        log = document.log[:index] + document.log[index + 1 :]
        text = log_text.without_entry(document, index)
        inverse = Add(self.target.raw, Gap.at(index, log), document.log.count(self.target.raw))
        return _verified(text, document, log=log), inverse


class Rewrite(NamedTuple):
    target: Target
    raw: Raw

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.target.find(document)
        log = [*document.log[:index], self.raw, *document.log[index + 1 :]]
        text = _patched(document, ("log", index), document.log[index], self.raw)
        return _verified(text, document, log=log), Rewrite(Target.at(index, log), self.target.raw)


class Reschedule(NamedTuple):
    """Gives each of `raws`, which stand in that order from `first` on, another episode."""

    first: Target
    raws: tuple[Raw, ...]
    episodes: tuple[Any, ...]

    def apply(self, document: Document) -> tuple[Document, Change]:
        start, log = self.first.find(document), list(document.log)
        places = iter(range(start, len(log)))
        episodes: dict[int, Any] = {}
        for raw, episode in zip(self.raws, self.episodes, strict=True):
            if (index := next((at for at in places if log[at] == raw), None)) is None:
                raise Conflict(tr("That entry has been changed or removed in the file."))
            log[index], episodes[index] = raw | {"episode": episode}, episode
        earlier = tuple(raw["episode"] for raw in self.raws)
        inverse = Reschedule(Target.at(start, log), tuple(log[index] for index in episodes), earlier)
        return _verified(log_text.with_episodes(document, episodes), document, log=log), inverse


class Move(NamedTuple):
    """Moves so many entries, from `target` on. `gap` is a place in the log as it is without them."""

    target: Target
    gap: Gap
    entries: int = 1

    def apply(self, document: Document) -> tuple[Document, Change]:
        log, start = document.log, self.target.find(document)
        moving, rest = log[start : start + self.entries], log[:start] + log[start + self.entries :]
        if (place := self.gap.index_in(rest)) != start:
            text, written = log_text.lifted(document, start, len(moving))
            document = _verified(text, document, log=rest)
            text = log_text.with_entry(document, place, self.target.raw, written)
            document = _verified(text, document, log=rest[:place] + moving + rest[place:])
        return document, Move(Target.at(place, document.log), Gap.at(start, rest), self.entries)


class Set(NamedTuple):
    """A key at the top of the file, or one `key` of the table there. None stands for absent."""

    setting: str
    key: str | None
    old: Any
    new: Any

    def apply(self, document: Document) -> tuple[Document, Change]:
        before = document.data.get(self.setting)
        current, after = before, self.new
        if self.key is not None:
            current = (before or {}).get(self.key)
            after = {
                key: value
                for key, value in ((before or {}) | {self.key: self.new}).items()
                if value is not None
            }
            after = after or None
        if current not in (self.old, self.new):
            raise Conflict(tr("The file has had a change of its {key} meanwhile.", key=self.setting))
        if current != self.new:
            document = _verified(
                _patched(document, (self.setting,), before, after), document, **{self.setting: after}
            )
        return document, Set(self.setting, self.key, self.new, current)


class Cast(NamedTuple):
    """Puts `name` in the cast at `position`, or takes them out if that is None."""

    name: str
    position: int | None

    def apply(self, document: Document) -> tuple[Document, Change]:
        before = document.data["candidates"]
        cast = list(before) if isinstance(before, list) else [before]
        position = next((at for at, name in enumerate(cast) if fold(name) == fold(self.name)), None)
        if self.position is not None:
            cast.insert(self.position, self.name)
            inverse = Cast(self.name, None)
        elif position is None:
            raise Conflict(tr("{name} is no longer in the file.", name=self.name))
        else:
            inverse = Cast(cast.pop(position), position)
        return _verified(
            _patched(document, ("candidates",), before, cast), document, candidates=cast
        ), inverse


class Rename(NamedTuple):
    """Gives a candidate or a set another name, wherever it stands."""

    old: str
    new: str

    def apply(self, document: Document) -> tuple[Document, Change]:
        roster = roster_of(document.data)
        if self.old not in roster.names and self.old not in roster.sets:
            raise Conflict(tr("{name} is no longer in the file.", name=self.old))
        pieces = []
        for piece, table in zip(document.pieces, document.tables, strict=True):
            for start, end, write in sorted(_names_written_in(piece, table), reverse=True):
                written = read_string(piece[start:end])
                item = None if roster.means_nobody(written) else roster.find_item(written)
                if item == self.old:
                    piece = piece[:start] + write(self.new) + piece[end:]
                elif isinstance(item, Complement) and item.subject == self.old:
                    piece = piece[:start] + write(str(Complement.of(self.new))) + piece[end:]
            pieces.append(piece)
        try:
            return parse("".join(pieces), document), Rename(self.new, self.old)
        except ValueError:
            cause = tr("{name} stands twice in one table.", name=self.old)
            raise MolehillError(cause, tr("Remove one in your editor.")) from None


def _names_written_in(piece: str, table: Raw) -> Iterator[tuple[int, int, Callable[[str], str]]]:
    """Where each name starts and ends, and how to write another there."""
    for spot in spots_in(piece):
        for key in spot.keys:
            if holding_at(key.path[:-1], table) is Holds.TABLE:
                yield key.start, key.end, key_text
        holding = holding_at(spot.path[:-1] if spot.kind == "item" else spot.path, table)
        if holding in (Holds.NAME, Holds.LIST) and piece[spot.value_start] in "\"'":
            yield spot.value_start, spot.end, value_text


class Several(NamedTuple):
    changes: tuple[Change, ...]

    def apply(self, document: Document) -> tuple[Document, Change]:
        inverses: list[Change] = []
        for change in self.changes:
            document, inverse = change.apply(document)
            inverses.insert(0, inverse)
        return document, Several(tuple(inverses))
