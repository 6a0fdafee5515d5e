"""The options that a chat is started with."""

from enum import StrEnum
from typing import NamedTuple

from orchestrator.errors import InvalidInputError
from orchestrator.text import suggest_spelling


class PermissionMode(StrEnum):
    """Decides which calls run without asking the user."""

    DEFAULT = "default"
    ACCEPT_EDITS = "accept-edits"
    PLAN = "plan"
    YOLO = "yolo"

    @classmethod
    def parse(cls, name: str, source: str) -> PermissionMode:
        """Return the mode `name`, which may be in Claude Code's spelling. `source` prefixes the error message."""
        mode_by_name = {mode.replace("-", ""): mode for mode in cls} | {"bypasspermissions": cls.YOLO}
        normalized_name = name.strip().lower().replace("-", "").replace("_", "")
        if mode := mode_by_name.get(normalized_name):
            return mode
        raise InvalidInputError(f"{source}: there is no permission mode '{name}'. {suggest_spelling(name, cls)}")


class EffortProfile(NamedTuple):
    """The limits that `--effort` selects."""

    max_turns: int
    """The limit on responses to one message."""
    effort: str | None = None
    max_tokens: int = 0
    """Applies only if it exceeds the setting `max_tokens`."""


EFFORT_PROFILES = {
    "standard": EffortProfile(max_turns=100),
    "ultracode": EffortProfile(max_turns=300, effort="xhigh", max_tokens=64_000),
    "max": EffortProfile(max_turns=1000, effort="max", max_tokens=128_000),
}


class ChatOptions(NamedTuple):
    """The command-line options of `chat`."""

    mode: PermissionMode | None = None
    """None selects the mode in the settings."""
    profile: EffortProfile = EFFORT_PROFILES["standard"]
    codeact: bool = False
    resume: bool = False


def parse_effort_profile(name: str) -> EffortProfile:
    """Return the profile `name`, ignoring case."""
    if profile := EFFORT_PROFILES.get(name.strip().lower()):
        return profile
    raise InvalidInputError(f"--effort: there is no profile '{name}'. {suggest_spelling(name, EFFORT_PROFILES)}")
