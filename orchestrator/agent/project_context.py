"""Gives agents a project's configuration: some in the system prompt, and the rest when a call first needs it."""

import itertools
import logging
import os
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from orchestrator.agent.tools.base import Tool
from orchestrator.agent.tools.commands import TASK_TOOL_NAMES
from orchestrator.records.journal import ToolCall
from orchestrator.records.role import MCP_TOOL_PREFIX, Role

if TYPE_CHECKING:
    from orchestrator.project.config import Instruction, ProjectConfig

logger = logging.getLogger(__name__)

SKILL_TOOL_NAME = "Skill"
MAX_CHARACTERS_PER_RESULT = 100_000
MAX_COMMAND_WORDS = 300
_COMMAND_WORD = re.compile(r"""[^\s'"`;|&<>()=,:\0]+""")
_QUOTED_TEXT = re.compile(r"""(['"])([^'"\n\0]{1,300})\1""")


@dataclass(frozen=True)
class ProjectContext:
    """A project's configuration in one workspace. The default is that of a project that has none."""

    config: ProjectConfig | None = None
    working_directory: Path = Path()
    tools: Sequence[Tool] = ()
    """Skill, and the tools of the MCP servers."""
    server_sections: Sequence[str] = ()
    """The MCP servers' sections of the system prompt."""

    @property
    def agents(self) -> dict[str, Role]:
        """The subagent types, by name."""
        return self.config.agents if self.config else {}

    def extend_system_prompt(self, system_prompt: str) -> str:
        """Return `system_prompt`, followed by the instructions that apply to the whole working directory."""
        sections = (instruction.section for instruction in self._instructions if instruction.is_unconditional)
        return "\n\n".join((system_prompt, *sections, *self.server_sections))

    def find_instructions(self, call: ToolCall, loaded_keys: Container[str]) -> dict[str, str]:
        """Return the instructions for the paths that `call` names, by key, apart from those in `loaded_keys`."""
        candidates = [(key, item) for key, item in self._conditional_instructions if key not in loaded_keys]
        paths = set(self._list_paths(call)) if candidates else set()
        sections: dict[str, str] = {}
        for key, instruction in candidates:
            directory = os.path.normpath(self._resolved_directory / instruction.directory)
            if key not in sections and any(_is_in_scope(path, directory, instruction.patterns) for path in paths):
                if sum(map(len, sections.values())) >= MAX_CHARACTERS_PER_RESULT:
                    break  # The next call there gets the rest.
                sections[key] = f"<project-instructions>\n{instruction.section}\n</project-instructions>"
        return sections

    @property
    def _instructions(self) -> Sequence[Instruction]:
        return self.config.instructions if self.config else ()

    @cached_property
    def _resolved_directory(self) -> Path:
        return self.working_directory.resolve()

    @cached_property
    def _conditional_instructions(self) -> list[tuple[str, Instruction]]:
        return [(item.digest, item) for item in self._instructions if not item.is_unconditional]

    def _list_paths(self, call: ToolCall) -> Iterator[Path]:
        """Yield the absolute paths in the arguments of `call`, both as written and with symbolic links resolved."""
        paths = []
        for name in ("file_path", "path", "cwd"):
            if isinstance(value := call.arguments.get(name), str) and "\0" not in value:
                paths.append(self._resolved_directory / value)
        if isinstance(script := call.arguments.get("command") or call.arguments.get("code"), str):
            paths += _find_existing_paths(script, paths[-1] if paths else self._resolved_directory)
        for path in paths:
            yield Path(os.path.normpath(path))
            try:
                yield Path(os.path.realpath(path))
            except UnicodeError:
                logger.debug("Cannot resolve %r, which has a surrogate", path)


NO_PROJECT_CONTEXT = ProjectContext()


def is_tool_granted(role: Role, tool_name: str) -> bool:
    """Return whether `role` may use the tool `tool_name`. The last matching pattern of its `mcp` decides."""
    if not tool_name.startswith(MCP_TOOL_PREFIX):
        # Python replaces Bash in chat's CodeAct mode.
        implied_names = ("Python", *TASK_TOOL_NAMES) if "Bash" in role.tools else ()
        return tool_name in (*role.tools, *implied_names, SKILL_TOOL_NAME)
    name = tool_name.removeprefix(MCP_TOOL_PREFIX).lower()
    for entry in reversed(role.mcp):
        pattern = entry.removeprefix("!").lower()
        if fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}__*"):
            return not entry.startswith("!")
    return False


def _find_existing_paths(script: str, directory: Path) -> Iterator[Path]:
    """Yield the words of `script` that name a file from `directory`, or from the target of an earlier `cd`."""
    quoted_texts = (match[2] for match in _QUOTED_TEXT.finditer(script))
    words = itertools.chain(_COMMAND_WORD.findall(script)[:MAX_COMMAND_WORDS], quoted_texts)
    for previous_word, word in itertools.islice(itertools.pairwise(("", *words)), 2 * MAX_COMMAND_WORDS):
        path = directory / word
        # For a glob such as `web/*.ts`, its directory must exist.
        if os.path.exists(path.parent if "*" in path.name and "/" in word else path):  # noqa: PTH110
            yield path
            if previous_word in ("cd", "pushd"):
                directory = path


def _is_in_scope(path: Path, directory: str, patterns: Sequence[str]) -> bool:
    """Return whether `path` is in `directory` and, if there are `patterns`, it or an ancestor matches one."""
    if not path.is_relative_to(directory):
        return False
    relative_path = PurePosixPath(path.relative_to(directory))
    candidates = (relative_path, *relative_path.parents)[:-1]
    return not patterns or any(candidate.full_match(pattern) for pattern in patterns for candidate in candidates)
