"""Starts background processes that outlive their parent."""

import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO


def spawn_detached(
    command: Sequence[str], *, directory: Path, log_file: IO[bytes], lock_file: IO[bytes], env: Mapping[str, str]
) -> int:
    """Start `command` in a new session, and return its process id.

    The process inherits `lock_file`, so it holds that lock until it exits.
    """
    process = subprocess.Popen(
        command,
        cwd=directory,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=log_file,
        stderr=log_file,
        pass_fds=[lock_file.fileno()],
        start_new_session=True,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # Reaps it if it exits first.
    return process.pid
