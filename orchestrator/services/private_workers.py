"""Private workers. Each has its own queue, and serves only submitters whose environment and settings equal its own.

A worker holds the lock on its pid file, `workers/NAME.pid`, for as long as it runs.
"""

import hashlib
import os
import secrets
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from orchestrator.filesystem import acquire_lock, is_locked
from orchestrator.records.base import FORMAT_VERSION
from orchestrator.sandbox import environment
from orchestrator.scenario import SandboxConfig
from orchestrator.services.detached import spawn_detached
from orchestrator.settings import Settings
from orchestrator.store import queues
from orchestrator.workspace.user_tools import find_download_directories

WORKER_CONCURRENCY = 64
MAX_LOG_BYTES = 10_000_000
_DIRECTORY_NAME = "workers"
# The SDK and Claude Code read these variables directly.
_CREDENTIAL_PREFIXES = ("ANTHROPIC_", "AWS_", "CLAUDE_CODE_OAUTH_", "CLAUDE_CODE_USE_", "CLAUDE_CONFIG_DIR")


def build_module_command(module: str, *arguments: object) -> list[str]:
    """Return the command that runs `module` with this interpreter.

    -P keeps the working directory, which may be an untrusted repository, off the import path.
    """
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def lock_workers(settings: Settings) -> IO[bytes]:
    """Acquire the lock that prevents other processes from starting a worker, and idle workers from exiting."""
    return acquire_lock(settings.ensure_directory(_DIRECTORY_NAME) / "lock")


def ensure_private_worker(settings: Settings, sandbox: SandboxConfig | None) -> str:
    """Return the queue of a worker with this process's PATH, models and keys, and start one if there is none.

    The caller must hold `lock_workers`.
    """
    fingerprint = _compute_fingerprint(settings, sandbox)
    for pid_path in _prune_pid_files(settings):
        if pid_path.stem.startswith(fingerprint):
            return queues.get_private_queue_name(pid_path.stem)
    # The suffix is random, so that a new worker does not continue a dead worker's runs without a `resume`.
    worker_name = f"{fingerprint}-{secrets.token_hex(3)}"
    _start_worker(settings, worker_name)
    return queues.get_private_queue_name(worker_name)


def is_worker_alive(settings: Settings, queue: str) -> bool:
    """Return whether the worker of the private `queue` is running."""
    return is_locked(_get_pid_path(settings, queues.get_private_worker_name(queue)))


def start_private_worker(settings: Settings, sandbox: SandboxConfig | None) -> None:
    """Start a private worker for `sandbox`, unless a suitable one is running."""
    with lock_workers(settings):
        ensure_private_worker(settings, sandbox)


def stop_private_workers(settings: Settings) -> int:
    """Make every worker release its steps, wait until all have exited, and return their number."""
    with lock_workers(settings):
        pid_paths = _prune_pid_files(settings)
        for pid_path in pid_paths:
            pid = int(pid_path.read_text())
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
                os.kill(pid, signal.SIGCONT)
    for pid_path in pid_paths:
        acquire_lock(pid_path, shared=True).close()
    return len(pid_paths)


def _start_worker(settings: Settings, worker_name: str) -> None:
    directory = settings.ensure_directory(_DIRECTORY_NAME)
    pid_path = _get_pid_path(settings, worker_name)
    log_path = directory / "worker.log"
    is_log_too_large = log_path.exists() and log_path.stat().st_size > MAX_LOG_BYTES
    queue = queues.get_private_queue_name(worker_name)
    command = build_module_command("orchestrator_workers", queue, WORKER_CONCURRENCY)
    env = dict(os.environ, ORCHESTRATOR_HOME=str(settings.home))
    with acquire_lock(pid_path) as lock_file, log_path.open("wb" if is_log_too_large else "ab") as log_file:
        # The placeholder allocates a block, so a full disk raises before a worker starts whose pid can't be recorded.
        os.write(lock_file.fileno(), b" ")
        pid = spawn_detached(command, directory=directory, log_file=log_file, lock_file=lock_file, env=env)
        with pid_path.open("r+") as pid_file:
            pid_file.write(str(pid))


def _get_pid_path(settings: Settings, worker_name: str) -> Path:
    return settings.home / _DIRECTORY_NAME / f"{worker_name}.pid"


def _prune_pid_files(settings: Settings) -> list[Path]:
    """Delete the pid files of dead workers, and return those of live ones."""
    live_paths = []
    for pid_path in list(settings.ensure_directory(_DIRECTORY_NAME).glob("*.pid")):
        if is_locked(pid_path):
            live_paths.append(pid_path)
        else:
            pid_path.unlink()
    return live_paths


def _compute_fingerprint(settings: Settings, sandbox: SandboxConfig | None) -> str:
    """Return a hash of everything that a worker inherits from the process that starts it."""
    # Not at the top: its parsers would slow the start of every command.
    from orchestrator.sandbox.network.indexes.loader import get_index_variables

    variables = environment.get_stable_environment(sandbox)
    variables |= {name: value for name, value in os.environ.items() if name.startswith(_CREDENTIAL_PREFIXES)}
    variables |= get_index_variables()
    api_keys = [provider.key and provider.key.get_secret_value() for provider in settings.providers.values()]
    components = (
        settings.ensure_home_id(),
        FORMAT_VERSION,
        sys.executable,
        Path.home(),
        sorted(variables.items()),
        find_download_directories(),
        settings.model_dump(),
        api_keys,
    )
    return hashlib.sha256(repr(components).encode()).hexdigest()[:12]
