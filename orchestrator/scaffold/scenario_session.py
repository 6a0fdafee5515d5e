"""A conversation with the coordinator or the brainstormer that produces a scenario. It needs no Redis."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, Self

from orchestrator.agent.loop import Agent
from orchestrator.agent.tools.base import ToolError, ToolOutput, define_tool, describe_call
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.toolset import build_toolset
from orchestrator.errors import (
    InfrastructureError,
    InvalidInputError,
    RetryLaterError,
    RunAbortedError,
    StepCancelledError,
)
from orchestrator.llm.budget import BudgetedMemoryJournal, BudgetExceededError
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.model_resolution import resolve_model
from orchestrator.records.journal import JournalEntry, ModelResponse, UserMessage
from orchestrator.records.step import RoleReport
from orchestrator.records.usage import Usage
from orchestrator.roles import load_roles
from orchestrator.scaffold.draft import ScenarioDraft
from orchestrator.scaffold.project_copy import copy_project
from orchestrator.scaffold.sprint_history import find_sprint_history, resolve_project_directory
from orchestrator.scenario import Budget, Scenario
from orchestrator.settings import load_settings
from orchestrator.text import replace_surrogates, truncate_middle
from orchestrator.yaml_loader import YamlDocument

MAX_MESSAGE_CHARACTERS = 100_000
MAX_TURNS_PER_MESSAGE = 40
DEFAULT_BUDGET = Budget(usd=2, tokens=5_000_000)
# Only the user decides where a run works and what it may access, not a model that has read untrusted files.
_MODEL_WRITABLE_KEYS = (
    "goal",
    "mode",
    "rounds",
    "attempts",
    "setup",
    "gate",
    "protect",
    "editable",
    "budget",
    "sprints",
    "app",
)


class ScenarioSession:
    """Drafts a scenario with a model. The model works in a sandboxed copy, so it cannot change the project."""

    def __init__(
        self,
        directory: str | Path,
        role: Literal["coordinator", "brainstormer"],
        on_text: Callable[[str], None] = lambda text: None,
        on_call: Callable[[str], None] = lambda line: None,
        initial_draft: ScenarioDraft | None = None,
        budget: Budget = DEFAULT_BUDGET,
    ) -> None:
        """Copy the project. No request is sent before `send_message`.

        Args:
            directory: The project's directory. For the brainstormer it need not exist.
            role: The coordinator drafts a whole scenario, and the brainstormer a sprint's brief.
            on_text: Receives the text of the replies as it streams in.
            on_call: Receives a description of each tool call.
            initial_draft: The keys that are known so far. The model's keys override them.
            budget: The limit for all messages together. For a model with no known price, only tokens count.

        Raises:
            InvalidInputError: `directory` is invalid, or `role` has no model.
        """
        is_brainstormer = role == "brainstormer"
        self.directory = resolve_project_directory(directory, must_exist=not is_brainstormer)
        self.draft: ScenarioDraft | None = None
        """The result of the conversation. A further message discards it."""
        self.usage = Usage()
        self.is_budget_spent = False
        self._on_call = on_call
        self._cancelled = threading.Event()
        self._initial_keys = initial_draft.keys if initial_draft else {}
        self._journal = BudgetedMemoryJournal(on_entry=self._handle_journal_entry, budget=budget)
        self._finish_tool = _finish_brief if is_brainstormer else _finish_scenario
        settings = load_settings()
        self._role = load_roles(self.directory)[role]
        try:
            endpoint = resolve_model(settings, {}, role, self._role.model, role_effort=self._role.effort)
        except RunAbortedError as error:
            raise InvalidInputError(f"Cannot start the {role}: {error}.") from None
        self._model = HttpModelClient(endpoint, settings, self._cancelled, role, on_text)
        history = find_sprint_history(self.directory) if is_brainstormer else None
        start_commit = history.commit if history and not history.is_in_working_tree else ""
        with ExitStack() as cleanup:
            project_copy = cleanup.enter_context(copy_project(settings, self.directory, self._cancelled, start_commit))
            workspace = cleanup.enter_context(project_copy.acquire_workspace(Scenario(goal="Look.", gate=()), "agent"))
            workspace.reset_to_commit(project_copy.mirror.origin.base)
            self._tool_context = ToolContext(workspace.shell)
            sections = {
                "Files": _format_file_names(workspace.working_directory),
                "Found so far": _format_draft(initial_draft) if initial_draft else "",
                "The user's big goal": settings.big_goal if is_brainstormer else "",
                "Sprints so far": truncate_middle("\n".join(history.subjects), 4000) if history else "",
            }
            section_texts = [f"# {title}\n{text}" for title, text in sections.items() if text]
            self._system_prompt = "\n\n".join([self._role.prompt, *section_texts])
            self._cleanup = cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def scenario(self) -> Scenario | None:
        """The scenario of `draft`, if there is one."""
        return self.draft.scenario if self.draft else None

    @property
    def brief(self) -> str:
        """The goal of `draft`, or an empty string."""
        return self.draft.scenario.goal if self.draft else ""

    def send_message(self, text: str) -> str:
        """Send the user's `text`, and return the model's answer.

        Raises:
            InvalidInputError: `text` is empty or too long, or the budget is spent.
            InfrastructureError: The model did not answer. The session can continue.
        """
        message = text.strip()
        if not 0 < len(message) <= MAX_MESSAGE_CHARACTERS:
            raise InvalidInputError(
                f"A message must have 1 to {MAX_MESSAGE_CHARACTERS:,} characters, not {len(message):,}."
            )
        self.draft = None
        self._cancelled.clear()
        agent = self._create_agent()
        try:
            outcome = agent.run(UserMessage(text=replace_surrogates(message)))
        except BudgetExceededError as error:
            self.is_budget_spent = True
            raise InvalidInputError(
                f"No answer: {error}. Start a new conversation, or pass the goal with `init --goal`."
            ) from None
        except (RunAbortedError, RetryLaterError, StepCancelledError) as error:
            agent.cancel_open_calls()
            raise InfrastructureError(f"No answer: {error}.") from None
        if outcome.error_message and not outcome.text:
            raise InfrastructureError(f"No answer: {outcome.error_message}.")
        return outcome.report.summary if outcome.report else outcome.text

    def cancel(self) -> None:
        """Abort the `send_message` call in progress. Call it from another thread."""
        self._cancelled.set()

    def close(self) -> None:
        """Abort any call in progress, and remove the copy of the project."""
        self.cancel()
        self._cleanup.close()

    def accept_proposal(self, keys: dict[str, Any], summary: str) -> ToolOutput:
        """Set `draft` from the model's `keys`, or raise ToolError to tell the model why they are invalid."""
        allowed_keys = {key: value for key, value in keys.items() if key in _MODEL_WRITABLE_KEYS}
        dropped_keys = sorted(keys.keys() - allowed_keys.keys() - {"repo"})
        notes = tuple(f"Omitted the model's '{key}': only you may set that key." for key in dropped_keys)
        draft = ScenarioDraft(self._initial_keys | allowed_keys | {"repo": str(self.directory)}, notes)
        try:
            scenario = draft.scenario
        except InvalidInputError as error:
            raise ToolError(str(error)) from None
        if any(check.hidden for check in scenario.gate):
            raise ToolError("Leave out 'hidden': only the user may name a directory outside the project.")
        self.draft = draft
        return ToolOutput("Shown to the user.", report=RoleReport(summary=summary))

    def _create_agent(self) -> Agent:
        return Agent(
            model=self._model,
            system_prompt=self._system_prompt,
            tools=[*build_toolset(self._tool_context, self._role.tools), self._finish_tool.bind(self)],
            journal=self._journal,
            file_digests=self._tool_context.file_digests,
            max_turns=MAX_TURNS_PER_MESSAGE,
            is_interactive=True,
        )

    def _handle_journal_entry(self, entry: JournalEntry) -> None:
        if isinstance(entry, ModelResponse):
            self.usage += entry.usage
            for call in entry.calls:
                if call.name != self._finish_tool.name:
                    self._on_call(describe_call(call))


def _format_file_names(directory: Path) -> str:
    names = sorted(path.name for path in directory.iterdir() if path.name != ".git")
    return truncate_middle(" ".join(names), 2000)


def _format_draft(draft: ScenarioDraft) -> str:
    """Return `draft` for the prompt, without `repo`: the model cannot access that path."""
    keys = {key: value for key, value in draft.keys.items() if key != "repo"}
    return truncate_middle("\n".join([ScenarioDraft(keys).text, draft.dry_run_outcome, *draft.notes]), 6000)


@define_tool("Finish")
def _finish_scenario(session: ScenarioSession, summary: str, scenario: dict[str, Any] | str) -> ToolOutput:
    """Hand the user the scenario."""
    try:
        keys = YamlDocument(scenario, "scenario").values if isinstance(scenario, str) else scenario
    except InvalidInputError as error:
        raise ToolError(str(error)) from None
    return session.accept_proposal(keys, summary)


@define_tool("Finish")
def _finish_brief(session: ScenarioSession, summary: str, brief: str) -> ToolOutput:
    """Hand the user the brief."""
    return session.accept_proposal({"goal": brief, "mode": "sprint"}, summary)
