"""Selects the queue for a run, and checks that a private worker has the models that the run needs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from orchestrator.errors import InvalidInputError, RunAbortedError
from orchestrator.flows.modes import MODES
from orchestrator.flows.specs import list_model_scenarios
from orchestrator.llm.model_resolution import ModelTier, resolve_model
from orchestrator.records.role import Role
from orchestrator.scenario import Scenario
from orchestrator.services import private_workers
from orchestrator.settings import Settings
from orchestrator.steps.prices import check_prices
from orchestrator.store import queues


def check_models(settings: Settings, scenario: Scenario, roles: dict[str, Role]) -> list[str]:
    """Check the runner, models, keys and prices of `scenario`, and return the notes to show when the run starts.

    Nothing is checked for a cluster, whose workers have their own settings, or for a scripted run.

    Raises:
        InvalidInputError: A private worker, which has this process's settings, could not start the run.
    """
    if settings.redis_url or scenario.script:
        return []
    uses_builtin_runner = scenario.runner == "builtin"
    try:
        if not uses_builtin_runner:
            # Not at the top: it would slow the start of every command.
            from orchestrator.llm.claude_code.process import find_claude_program

            find_claude_program(settings)
        notes = []
        for own_scenario in list_model_scenarios(scenario):
            mode = MODES[own_scenario.mode]
            for name in (mode.deciding_role, *mode.list_verifying_roles(own_scenario), *own_scenario.models):
                tier = _get_tier(name, roles)
                resolve_model(settings, own_scenario.models, name, tier, needs_key=uses_builtin_runner)
            notes += check_prices(settings, own_scenario, roles)
        return list(dict.fromkeys(notes))
    except RunAbortedError as error:
        raise InvalidInputError(f"Can't start: {error}.") from None


def _get_tier(name: str, roles: Mapping[str, Role]) -> ModelTier:
    """Return the tier for `name`, which is a role or another key of a scenario's `models`."""
    if name in roles:
        return roles[name].model
    return "main" if name == "main" else "light"


@contextmanager
def acquire_queue(settings: Settings, scenario: Scenario) -> Iterator[str]:
    """Yield the cluster's queue, or that of a private worker, which does not exit as idle before the block ends."""
    if settings.redis_url:
        yield queues.CLUSTER_QUEUE
        return
    with private_workers.lock_workers(settings):
        yield private_workers.ensure_private_worker(settings, scenario.sandbox)


def is_worker_dead(settings: Settings, queue: str) -> bool:
    """Return whether `queue` belongs to a private worker that has exited. It is False for the cluster's queue."""
    return queue != queues.CLUSTER_QUEUE and not private_workers.is_worker_alive(settings, queue)
