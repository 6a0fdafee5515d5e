"""Matches test ids and paths against the patterns of `known_failures` and of declared changes."""

from fnmatch import fnmatchcase

_SCOPE_SEPARATORS = ("/", "::", "[")


def matches_name(pattern: str, name: str) -> bool:
    """Return whether `pattern` is `name`, or a directory, file, class or function that contains it.

    In `pattern`, `*` and `?` are wildcards. Brackets are literal, because test ids have them.
    """
    scope = pattern.removeprefix("./").rstrip("/")
    if scope in (name, ".") or name.startswith(tuple(scope + separator for separator in _SCOPE_SEPARATORS)):
        return True
    return ("*" in scope or "?" in scope) and fnmatchcase(name, scope.replace("[", "[[]"))
