"""Turning the sets in entries into plain names, which depends on who is in the game by then."""

from collections.abc import Mapping, Sequence
from typing import Any

from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import Entry
from molehill.season.entries.base import Expansion, Whereabouts, fault
from molehill.season.fields import Holds, Model, name_fields, names_in
from molehill.season.names import without
from molehill.season.roster import Reference, Sets, expand


def marked(entry: Entry) -> Entry:
    """An entry as it was read, marked to be expanded if it uses sets."""
    if set(map(type, names_in(entry))) - {str}:
        return entry.expanded_by(Expansion(entry))
    return entry


def expanded_log(candidates: tuple[str, ...], sets: Sets, log: Sequence[Entry]) -> tuple[Entry, ...]:
    """The log with each entry's sets turned into the names that they stand for at that point."""
    result = list(log)
    if any(entry.expansion for entry in log):
        whereabouts = at_the_start(candidates, sets)
        for index in sorted(range(len(log)), key=lambda index: log[index].episode):
            if (entry := log[index]).expansion:
                result[index] = entry = expanded(entry, sets, entry.pool(whereabouts))
            whereabouts = whereabouts.after(entry)
    return tuple(result)


def expanded(entry: Entry, sets: Sets, pool: tuple[str, ...]) -> Entry:
    """`entry` with the names that its sets have in `pool`. It is the same object if it has them already."""
    if not (last := entry.expansion) or (last.pool, last.sets) == (pool, sets):
        return entry
    written = last.written
    used = dict.fromkeys(item.subject for item in names_in(written) if isinstance(item, Reference))
    waiting = () if written.off else tuple(name for name in used if sets.get(name) == ())
    expander = _Expander(sets, pool)
    fields = expander.fields_of(written)
    off = written.off or bool(waiting) or expander.lacks_someone
    expansion = Expansion(written, sets, pool, waiting)
    entry = written.expanded_by(expansion, **fields, off=off)
    faults = () if off or not any(names_in(entry)) else (*expander.faults, *entry.faults())
    return entry.expanded_by(expansion._replace(faults=faults)) if faults else entry


def at_the_start(candidates: tuple[str, ...], sets: Sets) -> Whereabouts:
    """Where everyone is before the first entry. Whoever is only in a set has yet to come."""
    members = (name for names in sets.values() for name in names)
    return Whereabouts(candidates, {}, without(dict.fromkeys(members), candidates))


class _Expander:
    """Turns the sets in an entry's fields into names, and keeps what it finds wrong on the way."""

    def __init__(self, sets: Sets, pool: tuple[str, ...]) -> None:
        self.sets, self.pool = sets, pool
        self.faults: list[Problem] = []
        self.lacks_someone = False

    def fields_of(self, model: Model) -> dict[str, Any]:
        """The new values of the fields that hold lists or tables of names."""
        fields: dict[str, Any] = {}
        for key, holding in name_fields(type(model)).items():
            if not (value := getattr(model, key)) or holding is Holds.NAME:
                continue
            if holding is Holds.LIST:
                fields[key] = expand(value, self.sets, self.pool)
                self.lacks_someone |= not fields[key] and type(model).model_fields[key].is_required()
            elif holding is Holds.TABLE:
                fields[key] = self._table(key, value)
            else:
                fields[key] = tuple(part.model_copy(update=self.fields_of(part)) for part in value)
        return fields

    def _table(self, key: str, written: Mapping[str, Any]) -> dict[str, Any]:
        """A table with each set's value given to its members. Someone's own value goes first."""
        table: dict[str, Any] = {}
        for item, value in written.items():
            for name in expand([item], self.sets, self.pool):
                if table.setdefault(name, written.get(name, value)) != value and name not in written:
                    cause = tr("{name} is in two of these sets, with two values.", name=name)
                    self.faults.append(fault(key, cause, tr("Give {name} a value of their own.", name=name)))
        return table
