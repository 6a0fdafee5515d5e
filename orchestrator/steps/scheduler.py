"""Advances a run: gets the next action from its flow, and applies it. Repeated or concurrent calls are safe."""

from collections.abc import Callable, Sequence

from orchestrator.errors import DeliveryError, EndCause, UnsupportedRunError
from orchestrator.flows.assessment import format_objections
from orchestrator.flows.backlog import describe_tasks
from orchestrator.flows.next_action import close_unfinished_race, get_next_action
from orchestrator.records.run import Event, RunSpec
from orchestrator.records.step import Round, RunOutcome, Step
from orchestrator.scenario import Budget
from orchestrator.steps import notify
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.tasks import apply_task_actions
from orchestrator.store.run import VersionedRunState
from orchestrator.text import format_count, format_duration

type StepPublisher = Callable[[str, str, Step], None]
"""Sends a step's message to the broker. It takes the queue's name, the run's id and the step."""

STOPPED_NOW_OUTCOME = RunOutcome(
    state="stopped", reason="stopped on request; the round in progress is kept for `resume`"
)


def advance_run(host: HostContext, run_id: str, publish_step: StepPublisher) -> None:
    """Close the run's finished rounds, and then either publish its next steps or end it."""
    try:
        _apply_actions(host, run_id, publish_step)
    except UnsupportedRunError as error:
        # The run stays queued, because another worker may be of a release that can read it.
        if host.get_run(run_id).mark_unsupported(str(error)):
            end_run(host, run_id, STOPPED_NOW_OUTCOME)


def end_run(host: HostContext, run_id: str, outcome: RunOutcome, expected_resume_count: int | None = None) -> None:
    """End a run with `outcome`, unless it has ended or its resume count differs from `expected_resume_count`."""
    try:
        while state := host.get_run(run_id).load_state():
            was_resumed = expected_resume_count not in (None, state.history.spec.resume_count)
            if was_resumed or _try_end_run(host, state, outcome):
                return
    except UnsupportedRunError:
        if expected_resume_count is None:  # Otherwise a newer release has resumed the run.
            host.get_run(run_id).end_run(None, outcome)


def find_exceeded_limit(budget: Budget, usd: float = 0, tokens: int = 0, seconds: float = 0) -> RunOutcome | None:
    """Return the outcome for the first limit of `budget` that is reached, or None."""
    limits: tuple[tuple[bool, str, str, EndCause], ...] = (
        (usd >= budget.usd, f"${budget.usd:g}", "--budget", "usd_limit"),
        (tokens >= budget.tokens, f"{budget.tokens:,} tokens", "--tokens", "token_limit"),
        (seconds >= budget.time, format_duration(budget.time), "--time", "time_limit"),
    )
    for is_reached, limit, option, cause in limits:
        if is_reached:
            reason = f"the budget of {limit} is spent; `resume {option}` raises it"
            return RunOutcome(state="exhausted", reason=reason, cause=cause)
    return None


def _apply_actions(host: HostContext, run_id: str, publish_step: StepPublisher) -> None:
    run = host.get_run(run_id)
    while state := run.load_state():
        spec = state.history.spec
        action = STOPPED_NOW_OUTCOME if state.is_immediate_stop_requested else get_next_action(state.history)
        if isinstance(action, Round):
            if action.number < state.history.open_round_number:
                run.close_round(state, action, _build_assessment_event(action))
            elif run.close_round(state, action, _build_round_event(action)) and not spec.task:
                _deliver_round(host, spec, action)
        elif isinstance(action, RunOutcome):
            _try_end_run(host, state, action)
        elif outcome := find_exceeded_limit(spec.scenario.budget, seconds=state.elapsed_seconds):
            _try_end_run(host, state, outcome)  # Only the time limit applies here, because a gate step is free.
        elif outcome := _find_blocking_suspension(state, action):
            _try_end_run(host, state, outcome)
        else:
            if spec.is_backlog:
                apply_task_actions(host, state)
            runnable_steps = [step for step in action if step.id not in state.outcome_by_suspended_step_id]
            for step in run.dispatch_steps(state, runnable_steps, host.settings.lease):
                publish_step(state.queue, run_id, step)
            return


def _find_blocking_suspension(state: VersionedRunState, steps: Sequence[Step]) -> RunOutcome | None:
    """Return the outcome of a suspended step, if none of `steps` can make progress now."""
    outcomes = [
        state.outcome_by_suspended_step_id[step.id] for step in steps if step.id in state.outcome_by_suspended_step_id
    ]
    if outcomes and all(
        step.id in state.outcome_by_suspended_step_id or step.id in state.delayed_step_ids for step in steps
    ):
        return outcomes[0]
    return None


def _try_end_run(host: HostContext, state: VersionedRunState, outcome: RunOutcome) -> bool:
    """End the run with `outcome`. Return False if the run has changed since `state` was loaded."""
    spec = state.history.spec
    partial_round, outcome = close_unfinished_race(state.history, outcome)
    # Delivery comes first, so that a client that sees the end also finds the branch.
    # A task gets a branch only for work that does not go to its backlog's.
    final_round = partial_round or (state.history.last_round if state.history.rounds else None)
    if final_round and (not spec.task or (outcome.state != "succeeded" and final_round.delivered_commit != spec.base)):
        _deliver_round(host, spec, final_round)
    last_round = (partial_round, _build_round_event(partial_round)) if partial_round else None
    run = host.get_run(spec.id)
    has_ended = run.end_run(state.version, outcome, last_round)
    if has_ended and not spec.task:
        history = state.history.add_round(partial_round) if partial_round else state.history
        tasks = describe_tasks(run.load_history()) if spec.is_backlog else ()  # Its live tasks have stopped with it.
        notify.notify_run_ended(host.settings, spec, outcome, history.rounds, tasks)
    return has_ended


def _deliver_round(host: HostContext, spec: RunSpec, closed_round: Round) -> None:
    try:
        host.deliver_commit(spec, closed_round.delivered_commit)
    except DeliveryError as error:
        host.get_run(spec.id).emit_event(Event(kind="note", text=str(error), ok=False))


def _build_round_event(closed_round: Round) -> Event:
    if closed_round.number == 0:
        return Event(kind="round", text=f"base: {closed_round.reason}", round_number=0)
    return Event(
        kind="round",
        text=f"round {closed_round.number} {closed_round.outcome}: {closed_round.reason}",
        ok=closed_round.accepted,
        round_number=closed_round.number,
    )


def _build_assessment_event(claim: Round) -> Event:
    if claim.assessment is None:
        return Event(kind="note", text=f"no round is left, so the result of round {claim.number} is assessed")
    if claim.assessment.decision == "continue":
        return Event(kind="note", text=f"round {claim.number} is not done. {format_objections(claim)}", ok=False)
    caveat = f", with {format_count(len(claim.review_items), 'review item')}" if claim.review_items else ""
    return Event(kind="note", text=f"round {claim.number} is done{caveat}")
