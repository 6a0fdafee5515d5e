"""The base class of all records, and the version of the stored format."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 2


class Record(BaseModel):
    """An immutable value. A field's alias is its stored key, which must never change; its name may."""

    model_config = ConfigDict(frozen=True, defer_build=True, validate_by_name=True, serialize_by_alias=True)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Return a copy with `update` applied. Raise KeyError for an unknown field, which pydantic would ignore."""
        if unknown_fields := sorted(update.keys() - type(self).model_fields.keys() if update else ()):
            raise KeyError(f"{type(self).__name__} has no fields {unknown_fields}")
        return super().model_copy(update=update, deep=deep)
