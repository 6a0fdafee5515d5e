"""Reads per-test results from JUnit XML, which nearly every runner can write."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from orchestrator.filesystem import UnreadableFileError, is_inside, open_file_inside
from orchestrator.gate import reruns
from orchestrator.gate.junit_parser import InvalidReportError, SuiteResult, parse_report
from orchestrator.records.check_results import CommandResult
from orchestrator.text import strip_control_characters, truncate_line
from orchestrator.workspace.workspace import Workspace

MAX_REPORT_BYTES = 1_000_000_000
logger = logging.getLogger(__name__)


def delete_reports(workspace: Workspace, pattern: str) -> None:
    """Delete the reports that match `pattern`: one that came with the commit proves nothing."""
    for path in list(_find_reports(workspace, pattern)):
        if is_inside(workspace.repository_root, path.parent):
            path.unlink(missing_ok=True)


def read_reports(workspace: Workspace, pattern: str, *, exit_status_passed: bool) -> CommandResult:
    """Read every report that matches `pattern`. If none does, or one is unreadable, the result has only the error.

    `exit_status_passed` is whether the runner's own exit status reported success.
    """
    try:
        paths = list(dict.fromkeys(_find_reports(workspace, pattern)))
    except OSError as error:
        return _build_error_result(f"the JUnit reports at {pattern} can't be listed: {error.strerror}")
    if not paths:
        return _build_error_result(f"no JUnit report was written at {pattern}", is_missing=True)
    suites: list[SuiteResult] = []
    for path in paths:
        try:
            with open_file_inside(workspace.repository_root, path, MAX_REPORT_BYTES) as stream:
                suites += parse_report(stream)
        except (UnreadableFileError, InvalidReportError) as error:
            relative_path = truncate_line(os.path.relpath(path, workspace.working_directory), 200)
            return _build_error_result(f"the JUnit report {relative_path} is unreadable: {error}")
    for suite in suites:
        for case in suite.cases:
            case.name = strip_control_characters(case.name).replace(f"{workspace.working_directory}/", "")
    return reruns.resolve_results(suites, exit_status_passed=exit_status_passed)


def _build_error_result(message: str, *, is_missing: bool = False) -> CommandResult:
    logger.warning("%s", message)
    return CommandResult(report_error=message, report_missing=is_missing)


def _find_reports(workspace: Workspace, pattern: str) -> Iterator[Path]:
    """Yield the files that match `pattern`, and the XML files below each directory that matches it."""
    relative_pattern = os.path.relpath(workspace.working_directory / pattern, workspace.working_directory)
    for path in sorted(workspace.working_directory.glob(relative_pattern)):
        if path.is_dir() and is_inside(workspace.repository_root, path):
            yield from sorted(_find_xml_files(path))
        else:
            yield path


def _find_xml_files(directory: Path) -> Iterator[Path]:
    """Yield the XML files below `directory`. Unlike `rglob`, raise OSError for a directory that can't be listed."""

    def raise_error(error: OSError) -> None:
        raise error

    for parent, _, file_names in os.walk(directory, onerror=raise_error):
        yield from (Path(parent, name) for name in file_names if name.endswith(".xml"))
