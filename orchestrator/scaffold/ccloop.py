"""Converts a CC-Loop configuration: shell-style KEY="value" lines, which are parsed and never executed.

Each `_convert_*` function appends to `notes` what it cannot carry over.
"""

import io
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dotenv.parser import Binding, parse_stream

from orchestrator.errors import InvalidInputError
from orchestrator.flows.modes import MODES
from orchestrator.scaffold.draft import ScenarioDraft
from orchestrator.text import format_list, suggest_spelling, truncate_line
from orchestrator.yaml_loader import read_yaml_file

MAX_CONFIG_BYTES = 100_000
_SUPPORTED_KEYS = (
    "PROJECT_DIR",
    "GOAL",
    "MODE",
    "MAX_ROUNDS",
    "MODEL",
    "SEARCH_MODEL",
    "VERIFY_CMD",
    "VERIFY_TYPE",
    "SUCCESS_CRITERIA",
)
_VERIFY_TYPES = ("test", "benchmark", "custom", "none")
_MODE_ALIASES = {"single": "solo", "multi": "team", "multi-agent": "team"}
_CRITERION = re.compile(
    r"(?P<metric>[^\s<>=][^<>=]*?) ?(?P<operator>[<>]=?) ?(?P<target>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)",
    re.IGNORECASE,
)
_CRITERION_SEPARATOR = re.compile(r",(?!\d)|;|&&| and ")
_SHELL_VARIABLE = re.compile(r"\$\{?([A-Za-z_]\w*)")


@dataclass(frozen=True)
class _Config:
    path: Path
    values: dict[str, str]
    """The supported keys whose values are not empty."""
    line_numbers: dict[str, int]

    def build_error(self, key: str, description: str) -> InvalidInputError:
        value = truncate_line(self.values[key], 60)
        return InvalidInputError(f"{self.path}, line {self.line_numbers[key]}: {key}: '{value}' {description}")


def convert_config(path: Path) -> ScenarioDraft:
    """Convert the file at `path` to a draft, which has no `goal` or `gate` if the file has none."""
    notes: list[str] = []
    config = _parse_config(path, notes)
    repo = str(_convert_project_directory(config, notes))
    keys = {
        "goal": config.values.get("GOAL"),
        "repo": repo,
        "mode": _convert_mode(config, notes),
        "rounds": _convert_rounds(config, notes),
        "gate": _convert_gate(config, repo, notes),
        "models": _convert_models(config, notes),
    }
    return ScenarioDraft({key: value for key, value in keys.items() if value}, tuple(notes))


def _parse_config(path: Path, notes: list[str]) -> _Config:
    """Parse the supported keys. The values of other keys may be secrets, so they never appear in `notes`."""
    values: dict[str, str] = {}
    line_numbers: dict[str, int] = {}
    unsupported_keys: list[str] = []
    shell_code_lines: list[str] = []
    for binding in parse_stream(io.StringIO(_read_config_text(path), newline=None)):
        source = binding.original.string
        line_number = _get_line_number(binding)
        key = (binding.key or "").upper()
        if binding.error:
            assigned_key = source.partition("=")[0].strip().removeprefix("export ").upper()
            if assigned_key in _SUPPORTED_KEYS:
                raise InvalidInputError(
                    f'{path}, line {line_number}: {assigned_key} is not of the form KEY="value". Check its quotes.'
                )
        if key in _SUPPORTED_KEYS and binding.value is not None:
            values[key] = _unquote_as_shell(source, binding.value).strip()
            line_numbers[key] = line_number
        elif binding.value is not None:
            unsupported_keys.append(truncate_line(key, 40))
        elif binding.error or key:
            shell_code_lines.append(str(line_number))
    if not values:
        raise InvalidInputError(
            f"{path} is not a CC-Loop configuration: it sets none of {format_list(_SUPPORTED_KEYS)}."
        )
    if unsupported_keys:
        notes.append(f"Not carried over: {format_list(unsupported_keys, 20)}.")
    if shell_code_lines:
        notes.append(f"Not carried over, and not run: the shell code on line {format_list(shell_code_lines, 20)}.")
    return _Config(path, {key: value for key, value in values.items() if value}, line_numbers)


