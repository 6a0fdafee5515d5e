"""Checks that this host can start the sandbox, so that work is refused before anything is spent."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from orchestrator.errors import InfrastructureError, RunAbortedError
from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell
from orchestrator.sandbox.support import SandboxUnavailableError, describe_namespace_fix
from orchestrator.scenario import Isolation, SandboxConfig


@cache
def require_sandbox(isolation: Isolation) -> None:
    """Raise RunAbortedError, with the fix, unless a sandbox with `isolation` starts. A success is cached."""
    if isolation == "full" and sys.platform != "linux":
        raise RunAbortedError(f"cannot start the sandbox. {describe_namespace_fix()}")
    try:
        with open_probe_shell(isolation) as shell:
            shell.start_supervisor().wait_until_ready()
    except SandboxUnavailableError as error:
        if isolation == "full":
            require_sandbox("files")  # If that fails too, namespaces are not the cause.
            raise RunAbortedError(f"{error}. {describe_namespace_fix()}") from error
        raise RunAbortedError(
            f"{error}. It requires Linux 5.13 or later with Landlock, or macOS. "
            "To run without it, set 'sandbox: off' in the scenario"
        ) from error


def check_sandbox(isolation: Isolation) -> None:
    """Like `require_sandbox`, for a request that has no run to abort. It raises InfrastructureError."""
    try:
        require_sandbox(isolation)
    except RunAbortedError as error:
        raise InfrastructureError(str(error)) from error


@contextmanager
def open_probe_shell(isolation: Isolation) -> Iterator[Shell]:
    """Yield a shell in an empty directory, whose parent it cannot access."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        parent = Path(temporary_directory).resolve()
        directory = parent / "workspace"
        (directory / "tmp").mkdir(parents=True)
        # Without namespaces, `network: off` is stricter than the default. With them, it only omits the allow list.
        config = SandboxConfig(network=False) if isolation == "full" else SandboxConfig()
        policy = build_policy([], [directory], [parent], config, isolation)
        env = {"PATH": os.defpath, "TMPDIR": str(directory / "tmp")}
        with closing(Shell(directory, env, policy, directory, threading.Event())) as shell:
            yield shell
