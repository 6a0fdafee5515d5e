"""The untracked files that are never part of a run: generated files, secrets and local state."""

import fnmatch
import re
from collections.abc import Iterable
from pathlib import Path

GENERATED_PATTERNS = (
    *("__pycache__/", "*.pyc", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".hypothesis/", "*.egg-info/"),
    *(".coverage", ".venv", "node_modules", ".DS_Store"),
)
"""Ignore patterns for files that tools regenerate. They apply even if the project's .gitignore lacks them."""

_SECRET_PATTERNS = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials"),
    *("*.pem", "*.key", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.tfvars", "*.tfstate"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "credentials", "credentials.json"),
    *("secrets.json", "secrets.y*ml", "secrets.toml", "client_secret*.json", "service?account*.json"),
)
_TEMPLATE_PATTERNS = ("*.example", "*.sample", "*.template", "*.dist")
_TOOL_STATE_PATTERNS = (
    *(".*", "*~", "#*#", "*.swp", "*.bak", "*.orig", "*.rej", "*.log", "*.pid", "*.code-workspace", "*.iml"),
    *("*.sqlite", "*.sqlite3", "*.db", "*.rdb", "*.dump", "*.kdbx", "*.tsbuildinfo"),
    *("junit*.xml", "test-*.xml", "test-results", "*-reports", "coverage.xml", "htmlcov"),
    *(pattern.rstrip("/") for pattern in GENERATED_PATTERNS),
)
_PERSONAL_PATTERNS = (
    *("*.local", "*.local.*", "local[._]settings*", "scenario*.yaml", "coverage", "log", "logs", "tmp", "temp"),
    *("instance", "uploads", "backup", "backups", "secret", "secrets", "private", "personal", "credentials"),
    *("notes", "notes.*", "todo", "todo.*", "scratch", "scratch.*"),
)
_HIDDEN_BUILD_DIRECTORIES = frozenset({".libs", ".next", ".nuxt", ".svelte-kit", ".prisma", ".generated", ".gen"})
# Each pattern starts with a literal, which `re` finds far faster than an alternation or a word boundary.
TOKEN_PATTERNS = (
    rb"A[KS]IA(?<![\w+/]....)[A-Z0-9]{16}\b",
    rb"gh[pousr]_[A-Za-z0-9]{30}",
    rb"github_pat_\w{30}",
    rb"glpat-[\w-]{20}",
    rb"xox[abprs]-[\w-]{20}",
    rb"sk-(?<![\w-]...)[\w-]{32}",
    rb"k_live_\w{16}",
    rb"AIza(?<![\w+/]....)[\w-]{35}",
    rb"npm_[A-Za-z0-9]{36}",
)
_KEY_PATTERNS = (rb"-----BEGIN[ A-Z]*PRIVATE KEY[ A-Z]*-----(?:\s|\\n)+[A-Za-z0-9+/:,\s-]{20}", *TOKEN_PATTERNS)
URL_PASSWORD_PATTERN = rb"://[\w.%+-]*:([^\s/@$<{]{6,})@"
_ASSIGNED_VALUE = rb"""["']?[ \t]*[:=][ \t]*(?:["'][^\s"'$<{]{8,}["']|(?=[\w+/=-]*\d)[\w+/=-]{8,}[ \t\r]*(?:\n|\Z))"""
_PASSWORD_PATTERNS = (
    *(name + _ASSIGNED_VALUE for name in (rb"passw(?:or)?d", rb"secret", rb"token")),
    *(prefix + rb"[_-]?key" + _ASSIGNED_VALUE for prefix in (b"api", b"access", b"auth", b"secret", b"private")),
    URL_PASSWORD_PATTERN,
)
"""They match lowercase text."""
_NPM_LOGIN = re.compile(rb"""(?i)(?:auth|token|password|key)["']?[ \t]*=(?![ \t"']*\$\{)|://[^\s/]*@""")
_PUBLIC_PEM_BLOCK = re.compile(rb"-----BEGIN (CERTIFICATE|PUBLIC KEY)-----[^-]*-----END \1-----")
_MAX_PEM_HEADER_BYTES = 100
_MAX_SCANNED_BYTES = 256_000
_MAX_CONFIGURATION_BYTES = 20_000


def _compile_name_patterns(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)), re.IGNORECASE)


_SECRET_NAME = _compile_name_patterns(_SECRET_PATTERNS)
_TEMPLATE_NAME = _compile_name_patterns(_TEMPLATE_PATTERNS)
_TOOL_STATE_NAME = _compile_name_patterns(_TOOL_STATE_PATTERNS)
_PERSONAL_NAME = _compile_name_patterns(_PERSONAL_PATTERNS)


def is_secret_name(name: str) -> bool:
    """Return whether `name` is the name of a credentials file, and not of a template for one."""
    return bool(_SECRET_NAME.match(name)) and not _TEMPLATE_NAME.match(name)


def is_tool_state(name: str) -> bool:
    """Return whether an ignored path with `name` is a tool's settings, cache, log, database or test report."""
    return name not in _HIDDEN_BUILD_DIRECTORIES and bool(_TOOL_STATE_NAME.match(name))


def is_personal(name: str) -> bool:
    """Return whether an ignored path with `name` holds the user's own notes, settings or data."""
    return bool(_PERSONAL_NAME.match(name))


def contains_key(content: bytes) -> bool:
    """Return whether `content` has a private key or a vendor's token."""
    return any(re.search(pattern, content) for pattern in _KEY_PATTERNS)


def contains_secret(path: Path, *, is_third_party: bool = False) -> bool:
    """Return whether the start of the text file at `path` has a private key, a vendor's token or a password.

    Passwords are searched only in small files of the project's own, because libraries have examples of them.
    """
    with path.open("rb") as file:
        content = file.read(_MAX_SCANNED_BYTES)
    if b"\0" in content:
        return False
    if contains_key(content):
        return True
    if is_third_party or len(content) > _MAX_CONFIGURATION_BYTES:
        return False
    lowercase_content = content.lower()
    return any(re.search(pattern, lowercase_content) for pattern in _PASSWORD_PATTERNS)


def is_secret_file(path: Path) -> bool:
    """Return whether `path` has the name of a credentials file, or contains a private key in PEM format."""
    if _SECRET_NAME.match(path.name):
        return is_secret_name(path.name)
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        first_line = file.readline(_MAX_PEM_HEADER_BYTES)
    return first_line.startswith(b"-----BEGIN") and b"PRIVATE KEY" in first_line


def is_public_content(name: str, content: bytes) -> bool:
    """Return whether a file with a secret's `name` is empty, has only certificates, or is an .npmrc with no login."""
    if name == ".npmrc":
        return not _NPM_LOGIN.search(content)
    return not _PUBLIC_PEM_BLOCK.sub(b"", content).strip()
