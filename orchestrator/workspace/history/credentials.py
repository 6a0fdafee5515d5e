"""Finds and redacts private keys, vendors' tokens and passwords in URLs in the content of git objects."""

import re
from collections.abc import Container

from orchestrator.git.excludes import TOKEN_PATTERNS, URL_PASSWORD_PATTERN

_MARKER = b"REDACTED"
# In source code, quotes and operators can separate the lines of a key. Its end can be missing.
_PRIVATE_KEY = re.compile(
    rb"(?s)-----BEGIN[ A-Z]*PRIVATE KEY[ A-Z]*-----(?=[^(]{0,200}?[A-Za-z0-9+/]{40})(.{40,20000}?(?=-----END)|[^-]+)"
)
_KEY_LINE = re.compile(rb"(?<!\\)[A-Za-z0-9+/=]{4,}|(?<=\\n)[A-Za-z0-9+/=]{4,}")
_CREDENTIAL_PATTERNS = (
    _PRIVATE_KEY,
    re.compile(URL_PASSWORD_PATTERN),
    *(re.compile(rb"(%s[\w-]*)" % pattern) for pattern in TOKEN_PATTERNS),
)
"""The first group of each is the secret part."""
# It has no prefix, so it is searched only in content that has another credential, such as its key id.
_AWS_SECRET_KEY = re.compile(rb"""(?i)secret\w{0,20}["']?[ \t]*[:=][ \t]*["']?([\w+/]{40})(?![\w+/])""")


def has_credential(content: bytes) -> bool:
    """Return whether `content` has a private key, a vendor's token or a URL with a password."""
    return any(pattern.search(content) for pattern in _CREDENTIAL_PATTERNS)


def list_credentials(content: bytes) -> set[bytes]:
    """Return the secret part of each credential in `content`."""
    return {secret for pattern in (*_CREDENTIAL_PATTERNS, _AWS_SECRET_KEY) for secret in pattern.findall(content)}


def redact_credentials(content: bytes, kept_credentials: Container[bytes]) -> bytes:
    """Replace each credential in `content` that is not in `kept_credentials`. Line numbers stay the same."""

    def redact_match(match: re.Match[bytes]) -> bytes:
        if match[1] in kept_credentials:
            return match[0]
        replacement = _KEY_LINE.sub(_MARKER, match[1]) if match.re is _PRIVATE_KEY else _MARKER
        return match.string[match.start() : match.start(1)] + replacement + match.string[match.end(1) : match.end()]

    for pattern in (*_CREDENTIAL_PATTERNS, _AWS_SECRET_KEY):
        content = pattern.sub(redact_match, content)
    return content
