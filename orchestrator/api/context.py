"""Connects to this host's Redis, and resolves a run's id, prefix or branch name to a handle."""

from typing import NamedTuple

from orchestrator.api.status_reader import read_status
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import RunSpec, Status
from orchestrator.services import private_redis
from orchestrator.services.connection import connect_redis
from orchestrator.settings import load_settings
from orchestrator.steps.host_context import HostContext
from orchestrator.store import StoredRun
from orchestrator.store.queries import has_run, list_run_ids
from orchestrator.text import format_list, truncate_line
from orchestrator.workspace.user_repository import BRANCH_PREFIXES


class RunHandle(NamedTuple):
    """A run in Redis, with the host that reaches it. Each method reads the run's current state."""

    host: HostContext
    stored: StoredRun

    @property
    def id(self) -> str:
        return self.stored.id

    def load_spec(self) -> RunSpec:
        return self.stored.load_spec()

    def read_status(self, *, brief: bool = False) -> Status:
        """Return the run's status. With `brief` it has only the last round, and no `spending`."""
        return read_status(self.host, self.id, brief=brief)

    def read_result_commit(self) -> str:
        """Return the commit that the last round delivered, or the base if no round has closed."""
        last_rounds = self.stored.list_rounds(-1)
        return last_rounds[0].delivered_commit if last_rounds else self.load_spec().base

    def update_result_branch(self) -> None:
        """Move the result branch to the result if the repository is on this host. Raise DeliveryError on failure."""
        self.host.deliver_result(self.id)


def find_host_with_runs() -> HostContext | None:
    """Return this host's context, or None if no run was ever submitted, so that a query starts no Redis."""
    settings = load_settings()
    if not settings.redis_url and not private_redis.has_private_redis(settings):
        return None
    return HostContext(settings, connect_redis(settings))


def resolve_run(reference: str) -> RunHandle:
    """Return the run that `reference` names: its id, a prefix of the id, its branch, or "last"."""
    reference = reference.strip().lower()
    for prefix in BRANCH_PREFIXES:
        reference = reference.removeprefix(prefix)
    host = find_host_with_runs()
    run_ids = _match_run_ids(host, reference) if host and reference else []
    if len(run_ids) > 1:
        raise InvalidInputError(f"The prefix '{reference}' matches several runs: {format_list(run_ids)}.")
    if not host or not run_ids:
        raise InvalidInputError(f"There is no run '{truncate_line(reference)}'. `orchestrator status` lists all runs.")
    return RunHandle(host, host.get_run(run_ids[0]))


def _match_run_ids(host: HostContext, reference: str) -> list[str]:
    if has_run(host.redis, reference):
        return [reference]
    run_ids = list_run_ids(host.redis)
    if reference == "last":
        return run_ids[:1]
    return [run_id for run_id in run_ids if run_id.startswith(reference)]
