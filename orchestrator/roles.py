"""Loads roles: the built-in files, those in the `roles` directory beside a scenario, and Claude Code's agents."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import cast

from pydantic import ValidationError

from orchestrator.errors import InvalidInputError
from orchestrator.front_matter import MarkdownFile, decode_text, has_front_matter, parse_markdown
from orchestrator.records.role import MCP_TOOL_PREFIX, Role
from orchestrator.records.step import GATE_ROLE, VERIFIER_ROLE
from orchestrator.text import suggest_spelling
from orchestrator.yaml_loader import read_yaml_file

_RESERVED_NAMES = (GATE_ROLE, "main", "light")
_PLANNER_RESULT_FIELDS = {"done", "steps", "resolved"}
_CLAUDE_CODE_KEYS = (
    *("color", "disallowedtools", "permissionmode", "maxturns", "skills", "mcpservers", "hooks", "memory"),
    *("background", "isolation", "initialprompt"),
)
_FIELDS_BY_MODEL_ALIAS = {
    **{alias: {"model": "main"} for alias in ("inherit", "default")},
    **{alias: {"model": "main", "model_name": alias} for alias in ("sonnet", "opus", "opusplan", "fable")},
    "haiku": {"model": "light"},
}
_TOOL_NAME_BY_ALIAS = {"webfetch": "Fetch", "websearch": "Search", "task": "Agent", "multiedit": "Edit", "ls": "Read"}
# Claude Code's tools that have no counterpart. Every role has Skill, if the project has skills.
_UNAVAILABLE_TOOL_NAMES = (
    *("skill", "todowrite", "todoread", "notebookedit", "notebookread", "askuserquestion", "slashcommand", "lsp"),
    *("enterplanmode", "exitplanmode", "toolsearch", "taskcreate", "taskget", "tasklist", "taskupdate", "sendmessage"),
    *("bashoutput", "killbash", "killshell", "taskoutput", "taskstop", "listmcpresourcestool", "readmcpresourcetool"),
)


def load_builtin_roles() -> dict[str, Role]:
    """Return the roles that ship with the package, by name."""
    directory = Path(str(files("orchestrator_roles")))
    return {name: _load_role(path, name, {}) for name, path in _list_role_files(directory)}


def load_roles(scenario_directory: Path) -> dict[str, Role]:
    """Return every role that a scenario in `scenario_directory` can use, by name.

    A new role joins the team. An override inherits the keys that it omits: a reviewer with a new prompt
    must not lose its verdict.
    """
    builtin_roles = load_builtin_roles()
    tool_names = {tool_name for role in builtin_roles.values() for tool_name in role.tools}
    roles = dict(builtin_roles)
    for name, path in _list_role_files(scenario_directory / "roles"):
        if name in builtin_roles:
            defaults = dict(builtin_roles[name])
        elif has_front_matter(_read_role_text(path)):
            defaults = {"team": True}
        else:
            continue  # A project's own roles/ directory may hold other Markdown files.
        roles[name] = _load_role(path, name, defaults)
        _validate_role(path, roles[name], tool_names)
    return roles


def convert_agent_file(file: MarkdownFile, default_name: str) -> Role:
    """Return the role for a file in `.claude/agents`. As in Claude Code, unknown keys and tools are disregarded.

    Raises:
        InvalidInputError: Its name or its model is invalid.
    """
    name = re.sub(r"[\s.]+", "-", (file.get_text("name") or default_name).strip().lower())
    _validate_name(name, file.front_matter.name)
    description = file.get_text("description")
    builder = _get_builder()
    has_all_tools = "tools" not in file.front_matter.values or "*" in file.get_list("tools")
    server_names = [name for name in file.get_list("mcpservers") if not name.startswith("{")]
    values: dict[str, object] = {
        "name": name,
        "prompt": description,
        "description": description,
        "team": True,
        "tools": builder.tools,
        "mcp": ["*"] if has_all_tools else server_names,
        "model": file.get_text("model") or "main",
        "effort": file.get_text("effort").lower() or None,
        "result": builder.result,
    }
    role = _build_role(file, values)
    return role.model_copy(update={"tools": tuple(name for name in role.tools if name in builder.tools)})


def _list_role_files(directory: Path) -> Iterator[tuple[str, Path]]:
    """Yield the role name and path of each Markdown file in `directory`."""
    for path in sorted(directory.glob("*.[mM][dD]")):
        if path.is_file():
            yield path.stem.strip().lower(), path


def _read_role_text(path: Path) -> str:
    return decode_text(read_yaml_file(path))


def _load_role(path: Path, name: str, defaults: dict[str, object]) -> Role:
    file = parse_markdown(_read_role_text(path), str(path))
    values = {key: value for key, value in file.front_matter.values.items() if key not in _CLAUDE_CODE_KEYS}
    return _build_role(file, {"prompt": "", **defaults, **values, "name": name})


def _build_role(file: MarkdownFile, values: dict[str, object]) -> Role:
    """Return the role with `values`, the prompt of `file`, and the meaning that Claude Code gives to its keys."""
    values = values | _convert_model(file.get_text("model")) | _convert_tools(file, values)
    if file.body:
        values["prompt"] = file.body
        if skill_names := file.get_list("skills"):
            values["prompt"] = f"{file.body}\n\nFirst load these skills: {', '.join(skill_names)}."
    try:
        return Role.model_validate(values)
    except ValidationError as error:
        raise file.front_matter.build_validation_error(error) from error


def _convert_model(model: str) -> dict[str, object]:
    """Return the role's fields for the value `model`. Another plain word is left to validation, as a likely typo."""
    if fields := _FIELDS_BY_MODEL_ALIAS.get(model.lower()):
        return dict(fields)
    return {"model": "main", "model_name": model} if re.search(r"[\d/-]", model) else {}


