"""Determines which of a project's virtual environments its gate uses."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

# A Python program at the start of a command, which the shell finds on PATH.
_PATH_PROGRAM = re.compile(r"(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*(?:python[\d.]*|pytest|py\.test|coverage)(?!\S)")
_DEFAULT_NAMES = (".venv", "venv")


def select_gate_environment(prefixes: Sequence[Path], commands: Sequence[str], working_directory: Path) -> Path | None:
    """Return the one of the virtual environments at `prefixes` that `commands` use, or None if they use PATH.

    A command like `uv run pytest` or `make test` is taken to use the nearest environment with a conventional name.
    """
    for command in commands:
        for prefix in prefixes:
            relative_path = re.escape(os.path.relpath(prefix, working_directory))
            if re.search(rf"(?<![\w./-])(?:\./|\$PWD/)?{relative_path}/bin\b", command):
                return prefix
    for command in commands:  # After a `cd`, the path is relative to another directory.
        for prefix in prefixes:
            if f"{prefix.name}/bin" in command:
                return prefix
    if any(map(_PATH_PROGRAM.search, commands)):
        return None
    directories = (working_directory, *working_directory.parents)
    candidates = (directory / name for directory in directories for name in _DEFAULT_NAMES)
    return next((candidate for candidate in candidates if candidate in prefixes), None)
