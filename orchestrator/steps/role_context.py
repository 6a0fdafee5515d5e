"""The resources of a role's step, and the additions that a feature can make to the step's agent."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.agent.tools.base import Tool
from orchestrator.agent.tools.finish import ReportValidator
from orchestrator.llm.claude_code.client import ClaudeCodeClient
from orchestrator.llm.client import HttpModelClient, ModelClient
from orchestrator.llm.mock_server import MOCK_MODEL_NAME, MockModelServer, create_script_responder
from orchestrator.llm.model_resolution import ModelEndpoint, ModelTier, resolve_model, resolve_role_model
from orchestrator.records.journal import ToolCall
from orchestrator.records.role import Role
from orchestrator.settings import ProviderConfig
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.journal import StepJournal
from orchestrator.steps.prompts import PromptSection
from orchestrator.steps.repair import can_be_continued
from orchestrator.steps.snapshots import SnapshotRecorder
from orchestrator.store.lease import Lease
from orchestrator.workspace.workspace import Workspace

type CallValidator = Callable[[ToolCall], None]
"""Raises ToolError to refuse a call."""


@dataclass(frozen=True)
class AgentExtension:
    """What one feature, such as web search or a mode, adds to a role's agent."""

    tools: tuple[Tool, ...] = ()
    """The agent gets those that its role lists. One with the name of a basic tool replaces it."""
    call_validators: tuple[CallValidator, ...] = ()
    report_fields: tuple[str, ...] = ()
    """Fields of RoleReport that Finish has in addition to the role's own."""
    report_validators: tuple[ReportValidator, ...] = ()
    prompt_sections: Mapping[PromptSection, str] = field(default_factory=dict)
    file_digests: Mapping[str, str] = field(default_factory=dict)
    """For files that `prompt_sections` shows in full, so that the model can edit them without a Read call."""


@dataclass(frozen=True)
class RoleContext:
    """The resources of one role's step."""

    host: HostContext
    lease: Lease
    role: Role
    workspace: Workspace
    snapshots: SnapshotRecorder
    journal: StepJournal
    exit_stack: ExitStack
    """Closed when the agent has ended, before the last snapshot."""

    def create_model(self, name: str, tier: ModelTier, role: Role | None = None) -> ModelClient:
        """Return the model client for `name`, which is a role's name, `subagent` or `searcher`."""
        spec = self.lease.spec
        settings = self.host.settings
        label = f"{spec.id}/{self.lease.step.model_copy(update={'role': name}).id}"
        is_builtin_runner = spec.scenario.runner == "builtin"
        endpoint = self._mock_endpoint if spec.script else self._resolve_endpoint(name, tier, role)
        if is_builtin_runner:
            return HttpModelClient(endpoint, settings, self.lease.cancelled, label, on_notice=self.journal.emit_note)
        model = ClaudeCodeClient(endpoint, settings, self.lease.cancelled, label, on_notice=self.journal.emit_note)
        self.exit_stack.callback(model.close)
        if role is self.role and can_be_continued(self.lease) and not spec.script:
            self.exit_stack.callback(model.keep_session)
        return model

    def create_role_model(self, role: Role) -> ModelClient:
        return self.create_model(role.name, role.model, role)

    @property
    def subagent_factory(self) -> SubagentFactory:
        """Its conversations are journaled with the step, and count against the run's budget."""
        create_light_model = partial(self.create_model, tier="light")
        return SubagentFactory(create_light_model, self.journal.open_child, self.create_role_model)

    def _resolve_endpoint(self, name: str, tier: ModelTier, role: Role | None) -> ModelEndpoint:
        settings = self.host.settings
        scenario = self.lease.spec.scenario
        needs_key = scenario.runner == "builtin"
        own_endpoint = resolve_role_model(settings, scenario.models, self.role, needs_key=needs_key)
        if role is self.role:
            return own_endpoint
        if role:
            return resolve_role_model(settings, scenario.models, role, parent=own_endpoint, needs_key=needs_key)
        return resolve_model(settings, scenario.models, name, tier, parent=own_endpoint, needs_key=needs_key)

    @cached_property
    def _mock_endpoint(self) -> ModelEndpoint:
        server = self.exit_stack.enter_context(MockModelServer(create_script_responder(self.lease.spec.script)))
        return ModelEndpoint(MOCK_MODEL_NAME, ProviderConfig(url=server.url))