def _convert_tools(file: MarkdownFile, values: dict[str, object]) -> dict[str, object]:
    """Return `tools` and `mcp`, from the keys `tools` and `disallowedTools` of `file` and the defaults in `values`."""
    allowed_names, allowed_patterns = _split_tool_names(file.get_list("tools"))
    # Denying all of Bash for `Bash(rm:*)` errs on the safe side.
    denied_names, denied_patterns = _split_tool_names(file.get_list("disallowedtools"))
    if "tools" not in file.front_matter.values:
        allowed_names = list(cast(Sequence[str], values.get("tools", Role.model_fields["tools"].default)))
    elif "*" in allowed_names:
        allowed_names = list(_get_builder().tools)
    denied_keys = {name.lower() for name in denied_names}
    fields: dict[str, object] = {"tools": [name for name in allowed_names if name.lower() not in denied_keys]}
    if allowed_patterns or denied_patterns:
        granted_patterns = allowed_patterns or cast(Sequence[str], values.get("mcp", ["*"]))
        fields["mcp"] = [*granted_patterns, *(f"!{pattern}" for pattern in denied_patterns)]
    return fields


def _split_tool_names(names: list[str]) -> tuple[list[str], list[str]]:
    """Return the built-in tools among Claude Code's tool `names`, and the patterns of the MCP tools."""
    tool_names = []
    mcp_patterns = []
    for name in (word for entry in names for word in re.sub(r"\(.*?\)", "", entry).split()):
        if name.lower().startswith(MCP_TOOL_PREFIX):
            mcp_patterns.append(name[len(MCP_TOOL_PREFIX) :])
        elif name.lower() not in _UNAVAILABLE_TOOL_NAMES:
            tool_names.append(_TOOL_NAME_BY_ALIAS.get(name.lower(), name))
    return list(dict.fromkeys(tool_names)), mcp_patterns


@cache
def _get_builder() -> Role:
    return load_builtin_roles()["builder"]


def _validate_name(name: str, location: object) -> None:
    if name in _RESERVED_NAMES or not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise InvalidInputError(
            f"{location}: invalid role name '{name}'. Use letters, digits, '-' and '_', "
            f"and none of the reserved names: {', '.join(_RESERVED_NAMES)}."
        )


def _validate_role(path: Path, role: Role, tool_names: set[str]) -> None:
    _validate_name(role.name, path)
    if not role.prompt:
        raise InvalidInputError(f"{path}: write the role's prompt below the front matter.")
    for tool_name in role.tools:
        if tool_name not in tool_names and tool_name != "Finish":
            hint = suggest_spelling(tool_name, sorted(tool_names))
            raise InvalidInputError(f"{path}: tools: there is no tool '{tool_name}'. {hint}")
    if role.must_search and "Search" not in role.tools:
        raise InvalidInputError(f"{path}: `must_search: on` needs Search in `tools`. Add it, or turn the key off.")
    if role.name == VERIFIER_ROLE and (
        role.team or role.can_edit or "Bash" not in role.tools or "verdict" not in role.result
    ):
        raise InvalidInputError(
            f"{path}: this file overrides the built-in verifier, which needs Bash in `tools` and verdict in `result`, "
            "and cannot edit or join the team. For a role of your own, use another file name."
        )
    if role.team and not _PLANNER_RESULT_FIELDS.isdisjoint(role.result):
        raise InvalidInputError(f"{path}: result: on a team, only the planner has 'done', 'steps' and 'resolved'.")
