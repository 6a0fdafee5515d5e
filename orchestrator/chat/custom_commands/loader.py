"""Finds and parses the command files in `.claude/commands`. A skill is a command too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.chat.allow_rules import AllowRules
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.front_matter import MarkdownFile
from orchestrator.project.files import ProjectFiles
from orchestrator.project.markdown import limit_text, read_markdown
from orchestrator.project.skills import load_skills

_UNSUPPORTED_KEYS = ("hooks", "context", "agent", "shell", "effort", "disallowed-tools")


@dataclass(frozen=True)
class CustomCommand:
    """A command that the user can invoke as `/name`."""

    name: str
    description: str
    path: Path | None = None
    """None for a skill, which is rendered as the Skill tool renders it."""
    is_personal: bool = False
    """Whether it is in `~/.claude`, which neither a repository nor the agent can write."""
    template: str = ""
    argument_names: tuple[str, ...] = ()
    allow_rules: AllowRules = field(default_factory=AllowRules)
    model: str = ""
    unsupported_keys: tuple[str, ...] = ()


def load_commands(project: ProjectAccess, files: ProjectFiles) -> dict[str, CustomCommand]:
    """Return the commands by name. A file that is skipped adds to `files.warnings`.

    Skills take precedence, then personal commands, then those nearest the working directory.
    """
    skills, _ = load_skills(files)
    commands = {
        name: CustomCommand(name, skill.description) for name, skill in skills.items() if skill.is_user_invocable
    }
    for directory in dict.fromkeys((project.home, *project.list_ancestors())):
        for command in _load_directory(project, files, directory):
            commands.setdefault(command.name, command)
    return commands


def _load_directory(project: ProjectAccess, files: ProjectFiles, directory: Path) -> Iterator[CustomCommand]:
    if (commands_directory := files.find_entry(directory, ".claude/commands")) is None:
        return
    for path in files.walk_files(commands_directory):
        name = ":".join(path.relative_to(commands_directory).with_suffix("").parts).lower()
        if path.suffix.lower() != ".md" or not (file := read_markdown(files, path)):
            continue
        if not name.isprintable() or " " in name:
            files.warn(path, "skipped: a command's name cannot have spaces or control characters")
        elif not file.body:
            files.warn(path, "skipped: it has no prompt")
        elif file.get_flag("user-invocable", default=True):
            # `~/.claude/commands` may be a symlink into this project, as with a repository of dotfiles.
            is_personal = directory == project.home and not project.is_project_path(path.resolve())
            yield _build_command(name, path, file, limit_text(files, path, file.body), is_personal=is_personal)


def _build_command(name: str, path: Path, file: MarkdownFile, template: str, *, is_personal: bool) -> CustomCommand:
    description = file.get_text("description") or template.partition("\n")[0].lstrip("# ")
    model = file.get_text("model")
    return CustomCommand(
        name=name,
        description=f"{file.get_text('argument-hint')} {description}".strip(),
        path=path,
        is_personal=is_personal,
        template=template,
        argument_names=tuple(re.findall(r"[A-Za-z_][\w-]*", file.get_text("arguments"))),
        allow_rules=AllowRules.parse(file.get_text("allowed-tools")),
        model="" if model == "inherit" else model,
        unsupported_keys=tuple(key for key in _UNSUPPORTED_KEYS if key in file.front_matter.values),
    )
