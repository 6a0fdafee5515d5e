"""Runs headless Claude Code as a child process that exchanges JSON lines, and has only the tools that we serve."""

import json
import logging
import os
import queue
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from orchestrator.errors import RunAbortedError
from orchestrator.llm.anthropic_messages import strip_api_path
from orchestrator.llm.model_resolution import LONG_CONTEXT_SUFFIX, LONG_CONTEXT_TOKENS, ModelEndpoint
from orchestrator.provider_variables import CLOUD_PLATFORMS
from orchestrator.records.journal import ContentBlock
from orchestrator.sandbox.processes import kill_on_parent_death
from orchestrator.settings import ProviderConfig, Settings
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)

MCP_SERVER_NAME = "orchestrator"
TESTED_VERSION = "2.1.358"
"""An older version is refused: it would silently ignore any variable in _FIXED_VARIABLES that it does not know."""
VERSION_TIMEOUT_SECONDS = 30
READER_JOIN_TIMEOUT_SECONDS = 5

_MCP_CONFIG = json.dumps({"mcpServers": {MCP_SERVER_NAME: {"type": "sdk", "name": MCP_SERVER_NAME}}})
_FIXED_ARGUMENTS = (
    *("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
    *("--include-partial-messages", "--no-session-persistence", "--disable-slash-commands"),
    # Its own tools and hooks would run outside the sandbox, with access to its login.
    *("--tools", "", "--settings", '{"disableAllHooks":true,"attribution":{"commit":"","pr":""}}'),
    *("--strict-mcp-config", "--mcp-config", _MCP_CONFIG),
    *("--permission-mode", "dontAsk", "--allowedTools", f"mcp__{MCP_SERVER_NAME}"),
)
_MAX_TIMEOUT_MS = str(2**31 - 1)
_FIXED_VARIABLES = {
    # Text from a repository must not make it read a file.
    "CLAUDE_CODE_DISABLE_FILE_MENTIONS": "1",
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    # Every model call that it makes must appear in its stream.
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK": "1",
    # The prompt, the tools and compaction are those of the agent loop.
    "CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO": "1",
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
    "CLAUDE_AGENT_SDK_MCP_NO_PREFIX": "1",
    "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS": "1",
    "DISABLE_COMPACT": "1",
    "ENABLE_TOOL_SEARCH": "false",
    "MAX_MCP_OUTPUT_TOKENS": "1000000",
    "MCP_TOOL_TIMEOUT": _MAX_TIMEOUT_MS,
    "CLAUDE_CODE_SDK_MCP_TOOL_IDLE_TIMEOUT": _MAX_TIMEOUT_MS,
}
_ENDPOINT_VARIABLES = (
    *("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"),
    *(platform.switch_variable for platform in CLOUD_PLATFORMS.values()),
)


def find_claude_program(settings: Settings) -> str:
    """Return the path of the Claude Code executable. Raise RunAbortedError if it is not installed."""
    name = settings.claude or "claude"
    if program := shutil.which(os.path.expanduser(name)):  # noqa: PTH111 (Path would drop a leading "./".)
        return program
    raise RunAbortedError(
        f"'runner: claude-code' needs the program {name}, which this worker can't find. "
        "Install Claude Code, or set ORCHESTRATOR_CLAUDE to its path"
    )


def check_claude_version(program: str, working_directory: Path) -> None:
    """Raise RunAbortedError if `program` is older than TESTED_VERSION. Log a warning if it is another version."""
    version = _query_version(program, Path(program).stat().st_mtime_ns, working_directory)
    if version and _parse_version(version) < _parse_version(TESTED_VERSION):
        raise RunAbortedError(
            f"'runner: claude-code' needs Claude Code {TESTED_VERSION} or newer, but {program} is version {version}. "
            "Run `claude update` on the worker, or set ORCHESTRATOR_CLAUDE to a newer program"
        )


class ClaudeCodeProcess:
    """A running Claude Code that calls `endpoint` with a fixed `max_tokens`. It is killed if this process dies."""

    def __init__(self, endpoint: ModelEndpoint, settings: Settings, label: str, max_tokens: int) -> None:
        program = find_claude_program(settings)
        # Not the workspace, whose settings and git configuration an agent can write.
        working_directory = settings.ensure_directory("claude-code")
        check_claude_version(program, working_directory)
        self._child = subprocess.Popen(
            [program, *_build_arguments(endpoint)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=working_directory,
            env=_build_environment(endpoint, settings, label, max_tokens),
            start_new_session=True,
        )
        # An orphaned Claude Code would continue to spend.
        self._watchdog = kill_on_parent_death(self._child.pid)
        self._messages = queue.SimpleQueue[ContentBlock | None]()
        """The parsed output, followed by None at its end."""
        self._last_error_line = ""
        self._reader = threading.Thread(target=self._read_output, name="claude-code", daemon=True)
        self._reader.start()

    def send(self, message: ContentBlock) -> None:
        """Write `message` as one line of JSON."""
        assert self._child.stdin
        with suppress(BrokenPipeError):  # `receive` reports the exit.
            self._child.stdin.write(json.dumps(message).encode() + b"\n")
            self._child.stdin.flush()

    def receive(self, timeout_seconds: float) -> ContentBlock | None:
        """Return the next message, or None after `timeout_seconds`.

        Raises:
            EOFError: The process has exited. The message is its last line of output that was not JSON.
        """
        try:
            message = self._messages.get(timeout=timeout_seconds)
        except queue.Empty:
            return None
        if message is None:
            raise EOFError(truncate_line(self._last_error_line, 400) or "it printed no error message")
        return message

    def close(self) -> None:
        """Kill the process and its group, and wait for it."""
        self._watchdog.communicate()
        self._reader.join(READER_JOIN_TIMEOUT_SECONDS)
        with suppress(BrokenPipeError), self._child:
            self._child.kill()

    def _read_output(self) -> None:
        assert self._child.stdout
        for line in self._child.stdout:
            try:
                self._messages.put(dict(json.loads(line)))
            except ValueError, TypeError:
                self._last_error_line = line.decode(errors="replace").strip() or self._last_error_line
        self._messages.put(None)


@cache
def _query_version(program: str, modified_ns: int, working_directory: Path) -> str | None:
    """Return the version that `program` reports, or None. `modified_ns` is in the cache key to notice an update."""
    try:
        output = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=working_directory,
            env=_copy_worker_environment() | _FIXED_VARIABLES,
            timeout=VERSION_TIMEOUT_SECONDS,
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.TimeoutExpired) as error:
        output = str(error)
    match = re.search(r"(\d+\.\d+\.\d+)\S* \(Claude Code\)", output)
    if match is None:
        logger.warning("`%s --version` gave no version, so it is not checked: %r", program, truncate_line(output))
        return None
    if match[1] != TESTED_VERSION:
        logger.warning("%s is Claude Code %s, but the runner is tested with %s", program, match[1], TESTED_VERSION)
    return match[1]


def _parse_version(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in version.split("."))


def _build_arguments(endpoint: ModelEndpoint) -> list[str]:
    model = endpoint.model
    if (endpoint.context_window_tokens or 0) >= LONG_CONTEXT_TOKENS:
        model += LONG_CONTEXT_SUFFIX
    # The user's Claude Code settings may name another URL, to which our key must not be sent.
    setting_sources = "" if endpoint.provider.key or endpoint.provider.is_cloud else "user"
    return [*_FIXED_ARGUMENTS, f"--model={model}", f"--setting-sources={setting_sources}"]


def _copy_worker_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(("ORCHESTRATOR_", "CELERY_"))}


