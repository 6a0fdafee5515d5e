"""Keeps a solo agent's prompt in the endpoint's cache while the gate and the verifier judge its candidate.

After a rejection, the next round continues that conversation. Any worker may run those steps, so the timer and the
prompt's fixed parts are attachments of the run. The messages are read from the agent's journal.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from orchestrator.agent.conversation import Conversation
from orchestrator.agent.loop import Agent
from orchestrator.llm.budget import CostEstimate, Reservation
from orchestrator.llm.cache_refresh import CacheRefresher, CacheTimer
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.model_resolution import resolve_role_model
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.base import Record
from orchestrator.records.journal import ContentBlock, JournalEntry, ModelResponse
from orchestrator.records.step import GATE_ROLE, VERIFIER_ROLE
from orchestrator.settings import Settings
from orchestrator.steps.journal import read_conversation
from orchestrator.steps.repair import can_be_continued
from orchestrator.steps.reservations import acquire_reservation
from orchestrator.store.lease import Lease


class _CachedPrompt(Record):
    """What an agent's last request has besides the journal of `step_id`. It holds no URL and no credentials."""

    step_id: str
    role: str
    model: str
    system_prompt: str
    tools: tuple[ContentBlock, ...]


class _CandidateTimer(Record):
    attempt: int
    timer: CacheTimer | None


def save_cached_prompt(lease: Lease, agent: Agent) -> None:
    """Store the last request of `agent`, if it is cached and a later round may continue its conversation."""
    step = lease.step
    timer = agent.cache_refresher.timer
    if not (timer and lease.spec.scenario.runner == "builtin" and can_be_continued(lease) and agent.has_reported):
        return
    request = agent.request
    prompt = _CachedPrompt(
        step_id=step.id,
        role=step.role,
        model=agent.model.endpoint.model,
        system_prompt=request.system_prompt,
        tools=tuple(request.tools),
    )
    lease.save_attachment(_get_prompt_name(step.attempt), prompt.model_dump_json().encode())
    _save_timer(lease, step.attempt, _CandidateTimer(attempt=step.attempt, timer=timer))


@contextmanager
def keep_prompt_cached(settings: Settings, lease: Lease) -> Iterator[None]:
    """During the block, refresh the prompt of the agent whose candidate `lease.step` judges, if there is one."""
    step = lease.step
    is_judging_step = lease.spec.scenario.mode == "solo" and step.role in (GATE_ROLE, VERIFIER_ROLE)
    # The verifier is not part of an attempt, so the gate passes the timer on under the candidate's commit.
    timer_key = step.attempt if step.role == GATE_ROLE else step.start_commit
    stored_timer = lease.get_attachment(_get_timer_name(timer_key)) if is_judging_step else None
    if not stored_timer:
        yield
        return
    candidate = _CandidateTimer.model_validate_json(stored_timer)
    refresher = CacheRefresher(
        lambda: _refresh_prompt(settings, lease, candidate.attempt), settings.cache_refresh, candidate.timer
    )
    with refresher.run_in_background():
        yield
    if step.role == GATE_ROLE:
        _save_timer(lease, step.start_commit, candidate.model_copy(update={"timer": refresher.timer}))


def _refresh_prompt(settings: Settings, lease: Lease, attempt: int) -> bool:
    stored_prompt = lease.get_attachment(_get_prompt_name(attempt))
    if not stored_prompt:
        return False
    prompt = _CachedPrompt.model_validate_json(stored_prompt)
    chain = resolve_role_model(
        settings, lease.spec.scenario.models, lease.spec.roles[prompt.role]
    ).list_fallback_chain()
    endpoint = next((endpoint for endpoint in chain if endpoint.model == prompt.model), None)
    entries = read_conversation(lease, prompt.step_id)
    if endpoint is None or not entries:
        return False
    conversation = Conversation(file_digests={})
    for entry in entries:
        conversation.add_entry(entry)
    request = RequestBuilder(prompt.system_prompt, prompt.tools, conversation.window)
    client = HttpModelClient(endpoint, settings, lease.cancelled, f"{lease.spec.id}/{lease.step.id}")
    return client.refresh_cache(request, _UsageJournal(lease=lease))


@dataclass(kw_only=True)
class _UsageJournal(MemoryJournal):
    """Charges one call to the step of `lease`, and stores no entry."""

    lease: Lease
    reservation_id: str = field(default="", init=False)

    def reserve(self, estimate: CostEstimate, on_wait: Callable[[], None]) -> Reservation:
        self.reservation_id = self.lease.create_reservation_id()
        try:
            return acquire_reservation(
                self.lease, self.reservation_id, estimate, take_directive=False, on_wait=on_wait
            )[0]
        except BaseException:
            self.release_reservation()
            raise

    def release_reservation(self) -> None:
        self.lease.append_entries([], settled_reservation_id=self.reservation_id)

    def append(self, entry: JournalEntry) -> None:
        assert isinstance(entry, ModelResponse)
        self.lease.append_entries([], usage=entry.usage, settled_reservation_id=self.reservation_id)


def _save_timer(lease: Lease, key: int | str, candidate: _CandidateTimer) -> None:
    lease.save_attachment(_get_timer_name(key), candidate.model_dump_json().encode())


def _get_prompt_name(attempt: int) -> str:
    return f"cached_prompt:{attempt}"


def _get_timer_name(key: int | str) -> str:
    return f"cached_prompt:timer:{key}"
