"""Finds out whether a command has failed because of the sandbox.

A path that is not granted does not exist in the sandbox, so the kernel records no denial. Only the output shows it.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.launcher.mounts import DEVICE_PATHS, SCRATCH_TARGETS
from orchestrator.sandbox.policy import PRIVATE_TMP, SandboxPolicy
from orchestrator.sandbox.shell import Shell

_MAX_LINE_CHARACTERS = 2000
_MAX_CANDIDATE_PATHS = 200
_CONTEXT_LINE_COUNT = 3
"""The number of lines before an error that may show the failed call, as in a traceback."""
_NON_ERROR_LINE = re.compile(
    r"(?<![\w/.-])(?:\w*warning|warn|info|debug|skip(?:ped|ping)?|xfail(?:ed)?)(?![\w/.-])"
    # pytest and Jest print the source code above the failed statement.
    r"|^[> ] {3,}(?:raise|with|assert|if|elif|return|#) |^[> ]+\d+ \|",
    re.IGNORECASE,
)
_MISSING_FILE_ERROR = re.compile(r"no such file|ENOENT|NoSuchFile", re.IGNORECASE)
_READ_ONLY_ERROR = re.compile(r"read-only file|EROFS", re.IGNORECASE)
_PERMISSION_ERROR = re.compile(r"permission denied|EACCES|not permitted", re.IGNORECASE)
_ACCESS_ERROR = re.compile(
    rf"{_MISSING_FILE_ERROR.pattern}|{_READ_ONLY_ERROR.pattern}|{_PERMISSION_ERROR.pattern}"
    r"|not ?found|not exist|exists\(|can(?:not|'t) (?:find|open|access)",
    re.IGNORECASE,
)
# A URL's path like /home, or an import that is relative to its file and not to the working directory.
_AMBIGUOUS_PATH_ERROR = re.compile(r"""not found: /\w+/?\s*$|module ['"]\.\./""", re.IGNORECASE)
_WRITE_CALL = re.compile(r"""touch|mkdir|makedirs|cannot create|writ|OutputStream|['"][wax]b?\+?['"]""", re.IGNORECASE)
_RESOLUTION_ERROR = re.compile(
    r"ENOTFOUND|EAI_AGAIN|UnknownHost|name or service not known|name resolution|no such host|gaierror|dns error"
    r"|(?:could ?n[o']t|can(?:not|'t)|unable to|failed to) resolve (?:host|address|name)",
    re.IGNORECASE,
)
_CONNECTION_ERROR = re.compile(
    r"connection ?(?:refused|reset|error|failed)|ECONN(?:REFUSED|RESET)|ConnectException|fetch failed"
    r"|(?:network|host) (?:is )?unreachable|(?:could ?n[o']t|can(?:not|'t)|unable to|failed to) (?:connect|establish)",
    re.IGNORECASE,
)
_HOST_NAME = re.compile(r"[^:]*[a-z][^:]*")
"""Matches a subject that is neither an IPv4 address nor has a port."""
_PATH = re.compile(r"""(?<=['"‘])(?:\.\.)?/[^'"’\n]+(?=['"’])|(?<![\w./:~-])(?:\.\.)?/[\w.@+~-][\w.@+~/-]*""")  # noqa: RUF001
_PRIVATE_PATHS = tuple(map(Path, ("/proc", "/dev/shm", "/dev/pts", "/dev/fd", *DEVICE_PATHS)))
_TEMPORARY_DIRECTORIES = (PRIVATE_TMP, *map(Path, SCRATCH_TARGETS))
_PYTEST_DIRECTORY_PREFIX = f"{PRIVATE_TMP}/pytest-of-"


def find_denials(job: Job, shell: Shell) -> tuple[SandboxDenial, ...]:
    """Return the denials that may have made `job` fail. Those that an error in its output shows are confirmed."""
    if job.succeeded or not shell.policy:
        return ()
    output = job.output.get_text().removesuffix(job.output.footer)
    error_text = "\n".join(list_error_lines(output))
    reported_denials = (
        denial.model_copy(update={"is_confirmed": denial.is_limit or _shows_refusal(error_text, denial.subject)})
        for denial in job.denials
    )
    return (*reported_denials, *_find_denied_paths(output, shell.policy, shell.working_directory))


def list_error_lines(output: str) -> list[str]:
    """Return the lines of `output` that are not a warning, a log message, a skipped test or source code."""
    return [line for line in output.splitlines() if not _NON_ERROR_LINE.search(line[:_MAX_LINE_CHARACTERS])]


def _shows_refusal(error_text: str, subject: str) -> bool:
    """Return whether `error_text` has the error that a refused connection to `subject` causes.

    Many tools try a connection that they don't need, as for an update check.
    """
    has_connection_error = _CONNECTION_ERROR.search(error_text) is not None
    if not _HOST_NAME.fullmatch(subject):
        return has_connection_error
    return _RESOLUTION_ERROR.search(error_text) is not None or (has_connection_error and subject in error_text)


def _find_denied_paths(output: str, policy: SandboxPolicy, working_directory: Path) -> list[SandboxDenial]:
    """Return the paths in the errors of `output` that the worker's user can access, but a command cannot."""
    lines = [line[:_MAX_LINE_CHARACTERS] for line in output.splitlines()]
    index_by_path = dict(_find_error_paths(lines))
    denials: dict[str, SandboxDenial] = {}
    for path, index in list(index_by_path.items())[:_MAX_CANDIDATE_PATHS]:
        line = lines[index]
        context = "\n".join(lines[max(0, index - _CONTEXT_LINE_COUNT) : index + 1])
        sandbox_path = Path(os.path.normpath(working_directory / path))
        if _is_private(sandbox_path) or not (denial := _explain_error(sandbox_path, line, context, policy)):
            continue
        if _is_weak_evidence(line):
            denial = denial.model_copy(update={"is_confirmed": False})
        if denial.is_confirmed or denial.subject not in denials:
            denials[denial.subject] = denial
    return list(denials.values())


def _find_error_paths(lines: list[str]) -> Iterator[tuple[str, int]]:
    """Yield each path in an access error, with the index of its line. The lines with weak evidence come first."""
    indexes = (index for index, line in enumerate(lines) if _ACCESS_ERROR.search(line))
    for index in sorted(indexes, key=lambda index: not _is_weak_evidence(lines[index])):
        yield from ((path, index) for path in _PATH.findall(lines[index]) if "\0" not in path)


def _is_weak_evidence(line: str) -> bool:
    return bool(_NON_ERROR_LINE.search(line) or _AMBIGUOUS_PATH_ERROR.search(line))


def _is_private(path: Path) -> bool:
    """Return whether the host's file at `path` has nothing to do with the sandbox's."""
    is_temporary = path in _TEMPORARY_DIRECTORIES or str(path).startswith(_PYTEST_DIRECTORY_PREFIX)
    return is_temporary or any(map(path.is_relative_to, _PRIVATE_PATHS))


def _explain_error(sandbox_path: Path, line: str, context: str, policy: SandboxPolicy) -> SandboxDenial | None:
    """Return the denial behind the error in `line` about `sandbox_path`. `context` also has the preceding lines."""
    host_path = policy.resolve_alias(sandbox_path)
    path = Path(os.path.realpath(host_path))
    if policy.is_writable(path) or path in policy.socket_paths:
        return None
    # With namespaces, a read-only mount refuses the write before Landlock does.
    is_write_error = bool(
        _READ_ONLY_ERROR.search(line) or (not policy.uses_namespaces and _PERMISSION_ERROR.search(line))
    )
    if os.access(path, os.R_OK):
        if path.is_socket():
            return _build_denial(host_path, "sockets", policy)
        if not _is_visible(path, policy):
            return _build_denial(host_path, "read", policy)
        is_program = path.is_file() and os.access(path, os.X_OK)  # A program starts its errors with its own path.
        is_denied = is_write_error and not is_program and os.access(path, os.W_OK)
        return _build_denial(host_path, "write", policy) if is_denied else None
    # The file may be one to create. That works in the private HOME and /tmp, so there it is simply missing.
    has_shared_parent = host_path == sandbox_path and path.parent.name and not _is_private(path.parent)
    if not (has_shared_parent and os.access(path.parent, os.W_OK)):
        return None
    denial = _build_denial(host_path.parent, "write", policy)
    if is_write_error:
        return denial
    if _is_visible(path.parent, policy) or not _MISSING_FILE_ERROR.search(line):
        return None
    # A read gives the same error, and fails in the user's shell too.
    return denial.model_copy(update={"is_confirmed": _WRITE_CALL.search(context) is not None})


def _is_visible(path: Path, policy: SandboxPolicy) -> bool:
    """Return whether `path` exists for commands, because it is granted or is an ancestor of a granted path."""
    granted_paths = (*policy.readable_paths, *policy.writable_paths)
    return policy.is_readable(path) or any(path in granted_path.parents for granted_path in granted_paths)


def _build_denial(path: Path, key: str, policy: SandboxPolicy) -> SandboxDenial:
    name = f"~/{path.relative_to(Path.home())}" if Path.home() in path.parents else str(path)
    action = {"read": "read", "write": "write", "sockets": "connect to"}[key]
    return SandboxDenial(
        subject=name,
        description=f"Commands cannot {action} {name}. To allow it, add it to `{policy.config_key}.{key}`.",
    )
