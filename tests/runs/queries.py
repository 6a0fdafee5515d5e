"""Values that many tests derive from a run."""

from collections.abc import Iterable

from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.run import Status
from tests.harness import Project

BYTES_PER_TOKEN = 4
"""The ratio by which the mock model bills a request."""


def count_input_tokens(requests: Iterable[RecordedRequest]) -> int:
    """Return the input tokens that the mock model bills for `requests`."""
    return sum(len(request.raw_body) // BYTES_PER_TOKEN for request in requests)


def list_accepted_flags(status: Status) -> list[bool]:
    """Return whether each round of the run with `status` was accepted."""
    return [round_status.accepted for round_status in status.rounds]


def list_delivered_files(project: Project, status: Status) -> list[str]:
    """Return the paths of all files on the result branch of the run with `status`."""
    return project.run_git("ls-tree", "-r", "--name-only", status.branch).splitlines()


def list_commit_subjects(project: Project, status: Status) -> list[str]:
    """Return the subjects of the commits that the run with `status` added to `main`, newest first."""
    return project.run_git("log", "--format=%s", f"main..{status.branch}").splitlines()
