"""Parses Markdown files with YAML front matter: roles, and Claude Code's agents, skills, rules and commands."""

import json
import re
from dataclasses import dataclass

from orchestrator.errors import InvalidInputError
from orchestrator.yaml_loader import YamlDocument

_DELIMITER = re.compile(r"^-{3,}[ \t]*$", re.MULTILINE)
# The value ends at the next key. `user:` and `assistant:` start the lines of an example dialogue in a description.
_FREE_TEXT_ENTRY = re.compile(
    r"^(?P<key>(?i:description|when_to_use|argument-hint)):[ \t]+(?![|>][+-]?\s*$)"
    r"(?P<value>.+(?:\n(?!(?!user:|assistant:)[a-z][\w-]*:(?:\s|$)).*)*)",
    re.MULTILINE,
)
_UNQUOTED_GLOB = re.compile(r"^(?P<prefix>[ \t]*(?:-|[\w-]+:)[ \t]+)(?P<value>(?:\*|\{[^:\n]*\}/).*)$", re.MULTILINE)
_LIST_ITEM = re.compile(r"(?:\([^()]*\)|\{[^{}]*\}|[^,])+")


@dataclass(frozen=True)
class MarkdownFile:
    """The front matter and the body of a file. Keys are in lowercase, and scalars are strings."""

    front_matter: YamlDocument
    body: str

    def get_text(self, key: str) -> str:
        """Return the value of `key` as text, or an empty string."""
        value = self.front_matter.values.get(key, "")
        if isinstance(value, list):  # Such as `argument-hint: [file]`.
            return f"[{', '.join(map(str, value))}]"
        return str(value).strip()

    def get_list(self, key: str) -> list[str]:
        """Return the items of `key`: a YAML list, or text that is split at the commas outside of () and {}."""
        value = self.front_matter.values.get(key, [])
        items = value if isinstance(value, list) else _LIST_ITEM.findall(str(value))
        return [text for item in items if (text := str(item).strip())]

    def get_flag(self, key: str, *, default: bool = False) -> bool:
        text = self.get_text(key).lower()
        return text in ("true", "yes", "on", "1") if text else default


def decode_text(content: bytes) -> str:
    """Decode UTF-8, or UTF-16 with a BOM, and convert the line endings to LF."""
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return content.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def has_front_matter(text: str) -> bool:
    """Return whether the first line of `text` that is not blank is `---`."""
    return bool(_DELIMITER.match(text.lstrip()))


def parse_markdown(text: str, name: str) -> MarkdownFile:
    """Parse `text`, a result of `decode_text`, from the file called `name`. The front matter is optional.

    Claude Code's files often have values that are not valid YAML: a description with colons, or an unquoted glob.
    They are read as text.

    Raises:
        InvalidInputError: The front matter is not closed, or is invalid in another way.
    """
    if not has_front_matter(text):
        return MarkdownFile(YamlDocument("", name), text.strip())
    _, header, *remainder = _DELIMITER.split(text.lstrip(), maxsplit=2)
    if not remainder:
        raise InvalidInputError(f"{name}: the front matter has no closing '---' line.")
    try:
        document = YamlDocument(header, name)
    except InvalidInputError:
        document = YamlDocument(_quote_plain_values(header), name)
    return MarkdownFile(document, remainder[0].strip())


def _quote_plain_values(header: str) -> str:
    """Quote the free text and the globs in `header`. Each key stays on its line, for error messages."""

    def quote_entry(match: re.Match[str]) -> str:
        value = match["value"].strip()
        if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
            value = value[1:-1]
        return f"{match['key']}: {json.dumps(value, ensure_ascii=False)}" + "\n" * match["value"].count("\n")

    def quote_glob(match: re.Match[str]) -> str:
        return match["prefix"] + json.dumps(match["value"].strip(), ensure_ascii=False)

    return _UNQUOTED_GLOB.sub(quote_glob, _FREE_TEXT_ENTRY.sub(quote_entry, header))
