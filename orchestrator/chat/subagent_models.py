"""Creates the model clients of a chat's subagents."""

from collections.abc import Callable

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.llm.client import HttpModelClient, ModelClient
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.model_resolution import ModelEndpoint, resolve_model, resolve_role_model
from orchestrator.records.journal import JournalEntry
from orchestrator.records.role import Role
from orchestrator.settings import Settings


def build_subagent_factory(
    get_settings: Callable[[], Settings],
    get_parent_endpoint: Callable[[], ModelEndpoint],
    runner: ChatCommandRunner,
    handle_entry: Callable[[JournalEntry], None],
) -> SubagentFactory:
    """Return a factory that uses the chat's current settings and model, which commands such as `/model` change."""

    def create_light_model(name: str) -> ModelClient:
        endpoint = resolve_model(get_settings(), {}, name, "light", parent=get_parent_endpoint())
        return HttpModelClient(endpoint, get_settings(), runner.cancelled, name)

    def create_role_model(role: Role) -> ModelClient:
        endpoint = resolve_role_model(get_settings(), {}, role, parent=get_parent_endpoint())
        return HttpModelClient(endpoint, get_settings(), runner.cancelled, role.name)

    return SubagentFactory(create_light_model, lambda _: MemoryJournal(on_entry=handle_entry), create_role_model)
