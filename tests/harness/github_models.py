"""Builds responses that conform to the models which githubkit generates from GitHub's OpenAPI description."""

import types
import typing
from datetime import datetime
from functools import cache
from typing import Any

from githubkit_schemas.latest import models
from pydantic import BaseModel

_DEFAULT_BY_TYPE = {str: "", int: 0, float: 0.0, bool: False, datetime: "2020-01-01T00:00:00Z"}


def build_payload(model_name: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Return `fields` with a default for each other required field. Raise unless the model accepts all of them."""
    model = getattr(models, model_name)
    payload = _complete_object(model, fields)
    model.model_validate(payload)
    return payload


def check_request_body(model_name: str, body: dict[str, Any]) -> None:
    """Raise unless `body` is valid for the model, and has no unknown field."""
    model = getattr(models, model_name)
    assert body.keys() <= _get_fields(model).keys(), body
    model.model_validate(body)


@cache
def _get_fields(model: type[BaseModel]) -> dict[str, Any]:
    model.model_rebuild()
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _complete_object(model: type[BaseModel], values: dict[str, Any]) -> dict[str, Any]:
    fields = _get_fields(model)
    assert values.keys() <= fields.keys(), f"{model.__name__} has no fields {values.keys() - fields.keys()}"
    defaults = {name: _build_default(field.annotation) for name, field in fields.items() if field.is_required()}
    return defaults | {name: _complete_value(fields[name].annotation, value) for name, value in values.items()}


def _complete_value(annotation: Any, value: Any) -> Any:
    if isinstance(value, list):
        return [_complete_value(annotation, item) for item in value]
    return _complete_object(_find_model(annotation), value) if isinstance(value, dict) else value


def _find_model(annotation: Any) -> Any:
    """Return the first model that `annotation` mentions, or None."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_find_model, typing.get_args(annotation))), None)


def _build_default(annotation: Any) -> Any:
    origin = typing.get_origin(annotation)
    arguments = typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return None if types.NoneType in arguments else _build_default(arguments[0])
    if origin is typing.Literal:
        return arguments[0]
    if origin is typing.Annotated:
        return _build_default(arguments[0])
    if origin is list:
        return []
    return _DEFAULT_BY_TYPE[annotation] if annotation in _DEFAULT_BY_TYPE else _complete_object(annotation, {})
