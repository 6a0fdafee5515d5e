"""The records of a backlog's tasks and merge queue, and of moving a run to a newer base."""

from orchestrator.records.base import Record


class TaskLink(Record):
    """The place of a task's run in its backlog."""

    backlog_id: str
    task_id: str
    position: int
    """The task's position in the scenario's `tasks`, from 1."""
    prerequisite_goals: tuple[str, ...] = ()
    """The goals of the first tasks in its `after`, truncated. Its own goal may refer to them."""


def format_task_run_id(backlog_id: str, position: int) -> str:
    """Return the id of a task's run. It is deterministic, so a task that is started twice runs once."""
    return f"{backlog_id}-{position}"


class TaskMerge(Record):
    """One result of a task in a batch of the merge queue."""

    task_id: str
    version: int
    """The version at which the task's run succeeded. A later result of the same task has a higher one."""
    commit: str = ""
    """The task's commit in the batch. Empty before the merge, and if it has conflicts."""
    conflicts: tuple[str, ...] = ()
    """The paths in which the task conflicts with the head, or with an earlier task of the batch."""


class LaterBase(Record):
    """A commit that has replaced a run's first base."""

    commit: str
    upstream_commit: str = ""
    """The commit of the user's repository whose files it has. Empty for a head of the run's backlog."""


class Rebase(Record):
    """A request to carry a run's change over to its newest base."""

    after_round: int
    """The last round on the previous base."""
    source_commit: str
    """The commit that has the change."""
    merge_base: str = ""
    """A commit of the run that the new base already contains. By default, the base of `source_commit`."""
    is_done: bool = False
    """The deciding role had reported that the current goal is met."""
    earlier_tests: tuple[str, ...] = ()
    """The fail-to-pass tests of earlier goals. They fail on the new base too, but do not show the current goal."""
