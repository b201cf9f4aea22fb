"""The types of a season's values: how each is read, and how the JSON Schema describes it."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationInfo, WithJsonSchema

from molehill.season import values
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import Roster, tidy
from molehill.season.values import quoted


class Model(BaseModel):
    # Building on first use keeps the kinds that a season lacks out of its start-up time.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class SeveralFaults(ValueError):
    """Faults in the items of one list or table, each with its index or key."""

    def __init__(self, faults: list[tuple[str | int, str]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


def read_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not text. Put text between straight quotes.")
    return value


def read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} is neither true nor false. Write one of those, without quotes.")
    return value


def read_episode(value: object) -> int:
    episode = values.read_count(value)
    if episode > LAST_EPISODE:
        raise ValueError(f"episode {episode} is past the limit of {LAST_EPISODE}.")
    return episode


def read_name(value: object, info: ValidationInfo) -> str:
    """The context is the season's Roster. Without one, as for the cast itself, any name will do."""
    name = tidy(read_text(value))
    if not name:
        raise ValueError("a name cannot be empty.")
    return info.context.find(name) if isinstance(info.context, Roster) else name


def read_names(value: object, info: ValidationInfo) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        return (read_name(value, info),)
    names: list[str] = []
    faults: list[tuple[str | int, str]] = []
    for position, item in enumerate(value):
        try:
            names.append(read_name(item, info))
        except ValueError as fault:
            faults.append((position, str(fault)))
    if faults:
        raise SeveralFaults(faults)
    return tuple(dict.fromkeys(names))


def read_some_names(value: object, info: ValidationInfo) -> tuple[str, ...]:
    if value == []:
        raise ValueError("the list is empty. Name at least one candidate.")
    return read_names(value, info)


def table_of(
    read_value: Callable[[object], Any],
    example: str,
    read_key: Callable[[object, ValidationInfo], str] = read_name,
) -> PlainValidator:
    def read(value: object, info: ValidationInfo) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValueError(f"{quoted(value)} is not a table. Write it as {{ {example} }}.")
        table: dict[str, Any] = {}
        faults: list[tuple[str | int, str]] = []
        for written, item in value.items():
            try:
                key, number = read_key(written, info), read_value(item)
                if table.setdefault(key, number) != number:
                    raise ValueError(f"{key} stands here twice, with two values. Keep one.")
            except ValueError as fault:
                faults.append((written, str(fault)))
        if faults:
            raise SeveralFaults(faults)
        return table

    return PlainValidator(read)


def number_schema(kind: str = "number", **limits: int) -> dict[str, Any]:
    return {"anyOf": [{"type": kind, **limits}, {"type": "string"}]}


def table_schema(value: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"type": "object", "additionalProperties": value})


_CHANCE = number_schema(minimum=0, maximum=1)
_COUNT = number_schema("integer", minimum=0)
_STRING = {"type": "string"}
_NAMES = WithJsonSchema({"anyOf": [_STRING, {"type": "array", "items": _STRING}]})

Text = Annotated[str, PlainValidator(read_text), WithJsonSchema(_STRING)]
Flag = Annotated[bool, PlainValidator(read_flag), WithJsonSchema({"type": "boolean"})]
Chance = Annotated[float, PlainValidator(values.read_chance), WithJsonSchema(_CHANCE)]
Ratio = Annotated[float, PlainValidator(values.read_ratio), WithJsonSchema(number_schema(minimum=0))]
Whole = Annotated[int, PlainValidator(values.read_whole), WithJsonSchema(number_schema("integer"))]
Count = Annotated[int, PlainValidator(values.read_count), WithJsonSchema(_COUNT)]
Episode = Annotated[
    int,
    PlainValidator(read_episode),
    WithJsonSchema(number_schema("integer", minimum=0, maximum=LAST_EPISODE)),
]
Name = Annotated[str, PlainValidator(read_name), WithJsonSchema(_STRING)]
Names = Annotated[tuple[str, ...], PlainValidator(read_names), _NAMES]
SomeNames = Annotated[tuple[str, ...], PlainValidator(read_some_names), _NAMES]
Chances = Annotated[dict[str, float], table_of(values.read_chance, 'Ann = "40%"'), table_schema(_CHANCE)]
Counts = Annotated[dict[str, int], table_of(values.read_count, "Ann = 2"), table_schema(_COUNT)]
