"""The types of a season's values: how each is read, and how the JSON Schema describes it."""

from collections.abc import Callable
from enum import Enum
from functools import cache, partial
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationInfo, WithJsonSchema

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season import values
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import tidy
from molehill.season.roster import Roster
from molehill.season.values import quoted

KeyReader = Callable[[object, ValidationInfo], str]


class Model(BaseModel):
    """The base of the entries and the settings: frozen, and without unknown keys."""

    # Each is built when it is first used, so a start pays only for the kinds in the file.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Holds(Enum):
    """Marks a type as holding names. Whatever looks for names in an entry or its text goes by this."""

    NAME = "one name"
    LIST = "a list of names"
    TABLE = "a table whose keys are names"


@cache
def name_fields(model: type[Model]) -> dict[str, Holds | type[Model]]:
    """The keys of a model that hold names, each with how: directly, or in a list of parts of some model."""
    found = {
        key: next(filter(None, map(_holding, (*field.metadata, field.annotation))), None)
        for key, field in model.model_fields.items()
    }
    return {key: holding for key, holding in found.items() if holding}


def _holding(annotation: object) -> Holds | type[Model] | None:
    if isinstance(annotation, Holds) or (isinstance(annotation, type) and issubclass(annotation, Model)):
        return annotation
    return next(filter(None, map(_holding, get_args(annotation))), None)


def names_in(model: Model) -> list[str]:
    """Every name and set in a model's fields, with any repeats."""
    names: list[str] = []
    for key, holding in name_fields(type(model)).items():
        if not (value := getattr(model, key)):
            continue
        if type(value) is str:
            names.append(value)
        elif type(holding) is Holds:
            names += value
        else:
            for part in value:
                names += names_in(part)
    return names


class BadItems(ValueError):
    """What is wrong with the items of one list or table, by index or key."""

    def __init__(self, items: dict[str | int, BadValue]) -> None:
        super().__init__(next(iter(items.values())))
        self.items = items


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadValue(
            tr("{value} is not text.", value=quoted(value)), tr("Put text between straight quotes.")
        )
    return value


def read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        cause = tr("{value} is neither true nor false.", value=quoted(value))
        raise BadValue(cause, tr("Write one of those, without quotes."))
    return value


def read_episode(value: object) -> int:
    episode = values.read_count(value)
    if episode > LAST_EPISODE:
        raise BadValue(
            tr("episode = {episode} is past the limit of {limit}.", episode=episode, limit=LAST_EPISODE)
        )
    return episode


def read_new_name(value: object, _: ValidationInfo | None = None) -> str:
    """A name that need not be in the cast."""
    if not (name := tidy(read_text(value))):
        raise BadValue(tr("a name cannot be empty."))
    return name


def read_name(value: object, info: ValidationInfo) -> str:
    """A candidate, as the cast spells them.

    The context is the season's Roster. Without one, as for the cast itself, any name will do.
    """
    if not isinstance(roster := info.context, Roster):
        return read_new_name(value)
    return roster.as_in_cast(value) or roster.find(read_new_name(value))


def read_name_or_set(value: object, info: ValidationInfo) -> str:
    if not isinstance(roster := info.context, Roster):
        return read_new_name(value)
    return roster.as_in_cast(value) or roster.find_item(read_new_name(value))


def read_list(value: object, info: ValidationInfo, read_item: KeyReader) -> tuple[str, ...]:
    """The items of a list without repeats, or a single one. Raises BadItems for all that are wrong."""
    if not isinstance(value, list | tuple):
        return (read_item(value, info),)
    items: list[str] = []
    faults: dict[str | int, BadValue] = {}
    for position, item in enumerate(value):
        try:
            items.append(read_item(item, info))
        except BadValue as fault:
            faults[position] = fault
    if faults:
        raise BadItems(faults)
    return tuple(dict.fromkeys(items))


def list_of(read_item: KeyReader, may_be_empty: bool = True) -> PlainValidator:
    """A validator for a list, or a single item. Where it may be empty, "nobody" will do too."""

    def read(value: object, info: ValidationInfo) -> tuple[str, ...]:
        if value == [] and not may_be_empty:
            raise BadValue(tr("the list is empty."), tr("Write at least one name."))
        if may_be_empty and _says_nobody(value, info.context):
            return ()
        return read_list(value, info, read_item)

    return PlainValidator(read)


