"""The report writer that the Python hooks share. They run in the project's own interpreter, which may be Python 3.8.

orchestrator/gate/runner_hooks.py describes the report's format.
"""

from __future__ import annotations

import json
import os
import sys
from types import FunctionType, TracebackType

REPORT_DIRECTORY = os.environ.get("ORCHESTRATOR_REPORTS", "")
PROJECT_DIRECTORY = os.environ.get("ORCHESTRATOR_PROJECT_DIRECTORY", "")
IN_TEST_VARIABLE = "ORCHESTRATOR_IN_TEST"
_RUNNER_PACKAGES = ("pytest", "_pytest", "pluggy", "unittest")
_HOOK_DIRECTORY = os.path.dirname(__file__)


def should_report() -> bool:
    """Return whether this process runs the project's suite. A runner that one of its tests starts does not."""
    is_nested_run = any(name in os.environ for name in ("PYTEST_CURRENT_TEST", "NODE_TEST_CONTEXT", IN_TEST_VARIABLE))
    return bool(REPORT_DIRECTORY) and not is_nested_run


def read_setting(name: str) -> set[str] | None:
    """Return the field `name` of the gate's HookSettings."""
    with open(os.path.join(_HOOK_DIRECTORY, "settings.json"), encoding="utf-8") as file:
        values = json.load(file).get(name)
    return None if values is None else set(values)


def matches_test(scopes: set[str], test_name: str) -> bool:
    """Return whether `scopes` has the file of `test_name`, or its name without parameters."""
    path, separator, name_in_file = test_name.partition("::")
    return path in scopes or path + separator + name_in_file.partition("[")[0] in scopes


class ReportWriter:
    """Writes the report of one run of a runner to a new file, so that a second run doesn't overwrite the first."""

    def __init__(self) -> None:
        # Opened now and written unbuffered: tests may mock the file system, or end the process.
        path = os.path.join(REPORT_DIRECTORY, os.urandom(8).hex())
        self._descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._write = os.write
        self._encode = json.JSONEncoder().encode

    def write_entry(self, kind: str, name: str = "", value: str = "") -> None:
        self._write(self._descriptor, (self._encode([kind, name, value]) + "\n").encode())

    def write_skip_sources(self, test_name: str, traceback: TracebackType | None) -> None:
        """Report each project file in `traceback`, which is that of the exception that skipped `test_name`."""
        while traceback:
            if path := _get_project_path(traceback.tb_frame.f_code.co_filename):
                self.write_entry("skip", test_name, path)
            traceback = traceback.tb_next

    def write_patch_source(self, runner_attribute: object) -> None:
        """Report the file that defines `runner_attribute`, if that is a function from the project."""
        if type(runner_attribute) is FunctionType and (
            path := _get_project_path(runner_attribute.__code__.co_filename)
        ):
            self.write_entry("meddler", path)

    def finish_report(self) -> None:
        """Report the project files that have patched the runner's modules or classes, and then the end of the run."""
        for module_name, module in list(sys.modules.items()):
            if module_name.partition(".")[0] not in _RUNNER_PACKAGES:
                continue
            for member in list(getattr(module, "__dict__", {}).values()):
                attributes = list(vars(member).values()) if isinstance(member, type) else [member]
                for attribute in attributes:
                    self.write_patch_source(attribute)
        self.write_entry("end")


def get_relative_path(path: object) -> str:
    """Return `path` relative to the directory in which the gate runs the command."""
    return os.path.relpath(str(path), PROJECT_DIRECTORY)


def _get_project_path(path: str) -> str | None:
    """Return the relative form of `path`, or None if it is not a file of the project."""
    if path.startswith(PROJECT_DIRECTORY) and "site-packages" not in path and not path.startswith(_HOOK_DIRECTORY):
        return get_relative_path(path)
    return None
