"""The rules of a custom command's `allowed-tools`, such as `Edit` and `Bash(git add:*)`."""

import re
from dataclasses import dataclass
from typing import Self

from orchestrator.shell_syntax.parser import SimpleCommand

_RULE = re.compile(r"([\w-]+)(?:\(([^()]*(?:\([^()]*\)[^()]*)*)\))?")


@dataclass(frozen=True)
class AllowRules:
    """The calls that need no permission request. Rules for tools that never ask, or for paths, have no effect."""

    command_patterns: tuple[str, ...] = ()
    allows_edits: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        """Parse the rules in `text`, which are separated by commas or whitespace."""
        rules = _RULE.findall(text)
        patterns = (specifier.strip() or "*" for tool_name, specifier in rules if tool_name == "Bash")
        return cls(
            command_patterns=tuple(re.sub(r":\*$", " *", pattern) for pattern in patterns),
            allows_edits=any(tool_name in ("Edit", "Write") and not specifier for tool_name, specifier in rules),
        )

    def allows_command(self, command: SimpleCommand) -> bool:
        """Return whether a pattern matches `command`. A final ` *` also matches the absence of arguments."""
        text = " ".join(command.words)
        for pattern in self.command_patterns:
            expression = ".*".join(map(re.escape, pattern.removesuffix(" *").split("*")))
            if re.fullmatch(f"{expression}( .*)?" if pattern.endswith(" *") else expression, text, re.DOTALL):
                return True
        return False

    def list_descriptions(self) -> list[str]:
        edits = ["all edits"] if self.allows_edits else []
        return [*edits, *("all commands" if pattern == "*" else pattern for pattern in self.command_patterns)]
