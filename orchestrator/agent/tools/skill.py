"""The Skill tool, which loads a skill's instructions and provides its files."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from orchestrator.agent.project_context import SKILL_TOOL_NAME
from orchestrator.agent.tools.base import Tool, ToolError, define_tool
from orchestrator.agent.tools.context import ToolContext
from orchestrator.project.config import ProjectConfig, Skill, SkillFile
from orchestrator.project.template import substitute_arguments
from orchestrator.records.journal import ToolCall, ToolResult
from orchestrator.text import format_list, suggest_spelling

MAX_FILES_LISTED = 30


@dataclass(frozen=True)
class SkillLibrary:
    """The skills of `config`. Copies of their files go to `output_directory`, which commands can only read."""

    config: ProjectConfig
    context: ToolContext
    output_directory: Path

    def render_skill(self, name: str, arguments: str = "") -> str:
        """Return the instructions of the skill `name`, with `arguments` substituted, and the location of its files."""
        skill = self.config.skills[name]
        directory = self._provide_files(name, skill)
        variables = {"CLAUDE_SKILL_DIR": directory, "CLAUDE_PROJECT_DIR": self.config.root}
        lines = [f"# Skill: {name}", substitute_arguments(skill.body, arguments, variables)]
        if skill.files:
            copy_note = "" if directory == skill.directory else " (a temporary copy; if it is gone, call Skill again)"
            lines.append(f"\nIts files are in {directory}{copy_note}: {format_list(skill.files, MAX_FILES_LISTED)}")
        if re.search(r"(?m)(?<!\S)!`|^```!", skill.body):
            lines.append("\nThe commands that are marked with ! have not been run. Run those that you need.")
        return "\n".join(lines)

    def _provide_files(self, name: str, skill: Skill) -> str:
        """Return the skill's own directory if its files are unchanged there, and otherwise that of a new copy."""
        if skill.directory and all(
            self._has_file(f"{skill.directory}/{path}", file) for path, file in skill.files.items()
        ):
            return skill.directory
        index = list(self.config.skills).index(name)
        directory = self.output_directory / f"skill{index}"
        for relative_path, file in skill.files.items():
            path = directory / relative_path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.content)
            path.chmod(0o755 if file.is_executable else 0o644)
        return os.path.relpath(directory, self.context.working_directory)

    def _has_file(self, path: str, file: SkillFile) -> bool:
        try:
            with self.context.open_file(self.context.resolve_path(path)) as stream:
                return stream.read(len(file.content) + 1) == file.content
        except ToolError:
            return False


@define_tool(SKILL_TOOL_NAME, read_only=True)
def _load_skill(library: SkillLibrary, skill: str, args: str = "") -> str:
    """Load a skill's instructions."""
    name = _normalize_name(skill)
    names = [name for name, candidate in library.config.skills.items() if candidate.is_model_invocable]
    if name not in names:
        raise ToolError(f"There is no skill '{skill}'. {suggest_spelling(name, names)}")
    return library.render_skill(name, args)


class _SkillTool(Tool):
    def run(self, call: ToolCall) -> ToolResult:
        result = super().run(call)
        key = f"skill:{_normalize_name(call.arguments['skill'])}"
        return result.model_copy(update={"text": "Loaded.", "instructions": {key: result.text}})


def build_skill_tools(config: ProjectConfig, context: ToolContext, output_directory: Path) -> list[Tool]:
    """Return the Skill tool, or no tool if the model may load none of the skills in `config`."""
    if not any(skill.is_model_invocable for skill in config.skills.values()):
        return []
    tool = _load_skill.bind(SkillLibrary(config, context, output_directory))
    return [_SkillTool(**vars(tool))]


def _normalize_name(name: str) -> str:
    return name.strip().removeprefix("/").lower()
