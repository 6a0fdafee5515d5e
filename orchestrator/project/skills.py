"""Loads skills, and the lists through which the model learns of them."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from orchestrator.front_matter import MarkdownFile
from orchestrator.project.config import Instruction, Skill, SkillFile
from orchestrator.project.files import ProjectFiles
from orchestrator.project.markdown import expand_path_patterns, limit_text, read_markdown
from orchestrator.text import MAX_DESCRIPTION_CHARACTERS, format_descriptions, replace_surrogates, truncate_line

MAX_SKILLS = 500
MAX_TOTAL_BYTES = 30_000_000
LISTING_TITLE = "Skills: load one with the Skill tool before a task that it covers"


def load_skills(files: ProjectFiles) -> tuple[dict[str, Skill], list[Instruction]]:
    """Return the skills by name, and a list of them for each directory and each value of `paths`."""
    skills: dict[str, Skill] = {}
    descriptions_by_scope = defaultdict[tuple[str, tuple[str, ...]], dict[str, str]](dict)
    remaining_bytes = MAX_TOTAL_BYTES
    for owner_directory, path, file in _find_skills(files):
        name = truncate_line(path.parent.name).lower()
        if name in skills:
            if skills[name].body == file.body:  # A copy for another agent's directory.
                continue
            name = f"{files.format_path(owner_directory)}:{name}".lower()
        if len(skills) == MAX_SKILLS:
            files.warn(path, f"this skill and the later ones exceed the limit of {MAX_SKILLS} skills")
            break
        skill = _build_skill(files, path, file, remaining_bytes)
        remaining_bytes -= sum(len(skill_file.content) for skill_file in skill.files.values())
        skills[name] = skill
        if skill.is_model_invocable:
            scope_directory = files.root if owner_directory == files.user_directory else owner_directory
            scope = (files.get_relative_path(scope_directory), expand_path_patterns(files, path, file))
            descriptions_by_scope[scope][name] = skill.description
    listings = [
        Instruction(title=LISTING_TITLE, text=format_descriptions(descriptions), directory=directory, patterns=patterns)
        for (directory, patterns), descriptions in descriptions_by_scope.items()
    ]
    return skills, listings


def _find_skills(files: ProjectFiles) -> Iterator[tuple[Path, Path, MarkdownFile]]:
    """Yield each skill's owning directory, the path of its SKILL.md, and that file."""
    locations = [(directory, name) for directory in files.directories for name in (".claude/skills", ".agents/skills")]
    if files.user_directory:
        locations.append((files.user_directory, "skills"))
    for owner_directory, name in locations:
        for directory in files.list_subdirectories(files.find_entry(owner_directory, name)):
            path = files.find_entry(directory, "skill.md")
            if path and (file := read_markdown(files, path)):
                yield owner_directory, path, file


def _build_skill(files: ProjectFiles, path: Path, file: MarkdownFile, remaining_bytes: int) -> Skill:
    skill_files = {}
    is_private = files.is_private(path)
    for file_path in files.walk_files(path.parent):
        # The ignored files in a repository's skill are the user's own settings, logins or output.
        if not is_private and files.is_private(file_path):
            continue
        if file_path == path or (content := files.read_file(file_path, base_directory=path.parent)) is None:
            continue
        remaining_bytes -= len(content)
        if remaining_bytes < 0:
            files.warn(path.parent, f"files were skipped: all skills exceed the limit of {MAX_TOTAL_BYTES // 10**6} MB")
            break
        relative_path = replace_surrogates(str(file_path.relative_to(path.parent)))
        skill_files[relative_path] = SkillFile(content=content, is_executable=os.access(file_path, os.X_OK))
    description = file.get_text("description") or file.body.partition("\n\n")[0].lstrip("# ")
    return Skill(
        description=truncate_line(f"{description} {file.get_text('when_to_use')}", MAX_DESCRIPTION_CHARACTERS),
        body=limit_text(files, path, file.body),
        directory=files.get_relative_path(path.parent) if path.is_relative_to(files.root) else "",
        files=skill_files,
        is_model_invocable=not file.get_flag("disable-model-invocation"),
        is_user_invocable=file.get_flag("user-invocable", default=True),
    )
