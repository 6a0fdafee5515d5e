"""Skips tests that need a program or a privilege that a machine with only Python and git lacks."""

import os
import re
import shutil
from typing import NoReturn

import pytest

_IS_CI = bool(os.environ.get("CI"))  # A test's own environment lacks the variable.
_OPTIONAL_PROGRAM_PATTERN = re.compile(
    r"\b(?:cargo|cc|chromium|git-crypt|git-lfs|go|java|make|mvn|node|npm|ssh-keygen)\b"
)


def require_programs(command: str) -> None:
    """Skip the test if `command` names an optional program that is missing. In CI, which must have all, fail it."""
    for program in _OPTIONAL_PROGRAM_PATTERN.findall(command):
        if not shutil.which(program):
            skip_unless_ci(f"{program} is not installed")


def skip_unless_ci(reason: str) -> NoReturn:
    """Skip the test with `reason`, or fail it if `CI` is set."""
    if _IS_CI:
        pytest.fail(reason)
    pytest.skip(reason)
