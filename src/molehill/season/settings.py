"""The keys at the top of a season's file."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator, ValidationInfo, WithJsonSchema

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.fields import (
    STRINGS,
    BadItems,
    ChanceByName,
    Count,
    Holds,
    Model,
    Text,
    list_of,
    number_schema,
    read_list,
    read_name,
    read_new_name,
    read_text,
    table_of,
    table_schema,
)
from molehill.season.limits import FORMAT
from molehill.season.names import bare, fold
from molehill.season.values import quoted, read_trust

About = Literal["mole", "question"]
CURRENCY = "€"


def any_case(*words: str) -> dict[str, object]:
    """The schema of a word that may be in capitals. An editor completes from the enum."""
    patterns = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {
        "anyOf": [{"enum": list(words)}, {"type": "string", "pattern": f"^\\s*({'|'.join(patterns)})\\s*$"}]
    }


def _read_about(value: object) -> str:
    if (about := fold(read_text(value))) not in ("mole", "question"):
        cause = tr("{value} is not what a file can be about.", value=quoted(value))
        raise BadValue(cause, tr("Write {one} or {other}.", one='"mole"', other='"question"'))
    return about


def _read_path(value: object, _: ValidationInfo) -> str:
    if not (path := read_text(value).strip()):
        raise BadValue(tr("a file's name cannot be empty."))
    return path


def _read_sets(value: object, info: ValidationInfo) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, dict):
        cause = tr("{value} is not a table.", value=quoted(value))
        raise BadValue(cause, tr("Write {text}.", text='[sets] man = ["Bo", "Dirk"]'))
    people = {bare(name): name for name in info.context.names} if info.context else {}
    sets: dict[str, tuple[str, ...]] = {}
    seen: set[str] = set()
    faults: dict[str | int, BadValue] = {}
    for written, members in value.items():
        try:
            name = read_new_name(written)
            if bare(name) in people:
                cause = tr("a set cannot have the name of {name}.", name=people[bare(name)])
                raise BadValue(cause, tr("Give it another name."))
            if fold(name) in seen:
                raise BadValue(tr("there are two sets called {name}.", name=quoted(name)), tr("Keep one."))
            seen.add(fold(name))
            sets[name] = read_list(members, info, read_name)
        except BadValue as fault:
            faults[written] = fault
        except BadItems as error:
            faults[written] = next(iter(error.items.values()))
    if faults:
        raise BadItems(faults)
    return sets


CastNames = Annotated[
    tuple[str, ...], Holds.LIST, list_of(read_name, may_be_empty=False), WithJsonSchema(STRINGS)
]
Paths = Annotated[tuple[str, ...], list_of(_read_path), WithJsonSchema(STRINGS)]
NamedSets = Annotated[dict[str, tuple[str, ...]], PlainValidator(_read_sets), table_schema(STRINGS)]
Trust = Annotated[
    dict[str, float],
    table_of(read_trust, "sabotage = 0.6", read_key=lambda word, _: fold(read_text(word))),
    table_schema(number_schema(minimum=0, maximum=2)),
]


class Settings(Model):
    """A Molehill season: what the viewer saw and judged."""

    format: Count = FORMAT
    title: Text = Field(default="", description="the file's name, if left out")
    about: Annotated[About, PlainValidator(_read_about), WithJsonSchema(any_case("mole", "question"))] = (
        Field(default="mole", description='"question" is any other problem, whose likelihoods are given')
    )
    currency: Text = Field(default=CURRENCY, description="shown with amounts")
    candidates: CastNames = Field(description="everyone who starts the season")
    friends: Paths = Field(default=(), description="friends' season files, from this file's folder")
    sets: NamedSets = Field(default_factory=dict, description="name = its candidates; [] if not known yet")
    priors: ChanceByName = Field(
        default_factory=dict, description="whoever is not listed shares the rest evenly"
    )
    trust: Trust = Field(default_factory=dict, description="tag or kind = a power from 0 (ignore) to 2")
