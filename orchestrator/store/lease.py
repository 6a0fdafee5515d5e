"""A worker's lease on one step. Every write of the step goes through the lease, under its fencing token."""

import logging
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from orchestrator.errors import StepCancelledError, UnsupportedRunError
from orchestrator.records.run import Event, RunSpec
from orchestrator.records.step import GATE_ROLE, GitPack, RunOutcome, Step, StepResult, Suspension
from orchestrator.records.usage import Usage
from orchestrator.store import blobs, scripts
from orchestrator.store.connection import RedisCommand
from orchestrator.store.keys import EVENT_FIELD, RunField, RunKey, StepField, StepKey, UsageField, get_run_key
from orchestrator.store.replies import LeaseRenewal, parse_spec
from orchestrator.store.run import StoredRun
from orchestrator.text import format_duration, truncate_line

__all__ = ["Lease", "LeaseLostError", "LeaseRenewal", "ReservationRequest"]

logger = logging.getLogger(__name__)


class LeaseLostError(StepCancelledError):
    """The lease was revoked, or its run was deleted."""


@dataclass(frozen=True)
class ReservationRequest:
    """A request for a part of the run's budget. Once it is granted, sending it again has no further effect."""

    id: str
    """From `Lease.create_reservation_id`."""
    usd: float
    tokens: int


