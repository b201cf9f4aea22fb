"""The season file's JSON Schema, made from the models."""

from typing import Any

from pydantic.json_schema import models_json_schema

from molehill.season.entries import KINDS
from molehill.season.fields import Model
from molehill.season.limits import MOST_ENTRIES
from molehill.season.settings import Settings, any_case


def season_schema() -> dict[str, Any]:
    classes: list[type[Model]] = [Settings, *KINDS.values()]
    _, schema = models_json_schema([(model, "validation") for model in classes])
    models = schema["$defs"]
    for model in models.values():
        for key in model["properties"].values():
            # TOML has no null: an optional key is simply left out.
            if key.get("default", 0) is None:
                del key["default"]
                key["anyOf"].remove({"type": "null"})
    for kind, entry in KINDS.items():
        models[entry.__name__]["properties"]["kind"] = any_case(kind)
    # With oneOf, an editor would report a misspelt key once for every kind that the entry is not.
    by_kind = [
        {
            "if": {"properties": {"kind": any_case(kind)}, "required": ["kind"]},
            "then": {"$ref": f"#/$defs/{entry.__name__}"},
        }
        for kind, entry in KINDS.items()
    ]
    season = models.pop(Settings.__name__)
    season["properties"]["log"] = {
        "type": "array",
        "maxItems": MOST_ENTRIES,
        "items": {
            "type": "object",
            "properties": {"kind": any_case(*KINDS)},
            "required": ["kind"],
            "allOf": by_kind,
        },
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **season,
        "title": "Molehill season",
        "$defs": models,
    }
