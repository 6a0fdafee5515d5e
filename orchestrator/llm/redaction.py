"""Removes credentials from an endpoint's error messages, which are stored with a run."""

import re
from collections.abc import Iterable, Mapping

MIN_SECRET_CHARACTERS = 8
"""A shorter value is a placeholder such as `none`, and replacing it would garble the message."""

_CREDENTIAL_HEADER_PATTERN = re.compile("auth|key|token|secret|cookie", re.IGNORECASE)


def list_header_secrets(headers: Mapping[str, str]) -> list[str]:
    """Return the credentials in a request's `headers`, including those that a cloud's SDK has obtained."""
    values = [value for name, value in headers.items() if _CREDENTIAL_HEADER_PATTERN.search(name)]
    return [*values, *(value.rpartition(" ")[2] for value in values)]


def redact_secrets(text: str, secrets: Iterable[str]) -> str:
    """Return `text` with each of `secrets` replaced by asterisks."""
    for secret in secrets:
        if len(secret) >= MIN_SECRET_CHARACTERS:
            text = text.replace(secret, "***")
    return text