@dataclass(eq=False)
class Lease:
    """The exclusive right to execute a step. Its renewals and writes raise LeaseLostError once it is lost."""

    run: StoredRun
    spec: RunSpec
    step: Step
    fence: int
    duration_seconds: float
    claim_count: int
    """How often the step has been claimed, including this claim."""
    takeover_count: int
    """How many consecutive workers have died on this step without making progress."""
    run_version: int
    """The run's version when `spec` was read."""
    action: str = ""
    """The step's latest action, as `status` shows it."""
    cancelled: threading.Event = field(default_factory=threading.Event)
    """Set when the step must stop without finishing its current turn."""
    _write_count: int = 0
    _write_lock: threading.Lock = field(default_factory=threading.Lock)

    @classmethod
    def claim_step(cls, run: StoredRun, step_id: str, worker: str, queue: str, duration_seconds: float) -> Lease | None:
        """Lease the step to `worker`. Return None if it is leased, delayed, finished or no longer open on `queue`.

        Raises:
            UnsupportedRunError: A newer release stored the run.
        """
        claim = scripts.claim_step(
            run.redis, run_id=run.id, step_id=step_id, worker=worker, queue=queue, lease_seconds=duration_seconds
        )
        if claim is None:
            return None
        try:
            spec = parse_spec(run.id, claim.spec_json, claim.format_version)
        except UnsupportedRunError:
            # An expired lease would count as a takeover, so the step is released for a worker of a newer release.
            handle = scripts.LeaseHandle(run_id=run.id, step_id=step_id, fence=claim.fence, lease_seconds=0)
            scripts.write_fenced(run.redis, lease=handle, write_number=1, commands=(), release_delay_seconds=0)
            raise
        return cls(
            run=run,
            spec=spec,
            step=Step.model_validate_json(claim.step_json),
            fence=claim.fence,
            duration_seconds=duration_seconds,
            claim_count=claim.claim_count,
            takeover_count=claim.takeover_count,
            run_version=claim.run_version,
        )

    # Renewal

    def renew_lease(
        self, *, take_directive: bool = False, reservation: ReservationRequest | None = None
    ) -> LeaseRenewal:
        """Extend the lease, and grant or queue `reservation` in the same round trip.

        With `take_directive`, the run's unread directive moves to this step.
        """
        if reservation is None:
            renewal = scripts.renew_lease(
                self.run.redis, lease=self._handle, take_directive=take_directive, reservation=None
            )
        else:
            with self._write_lock:  # The script ignores a request that a write has overtaken.
                arguments = self._build_reservation_arguments(reservation)
                renewal = scripts.renew_lease(
                    self.run.redis, lease=self._handle, take_directive=take_directive, reservation=arguments
                )
        if renewal is None:
            raise self._build_lost_error()
        self._refresh_spec(renewal.run_version)
        return renewal

    @staticmethod
    def renew_leases(leases: Sequence[Lease]) -> list[LeaseRenewal | None]:
        """Extend `leases` in one pipeline, so that their number does not delay a renewal. None marks a lost lease."""
        if not leases:
            return []
        renewals = scripts.renew_leases(leases[0].run.redis, leases=[lease._handle for lease in leases])
        for index, (lease, renewal) in enumerate(zip(leases, renewals, strict=True)):
            try:
                if renewal is not None:
                    lease._refresh_spec(renewal.run_version)
            except UnsupportedRunError as error:  # A newer release has resumed the run.
                logger.warning("Treating the lease on step %s as lost: %s", lease.step.id, error)
                renewals[index] = None
        return renewals

    def create_reservation_id(self) -> str:
        """Return a new id that names this lease, so that the reservation ends when the lease does."""
        return f"{self.step.id} {self.fence} {scripts.create_token()}"

    def _build_reservation_arguments(self, reservation: ReservationRequest) -> scripts.ReservationArguments:
        run_version = self.run_version  # Read before the spec, which `_refresh_spec` replaces first.
        budget = self.spec.scenario.budget
        return scripts.ReservationArguments(
            id=reservation.id,
            usd=reservation.usd,
            tokens=reservation.tokens,
            usd_limit=budget.usd,
            token_limit=budget.tokens,
            version=run_version,
            write_count=self._write_count,
            priority=self.step.attempt,  # An even split of a scarce budget would leave every attempt unfinished.
            gate_role=GATE_ROLE,
        )

    def _refresh_spec(self, run_version: int) -> None:
        if run_version != self.run_version:
            self.spec = self.run.load_spec()
            self.run_version = run_version

    # Journals, events and blobs

    def read_journal(self, name: str = "") -> list[bytes]:
        """Return the entries of the step's main journal, or of the journal of its sub-conversation `name`."""
        return list(self.run.redis.execute_command("LRANGE", self._get_journal_key(name), 0, -1))

    def read_step_journal(self, step_id: str) -> list[bytes]:
        """Return the entries of the main journal of the run's step `step_id`. A trimmed journal has none."""
        return list(self.run.redis.execute_command("LRANGE", self.run.get_key(StepKey.JOURNAL, step_id), 0, -1))

    def append_entries(
        self,
        entries: Sequence[bytes],
        *,
        journal_name: str = "",
        events: Iterable[Event] = (),
        usage: Usage | None = None,
        unpriced_model: str = "",
        snapshot: GitPack | None = None,
        is_progress: bool = False,
        is_directive_read: bool = False,
        settled_reservation_id: str = "",
    ) -> None:
        """Append `entries` to a journal, atomically with their side effects.

        Args:
            entries: The serialized journal entries.
            journal_name: The journal, as for `read_journal`.
            events: Added to the run's event stream.
            usage: Added to the counters of the run and the step.
            unpriced_model: A model whose cost `usage` omits.
            snapshot: The commit with the workspace's files after these entries.
            is_progress: Reset the step's takeover count.
            is_directive_read: `entries` include the step's directive, so delete the pending copy.
            settled_reservation_id: The reservation that `usage` replaces.
        """
        run_key = self.run.get_key()
        journal_key = self._get_journal_key(journal_name)
        commands: list[RedisCommand] = []
        if snapshot:
            commands.append(self._upload_chunks(blobs.build_pack_commands(self._snapshots_key, snapshot)))
        commands += [("RPUSH", journal_key, entry) for entry in entries]
        commands += self._build_event_commands(events)
        if usage is not None:
            commands += self._build_usage_commands(usage)
        if journal_name:
            commands.append(("SADD", self.run.get_key(RunKey.NAMED_JOURNAL_KEYS), journal_key))
        if unpriced_model:
            commands.append(("HSET", run_key, RunField.UNPRICED_MODEL, unpriced_model))
        if is_progress:
            commands.append(("HDEL", self._step_key, StepField.TAKEOVER_COUNT))
        if is_directive_read:
            commands.append(("HDEL", self._step_key, StepField.DIRECTIVE))
        if settled_reservation_id:
            commands.append(("HDEL", self.run.get_key(RunKey.RESERVATIONS), settled_reservation_id))
            commands.append(("ZREM", self.run.get_key(RunKey.RESERVATION_QUEUE), settled_reservation_id))
        self._write_commands(commands)

    def show_action(self, action: str) -> None:
        """Show `action` in `status`, until the step's next tool call."""
        self._write_commands([("HSET", self._step_key, StepField.ACTION, action)])

    def emit_event(self, event: Event) -> None:
        """Append `event` to the run's event stream, with this step's id."""
        self._write_commands(self._build_event_commands([event]))

    def get_attachment(self, name: str) -> bytes | None:
        return self.run.get_attachment(name)

    def save_attachment(self, name: str, data: bytes) -> None:
        chunk_commands = blobs.build_write_commands(self.run.get_key(RunKey.ATTACHMENTS), name, data)
        self._write_commands([self._upload_chunks(chunk_commands)])

    def get_pack(self, commit: str) -> GitPack | None:
        """Return the pack of `commit` from the step's snapshots, or else from the run's packs."""
        return blobs.read_pack(self.run.redis, self._snapshots_key, commit) or self.run.get_pack(commit)

    # Release

    def finish_step(self, result: StepResult, pack: GitPack | None = None) -> None:
        """Store `result` and the `pack` of its commit, delete the step's snapshots, and release the lease."""
        commands: list[RedisCommand] = []
        if pack:
            commands.append(self._upload_chunks(blobs.build_pack_commands(self.run.get_key(RunKey.PACKS), pack)))
        is_success = not result.error_message and (result.verdict is None or result.verdict.accepted)
        commands += self._build_event_commands([Event(kind="finished", text=result.summary, ok=is_success)])
        commands.append(("HSET", self.run.get_key(RunKey.RESULTS), self.step.id, result.model_dump_json()))
        commands.append(("UNLINK", self._snapshots_key))
        self._write_commands(commands, release_delay_seconds=0)

    def release_step(self, delay_seconds: float = 0, wait_reason: str = "") -> None:
        """Release the step unfinished. No worker claims it for `delay_seconds`, and `status` shows `wait_reason`."""
        commands: list[RedisCommand] = []
        if wait_reason:
            text = f"waiting {format_duration(delay_seconds)}: {wait_reason}"
            commands += self._build_event_commands([Event(kind="note", text=text, ok=False)])
        commands.append(("HSET", self._step_key, StepField.ACTION, "", StepField.WAIT_REASON, wait_reason))
        self._write_commands(commands, release_delay_seconds=delay_seconds)

    def suspend_step(self, outcome: RunOutcome, resume_count: int) -> None:
        """Release the step until the run is resumed. The run ends with `outcome` once no other step can continue."""
        suspension = Suspension(outcome=outcome, resume_count=resume_count)
        command = ("HSET", self._step_key, StepField.SUSPENSION, suspension.model_dump_json())
        self._write_commands([command], release_delay_seconds=0)

    # Fenced writes

    def _build_event_commands(self, events: Iterable[Event]) -> list[RedisCommand]:
        """Return the commands that append `events`, and update `action` from them."""
        commands: list[RedisCommand] = []
        for event in events:
            event_json = scripts.encode_event(event.model_copy(update={"step": self.step.id}))
            commands.append(("XADD", self.run.get_key(RunKey.EVENTS), "*", EVENT_FIELD, event_json))
            # After a takeover, the step's last action is still its current one.
            if event.kind == "called" or (event.kind == "started" and not self.takeover_count):
                self.action = truncate_line(event.text)
                commands.append(("HSET", self._step_key, StepField.ACTION, self.action))
        return commands

    def _build_usage_commands(self, usage: Usage) -> list[RedisCommand]:
        commands: list[RedisCommand] = []
        keys = [self.run.get_key(), self._step_key]
        if self.spec.task:
            keys.append(get_run_key(self.spec.task.backlog_id))
        for counter in UsageField:
            if amount := getattr(usage, counter):
                increment = "HINCRBYFLOAT" if counter is UsageField.USD else "HINCRBY"
                commands += [(increment, key, counter, amount) for key in keys]
        return commands

    def _upload_chunks(self, chunk_commands: Iterable[RedisCommand]) -> RedisCommand:
        """Write all chunks but the last. Return its command, for the batch that refers to the blob."""
        *leading_commands, last_command = chunk_commands
        for command in leading_commands:
            self._write_commands([command])
        return last_command

    def _write_commands(self, commands: Iterable[RedisCommand], release_delay_seconds: float | None = None) -> None:
        with self._write_lock:
            is_applied = scripts.write_fenced(
                self.run.redis,
                lease=self._handle,
                write_number=self._write_count + 1,
                commands=commands,
                release_delay_seconds=release_delay_seconds,
            )
            if not is_applied:
                raise self._build_lost_error()
            self._write_count += 1

    def _build_lost_error(self) -> LeaseLostError:
        return LeaseLostError(f"the lease on step {self.step.id} of run {self.run.id} is lost")

    def _get_journal_key(self, name: str) -> str:
        if name:
            return self.run.get_key(StepKey.JOURNAL, self.step.id, name)
        return self.run.get_key(StepKey.JOURNAL, self.step.id)

    @property
    def _handle(self) -> scripts.LeaseHandle:
        return scripts.LeaseHandle(
            run_id=self.run.id, step_id=self.step.id, fence=self.fence, lease_seconds=self.duration_seconds
        )

    @property
    def _step_key(self) -> str:
        return self.run.get_key(StepKey.STATE, self.step.id)

    @property
    def _snapshots_key(self) -> str:
        return self.run.get_key(StepKey.SNAPSHOTS, self.step.id)
