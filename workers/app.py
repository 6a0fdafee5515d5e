"""The Celery application: its settings, and one task for each role, for the gate and for merges."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import quote

from celery import Celery, Task
from celery.worker.consumer import Consumer
from kombu.exceptions import OperationalError
from kombu.transport.virtual import QoS

from orchestrator import roles
from orchestrator.errors import UnsupportedRunError
from orchestrator.records.step import GATE_ROLE, MERGE_ROLE, Step
from orchestrator.steps.executor import execute_step
from orchestrator.steps.heartbeat import Heartbeat
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.log_context import bind_log_context
from orchestrator.steps.scheduler import advance_run
from orchestrator.store import RedisConnection, WorkerQueue
from orchestrator.store.connection import REDIS_CLIENT_ERRORS
from orchestrator.store.lease import Lease

CUSTOM_ROLE_TASK = "role"
"""The name of the task for every role that is not built in."""

logger = logging.getLogger(__name__)


class _FastReconnectConsumer(Consumer):  # type: ignore[misc]
    """Reconnects every 0.5 s. Celery's backoff grows to 30 s, which would delay recovery from a long outage."""

    def ensure_connected(self, conn: Any) -> Any:
        self.first_connection_attempt = False
        return conn.ensure_connection(interval_start=0.5, interval_step=0, interval_max=0.5)


def create_celery_app(redis: RedisConnection) -> Celery:
    """Return a Celery application that uses `redis` as its broker."""
    QoS.restore_at_shutdown = False  # If Redis were unreachable, kombu would dump the messages into files in /tmp.
    app = Celery("orchestrator", broker=_build_broker_url(redis.options), set_as_current=False)
    if redis.url.lower().startswith("rediss:"):
        tls_options = {name: value for name, value in redis.options.items() if name.startswith("ssl_")}
        app.conf.broker_use_ssl = {"ssl_cert_reqs": "required"} | tls_options
    app.conf.update(
        # The store holds all state and leases handle redelivery, so Celery keeps no results and restores no
        # messages. With ack emulation on, a worker would also die when Redis is killed during a task.
        task_ignore_result=True,
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_disable_prefetch=True,
        broker_transport_options={
            "ack_emulation": False,
            "socket_timeout": 10,
            "socket_connect_timeout": 5,
            "socket_keepalive": True,
            "health_check_interval": 5,
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        task_publish_retry=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_send_task_events=True,
        worker_consumer=_FastReconnectConsumer,
        task_send_sent_event=True,
    )
    return app


def _build_broker_url(options: Mapping[str, Any]) -> str:
    """Build Kombu's URL from redis-py's connection `options`. The two libraries use different URL formats."""
    username = quote(options.get("username") or "", safe="")
    password = quote(options.get("password") or "", safe="")
    credentials = f"{username}:{password}" if password else username
    userinfo = f"{credentials}@" if credentials else ""
    database = options.get("db", 0)
    if "path" in options:
        return f"redis+socket://{userinfo}{quote(options['path'])}?virtual_host={database}"
    host = f"[{options['host']}]" if ":" in options["host"] else options["host"]
    return f"redis://{userinfo}{host}:{options.get('port', 6379)}/{database}"


@contextmanager
def _ignore_broker_errors() -> Iterator[None]:
    """Log a failure to send. The scheduler publishes a step again if it stays unclaimed."""
    try:
        yield
    except (OperationalError, OSError, *REDIS_CLIENT_ERRORS) as error:
        logger.warning("Cannot send a message to the broker: %s", error)


@dataclass
class StepWorker:
    """Connects Celery's tasks and messages to the steps of runs."""

    host: HostContext
    queue: WorkerQueue
    name: str
    app: Celery
    heartbeat: Heartbeat = field(default_factory=Heartbeat)

    def register_tasks(self) -> None:
        def run_task(task: Task, run_id: str, step_id: str) -> str:
            with bind_log_context(run_id, step_id):
                return self.process_step(task.request.id, run_id, step_id)

        for name in (GATE_ROLE, MERGE_ROLE, CUSTOM_ROLE_TASK, *roles.load_builtin_roles()):
            self.app.task(name=name, bind=True, shared=False, lazy=False)(run_task)

    def process_step(self, task_id: str, run_id: str, step_id: str) -> str:
        """Claim and execute a step, and advance its run. Return a one-line summary as the task's result."""
        run = self.host.get_run(run_id)
        try:
            lease = Lease.claim_step(run, step_id, self.name, self.queue.name, self.host.settings.lease)
        except UnsupportedRunError as error:
            return str(error)
        if lease is None:
            return "skipped: the step is finished, or another worker has it"
        with self.heartbeat.track_lease(lease, self._create_action_publisher(task_id, run_id, lease.step)):
            summary = execute_step(self.host, lease)
        if not self.heartbeat.is_shutting_down:
            advance_run(self.host, run_id, partial(self.publish_step, parent_task_id=task_id))
        return summary

    def publish_step(self, queue_name: str, run_id: str, step: Step, parent_task_id: str | None = None) -> None:
        with _ignore_broker_errors():
            self.app.send_task(
                step.role if step.role in self.app.tasks else CUSTOM_ROLE_TASK,
                args=(run_id, step.id),
                queue=queue_name,
                shadow=step.role,
                argsrepr=_describe_step(run_id, step),
                parent_id=parent_task_id,
            )

    def _create_action_publisher(self, task_id: str, run_id: str, step: Step) -> Callable[[str], None]:
        """Return a function that shows each new action of `step` in Flower's result column."""
        last_action = ""
        # Each event describes the step, because Flower may have started after the task.
        description = _describe_step(run_id, step)

        def publish_action(action: str) -> None:
            nonlocal last_action
            if action == last_action:
                return
            last_action = action
            with _ignore_broker_errors(), self.app.events.default_dispatcher(hostname=self.name) as dispatcher:
                dispatcher.send("task-progress", uuid=task_id, name=step.role, args=description, result=action)

        return publish_action


def _describe_step(run_id: str, step: Step) -> str:
    description = f"run {run_id}, round {step.round}"
    return f"{description}, attempt {step.attempt}" if step.attempt > 1 else description
