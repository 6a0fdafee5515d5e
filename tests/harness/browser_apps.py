"""Stands in for a started app, for tests of the browser whose server runs in the test's own process."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell
from orchestrator.scenario import SandboxConfig


@contextmanager
def open_host_app(directory: Path, port: int, log: str = "") -> Iterator[SimpleNamespace]:
    """Yield an app on `port` whose sandbox has the host's network, so that only the browser restricts its pages."""
    policy = build_policy([], [directory], [], SandboxConfig(network=True))
    env = {"PATH": os.defpath, "TMPDIR": str(directory)}
    with closing(Shell(directory, env, policy, directory, threading.Event())) as shell:
        yield SimpleNamespace(port=port, log=log, shell=shell)
