"""Tracks the commands that Bash has started with `run_in_background`."""

import secrets
import threading
from typing import NamedTuple

from orchestrator.agent.tools.base import ToolError
from orchestrator.sandbox.job import Job
from orchestrator.text import format_list, truncate_line


class BackgroundTask(NamedTuple):
    """A background command, which is killed after `timeout_seconds`."""

    job: Job
    timeout_seconds: float


class BackgroundTasks:
    """The background commands of an agent and its subagents. They end with their shell."""

    def __init__(self) -> None:
        self._tasks: dict[str, BackgroundTask] = {}

    def add_task(self, job: Job, timeout_seconds: float) -> str:
        """Register `job` and return its id. It is random, so that an id from before a takeover names no new task."""
        task_id = secrets.token_hex(3)
        task = BackgroundTask(job, timeout_seconds)
        self._tasks[task_id] = task
        threading.Thread(target=_enforce_timeout, args=(task,), name="background-timeout", daemon=True).start()
        return task_id

    def get_task(self, task_id: str) -> BackgroundTask:
        """Return the task `task_id`, or raise ToolError."""
        if task := self._tasks.get(task_id.strip()):
            return task
        running_ids = [known_id for known_id, task in self._tasks.items() if not task.job.ended.is_set()]
        raise ToolError(
            f"There is no task {truncate_line(task_id)}. If you started it before an interruption, it was killed and "
            f"its output is lost: start it again. Running tasks: {format_list(running_ids, 20) or 'none'}."
        )


def _enforce_timeout(task: BackgroundTask) -> None:
    if not task.job.ended.wait(task.timeout_seconds):
        task.job.timed_out = True
        task.job.kill()
