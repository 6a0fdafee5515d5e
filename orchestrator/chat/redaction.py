"""Removes the content of secret files from text that no mask covers, such as a copy or the user's own command."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

logger = logging.getLogger(__name__)

REDACTION_MARKER = "[redacted secret]"
MAX_SECRET_FILE_BYTES = 64_000
MIN_FRAGMENT_CHARACTERS = 8

_LONG_VALUE = re.compile(r"""[=:]\s*["']?([^\s"']{16,})""")
_NAMED_SECRET = re.compile(r"""(?i)(?:key|token|secret|pass)\w{0,20}["']?[ \t]*[=:][ \t]*["']?([^\s"']{6,})""")
_BASE64_RUN = re.compile(rf"[A-Za-z0-9+/]{{{MIN_FRAGMENT_CHARACTERS},}}")
_RANDOM_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{16,}")


class SecretRedactor:
    """Replaces the lines and values of the secret files with `contents`, and any fragment of a random token in them."""

    def __init__(self, contents: Iterable[bytes]) -> None:
        values = set[str]()
        self._fragments = set[str]()
        for content in contents:
            text = content[:MAX_SECRET_FILE_BYTES].decode("utf-8-sig", "replace")
            values.update(_list_values(text))
            for token in filter(_is_random_token, _BASE64_RUN.findall(text)):
                self._fragments.update(_list_fragments(token))
        values = {value for value in values if not _is_random_token(value)}  # The fragments cover those.
        alternatives = map(re.escape, sorted(values, key=len, reverse=True))
        self._value_pattern = re.compile("|".join(alternatives), re.IGNORECASE) if values else None

    @property
    def has_secrets(self) -> bool:
        return bool(self._value_pattern or self._fragments)

    def redact_text(self, text: str) -> str:
        if self._value_pattern:
            text = self._value_pattern.sub(REDACTION_MARKER, text)
        return _BASE64_RUN.sub(self._redact_run, text) if self._fragments else text

    def _redact_run(self, match: re.Match[str]) -> str:
        return match[0] if self._fragments.isdisjoint(_list_fragments(match[0])) else REDACTION_MARKER


class ProjectRedactor:
    """Redacts every version of a project's secret files that it has been given."""

    def __init__(self) -> None:
        self._versions = set[bytes]()
        self._redactor = SecretRedactor(())

    @property
    def has_secrets(self) -> bool:
        return self._redactor.has_secrets

    def add_versions(self, contents: Iterable[bytes]) -> None:
        if new_versions := set(contents) - self._versions:
            self._versions |= new_versions
            self._redactor = SecretRedactor(self._versions)

    def redact_text(self, text: str) -> str:
        return self._redactor.redact_text(text)


def read_current_versions(paths: Iterable[Path]) -> Iterator[bytes]:
    """Yield the content of each readable file in `paths`."""
    for path in paths:
        try:
            with path.open("rb") as file:
                yield file.read(MAX_SECRET_FILE_BYTES)
        except OSError as error:
            logger.debug("Cannot read %s, so its values are not redacted: %s", path, error.strerror)


def _list_values(text: str) -> Iterator[str]:
    """Yield the lines of `text`, and those of its assigned values that cannot be ordinary words."""
    yield from (line for line in map(str.strip, text.splitlines()) if len(line) >= MIN_FRAGMENT_CHARACTERS)
    yield from _LONG_VALUE.findall(text)
    yield from (value for value in _NAMED_SECRET.findall(text) if not value.isalpha())


def _is_random_token(text: str) -> bool:
    return bool(_BASE64_RUN.fullmatch(text) and _RANDOM_TOKEN.fullmatch(text))


def _list_fragments(token: str) -> Iterator[str]:
    token = token.lower()
    start_indexes = range(len(token) - MIN_FRAGMENT_CHARACTERS + 1)
    return (token[index : index + MIN_FRAGMENT_CHARACTERS] for index in start_indexes)