def _build_environment(endpoint: ModelEndpoint, settings: Settings, label: str, max_tokens: int) -> dict[str, str]:
    provider = endpoint.provider
    is_default_provider = provider == settings.providers.get("default")
    env = _copy_worker_environment()
    if provider.is_cloud:
        _set_cloud_variables(env, provider)
    elif provider.key or not is_default_provider:
        api_key = provider.key.get_secret_value() if provider.key else "none"
        is_auth_token = api_key == env.get("ANTHROPIC_AUTH_TOKEN", "").strip()
        for name in _ENDPOINT_VARIABLES:
            env.pop(name, None)
        env["ANTHROPIC_BASE_URL"] = strip_api_path(provider.url)
        env["ANTHROPIC_AUTH_TOKEN" if is_auth_token else "ANTHROPIC_API_KEY"] = api_key
    custom_headers = provider.get_value("headers") or ""
    env["ANTHROPIC_CUSTOM_HEADERS"] = f"{custom_headers}\nx-orchestrator-step: {label}".strip()
    env["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(max_tokens)
    env["API_TIMEOUT_MS"] = str(settings.timeout_ms)
    if effort := endpoint.effort or settings.effort:
        env["CLAUDE_CODE_EFFORT_LEVEL"] = effort
    return env | _FIXED_VARIABLES


def _set_cloud_variables(env: dict[str, str], provider: ProviderConfig) -> None:
    """Change `env` so that it selects the cloud of `provider`, with that provider's values."""
    platform = CLOUD_PLATFORMS[provider.api]
    for name in _ENDPOINT_VARIABLES:
        env.pop(name, None)
    env[platform.switch_variable] = "1"
    for field_name, (variable_name, *_) in platform.variables_by_field.items():
        env.pop(variable_name, None)
        # Claude Code refuses a resource together with a URL, which is always set.
        if field_name != "resource" and (value := provider.get_value(field_name)):
            env[variable_name] = value
    if provider.api == "vertex" and (token := provider.get_value("token")):
        env |= {platform.skip_auth_variable: "1", "ANTHROPIC_AUTH_TOKEN": token}
