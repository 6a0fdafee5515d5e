"""One run in Redis: its spec, rounds, results, commits, events and controls."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Event, RunHistory, RunSpec
from orchestrator.records.step import GitPack, Round, RunOutcome, Step, StepResult
from orchestrator.records.usage import ResourceUsage
from orchestrator.store import blobs, scripts
from orchestrator.store.connection import RedisCommand, RedisConnection
from orchestrator.store.keys import EVENT_FIELD, RunField, RunKey, get_run_key
from orchestrator.store.replies import VersionedRunState, parse_spec
from orchestrator.store.scripts import TaskCommand

__all__ = ["ANCESTORS_ATTACHMENT", "StoredRun", "TaskCommand", "VersionedRunState"]

ANCESTORS_ATTACHMENT = "ancestors"
UPLOAD_TTL_SECONDS = 3600
MAX_EVENT_WAIT_SECONDS = 5
"""Below the connection's socket timeout."""


@dataclass(frozen=True)
class StoredRun:
    """A handle to the run `id`, which need not exist yet. It caches nothing."""

    redis: RedisConnection
    id: str

    def get_key(self, *parts: str) -> str:
        """Return the key of the run's hash, or with `parts` one of its other keys."""
        return get_run_key(self.id, *parts)

    # State transitions

    def create_run(
        self,
        spec: RunSpec,
        queue: str,
        packs: Iterable[GitPack],
        attachments: Mapping[str, bytes],
        events: Iterable[Event],
    ) -> None:
        """Upload `packs` and `attachments`, and then create the run on `queue` with its first `events`."""
        packs_key = self.get_key(RunKey.PACKS)
        for pack in packs:
            self._upload_with_ttl(packs_key, blobs.build_pack_commands(packs_key, pack))
        attachments_key = self.get_key(RunKey.ATTACHMENTS)
        for name, data in attachments.items():
            self._upload_with_ttl(attachments_key, blobs.build_write_commands(attachments_key, name, data))
        scripts.create_run(self.redis, run_id=self.id, spec=spec, queue=queue, events=events)

    def create_task(self, spec: RunSpec, queue: str, command: TaskCommand) -> None:
        """Create the run as a task of its backlog, unless it exists or `command` is outdated."""
        scripts.create_run(self.redis, run_id=self.id, spec=spec, queue=queue, events=(), command=command)

    def _upload_with_ttl(self, key: str, commands: Iterable[RedisCommand]) -> None:
        """Execute `commands`, and let `key` expire in case the run is never created."""
        for command in commands:
            self.redis.execute_command(*command)
            self.redis.execute_command("EXPIRE", key, UPLOAD_TTL_SECONDS)

    def load_state(self) -> VersionedRunState | None:
        """Return a snapshot of the run, or None if it has ended or does not exist."""
        return scripts.load_run_state(self.redis, run_id=self.id)

    def dispatch_steps(self, state: VersionedRunState, steps: Sequence[Step], lease_seconds: float) -> list[Step]:
        """Record `steps` as open, and return those that need a queue message: none, if `state` is stale."""
        step_ids = scripts.dispatch_steps(
            self.redis, run_id=self.id, expected_version=state.version, steps=steps, lease_seconds=lease_seconds
        )
        return [step for step in steps if step.id in step_ids]

    def close_round(self, state: VersionedRunState, closed_round: Round, event: Event) -> bool:
        """Store `closed_round` at its number, and append `event`. Return False if `state` is stale."""
        return scripts.close_round(
            self.redis, run_id=self.id, expected_version=state.version, closed_round=closed_round, event=event
        )

    def end_run(self, version: int | None, outcome: RunOutcome, last_round: tuple[Round, Event] | None = None) -> bool:
        """End the run if it is at `version`, or at any version for None. Return whether this call ended it.

        `last_round` is the open round, closed with the attempts that have finished, and its event.
        """
        event = Event(kind="ended", text=f"{outcome.state}: {outcome.reason}", ok=outcome.state == "succeeded")
        return scripts.end_run(
            self.redis, run_id=self.id, expected_version=version, outcome=outcome, event=event, last_round=last_round
        )

    def resume_run(
        self,
        spec: RunSpec,
        queue: str,
        *,
        discard_after: int | None = None,
        command: TaskCommand | None = None,
        expected_resume_count: int | None = None,
    ) -> bool:
        """Continue under `spec`, and reopen a provisional round.

        With `discard_after`, a provisional round becomes final, and the open steps are discarded. That returns False,
        and changes nothing, unless the run has exactly this many rounds. A backlog resumes its task with a `command`.
        It also returns False if another resume has replaced the spec that had `expected_resume_count`.
        """
        event = Event(kind="note", text="resumed")
        return scripts.resume_run(
            self.redis,
            run_id=self.id,
            spec=spec,
            queue=queue,
            event=event,
            discard_after=discard_after,
            command=command,
            expected_resume_count=expected_resume_count,
        )

    def approve_run(self, version: int, approved_round: Round, reason: str) -> bool:
        """Make a `needs_review` run `succeeded`, and replace its last round. Return False if `version` is stale."""
        event = Event(kind="ended", text=f"succeeded: {reason}")
        return scripts.approve_run(
            self.redis,
            run_id=self.id,
            expected_version=version,
            approved_round=approved_round,
            reason=reason,
            event=event,
        )

    def mark_unsupported(self, reason: str) -> bool:
        """Record why this worker cannot read the run, and return whether the run was asked to stop immediately."""
        event = Event(kind="note", text=reason, ok=False)
        return scripts.mark_unsupported(self.redis, run_id=self.id, reason=reason, event=event)

    def reassign_queue(self, queue: str) -> None:
        """Move the run to `queue`, whose worker replaces a dead one."""
        event = Event(kind="note", text="the worker died; a new worker continues the run", ok=False)
        scripts.reassign_queue(self.redis, run_id=self.id, queue=queue, event=event)

    def expire_leases(self, queue: str) -> None:
        """Revoke the leases that the dead worker of the private `queue` held."""
        scripts.expire_leases(self.redis, run_id=self.id, queue=queue)

    # Controls

    def request_stop(self) -> None:
        """Ask the run to stop after its open round. An earlier request to stop immediately stays in effect."""
        self.redis.execute_command("SET", self.get_key(RunKey.STOP), "1", "NX")

    def request_pause(self) -> None:
        self.redis.execute_command("SET", self.get_key(RunKey.PAUSE), "1")

    def cancel_pause(self) -> None:
        self.redis.execute_command("DEL", self.get_key(RunKey.PAUSE))

    def append_directive(self, text: str) -> None:
        event = Event(kind="note", text=f"directive: {text}")
        scripts.append_directive(self.redis, run_id=self.id, text=text, event=event)

    def set_pulled_commit(self, commit: str) -> None:
        """Record that the user has pulled `commit`, so that `forget` may delete it without confirmation."""
        scripts.set_pulled_commit(self.redis, run_id=self.id, commit=commit)

    # Queries

    def load_spec(self) -> RunSpec:
        format_version, spec_json = self.redis.execute_command(
            "HMGET", self.get_key(), RunField.FORMAT_VERSION, RunField.SPEC
        )
        if spec_json is None:
            raise InvalidInputError(f"There is no run '{self.id}'.")
        return parse_spec(self.id, spec_json, int(format_version))

    def load_history(self) -> RunHistory:
        """Return the spec, the closed rounds and the tasks, whether or not the run has ended."""
        spec = self.load_spec()
        tasks = scripts.get_task_states(self.redis, run_id=self.id) if spec.is_backlog else {}
        return RunHistory(spec=spec, rounds=tuple(self.list_rounds()), tasks=tasks)

    def find_backlog(self) -> StoredRun | None:
        """Return the backlog that the run is a task of."""
        backlog_id = self._get_text_field(RunField.BACKLOG_ID)
        return StoredRun(self.redis, backlog_id) if backlog_id else None

    def has_provisional_round(self) -> bool:
        """Return whether the last round was closed before all of its attempts had finished."""
        return bool(self.redis.execute_command("HEXISTS", self.get_key(), RunField.HAS_PROVISIONAL_ROUND))

    def list_directives(self) -> list[str]:
        """Return the user's directives, oldest first, whether or not a role has read them."""
        # In this order, a directive that a step takes in between is listed twice rather than lost.
        unread_directive = self.redis.execute_command("GET", self.get_key(RunKey.DIRECTIVE))
        directives = self.redis.execute_command("LRANGE", self.get_key(RunKey.READ_DIRECTIVES), 0, -1)
        return [text.decode(errors="replace") for text in (*directives, unread_directive) if text]

    def count_rounds(self) -> int:
        return int(self.redis.execute_command("LLEN", self.get_key(RunKey.ROUNDS)))

    def is_paused(self) -> bool:
        return bool(self.redis.execute_command("EXISTS", self.get_key(RunKey.PAUSE)))

    def is_stopping(self) -> bool:
        """Return whether a scheduler has taken a stop request since the last resume."""
        return bool(self._get_text_field(RunField.STOP_MODE))

    def get_version(self) -> int:
        """Return the counter that each state transition increments."""
        return int(self._get_text_field(RunField.VERSION) or 0)

    def get_queue_name(self) -> str:
        return self._get_text_field(RunField.QUEUE)

    def get_pulled_commit(self) -> str:
        return self._get_text_field(RunField.PULLED_COMMIT)

    def _get_text_field(self, field: RunField) -> str:
        value: bytes | None = self.redis.execute_command("HGET", self.get_key(), field)
        return value.decode() if value else ""

    def list_rounds(self, start_index: int = 0) -> list[Round]:
        """Return the closed rounds from `start_index` on. A negative index counts from the end."""
        rounds = self.redis.execute_command("LRANGE", self.get_key(RunKey.ROUNDS), start_index, -1)
        return list(map(Round.model_validate_json, rounds))

    def get_results(self, step_ids: Sequence[str]) -> list[StepResult]:
        """Return the results of those of `step_ids` that have finished."""
        results = self.redis.execute_command("HMGET", self.get_key(RunKey.RESULTS), *step_ids) if step_ids else ()
        return [StepResult.model_validate_json(result) for result in results if result]

    def get_step_usage(self) -> dict[str, ResourceUsage]:
        """Return the usage of each step, by step id."""
        return scripts.get_step_usage(self.redis, run_id=self.id)

    # Packs and attachments

    def get_pack(self, commit: str) -> GitPack | None:
        """Return the pack of `commit`. A task also has those of its backlog."""
        pack = blobs.read_pack(self.redis, self.get_key(RunKey.PACKS), commit)
        if pack is None and (backlog := self.find_backlog()):
            return backlog.get_pack(commit)
        return pack

    def add_pack(self, pack: GitPack) -> None:
        """Store a commit that no step has made."""
        for command in blobs.build_pack_commands(self.get_key(RunKey.PACKS), pack):
            self.redis.execute_command(*command)

    def read_ancestors(self) -> list[str]:
        """Return the abbreviated ids of the newest commits before the run's boundary, newest first."""
        return (self.get_attachment(ANCESTORS_ATTACHMENT) or b"").decode().split()

    def get_attachment(self, name: str) -> bytes | None:
        """Return a blob that steps share, such as test results or a screenshot. A task also has its backlog's."""
        data = blobs.read_blob(self.redis, self.get_key(RunKey.ATTACHMENTS), name)
        if data is None and (backlog := self.find_backlog()):
            return backlog.get_attachment(name)
        return data

    def list_attachment_names(self, prefix: str) -> list[str]:
        """Return the sorted attachment names that start with `prefix`."""
        return blobs.list_blob_names(self.redis, self.get_key(RunKey.ATTACHMENTS), prefix)

    # Events

    def emit_event(self, event: Event) -> None:
        """Append an event that belongs to no step."""
        scripts.append_event(self.redis, run_id=self.id, event=event)

    def read_events(self, after: str = "0", timeout_seconds: float = 0, limit: int = 1000) -> list[Event]:
        """Return up to `most` events that follow the event id `after`.

        If there is none, wait for one for `wait` seconds, up to MAX_EVENT_WAIT_SECONDS.
        """
        block_option: RedisCommand = ()
        if timeout_seconds:
            timeout_ms = round(min(timeout_seconds, MAX_EVENT_WAIT_SECONDS) * 1000)
            block_option = ("BLOCK", timeout_ms or 1)  # BLOCK 0 would wait forever.
        streams = self.redis.execute_command(
            "XREAD", "COUNT", limit, *block_option, "STREAMS", self.get_key(RunKey.EVENTS), after
        )
        return [
            Event.model_validate_json(fields[EVENT_FIELD.encode()]).model_copy(update={"id": event_id.decode()})
            for _, entries in streams
            for event_id, fields in entries
        ]

    def get_last_event_id(self) -> str:
        """Return the id of the newest event, or "0" if there is none."""
        for event_id, _ in self.redis.execute_command("XREVRANGE", self.get_key(RunKey.EVENTS), "+", "-", "COUNT", 1):
            return str(event_id.decode())
        return "0"
