"""Checks a request's body against the TypedDict that the vendor's SDK declares for it."""

import collections.abc
import types
from typing import Any, Literal, Required, Union, get_args, get_origin, get_type_hints

from typing_extensions import is_typeddict


def list_type_errors(value: object, annotation: Any, path: str = "body") -> list[str]:
    """Return each place where the JSON `value` has an unknown key, lacks a required one, or has the wrong type.

    Pydantic would not do: it validates the SDKs' `Iterable` fields lazily, and ignores unknown keys.
    """
    annotation = getattr(annotation, "__value__", annotation)
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin in (Union, types.UnionType):
        return min((list_type_errors(value, member, path) for member in arguments), key=len)
    if is_typeddict(annotation):
        return _list_object_errors(value, annotation, path) if isinstance(value, dict) else [f"{path}: not an object"]
    if isinstance(value, list) and origin not in (None, Literal) and issubclass(origin, collections.abc.Iterable):
        return [error for item in value for error in list_type_errors(item, arguments[0], f"{path}[]")]
    if origin is Literal:
        is_valid = value in arguments
    else:
        is_valid = origin is not collections.abc.Iterable and isinstance(value, origin or annotation)
    return [] if is_valid else [f"{path}: {value!r} is not {annotation}"]


def _list_object_errors(value: dict[str, object], annotation: Any, path: str) -> list[str]:
    hints = get_type_hints(annotation)
    full_hints = get_type_hints(annotation, include_extras=True)
    errors = [
        f"{path}.{key}: missing"
        for key, hint in full_hints.items()
        if get_origin(hint) is Required and key not in value
    ]
    for key, item in value.items():
        errors += list_type_errors(item, hints[key], f"{path}.{key}") if key in hints else [f"{path}.{key}: unknown"]
    return errors
