"""Stops, pauses and directs runs."""

from orchestrator.api.context import resolve_run
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.steps.scheduler import STOPPED_NOW_OUTCOME, end_run
from orchestrator.text import replace_surrogates

_MAX_DIRECTIVE_CHARACTERS = 100_000
_IDLE_STATES = ("queued", "waiting", "paused", "interrupted")


def stop_run(run: str, now: bool = False) -> Status:  # noqa: FBT001, FBT002
    """Stop a run after its current round and a final verification. It can be resumed.

    A run that is queued, waiting, paused or interrupted stops at once. A backlog lets its tasks finish their rounds,
    integrates those that succeed, and starts no other.

    Args:
        run: The run's id, a prefix of it, or "last".
        now: Whether to stop at once, without finishing the round.

    Returns:
        The run's status after the request.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    handle = resolve_run(run)
    status = handle.read_status(brief=True)
    if status.ended:
        for task in status.tasks:  # A task of a stopped backlog can be resumed by itself.
            if task.run and task.state in ("running", *_IDLE_STATES):
                stop_run(task.run, now)
    # A run that makes no progress would never reach the end of its round.
    elif now or status.state in _IDLE_STATES:
        end_run(handle.host, handle.id, STOPPED_NOW_OUTCOME)
    else:
        handle.stored.request_stop()
        handle.stored.cancel_pause()  # It has not taken effect yet, and would keep the round from finishing.
        for task in status.tasks:
            if task.run and task.state in ("waiting", "paused"):
                end_run(handle.host, task.run, STOPPED_NOW_OUTCOME)
    return handle.read_status()


def pause_run(run: str) -> Status:
    """Pause a run at its next turn, until `resume`.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's status after the request.

    Raises:
        InvalidInputError: `run` matches no run or several, or the run has ended.
    """
    handle = resolve_run(run)
    status = handle.read_status(brief=True)
    if status.ended:
        raise InvalidInputError(f"Cannot pause run {handle.id}: it has already ended ({status.state}).")
    handle.stored.request_pause()
    return handle.read_status()


def send_directive(run: str, text: str) -> Status:
    """Add text to the next prompt of a run's deciding role. An ended run receives it when it is resumed.

    A backlog passes the text to each task that has not succeeded.

    Args:
        run: The run's id, a prefix of it, or "last".
        text: The directive, of 1 to 100,000 characters.

    Returns:
        The run's status.

    Raises:
        InvalidInputError: `run` matches no run or several, or `text` is empty or too long.
    """
    directive = text.strip()
    if not 0 < len(directive) <= _MAX_DIRECTIVE_CHARACTERS:
        raise InvalidInputError(
            f"text: a directive must have 1 to {_MAX_DIRECTIVE_CHARACTERS:,} characters, not {len(directive):,}."
        )
    handle = resolve_run(run)
    handle.stored.append_directive(replace_surrogates(directive))
    return handle.read_status()
