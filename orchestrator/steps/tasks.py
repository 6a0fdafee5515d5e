"""Applies a backlog's decisions to the runs of its tasks. Each is safe to repeat, and void once it is outdated."""

from orchestrator.flows.backlog import TaskAction, TaskOperation, list_task_actions
from orchestrator.flows.specs import build_task_spec, rebase_spec, resume_task_spec
from orchestrator.records.merging import LaterBase, format_task_run_id
from orchestrator.records.run import TaskState
from orchestrator.steps.host_context import HostContext
from orchestrator.store.run import TaskCommand, VersionedRunState

_NOTE_BY_OPERATION = {
    TaskOperation.START: "started as run {run_id}",
    TaskOperation.RESUME: "resumed",
    TaskOperation.REBASE: "continues on the new head",
}


def apply_task_actions(host: HostContext, backlog: VersionedRunState) -> None:
    """Start, resume, rebase and stop the tasks of `backlog`, as its flow requests."""
    if backlog.is_paused:
        return
    for action in list_task_actions(backlog.history):
        _apply_task_action(host, backlog, action)


def _apply_task_action(host: HostContext, backlog: VersionedRunState, action: TaskAction) -> None:
    operation, position = action
    backlog_spec = backlog.history.spec
    run = host.get_run(format_task_run_id(backlog_spec.id, position))
    if operation is TaskOperation.STOP:
        run.request_stop()
        return
    task_state = backlog.history.tasks.get(position, TaskState())
    command = TaskCommand(
        backlog_id=backlog_spec.id,
        backlog_version=backlog.version,
        resume_count=backlog_spec.resume_count,
        task_id=backlog_spec.scenario.tasks[position - 1].id,
        position=position,
        task_version=task_state.version,
        note=_NOTE_BY_OPERATION[operation].format(run_id=run.id),
    )
    if operation is TaskOperation.START:
        run.create_task(build_task_spec(backlog_spec, position, backlog.history.head), backlog.queue, command)
        return
    history = run.load_history()
    if run.has_provisional_round():  # The round reopens, and its unfinished attempts continue.
        history = history.model_copy(update={"rounds": history.rounds[:-1]})
    spec = resume_task_spec(history, backlog_spec, has_ended=task_state.final_state is not None)
    if operation is TaskOperation.RESUME:
        run.resume_run(spec, backlog.queue, command=command)
        return
    upstream_bases = tuple(base for base in backlog_spec.later_bases if base not in spec.later_bases)
    spec = spec.model_copy(update={"later_bases": (*upstream_bases, *spec.later_bases)})
    spec = rebase_spec(history.model_copy(update={"spec": spec}), LaterBase(commit=backlog.history.head))
    run.resume_run(spec, backlog.queue, discard_after=len(history.rounds), command=command)
