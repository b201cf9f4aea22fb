"""Checking a table against its model, with pydantic's errors put in a viewer's words."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from molehill.errors import BadValue, KeyPath, Problem
from molehill.language import tr
from molehill.season.fields import BadItems, Model, name_fields
from molehill.season.names import Roster, nearest, suggestion
from molehill.season.settings import Settings
from molehill.season.values import quoted

_ModelType = TypeVar("_ModelType", bound=Model)

MOST_PROBLEMS = 200
_EXAMPLES: dict[str | int, str] = {
    "candidates": '["Ann", "Bo"]',
    "episode": "1",
    "who": '"Ann"',
    "by": '"Ann"',
    "chance": '"50%"',
    "amount": "500",
    "source": '"forum"',
    "note": '"What you saw"',
    "points": "{ Ann = 60, Bo = 40 }",
    "likelihoods": "{ Ann = 0.9 }",
    "groups": '[{ who = ["Ann"], chance = "40%" }, { who = ["Bo"], chance = "60%" }]',
    "cases": '[{ chance = "90%", likelihoods = { Ann = 0.5 } }, …]',
}


def validate(
    model: type[_ModelType], raw: dict[str, Any], roster: Roster | None
) -> tuple[_ModelType | None, list[Problem]]:
    """With only misspelt keys for problems, there is still the model as it was probably meant."""
    try:
        return model.model_validate(raw, context=roster), []
    except ValidationError as error:
        problems = list(_in_viewers_words(error, model))
    keys = model.model_fields
    meant = {nearest(key, keys.keys() - raw.keys()): raw[key] for key in list(raw.keys() - keys.keys())[:10]}
    try:
        return model.model_validate(
            {key: value for key, value in (meant | raw).items() if key in keys}, context=roster
        ), problems
    except ValidationError:
        return None, problems


def _in_viewers_words(error: ValidationError, model: type[Model]) -> Iterator[Problem]:
    misspelt: set[KeyPath] = set()
    missing: list[KeyPath] = []
    for detail in error.errors(include_url=False)[:MOST_PROBLEMS]:
        where = detail["loc"]
        key = next(part for part in reversed(where) if isinstance(part, str))
        cause = detail.get("ctx", {}).get("error")
        if detail["type"] == "missing":
            missing.append(where)
        elif detail["type"] == "extra_forbidden":
            part = name_fields(model)[str(where[0])] if len(where) > 1 else model
            assert isinstance(part, type)
            keys = [*part.model_fields, *(["log"] if model is Settings else [])]
            misspelt.add((*where[:-1], nearest(key, keys) or ""))
            yield Problem(tr("{key} is not a key here.", key=quoted(key)), where, hint=suggestion(key, keys))
        elif isinstance(cause, BadItems):
            yield from (_within(key, fault, (*where, item)) for item, fault in cause.items.items())
        elif isinstance(cause, BadValue):
            yield _within(key, cause, where)
        else:
            hint = tr("Write {text}.", text=f"{key} = {_EXAMPLES[key]}")
            yield Problem(tr("{key} is not a list of tables.", key=key), where, hint=hint)
    for where in missing:
        if where not in misspelt:
            hint = tr("Add {text}.", text=f"{where[-1]} = {_EXAMPLES[where[-1]]}")
            yield Problem(tr("{key} is missing.", key=where[-1]), where[:-1], hint=hint)


def _within(key: str, fault: BadValue, where: KeyPath) -> Problem:
    return Problem(tr("in {key}, {cause}", key=key, cause=fault.cause), where, hint=fault.hint)
