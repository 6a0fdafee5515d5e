"""Reads what a user needs in order to judge a run: its review items, its attempts, and whether it is merged."""

from dataclasses import dataclass

from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.errors import InfrastructureError, RunAbortedError
from orchestrator.git.runner import GitError
from orchestrator.records.step import Round, StepResult, parse_step_id
from orchestrator.reporting.review import ReviewSection, build_review_sections


@dataclass(frozen=True)
class AttemptVerdict:
    """The outcome of one of a round's parallel attempts."""

    number: int
    is_winner: bool
    """Whether the round took this attempt's candidate."""
    outcome: str
    """`accepted`, `rejected`, `unchanged`, `failed`, `unfinished` or `not gated`."""
    reason: str


def list_review_sections(run: str) -> list[ReviewSection]:
    """List a run's review items, each with the diff that it is about.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The items, grouped by file. For a backlog, those of each task that needs review.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
    """
    handle = resolve_run(run)
    tasks = handle.read_status(brief=True).tasks
    run_ids = [task.run for task in tasks if task.run and task.state == "needs_review"] if tasks else [handle.id]
    sections = []
    for run_id in run_ids:
        stored_run = handle.host.get_run(run_id)
        for last_round in stored_run.list_rounds(-1):
            if items := last_round.review_items:
                mirror = handle.host.open_mirror(stored_run.load_spec())
                sections += build_review_sections(run_id, items, mirror, last_round.delivered_commit)
    return sections


def list_attempt_verdicts(run: str, closed_round: Round) -> list[AttemptVerdict]:
    """List the outcome of each attempt of a round.

    Args:
        run: The run's id, a prefix of it, or "last".
        closed_round: One of the rounds from `get_run_details`.

    Returns:
        The winner, and then the other attempts by number.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    stored_run = resolve_run(run).stored
    step_ids = [step_id for step_id in stored_run.get_step_usage() if parse_step_id(step_id)[0] == closed_round.number]
    results = sorted(stored_run.get_results(step_ids), key=lambda result: result.step.index)
    winner = closed_round.attempt
    other_numbers = sorted({parse_step_id(step_id)[1] for step_id in step_ids} - {0, winner})
    verdicts = [AttemptVerdict(winner, is_winner=True, outcome=closed_round.outcome, reason=closed_round.reason)]
    for number in other_numbers:
        outcome, reason = _describe_attempt([result for result in results if result.step.attempt == number])
        verdicts.append(AttemptVerdict(number, is_winner=False, outcome=outcome, reason=reason))
    return verdicts


def _describe_attempt(results: list[StepResult]) -> tuple[str, str]:
    """Return the outcome of the attempt whose steps have `results`, and the reason for it."""
    if not results:
        return "unfinished", ""
    for result in results:
        if result.crashed:
            return "failed", result.error_message
        if result.report and result.report.verdict in ("reject", "fail"):
            return "rejected", f"{result.step.role}: {result.summary}"
    last_result = results[-1]
    if verdict := last_result.verdict:
        return "accepted" if verdict.accepted else "rejected", verdict.reason
    return "unchanged" if last_result.commit == last_result.step.parent else "not gated", last_result.summary


def is_result_merged(run: str) -> bool:
    """Check whether the user has merged or applied a run's result in the repository that it came from.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        Whether `pull --apply` has applied the result, or a local branch that is checked out contains it. False if the
        repository is not on this host, or if the run changed nothing.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
        InfrastructureError: git has failed.
    """
    handle = resolve_run(run)
    try:
        return _is_merged(handle)
    except (RunAbortedError, GitError, OSError) as error:
        raise InfrastructureError(f"Cannot read the repository of run {handle.id}: {error}") from error


def _is_merged(handle: RunHandle) -> bool:
    spec = handle.load_spec()
    commit = handle.read_result_commit()
    repository = handle.host.find_repository(spec)
    if repository is None or commit == spec.base:
        return False
    with handle.host.open_branch(spec, repository) as branch:
        if branch.read_state().applied_commit == commit:
            return True
        # The user may have checked out the result branch only to try it.
        is_on_result_branch = repository.git.run_query("symbolic-ref", "--quiet", "HEAD") in (branch.ref, None)
        return not is_on_result_branch and branch.find_merged_commit(commit) == branch.find_local_commit(commit)