def _says_nobody(value: object, roster: object) -> bool:
    only = value[0] if isinstance(value, list) and len(value) == 1 else value
    return isinstance(only, str) and isinstance(roster, Roster) and roster.means_nobody(only)


def table_of(read_value: Callable[[object], Any], example: str, read_key: KeyReader) -> PlainValidator:
    """A validator for a table. The `example` is shown if the value is none."""

    def read(value: object, info: ValidationInfo) -> dict[str, Any]:
        if not isinstance(value, dict):
            cause = tr("{value} is not a table.", value=quoted(value))
            raise BadValue(cause, tr("Write it as {example}.", example=f"{{ {example} }}"))
        table: dict[str, Any] = {}
        faults: dict[str | int, BadValue] = {}
        for written, item in value.items():
            try:
                key, number = read_key(written, info), read_value(item)
                if table.setdefault(key, number) != number:
                    raise BadValue(tr("{key} stands here twice, with two values.", key=key), tr("Keep one."))
            except BadValue as fault:
                faults[written] = fault
        if faults:
            raise BadItems(faults)
        return table

    return PlainValidator(read)


def number_schema(kind: str = "number", **limits: int) -> dict[str, Any]:
    return {"anyOf": [{"type": kind, **limits}, {"type": "string"}]}


def table_schema(value: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"type": "object", "additionalProperties": value})


_CHANCE = number_schema(minimum=0, maximum=1)
_WHOLE = number_schema("integer")
_COUNT = number_schema("integer", minimum=0)
_EPISODE = number_schema("integer", minimum=0, maximum=LAST_EPISODE)
_STRING = {"type": "string"}
STRINGS = {"anyOf": [_STRING, {"type": "array", "items": _STRING}]}

Text = Annotated[str, PlainValidator(read_text), WithJsonSchema(_STRING)]
Flag = Annotated[bool, PlainValidator(read_flag), WithJsonSchema({"type": "boolean"})]
Chance = Annotated[float, PlainValidator(values.read_chance), WithJsonSchema(_CHANCE)]
Ratio = Annotated[float, PlainValidator(values.read_ratio), WithJsonSchema(number_schema(minimum=0))]
Whole = Annotated[int, PlainValidator(values.read_whole), WithJsonSchema(_WHOLE)]
Count = Annotated[int, PlainValidator(values.read_count), WithJsonSchema(_COUNT)]
Episode = Annotated[int, PlainValidator(read_episode), WithJsonSchema(_EPISODE)]

OneName = Annotated[str, Holds.NAME, PlainValidator(read_name), WithJsonSchema(_STRING)]
Names = Annotated[tuple[str, ...], Holds.LIST, list_of(read_name_or_set), WithJsonSchema(STRINGS)]
SomeNames = Annotated[
    tuple[str, ...], Holds.LIST, list_of(read_name_or_set, may_be_empty=False), WithJsonSchema(STRINGS)
]

_chances_by = partial(table_of, values.read_chance, 'Ann = "40%"')
_counts_by = partial(table_of, values.read_count, "Ann = 2")
_wholes_by = partial(table_of, values.read_whole, "Ann = 2")

# Tables that share something out take only names.
ChanceByName = Annotated[dict[str, float], Holds.TABLE, _chances_by(read_name), table_schema(_CHANCE)]
CountByName = Annotated[dict[str, int], Holds.TABLE, _counts_by(read_name), table_schema(_COUNT)]
# In these a set may be a key, and its value goes for each of its members.
ChanceEach = Annotated[dict[str, float], Holds.TABLE, _chances_by(read_name_or_set), table_schema(_CHANCE)]
CountEach = Annotated[dict[str, int], Holds.TABLE, _counts_by(read_name_or_set), table_schema(_COUNT)]
WholeEach = Annotated[dict[str, int], Holds.TABLE, _wholes_by(read_name_or_set), table_schema(_WHOLE)]
