"""The effects that a request to one task has on its backlog."""

from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.services.queue_selection import acquire_queue, is_worker_dead
from orchestrator.steps.host_context import HostContext
from orchestrator.store import StoredRun, retention


def check_task_can_resume(backlog: StoredRun, task: Status, *, has_backlog_option: bool) -> None:
    """Raise InvalidInputError if only a resume of `backlog` can do what a resume of its `task` asks for."""
    if has_backlog_option:
        cause = "its gate, `setup` and base are those of its backlog"
    elif backlog.is_paused():
        cause = "its backlog is paused"
    else:
        return
    raise InvalidInputError(f"Cannot resume run {task.id}: {cause}. Use `orchestrator resume {backlog.id}`.")


def reopen_backlog(host: HostContext, backlog: StoredRun) -> None:
    """Let `backlog` integrate a task that has been approved or resumed, unless the user has stopped it.

    Its other tasks get no further try.
    """
    (final_state,) = retention.get_final_states(host.redis, [backlog.id])
    previous_queue = backlog.get_queue_name()
    is_interrupted = not final_state and is_worker_dead(host.settings, previous_queue)
    if final_state == "stopped" or not (final_state or is_interrupted):
        return
    spec = backlog.load_spec()
    if is_interrupted:
        backlog.expire_leases(previous_queue)
    with acquire_queue(host.settings, spec.scenario) as queue:
        if is_interrupted:
            backlog.reassign_queue(queue)
        else:
            backlog.resume_run(spec, queue, expected_resume_count=spec.resume_count)
