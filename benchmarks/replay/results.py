"""The result of replaying one commit with one agent, and the JSON Lines file that stores such results."""

from enum import StrEnum
from pathlib import Path

from pydantic import ValidationError

from orchestrator.errors import InvalidInputError
from orchestrator.records.base import Record
from orchestrator.records.run import Status


class Agent(StrEnum):
    """What makes the change in a run."""

    REAL_DIFF = "real-diff"
    COMMENT = "comment"
    MODEL = "model"


class ReplayResult(Record):
    """One commit and one agent. Exactly one of `skip_reason`, `error` and `status` is set."""

    repository: str
    commit: str
    subject: str
    agent: Agent
    gate: str
    has_failing_test: bool = False
    """The gate's command passes on the commit, and fails with the commit's tests on the parent's code."""
    skip_reason: str = ""
    """Why no run was started."""
    error: str = ""
    """Why the product refused the run, or could not finish it."""
    status: Status | None = None
    seconds: float = 0
    has_commit_tree: bool = False
    """The delivered files are exactly the commit's."""
    is_solved: bool | None = None
    """For the model: the commit's tests pass on the delivered code."""

    @property
    def state(self) -> str:
        """The run's final state, or `error` or `skipped`."""
        if self.status:
            return self.status.state
        return "error" if self.error else "skipped"

    @property
    def is_thrown_away(self) -> bool:
        """Whether a run with the real diff failed to deliver it as `succeeded` or `needs_review`."""
        return self.state not in ("succeeded", "needs_review") or not self.has_commit_tree


def append_result(file: Path, result: ReplayResult) -> None:
    """Add `result` to `file` as one line."""
    with file.open("a", encoding="utf-8") as stream:
        stream.write(result.model_dump_json(by_alias=True) + "\n")


def read_results(file: Path) -> list[ReplayResult]:
    """Return the results in `file`. Of several for the same commit and agent, only the last one counts."""
    result_by_key = {}
    for line_number, line in enumerate(file.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            result = ReplayResult.model_validate_json(line)
        except ValidationError as error:
            raise InvalidInputError(f"{file}:{line_number} is not a result: {error.errors()[0]['msg']}") from None
        result_by_key[result.commit, result.agent] = result
    return list(result_by_key.values())
