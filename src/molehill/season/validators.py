"""A model's validator, put together straight from the readers of its fields.

pydantic would make the same, but first loads its search for plugins and then takes a millisecond over each
kind: a twentieth of the app's start-up. It does build the models in full for the JSON Schema.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, SchemaValidator, core_schema

from molehill.season.fields import Model, Reader


@cache
def validator_of(model: type[Model]) -> SchemaValidator:
    return SchemaValidator(_of_model(model))


def _of_model(model: type[Model]) -> CoreSchema:
    fields = {key: core_schema.model_field(_of_field(field)) for key, field in model.model_fields.items()}
    table = core_schema.model_fields_schema(fields, model_name=model.__name__, extra_behavior="forbid")
    return core_schema.model_schema(model, table, post_init=model.__pydantic_post_init__)


def _of_field(field: FieldInfo) -> CoreSchema:
    schema = _of_type(field.annotation, *field.metadata)
    if field.default_factory:
        return core_schema.with_default_schema(schema, default_factory=field.default_factory)
    return schema if field.is_required() else core_schema.with_default_schema(schema, default=field.default)


def _of_type(annotation: Any, *marks: object) -> CoreSchema:
    for mark in marks:
        if isinstance(mark, Reader):
            return mark.schema
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _of_type(*parts)
    if origin in (Union, UnionType):
        return core_schema.nullable_schema(_of_type(parts[0]))
    if origin is Literal:
        return core_schema.literal_schema(list(parts))
    if origin is tuple:
        return core_schema.tuple_schema([_of_model(parts[0])], variadic_item_index=0)
    raise TypeError(f"{annotation} has no reader")
