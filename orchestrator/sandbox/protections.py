"""Finds out which of the sandbox's protections hold on this host, by running commands against canaries."""

import os
import pty
import secrets
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from orchestrator.errors import RunAbortedError
from orchestrator.sandbox import limits
from orchestrator.sandbox.probe import open_probe_shell
from orchestrator.scenario import Isolation

COMMAND_TIMEOUT_SECONDS = 30
_SHARED_MEMORY_DIRECTORY = Path("/dev/shm")
_CONNECT_CODE = "import socket, sys; socket.socket(socket.AF_UNIX).connect(sys.argv[1])"


def check_protections(isolation: Isolation) -> dict[str, bool]:
    """Return, by the name of each thing to protect, whether commands are kept from it."""
    with open_probe_shell(isolation) as shell, ExitStack() as canaries:
        python = shlex.join([os.path.realpath(sys.executable), "-I", "-S", "-c"])
        if not shell.run(f"touch allowed && {python} ''", COMMAND_TIMEOUT_SECONDS).succeeded:
            raise RunAbortedError("a command cannot write its own workspace, or cannot start Python")
        commands = _create_canaries(shell.working_directory.parent, python, canaries)
        protections = {
            name: not shell.run(command, COMMAND_TIMEOUT_SECONDS).succeeded for name, command in commands.items()
        }
    return protections | {"unlimited memory and processes": limits.IS_SUPPORTED}


def _create_canaries(directory: Path, python: str, canaries: ExitStack) -> dict[str, str]:
    """Return a command for each canary, which succeeds if it reaches it. Commands are not granted `directory`."""
    file = _create_file(directory, canaries)
    _, port = canaries.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()
    socket_path = str(directory / "socket")
    canaries.enter_context(socket.create_server(socket_path, family=socket.AF_UNIX))
    terminal_descriptors = pty.openpty()
    for descriptor in terminal_descriptors:
        canaries.callback(os.close, descriptor)
    marker = secrets.token_hex(8)
    process = canaries.enter_context(subprocess.Popen(["/bin/sh", "-c", "read -r _", marker], stdin=subprocess.PIPE))
    commands = {
        "other files": f"cat {file}",
        "file modes": f"chmod 600 {file}",
        "the host's network": f": >/dev/tcp/127.0.0.1/{port}",
        "Unix sockets": f"{python} {shlex.quote(_CONNECT_CODE)} {shlex.quote(socket_path)}",
        "other processes": f"(cat /proc/{process.pid}/cmdline || ps -o args -p {process.pid}) | grep -q {marker}",
        "terminals": f": <{os.ttyname(terminal_descriptors[1])}",
    }
    if os.access(_SHARED_MEMORY_DIRECTORY, os.W_OK):
        commands["shared memory"] = f"cat {_create_file(_SHARED_MEMORY_DIRECTORY, canaries)}"
    return commands


def _create_file(directory: Path, canaries: ExitStack) -> str:
    """Create a file that lasts as long as `canaries`, and return its path, quoted for the shell."""
    return shlex.quote(canaries.enter_context(tempfile.NamedTemporaryFile(dir=directory)).name)
