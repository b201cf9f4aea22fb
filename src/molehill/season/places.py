"""Where names stand in a season's file, going by the types of the models' fields."""

from collections.abc import Mapping
from typing import Any

from molehill.errors import KeyPath
from molehill.season.entries import KINDS
from molehill.season.fields import Holds, Model, name_fields
from molehill.season.reading import kind_of
from molehill.season.settings import Settings


def holding_at(path: KeyPath, data: Mapping[str, Any]) -> Holds | None:
    """How the value at `path` in a readable file holds names, if it does."""
    if path[:1] == ("sets",):
        return {1: Holds.TABLE, 2: Holds.LIST}.get(len(path))
    model: Holds | type[Model] | None = Settings
    if path[:1] == ("log",) and len(path) > 2:
        model, path = KINDS.get(kind_of(data["log"][path[1]])), path[2:]
    while path and isinstance(model, type):
        model = name_fields(model).get(str(path[0]))
        path = path[2 if isinstance(model, type) else 1 :]
    return model if isinstance(model, Holds) and not path else None


def list_keys() -> set[str]:
    """The keys that take a list of names in some kind of entry, or at the top."""
    return {
        key
        for model in (Settings, *KINDS.values())
        for key, holding in name_fields(model).items()
        if holding is Holds.LIST
    }
