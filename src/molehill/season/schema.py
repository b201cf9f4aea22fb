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
        models[entry.__name__]["required"].append("kind")
    season = models.pop(Settings.__name__)
    season["properties"]["log"] = {
        "type": "array",
        "maxItems": MOST_ENTRIES,
        "items": {"oneOf": [{"$ref": f"#/$defs/{entry.__name__}"} for entry in KINDS.values()]},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **season,
        "title": "Molehill season",
        "$defs": models,
    }
