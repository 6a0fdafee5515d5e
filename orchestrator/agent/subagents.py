"""Conversations that a tool starts on the light model: a single question, or a subagent's task."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pydantic import BaseModel

from orchestrator.agent.loop import Agent
from orchestrator.agent.project_context import NO_PROJECT_CONTEXT, ProjectContext, is_tool_granted
from orchestrator.agent.subagent_types import add_subagent_types
from orchestrator.agent.tools.base import Hidden, Tool, ToolError, ToolOutput, build_tool_schema
from orchestrator.agent.tools.basic import build_basic_tools
from orchestrator.agent.tools.context import ToolContext
from orchestrator.errors import AttemptFailedError
from orchestrator.llm.client import ModelClient
from orchestrator.llm.journal import Journal, MemoryJournal
from orchestrator.records.journal import ToolCall, ToolResult, UserMessage
from orchestrator.records.role import Role
from orchestrator.text import truncate_middle

SUBAGENT_NAME = "subagent"
"""Its key in a scenario's `models`, and the prefix of its journals' names."""
READ_ONLY_SUBAGENT_TYPES = ("Explore", "Plan")
"""Claude Code's names. Such a subagent gets only the read-only tools, so several can run concurrently."""
MAX_SUBAGENT_TURNS = 200
MAX_ANSWER_CHARACTERS = 20_000
SUBAGENT_SYSTEM_PROMPT = (
    "You do one task in a repository for another agent, which reads only your last message. "
    "Learn what the task needs, do it, then answer briefly, with paths and facts."
)
INTERRUPTION_NOTICE = "Your work was interrupted. Running processes are gone, and ignored files may be."


@dataclass(frozen=True)
class SubagentFactory:
    """Provides the model and the journal for each conversation that a tool starts."""

    create_model: Callable[[str], ModelClient]
    """Takes the caller's name, such as `subagent` or `searcher`."""
    open_journal: Callable[[str], Journal] = lambda name: MemoryJournal()
    """Takes the conversation's name. The journal counts usage, and may hold entries from an earlier worker."""
    create_role_model: Callable[[Role], ModelClient] | None = None
    """For a project's subagent type. Without it, every subagent has the same model."""

    def create_subagent_model(self, role: Role | None) -> ModelClient:
        return self.create_role_model(role) if role and self.create_role_model else self.create_model(SUBAGENT_NAME)

    def request_answer(self, name: str, system_prompt: str, prompt: str, cache_key: str = "") -> str:
        """Return the answer to `prompt` from the model for `name`, or raise ToolError.

        A step pays only once for each `cache_key`, which defaults to `prompt`.
        """
        journal = self.open_journal(f"{name}:{_compute_digest(system_prompt + (cache_key or prompt))}")
        return _run_to_answer(Agent(self.create_model(name), system_prompt, (), journal, max_turns=2), prompt)


class _SubagentArguments(BaseModel):
    prompt: str
    subagent_type: Literal["general-purpose", "Explore"] | Hidden[Literal["Plan"]] | None = None
    description: Hidden[str] = ""
    run_in_background: Hidden[Literal[False]] = False


_SCHEMA = build_tool_schema(
    "Agent",
    "Give a self-contained task to a cheaper agent; get its answer. Explore agents only read, and run in parallel.",
    _SubagentArguments,
)


class _SubagentTool(Tool):
    def is_read_only(self, call: ToolCall) -> bool:
        return call.arguments.get("subagent_type") in READ_ONLY_SUBAGENT_TYPES

    def run(self, call: ToolCall) -> ToolResult:
        # The call, not the prompt, names the journal: the same prompt may be repeated after files have changed.
        return Tool.run(replace(self, function=partial(self.function, call)), call)


def get_subagent_journal_name(call: ToolCall) -> str:
    """Return the name of the journal for `call`. The id would not do: some gateways restart ids in each response."""
    return f"{SUBAGENT_NAME}:{_compute_digest(call.model_dump_json())}"


def create_subagent_tool(
    factory: SubagentFactory,
    context: ToolContext,
    tools: Sequence[Tool],
    authorize_call: Callable[[ToolCall], None],
    project: ProjectContext = NO_PROJECT_CONTEXT,
) -> Tool:
    """Return the Agent tool. `context`, `tools` and `authorize_call` are those of the calling agent."""

    def run_subagent(call: ToolCall, prompt: str, subagent_type: str | None, **_unused: object) -> ToolOutput:
        # Each agent must read a file itself before it edits the file.
        subagent_context = replace(context, file_digests={})
        basic_tools = {tool.name: tool for tool in build_basic_tools(subagent_context)}
        subagent_tools = [basic_tools.get(tool.name, tool) for tool in tools if tool.name not in ("Agent", "Finish")]
        if subagent_type in READ_ONLY_SUBAGENT_TYPES:
            subagent_tools = [tool for tool in subagent_tools if tool.read_only]
        system_prompt = SUBAGENT_SYSTEM_PROMPT
        if role := project.agents.get(subagent_type or ""):
            subagent_tools = [tool for tool in subagent_tools if is_tool_granted(role, tool.name)]
            system_prompt = f"{role.prompt}\n\n{system_prompt}"
        agent = Agent(
            model=factory.create_subagent_model(role),
            system_prompt=project.extend_system_prompt(system_prompt),
            find_instructions=project.find_instructions,
            tools=subagent_tools,
            journal=factory.open_journal(get_subagent_journal_name(call)),
            file_digests=subagent_context.file_digests,
            authorize_call=authorize_call,
            max_turns=MAX_SUBAGENT_TURNS,
        )
        try:
            return ToolOutput(truncate_middle(_run_to_answer(agent, prompt), MAX_ANSWER_CHARACTERS))
        except ToolError as error:
            return ToolOutput(str(error), is_error=True)  # Unlike a refused call, it may have changed files.

    tool = _SubagentTool("Agent", _SCHEMA, _SubagentArguments, run_subagent, read_only=False)
    return add_subagent_types(tool, project.agents) if project.agents else tool


def _run_to_answer(agent: Agent, prompt: str) -> str:
    """Return the agent's final text, or raise ToolError. If its journal has entries, continue from them."""
    entries = agent.journal.read()
    if not entries:
        messages = [UserMessage(text=prompt)]
    elif any(isinstance(entry, ToolResult) for entry in entries) and not agent.has_answered:
        messages = [UserMessage(text=INTERRUPTION_NOTICE, purpose="notice")]
    else:
        messages = []
    try:
        result = agent.run(*messages)
    except AttemptFailedError as error:  # The caller's conversation is still valid, and can try another approach.
        raise ToolError(f"No answer: {error}.") from None
    if result.error_message:
        raise ToolError(f"No answer: {result.error_message}.")
    return result.text


def _compute_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
