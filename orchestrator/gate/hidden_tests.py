"""A check's hidden tests. No output or test name from a run with them may leave the gate."""

import io
import posixpath
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from orchestrator.filesystem import write_file_inside
from orchestrator.gate.command_execution import check_out_candidate
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN, TEST_DIRECTORIES, is_test_file
from orchestrator.gate.pins.policy import PinnedCandidate
from orchestrator.git.trees import list_parent_directories
from orchestrator.records.check_results import CommandResult, get_test_file
from orchestrator.scenario import Scenario
from orchestrator.workspace.setup_state import SetupError
from orchestrator.workspace.workspace import Workspace

HIDDEN_SETUP_MESSAGE = "The installation fails only in the workspace for hidden tests, whose output is withheld."
HIDDEN_TESTS_ATTACHMENT_NAME = "hidden:{index}"
_SYNTAX_ERROR = b")(\n"
"""Content that is invalid in every language."""


class HiddenFile(NamedTuple):
    """One file of the hidden tests."""

    content: bytes
    mode: int


@dataclass(frozen=True)
class HiddenTests:
    """The files that are added to a checkout for the run with hidden tests."""

    files: dict[str, HiddenFile]
    """By path, relative to the working directory."""

    @classmethod
    def from_archive(cls, archive: bytes) -> HiddenTests:
        files = {}
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in tar:
                if stream := tar.extractfile(member):
                    files[member.name] = HiddenFile(stream.read(), member.mode | 0o600)
        return cls(files)

    @contextmanager
    def apply_overlay(self, workspace: Workspace, candidate: PinnedCandidate, *, restore_pins: bool) -> Iterator[None]:
        """Check out `candidate` with the hidden files, for the duration of the context.

        The context has its own files and caches, because the candidate's code can copy the hidden files anywhere.
        """
        # Outside the quarantine, the output of a failed `setup` may be shown.
        check_out_candidate(workspace, candidate, restore_pins=restore_pins)
        if not self.files:
            yield
            return
        with workspace.quarantine_writes():
            try:
                check_out_candidate(workspace, candidate, restore_pins=restore_pins)
            except SetupError as error:
                raise type(error)(HIDDEN_SETUP_MESSAGE) from None
            try:
                for path, (content, mode) in self.files.items():
                    write_file_inside(workspace.repository_root, workspace.working_directory / path, content, mode)
                yield
            finally:
                workspace.reset_to_commit(candidate.original.commit)

    def is_required_by(self, command: CommandAnalysis) -> bool:
        """Return whether `command` names a file, directory or module that only the hidden tests provide."""
        paths = {path for file_path in self.files for path in (file_path, *list_parent_directories(file_path))}
        new_paths = {path for path in paths if path not in command.tree and path not in command.tree.directories}
        new_modules = {posixpath.splitext(path)[0].replace("/", ".") for path in new_paths if path.endswith(".py")}
        return not command.argument_paths.isdisjoint(new_paths | new_modules)

    def extract_results(self, combined_run: CommandResult, visible_run: CommandResult) -> CommandResult:
        """Return `combined_run` without its output, and without the tests that are also in `visible_run`."""
        visible_tests = visible_run.tests or {}
        tests = None
        if combined_run.tests is not None:
            tests = {
                name: outcome
                for name, outcome in combined_run.tests.items()
                if name not in visible_tests or get_test_file(name) in self.files
            }
        inferred_passes = combined_run.inferred_passes.intersection(tests or ())
        report_error = ""
        if combined_run.report_error:  # The detailed error may name a hidden test's file.
            report_error = "the run with the hidden tests gave no readable per-test report"
        return combined_run.model_copy(
            update={"tests": tests, "output": "", "inferred_passes": inferred_passes, "report_error": report_error}
        )

    def corrupt_test_files(self) -> HiddenTests:
        """Return only the files that contain tests, each with a syntax error as its content."""
        return HiddenTests(
            {path: HiddenFile(_SYNTAX_ERROR, file.mode) for path, file in self.files.items() if _contains_tests(path)}
        )


def read_hidden_files(scenario: Scenario, get_attachment: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """Return the content of the hidden files of all checks. A key is the check's index, followed by the path."""
    contents: dict[str, bytes] = {}
    for index, check in enumerate(scenario.gate):
        if check.hidden and (archive := get_attachment(HIDDEN_TESTS_ATTACHMENT_NAME.format(index=index))):
            files = HiddenTests.from_archive(archive).files
            contents |= {f"{index}/{path}": file.content for path, file in files.items()}
    return contents


def _contains_tests(path: str) -> bool:
    is_in_test_directory = not {"tests", "__tests__", *TEST_DIRECTORIES}.isdisjoint(path.split("/")[:-1])
    return is_test_file(path) or (is_in_test_directory and bool(SOURCE_FILE_PATTERN.search(path)))
