"""Records the user's approval of a run that needs review."""

from orchestrator.api.backlog import reopen_backlog
from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.errors import InvalidInputError
from orchestrator.records.evidence import Evidence
from orchestrator.records.run import Status
from orchestrator.records.step import Assessment, Round
from orchestrator.text import format_count


def approve_run(run: str) -> Status:
    """Accept the review items of a run in the state `needs_review`, which makes it `succeeded`.

    It needs no model and no worker, and changes no file. The items move to `evidence.approved_items`.
    An approved task joins its backlog's merge queue, and the backlog continues. For a backlog, every task that needs
    review is approved.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's status after the approval.

    Raises:
        InvalidInputError: `run` matches no run or several, the run has another state, or it changed during the request.
    """
    handle = resolve_run(run)
    status = handle.read_status(brief=True)
    task_run_ids = [task.run for task in status.tasks if task.run and task.state == "needs_review"]
    if status.tasks and not task_run_ids:
        raise InvalidInputError(f"Cannot approve run {handle.id}: none of its tasks needs review.")
    for run_id in task_run_ids or [handle.id]:
        _approve_stored_run(RunHandle(handle.host, handle.host.get_run(run_id)))
    if backlog := (handle.stored if status.tasks else handle.stored.find_backlog()):
        reopen_backlog(handle.host, backlog)
    return handle.read_status()


def _approve_stored_run(handle: RunHandle) -> None:
    version = handle.stored.get_version()  # Read first, so that it fences each of the reads below.
    spec = handle.load_spec()
    state = handle.read_status(brief=True).state
    if state != "needs_review":
        raise InvalidInputError(f"Cannot approve run {handle.id}: its state is `{state}`, not `needs_review`.")
    (last_round,) = handle.stored.list_rounds(-1)
    reason = f"{last_round.head_status}; the user approved {format_count(len(last_round.review_items), 'review item')}"
    if not handle.stored.approve_run(version, _build_approved_round(last_round, spec.resume_count), reason):
        raise InvalidInputError(f"Run {handle.id} changed during the request, and was not approved. Check its status.")


def _build_approved_round(last_round: Round, resume_count: int) -> Round:
    evidence = last_round.evidence or Evidence()
    approved_items = (*evidence.approved_items, *last_round.review_items)
    return last_round.model_copy(
        update={
            "evidence": evidence.model_copy(update={"approved_items": approved_items}),
            "review_items": (),
            "assessment": Assessment(decision="succeeded", resume_count=resume_count),
        }
    )
