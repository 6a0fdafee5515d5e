"""A project's configuration for agents. It holds every file's content, so it is valid on any host."""

import hashlib
from typing import Literal

from pydantic import ConfigDict

from orchestrator.records.base import Record
from orchestrator.records.role import Role


class Instruction(Record):
    """A text for the model, and the files to which it applies."""

    title: str
    text: str
    directory: str = "."
    """It applies to the files under this directory, which is relative to the working directory."""
    patterns: tuple[str, ...] = ()
    """If given, it applies only to the paths in `directory` that match one of these globs. They have no braces."""

    @property
    def is_unconditional(self) -> bool:
        """Whether it applies to the whole working directory."""
        return not self.patterns and set(self.directory.split("/")) <= {".", ".."}

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]

    @property
    def section(self) -> str:
        return f"# {self.title}\n{self.text}"


class SkillFile(Record):
    """A file in a skill's directory."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    content: bytes
    is_executable: bool = False


class Skill(Record):
    """A directory with a SKILL.md file."""

    description: str
    body: str
    directory: str
    """Relative to the working directory. It is empty for a skill outside the repository."""
    files: dict[str, SkillFile] = {}
    """The files other than SKILL.md, by their path in the directory."""
    is_model_invocable: bool = True
    is_user_invocable: bool = True


class McpServerConfig(Record):
    """An entry of `.mcp.json`. Its variables are not expanded."""

    transport: Literal["stdio", "http", "sse"]
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    url: str = ""
    headers: dict[str, str] = {}
    timeout_ms: float | None = None
    directory: str = "."
    """The directory of `.mcp.json`, relative to the working directory. The server starts there."""
    is_ignored: bool = False
    """Whether git ignores `.mcp.json`."""


class ProjectConfig(Record):
    """All that the loader has found."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    root: str = "."
    """The repository's root, relative to the working directory."""
    instructions: tuple[Instruction, ...] = ()
    """From the most general to the most specific."""
    skills: dict[str, Skill] = {}
    agents: dict[str, Role] = {}
    """The subagent types. Those with `team` are the repository's, and the others the user's."""
    mcp_servers: dict[str, McpServerConfig] = {}
    warnings: tuple[str, ...] = ()
    """For the user: what was skipped or truncated, and why."""
    private_paths: tuple[str, ...] = ()
    """For the user: the loaded files that are ignored by git or are outside the repository."""
