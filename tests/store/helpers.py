"""Creates runs and claims steps without a worker."""

import secrets

from orchestrator.records.run import RepositoryOrigin, RunSpec
from orchestrator.scenario import Scenario
from orchestrator.store import StoredRun, queues
from orchestrator.store.lease import Lease
from tests.harness import wait_until

QUEUE = queues.get_private_queue_name("unserved")
LONG_LEASE_SECONDS = 600
SHORT_LEASE_SECONDS = 0.001


def create_run(redis, **scenario_keys):
    run = StoredRun(redis, secrets.token_hex(4))
    scenario = Scenario(goal="Work.", gate="true", **scenario_keys)
    origin = RepositoryOrigin(location="nowhere", base="base", boundary="base")
    run.create_run(RunSpec(id=run.id, scenario=scenario, roles={}, origin=origin), QUEUE, (), {}, ())
    return run


def dispatch_steps(run, *steps, lease_seconds=LONG_LEASE_SECONDS):
    return run.dispatch_steps(run.load_state(), steps, lease_seconds)


def claim_step(run, step, lease_seconds=LONG_LEASE_SECONDS):
    return Lease.claim_step(run, step.id, "worker", QUEUE, lease_seconds)


def wait_for_redis_clock(redis, time_ms):
    """Wait until Redis's clock has passed `time_ms`."""
    wait_until(lambda: redis.execute_command("TIME") > divmod(time_ms * 1000, 1_000_000))