def _read_config_text(path: Path) -> str:
    content = read_yaml_file(path)
    if len(content) > MAX_CONFIG_BYTES:
        raise InvalidInputError(f"{path} is larger than the limit of {MAX_CONFIG_BYTES:,} bytes.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = content[: error.start].count(b"\n") + 1
        raise InvalidInputError(f"{path}, line {line_number}: not UTF-8. Save it as UTF-8.") from None


def _get_line_number(binding: Binding) -> int:
    """Return the line of the binding's key. dotenv reports the line of the blank lines before it."""
    source = binding.original.string
    leading_whitespace = source.removesuffix(source.lstrip())
    return binding.original.line + leading_whitespace.count("\n")


def _unquote_as_shell(source: str, dotenv_value: str) -> str:
    r"""Return the value of the assignment `source` as a shell reads it.

    Between quotes, dotenv turns \b and \t into control characters, which would break a regular expression.
    """
    quoted_value = source.partition("=")[2].strip()
    if "\\" not in quoted_value or quoted_value[0] not in "\"'":
        return dotenv_value
    lexer = shlex.shlex(quoted_value, posix=True)
    lexer.whitespace_split = True
    try:
        token = lexer.get_token() or ""
    except ValueError:  # Unbalanced for a shell, but not for dotenv.
        return dotenv_value
    # Between double quotes, a shell also removes line continuations and the backslash before $ and `.
    return re.sub(r"\\\n|\\(?=[$`])", "", token) if quoted_value[0] == '"' else token


def _convert_project_directory(config: _Config, notes: list[str]) -> Path:
    path = re.sub(r"^\$(HOME\b|\{HOME\})", "~", config.values.get("PROJECT_DIR", "."))
    if re.search(r"[$`\0]|^~[^/]", path):
        notes.append("Not carried over: PROJECT_DIR, which only a shell could expand. Check `repo`.")
        path = "."
    directory = (config.path.absolute().parent / Path(path).expanduser()).resolve()
    if not directory.is_dir():
        notes.append(f"There is no directory {directory} on this machine. Check `repo`.")
    return directory


def _convert_mode(config: _Config, notes: list[str]) -> str | None:
    if "MODE" not in config.values:
        return None
    name = config.values["MODE"]
    mode = _MODE_ALIASES.get(name.lower(), name.lower())
    if mode in MODES:
        return mode
    notes.append(f"Not carried over: MODE={truncate_line(name)}. The mode is solo; team adds a planner and critics.")
    return None


def _convert_rounds(config: _Config, notes: list[str]) -> int | None:
    if "MAX_ROUNDS" not in config.values:
        return None
    if not re.fullmatch(r"[0-9]{1,6}", config.values["MAX_ROUNDS"]):
        raise config.build_error("MAX_ROUNDS", "is not a whole number below a million.")
    if rounds := int(config.values["MAX_ROUNDS"]):
        return rounds
    notes.append("Not carried over: MAX_ROUNDS=0. Every run has a limit; set `rounds` to raise it.")
    return None


def _convert_models(config: _Config, notes: list[str]) -> dict[str, str]:
    if "SEARCH_MODEL" in config.values:
        notes.append("SEARCH_MODEL is now the light model. If it has an endpoint of its own, give it a provider.")
    key_by_tier = {"main": "MODEL", "light": "SEARCH_MODEL"}
    return {tier: config.values[key] for tier, key in key_by_tier.items() if key in config.values}


def _convert_gate(config: _Config, repo: str, notes: list[str]) -> list[dict[str, Any]] | str | None:
    verify_type = config.values.get("VERIFY_TYPE", "test").lower()
    if verify_type not in _VERIFY_TYPES:
        raise config.build_error("VERIFY_TYPE", f"is not supported. {suggest_spelling(verify_type, _VERIFY_TYPES)}")
    if verify_type in ("benchmark", "custom") and "VERIFY_CMD" not in config.values:
        raise config.build_error("VERIFY_TYPE", "needs a VERIFY_CMD.")
    command = _convert_verify_command(config, repo, notes)
    criteria = config.values.get("SUCCESS_CRITERIA", "")
    if verify_type == "none" or not command:
        unused_keys = [key for key, value in (("VERIFY_CMD", command), ("SUCCESS_CRITERIA", criteria)) if value]
        if unused_keys:
            notes.append(f"Not carried over: {' and '.join(unused_keys)}.")
        return "none" if verify_type == "none" else None
    benchmarks, counts_passed_tests = _convert_criteria(criteria, command, notes)
    if verify_type == "test" or counts_passed_tests:
        return [{"test": command}, *benchmarks]
    if benchmarks:
        return benchmarks
    if verify_type == "benchmark":
        notes.append("The benchmark names no metric, so the run minimizes its wall time.")
        return [{"benchmark": command}]
    return [{"command": command}]


def _convert_verify_command(config: _Config, repo: str, notes: list[str]) -> str:
    """Return VERIFY_CMD with "." for the project's path: a run works in its own copy, and cannot reach the original."""
    project_paths = {repo, config.values.get("PROJECT_DIR", "").rstrip("/")}
    absolute_paths = [path for path in project_paths if path.startswith(("/", "~")) and len(path) > 1]
    patterns = [r"\$PROJECT_DIR\b", r"\$\{PROJECT_DIR\}"]
    patterns += [rf"(?<![\w/.~-]){re.escape(path)}(?![\w.-])" for path in absolute_paths]
    command = re.sub("|".join(patterns), ".", config.values.get("VERIFY_CMD", ""))
    command = re.sub(r"""^cd +(["']?)\./?\1 *(&&|;) *""", "", command)
    if variables := sorted(set(_SHELL_VARIABLE.findall(command)) - {"PWD", "PATH", "TMPDIR"}):
        notes.append(
            f"Check VERIFY_CMD: the gate doesn't get your variables ({format_list(variables)}) "
            "unless `sandbox.env` lists them."
        )
    return command


def _convert_criteria(criteria: str, command: str, notes: list[str]) -> tuple[list[dict[str, Any]], bool]:
    """Return a benchmark check for each metric in `criteria`, and whether any criterion counts passed tests."""
    benchmarks = []
    counts_passed_tests = False
    for part in _CRITERION_SEPARATOR.split(" ".join(criteria.split())):
        criterion = part.strip()
        if not criterion:
            continue
        match = _CRITERION.fullmatch(criterion)
        if match is None:
            notes.append(f"Not carried over: the criterion '{truncate_line(criterion)}'. Only NAME>=N and NAME<=N are.")
        elif match["metric"].lower() in ("pass", "passed"):
            counts_passed_tests = True
            notes.append(f"Not carried over: the criterion '{criterion}'. The gate is met only when no test fails.")
        else:
            better = "higher" if ">" in match["operator"] else "lower"
            target = float(match["target"])
            benchmarks.append({"benchmark": command, "metric": match["metric"], "better": better, "target": target})
            if "=" not in match["operator"]:
                notes.append(f"'{criterion}' is now also met by exactly {match['target']}.")
    return benchmarks, counts_passed_tests
